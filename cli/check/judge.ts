// Which judge answers, and whether it can tell a good bar from a bad one.
import type { JudgeCheckReply } from "../../web/wire.ts";
import { ask, Failure, post, READ_THE_LOG } from "./requests.ts";

export async function judge(url: string) {
  const result = await ask<JudgeCheckReply>(`${url}/api/check/judge`, post({}));
  const { pairs, answered, agreed } = result;
  const name = result.judge === "embedded" ? "The embedded judge" : result.judge;
  if (answered < pairs) {
    throw new Failure(
      `${name} scored only ${answered} of ${pairs} pairs of bars in time. In a battle, the embedded judge would step in.`,
      `Check JUDGE_URL, JUDGE_MODEL and JUDGE_API_KEY. ${READ_THE_LOG} Look for model_judge_failed.`,
    );
  }
  const agreement = `${name} agrees with ${agreed} of ${pairs} model-labelled pairs of bars.`;
  if (agreed > pairs / 2) return agreement;
  const advice = "That is no better than chance. Choose another JUDGE_MODEL, or unset JUDGE.";
  throw new Failure(agreement, advice);
}
