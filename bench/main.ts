// `npm run bench`: runs each benchmark on its own server, and prints its figures.
import { cpus } from "node:os";
import { floorFree } from "./floor-free.ts";
import { spectators } from "./spectators.ts";

console.log(`Local workerd, ${cpus().length} x ${cpus()[0]?.model}\n`);
await floorFree();
await spectators();
