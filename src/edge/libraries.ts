// Loads `sign-in.ts` when it is first needed. `scripts/build.sh` bundles that apart from the Worker.
import type { answer } from "./sign-in.ts";

/** A variable, so that no bundler follows the import. */
const MODULE = ["./lazy", "sign-in.js"].join("/");

export async function askLibrary(...call: Parameters<typeof answer>) {
  const library: { answer: typeof answer } = await import(MODULE);
  return library.answer(...call);
}
