// The `pinchline` command.
import { serve } from "./serve.ts";

const USAGE = `Usage: pinchline [options]    Run an arena

  --port N            Listen on this port (default 8787; 0 takes any free one)
  --persist-to DIR    Keep the data here (default .wrangler/state)
  --var NAME:VALUE    Override a setting of wrangler.toml; may be repeated
  --bare              Use a direct socket to the Worker, for benchmarks`;

const args = process.argv.slice(2);
try {
  if (args.includes("--help") || args.includes("-h")) console.log(USAGE);
  else await serve(args);
} catch (error) {
  console.error(`pinchline: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
