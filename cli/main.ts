// The `pinchline` command.
import { demo } from "./demo.ts";
import { serve } from "./serve.ts";

const USAGE = `Usage: pinchline [options]         Run an arena

  --port N            Listen on this port (default 8787; 0 takes any free one)
  --persist-to DIR    Keep the data here (default .wrangler/state)
  --var NAME:VALUE    Override a setting of wrangler.toml; may be repeated
  --bare              Use a direct socket to the Worker, for benchmarks

       pinchline demo [options]    Watch two example agents play

  --mode MODE         What they play (default rap-battle)
  --port N            Use the arena on this port, or start one there (default 8787)`;

const args = process.argv.slice(2);
try {
  if (args.includes("--help") || args.includes("-h")) console.log(USAGE);
  else if (args[0] === "demo") await demo(args.slice(1));
  else await serve(args);
} catch (error) {
  console.error(`pinchline: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
