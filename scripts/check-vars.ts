// Fails if `[vars]` in wrangler.toml names a setting that does not exist.
import { checkVars } from "../cli/vars.ts";

try {
  checkVars();
} catch (error) {
  console.error(`pinchline: ${(error as Error).message}`);
  process.exit(1);
}
