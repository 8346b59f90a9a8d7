// Loads what is in build/lazy when it is first needed, so that a cold start does not compile it.
import type { answer } from "./sign-in.ts";

/** The path is computed, so that no bundler follows the import. */
const lazily = <Module>(name: string): Promise<Module> => import(["./lazy", name].join("/"));

export async function askLibrary(...call: Parameters<typeof answer>) {
  const library = await lazily<{ answer: typeof answer }>("sign-in.js");
  return library.answer(...call);
}

/** What wasm-bindgen makes of judge-model/lib.rs. */
interface JudgeModel {
  Network: { load(file: Uint8Array): unknown };
  __wbg_reset_state(): void;
}

/** The weights go straight to the model's own instance. Through the Worker's, they would swell it for good. */
export async function loadNetwork(assets: Fetcher, size: number) {
  const file = new Uint8Array(size);
  for (let part = 0, filled = 0; filled < size; part++) {
    const response = await assets.fetch(`https://assets/judge/${part}.bin`);
    if (!response.ok)
      throw new Error(`judge/${part}.bin among the site's files: ${response.status}`);
    const bytes = await response.bytes();
    file.set(bytes, filled);
    filled += bytes.length;
  }
  const model = await lazily<JudgeModel>("judge-model.js");
  // An earlier instance may have been stopped in the middle of a bar.
  model.__wbg_reset_state();
  return model.Network.load(file);
}
