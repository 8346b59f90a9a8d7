// Reading a file of any size a line at a time.
import { createReadStream } from "node:fs";

/**
 * Gives last what follows the final line end, which is "" if the file ends with one. Node's own
 * readline would also break a line at U+2028, which a bar or a model's reply may hold.
 */
export async function* linesOf(file: string): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of createReadStream(file, "utf8")) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
  yield rest;
}
