// `pinchline backup` and `pinchline restore`. Each works in a folder of its own, reads back what it
// wrote, and only then gives it its name. Neither replaces anything.
import * as fs from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { parseArgs } from "node:util";
import { requireWritable } from "../disk.ts";
import { migrate } from "../launch.ts";
import { lock } from "../lock.ts";
import { ARENA_DATA, userPath } from "../settings.ts";
import { type Contents, contentsOf } from "./dump.ts";
import { read, write } from "./file.ts";

const DATA_OPTION = { "persist-to": { type: "string", default: ARENA_DATA } } as const;

export async function backup(args: string[]) {
  const options = { ...DATA_OPTION, from: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const file = theFile(positionals);
  if (fs.existsSync(file)) throw new Error(`${file} already exists. Choose another name.`);

  await inScratchFolder(path.dirname(file), async (scratch) => {
    let source = path.join(scratch, "source.sqlite");
    if (values.from !== undefined) await load(userPath(values.from), source);
    else source = await findDatabase(userPath(values["persist-to"]), scratch);

    const draft = path.join(scratch, "backup.sql");
    await withDatabase(source, { readOnly: true }, (db) => {
      // One transaction sees one instant, so the arena may go on running.
      db.exec("BEGIN");
      return write(db, draft);
    });
    const contents = await load(draft, path.join(scratch, "check.sqlite"));
    fs.renameSync(draft, file);
    console.log(`Backed up ${describe(contents)} to ${file}, and read it back.`);
  });
}

export async function restore(args: string[]) {
  const { values, positionals } = parseArgs({ args, options: DATA_OPTION, allowPositionals: true });
  const [file, data] = [theFile(positionals), userPath(values["persist-to"])];
  const unlock = lock(data);
  await inScratchFolder(data, async (scratch) => {
    // Live matches and the queue belong to the database beside them, so they count too.
    if (fs.globSync("v3/{d1,do}/*/*.sqlite", { cwd: data }).length > 0) {
      throw new Error(
        `${data} already holds an arena's data. Move that away, or choose another --persist-to.`,
      );
    }
    const [name, draft] = [await databaseName(scratch), path.join(scratch, "restored.sqlite")];
    const contents = await load(file, draft);
    const stored = await withDatabase(draft, { readOnly: true }, contentsOf);
    if (stored.checksum !== contents.checksum) throw new Error(`${data} did not keep the data.`);
    fs.mkdirSync(path.dirname(path.join(data, name)), { recursive: true });
    fs.renameSync(draft, path.join(data, name));
    console.log(`Restored ${describe(contents)} to ${data}, and read it back.`);
  }).finally(unlock);
}

function theFile([file, ...others]: string[]): string {
  if (file && others.length === 0) return userPath(file);
  throw new Error("Name one backup file, such as arena.sql.");
}

async function findDatabase(data: string, scratch: string): Promise<string> {
  const file = path.join(data, await databaseName(scratch));
  if (fs.existsSync(file)) return file;
  throw new Error(`${data} holds no arena's data. Give the --persist-to that the arena runs with.`);
}

/** Where in a data folder the database goes. Only the runtime knows, so it is asked to make one. */
async function databaseName(scratch: string): Promise<string> {
  await migrate(scratch);
  const names = fs.globSync("v3/d1/*/*.sqlite", { cwd: scratch });
  const name = names.find((name) => path.basename(name) !== "metadata.sqlite");
  if (!name) throw new Error("The runtime made no database.");
  return name;
}

function load(file: string, database: string): Promise<Contents> {
  return withDatabase(database, {}, (db) => read(file, db)).catch((error) => {
    throw new Error(`${file} could not be loaded: ${error.message}.`);
  });
}

async function withDatabase<T>(
  file: string,
  options: { readOnly?: boolean },
  use: (db: DatabaseSync) => T | Promise<T>,
): Promise<T> {
  const db = new DatabaseSync(file, { ...options, timeout: 10_000 });
  try {
    return await use(db);
  } finally {
    db.close();
  }
}

/** Inside `parent`, so that a finished file can be renamed into place. */
async function inScratchFolder(parent: string, work: (folder: string) => Promise<void>) {
  requireWritable(parent);
  const folder = fs.mkdtempSync(path.join(parent, ".pinchline-"));
  const remove = () => fs.rmSync(folder, { recursive: true, force: true });
  process.once("exit", remove).once("SIGINT", () => process.exit(130));
  await work(folder).finally(remove);
}

function describe({ rows, checksum }: Contents): string {
  const total = Object.values(rows).reduce((sum, count) => sum + count, 0);
  const counts = `fighters: ${rows.fighters}, matches: ${rows.matches}`;
  return `${total} rows (${counts}, checksum: ${checksum.slice(0, 12)})`;
}
