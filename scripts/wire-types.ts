// Reads the OpenAPI document on standard input, and prints the types that the site and the command need of it.
import { text } from "node:stream/consumers";
import { compile, type JSONSchema } from "json-schema-to-typescript";

const REPLIES = [
  "AccountPageReply",
  "ActionResultAnswer",
  "AdmittedReply",
  "ApplicantReply",
  "CheckMatchReply",
  "CheeredReply",
  "ClaimLinkAnswer",
  "ConfiguredAnswer",
  "ConnectedReply",
  "ControlledReply",
  "ExhibitionAnswer",
  "FighterCardReply",
  "FighterListReply",
  "FighterPageReply",
  "Frame",
  "HostDeskReply",
  "HostedListReply",
  "HostViewReply",
  "JudgeCheckReply",
  "LeaderboardReply",
  "LiveMatchesReply",
  "MatchListReply",
  "MatchResultAnswer",
  "NewKeyReply",
  "NewRecoveryCodeReply",
  "OpponentsAnswer",
  "PhoneViewReply",
  "PicksReply",
  "PublicMatchAnswer",
  "QueueStatusAnswer",
  "ResultsReply",
  "RulebookAnswer",
  "ScreenViewReply",
  "SignedInReply",
  "StateResultAnswer",
  "TournamentListReply",
  "TournamentReply",
  "VisitReply",
  "VotedReply",
];

const { components } = JSON.parse(await text(process.stdin), (key, value) => {
  // With a description beside it, a `$ref` would be copied out under a new name.
  const isNote = key === "default" || (key === "description" && typeof value === "string");
  return isNote ? undefined : value;
});
for (const [title, schema] of Object.entries<JSONSchema>(components.schemas)) schema.title = title;
const root = {
  components,
  anyOf: REPLIES.map((name) => ({ $ref: `#/components/schemas/${name}` })),
};
const bannerComment = "// Generated from the Rust types by `npm run generate`. Do not edit.";
console.log(await compile(root, "Reply", { additionalProperties: false, bannerComment }));
