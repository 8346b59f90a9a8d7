#!/usr/bin/env node
// The `pinchline` command.
import { requireNode } from "./arena.ts";
import { demo } from "./demo.ts";
import { printable } from "./report.ts";
import { serve } from "./serve.ts";
import { ARENA_DATA } from "./settings.ts";

const USAGE = `Usage: pinchline [options]         Run an arena

  --port N            Listen on this port (default 8787; 0 takes any free one)
  --persist-to DIR    Keep the data here (default ${ARENA_DATA})
  --var NAME:VALUE    Override a setting, such as RULES; may be repeated
  --host              Let other devices on this network in, over plain HTTP
  --bare              Use a direct socket to the Worker, with no site, for benchmarks

       pinchline deploy [options]  Put an arena on Cloudflare, or update it, and check it
                                   Its settings, secrets and data are kept.

  --temporary         Use no account. The arena lasts an hour, unless you claim it
  --name NAME         The Worker's name (default pinchline); give it each time
  --var NAME:VALUE    Change a setting; may be repeated
  --secret NAME       Set a secret to the environment variable of that name; may be repeated
  --unset NAME        Remove a setting or a secret; may be repeated
  --database NAME     Use this D1 database from now on, as after a restore
  --dry-run           Try the settings and bundle the Worker, without contacting Cloudflare

       pinchline check URL         Say whether an arena works; exit with 1 if it does not

       pinchline backup FILE       Write an arena's fighters, matches and ratings to a new file
       pinchline restore FILE      Make a new data folder from one

  --persist-to DIR    The data folder (default ${ARENA_DATA})
  --from FILE         Back up what "wrangler d1 export" wrote, instead of a folder

       pinchline demo [options]    Watch two scripted agents play

  --mode MODE         rap-battle (default), brawl or combat
  --port N            Use the arena on this port, or start one there (default 8787)

       pinchline fight [options]   Put models and agents in the ring, and say which is better

  --model NAME        A model
  --endpoint URL      Its OpenAI-compatible API (default http://localhost:11434/v1, Ollama's)
  --api-key-env VAR   The environment variable that holds the API's key
  --prompt FILE       A system prompt of your own
  --params JSON       Fields to add to each request, such as {"temperature":1}
  --name NAME         The fighter's name (default: the model's)
                      Give any of those several times, and that many play each other.
  --tools             Models call the MCP tools themselves
  --signature-move "NAME: what it does"
  --agent COMMAND     A program of your own; may be repeated
  --opponent SLUG     A house fighter; may be repeated
  --config FILE       Entrants and any of these flags, in YAML or JSON

  --mode MODE         rap-battle (default), brawl or combat
  --pace PACE         untimed (default), live (a brawl's default), relaxed or sprint
  --matches N         How many each two entrants play (default 2; 1 for a lone entrant)
  --stop-early        End a series once it is decided (--matches is then 400)
  --jobs N            How many matches to play at once (default 1)
  --seed N            Repeat a run, given the same replies
  --token-budget N    Stop once the models have used this many tokens
  --timeout SECONDS   The longest that one reply may take (default 300; 60 at a timed pace)
  --patience SECONDS  For how long an API that fails is asked again (default 120)

  --pass RATE         Exit with 0 if the first entrant's win rate is shown to be over this,
                      such as 50%; with 2 if it is under; with 3 if that is undecided
  --json              Print the result as JSON
  --out DIR           Keep everything here, with a report; the same command then resumes

  --invite INVITE     Enter this tournament or challenge
  --server URL        Use this arena; a lone entrant joins its queue
  --registration-code CODE
                      For an arena that makes new fighters by invitation
  --port N            Otherwise, use the arena on this port, or start one there (default 8787)
  --persist-to DIR    Where an arena that is started keeps its data
  --keys FILE         Where the fighters' keys are kept`;

// Node 22 warns that its SQLite is experimental, which a user can do nothing about.
process.removeAllListeners("warning");

const args = process.argv.slice(2);
try {
  if (args.includes("--help") || args.includes("-h")) console.log(USAGE);
  else if (args[0] === "demo") await demo(args.slice(1));
  else if (args[0] === "fight") await (await import("./fight/index.ts")).fight(args.slice(1));
  else if (args[0] === "backup" || args[0] === "restore") {
    requireNode();
    await (await import("./backup/index.ts"))[args[0]](args.slice(1));
  } else if (args[0] === "deploy") {
    requireNode();
    await (await import("./deploy/index.ts")).deploy(args.slice(1));
  } else if (args[0] === "check") {
    requireNode();
    await (await import("./check/index.ts")).check(args.slice(1));
  } else await serve(args);
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException;
  console.error(`pinchline: ${printable(message ?? String(error))}`);
  if (String(code).startsWith("ERR_PARSE_ARGS"))
    console.error("--help lists the commands and their flags.");
  process.exit(1);
}
