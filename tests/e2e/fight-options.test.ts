// The flags and the config file of `pinchline fight`.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { parseOptions } from "../../cli/fight/options/index.ts";
import { Store } from "../../cli/fight/run/store.ts";
import { scratchFolder } from "../support/server.ts";

const folder = scratchFolder();
process.env.TWO_LINES = "sk-one\nsk-two";

function saved(name: string, contents: string | Buffer) {
  writeFileSync(`${folder}/${name}`, contents);
  return `${folder}/${name}`;
}

const parse = (flags: string, ...more: string[]) =>
  parseOptions([...flags.split(" "), ...more].filter(Boolean));
const names = (flags: string) => parse(flags).entrants.map(({ name }) => name);
const [cruel, witty] = [saved("cruel.txt", "Be cruel.\n"), saved("witty.txt", "Be witty.")];

test("entrants keep their order, and each has a name of its own", () => {
  assert.deepEqual(names("--model org/a"), ["a", "the house"]);
  assert.deepEqual(names("--model a --model b --model A"), ["a 1", "b", "A 2"]);
  assert.deepEqual(names("--model a --name X --name Y"), ["X", "Y"]);
  assert.deepEqual(names(`--model a --prompt ${cruel} --prompt ${witty}`), [
    "a (cruel)",
    "a (witty)",
  ]);
  assert.deepEqual(names("--agent bots/v2.py --model a --opponent bill"), ["v2", "a", "bill"]);
  assert.deepEqual(names("--model a --agent v2.py --agent v1.py"), ["a", "v2", "v1"]);
});

test("long model names that differ anywhere stay different, even in separate runs", () => {
  const named = (model: string) => names(`--model ${model}`)[0];
  const long = ["2506-Q4_K_M", "2506-Q8_0", "2501-Q8_0"].map((it) =>
    named(`Mistral-Small-3.2-24B-Instruct-${it.replace("-", "-abliterated-v2-")}`),
  );
  assert.equal(new Set(long).size, 3);
  assert.match(long[0], /^Mistral-Small-3\.2-~ted-v2-Q4_K_M \w{4}$/);
  assert.equal(named("m".repeat(38)), "m".repeat(38));
});

test("a config file says what the flags do, however it was saved, and flags override it", () => {
  const flags = `--model a --prompt ${cruel} --prompt ${witty} --params {"top_p":1} --opponent bill`;
  const expected = parse(
    `${flags} --stop-early --pass 55% --jobs 2`,
    "--signature-move",
    "Nip: hurts",
  );
  const yaml = `model: a\nparams: { top_p: 1 }\nstop-early: true\npass: 55%\njobs: 9
signature-move:\n  - Nip: hurts
entrants:\n  - prompt: cruel.txt\n  - prompt: witty.txt\n  - opponent: bill\n`;
  const json = JSON.stringify(
    {
      ...{
        Model: "a",
        params: '{"top_p":1}',
        stopEarly: "Yes",
        pass: 0.55,
        signature_move: "Nip: hurts",
      },
      entrants: [{ prompt: cruel }, { prompt: witty, name: null }, { opponent: "bill" }],
    },
    null,
    "\t",
  );
  for (const text of [yaml, `\ufeff${yaml.replaceAll("\n", "\r\n")}`, json])
    assert.deepEqual(parse(`--config ${saved("run.yaml", text)} --jobs 2`), expected);
});

test("a prompt is the same however it was saved, and one that is no text is refused by name", () => {
  const promptIn = (contents) =>
    parse(`--model a --prompt ${saved("mine.txt", contents)}`).entrants[0].prompt;
  assert.equal(promptIn("\ufeffCafé\r\ncrab"), "Café\ncrab");
  for (const empty of ["", " \r\n", "\ufeff"])
    assert.throws(() => promptIn(empty), /mine.txt is empty/);
  for (const [text, encoding] of [
    ["Café", "latin1"],
    ["\ufeffCrab", "utf16le"],
    ["Crab", "utf16le"],
  ])
    assert.throws(() => promptIn(Buffer.from(text, encoding)), /mine.txt is not UTF-8/);
});

test("a bad setting is refused by name", () => {
  for (const [flags, refusal] of [
    ["", /Name a model/],
    ["--opponent bill --opponent nana", /Name a model/],
    ["--model a --mode chess", /--mode takes one of rap-battle/],
    ["--model a --mode brawl --pace untimed", /real time/],
    ["--model a --matches 0", /--matches takes a whole number/],
    ["--model a --pass 100", /--pass takes a win rate/],
    ["--model a --params []", /--params takes a JSON object/],
    ["--model a --prompt nowhere.txt", /nowhere.txt does not exist/],
    ["--model a --api-key-env UNSET_KEY", /--api-key-env takes the name/],
    ["--model a --api-key-env TWO_LINES", /TWO_LINES must be one line/],
    ["--model a --endpoint http://me:word@localhost", /no user name or password/],
    [
      `--model a --model b --model c --prompt ${cruel} --prompt ${witty}`,
      /--prompt is given 2 times/,
    ],
    ["--model a --server http://localhost --seed 1", /takes no --seed/],
    ["--model a --model b --invite x", /--invite enters one/],
    [
      `--config ${saved("typo.yaml", "entrants:\n  - modle: a")}`,
      /entrant 1 of .*typo.yaml.*"modle"/,
    ],
    [
      `--config ${saved("both.yaml", "entrants:\n  - { model: a, agent: b }")}`,
      /only one of those/,
    ],
    [`--config ${saved("torn.yaml", "entrants: [")}`, /torn.yaml is not YAML or JSON/],
  ])
    assert.throws(() => parse(flags), refusal);
});

test("a run resumes whatever characters its models wrote", async () => {
  const [first, copy] = [scratchFolder(), scratchFolder()];
  const options = parse("--model a --out", first);
  const store = await Store.open(options);
  store.begin(options);
  const spent = { input_tokens: 3, output_tokens: 4, latency_ms: 1 };
  for (const response of ["one\u2028two\u2029three", "four\r\nfive 🦀"])
    store.keepCall({ entrant: 0, name: "a", match_id: "m_1", response, ...spent });
  // This process keeps the first folder locked.
  cpSync(first, copy, { recursive: true });
  assert.equal((await Store.open(parse("--model a --out", copy))).tokens, 14);
});
