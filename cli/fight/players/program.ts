// An agent that is any program. It is started once for each match, and told of it in its environment.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { PublicMatchAnswer } from "../../../web/wire.ts";
import { spawnTethered } from "../../tether.ts";
import { Fault, Outage } from "../failures.ts";
import type { AgentEntrant } from "../options/entrants.ts";
import { LEAN_PATH } from "../run/calls.ts";
import { excerpt, withoutSecrets } from "../secrets.ts";
import { type Player, type Seat, View } from "./seat.ts";

/** EX_TEMPFAIL, by which a program says that its API is down. */
const OUTAGE_STATUS = 75;
/** The shell's statuses for a command that it cannot run or find. */
const NOT_RUN_STATUSES = [126, 127];
/** After its match, a program has this long to read the result and save what it must. */
const GRACE_MS = 5000;
const MOST_OUTPUT = 1_000_000;

export function program(entrant: AgentEntrant): Player {
  return async (seat) => {
    const running = start(entrant, seat);
    const watching = new AbortController();
    try {
      const signal = AbortSignal.any([seat.signal, watching.signal]);
      const ending = await Promise.race([running.ended, untilOver(seat, signal)]);
      if (!ending) return;
      const lastWords = running.output().trim().split("\n").slice(-3).join("\n").slice(-300);
      const how = `its program ended with ${ending.signal ?? `status ${ending.status}`}`;
      const message = lastWords ? `${how}: ${excerpt(lastWords)}` : how;
      if (NOT_RUN_STATUSES.includes(ending.status)) throw new Error(`${entrant.name}: ${message}`);
      // It may have made its last move, and not cared to wait for the end.
      const view = new View(seat);
      await view.call("query_match_state");
      if (await view.untilOwed())
        throw new (ending.status === OUTAGE_STATUS ? Outage : Fault)(message);
    } finally {
      watching.abort();
      await Promise.race([running.ended, sleep(GRACE_MS, undefined, { ref: false })]);
      running.kill();
      if (running.output()) seat.recordOutput(running.output());
    }
  };
}

function start({ command, folder }: AgentEntrant, seat: Seat) {
  const env = {
    ...process.env,
    PINCHLINE_URL: seat.url,
    PINCHLINE_MCP_URL: `${seat.url}/mcp`,
    PINCHLINE_LEAN_MCP_URL: seat.url + LEAN_PATH,
    PINCHLINE_KEY: seat.fighter_key,
    PINCHLINE_INVITE: seat.match_id,
    PINCHLINE_MODE: seat.game_mode,
    PINCHLINE_PACE: seat.pace,
    PINCHLINE_SEED: String(seat.seed),
  };
  const { child, kill } = spawnTethered(command, { cwd: folder, env });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text) => {
      output += text;
      // Secrets go first, as half of one would no longer be recognised.
      if (output.length > 2 * MOST_OUTPUT) output = withoutSecrets(output).slice(-MOST_OUTPUT);
    });
  }
  const ended = once(child, "close").then(([status, signal]) => ({ status, signal }));
  return { ended, kill, output: () => withoutSecrets(output) };
}

/** Watches with no key, so that the program alone checks in and uses the fighter's waits. */
async function untilOver({ arena, match_id }: Seat, signal: AbortSignal): Promise<undefined> {
  for (let since_seq = 0; ; ) {
    const wait = { match_id, since_seq };
    const { phase, next_seq } = await arena<PublicMatchAnswer>(
      "wait_for_match_event",
      wait,
      signal,
    );
    if (phase === "complete") return;
    since_seq = next_seq;
  }
}
