#!/usr/bin/env node
// The `pinchline` command.
import { requireNode } from "./arena.ts";
import { demo } from "./demo.ts";
import { fight } from "./fight/index.ts";
import { printable } from "./report.ts";
import { serve } from "./serve.ts";
import { ARENA_DATA } from "./settings.ts";

const USAGE = `Usage: pinchline [options]         Run an arena

  --port N            Listen on this port (default 8787; 0 takes any free one)
  --persist-to DIR    Keep the data here (default ${ARENA_DATA})
  --var NAME:VALUE    Override a setting, such as RULES; may be repeated
  --bare              Use a direct socket to the Worker, with no site, for benchmarks

       pinchline backup FILE       Write an arena's fighters, matches and ratings to a new file
       pinchline restore FILE      Make a new data folder from one

  --persist-to DIR    The data folder (default ${ARENA_DATA})
  --from FILE         Back up what "wrangler d1 export" wrote, instead of a folder

       pinchline demo [options]    Watch two scripted agents play

  --mode MODE         rap-battle (default), brawl or combat
  --port N            Use the arena on this port, or start one there (default 8787)

       pinchline fight [options]   Put a language model in the ring

  --model NAME        The model
  --endpoint URL      Its OpenAI-compatible API (default http://localhost:11434/v1, Ollama's)
  --api-key-env VAR   The environment variable that holds the API's key
  --prompt FILE       A system prompt of your own
  --params JSON       Fields to add to each request, such as {"temperature":1}
  --name NAME         The fighter's name (default: the model's)
                      Give any of those twice, and the two play each other.
  --matches N         How many to play (default 1)
  --mode MODE         rap-battle (default), brawl or combat
  --pace PACE         live (default), relaxed (4 times as long) or sprint (a tenth)
  --opponent SLUG     Play this house fighter
  --timeout SECONDS   The longest that one reply may take (default 60)
  --server URL        Queue on this arena
  --port N            Otherwise, use the arena on this port, or start one there (default 8787)
  --persist-to DIR    Where an arena that is started keeps its data
  --keys FILE         Where the fighters' keys are kept`;

// Node 22 warns that its SQLite is experimental, which a user can do nothing about.
process.removeAllListeners("warning");

const args = process.argv.slice(2);
try {
  if (args.includes("--help") || args.includes("-h")) console.log(USAGE);
  else if (args[0] === "demo") await demo(args.slice(1));
  else if (args[0] === "fight") await fight(args.slice(1));
  else if (args[0] === "backup" || args[0] === "restore") {
    requireNode();
    await (await import("./backup/index.ts"))[args[0]](args.slice(1));
  } else await serve(args);
} catch (error) {
  const { message, code } = error as NodeJS.ErrnoException;
  console.error(`pinchline: ${printable(message ?? String(error))}`);
  if (String(code).startsWith("ERR_PARSE_ARGS"))
    console.error("--help lists the commands and their flags.");
  process.exit(1);
}
