// A backup file: SQL between a first line that names it and a last line that has its checksum.

import { createWriteStream } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { pipeline } from "node:stream/promises";
import config from "#config";
import { linesOf } from "../lines.ts";
import { type Contents, contentsOf, schemaNames, statements } from "./dump.ts";

const TITLE = "-- A Pinchline backup";
const CHECKSUM = "-- Checksum: ";
const QUOTES_AND_COMMENTS = /'[^']*'|"[^"]*"|--.*/g;

export async function write(db: DatabaseSync, file: string) {
  function* lines() {
    yield `${TITLE}\n`;
    for (const statement of statements(db)) yield `${statement}\n`;
    yield `${CHECKSUM}${contentsOf(db).checksum}\n`;
  }
  await pipeline(lines, createWriteStream(file, { mode: 0o600, flush: true }));
}

/** Fills an empty database from a backup, or from what `wrangler d1 export` wrote. Throws unless it is whole. */
export async function read(file: string, db: DatabaseSync): Promise<Contents> {
  // A failure leaves nothing worth keeping, so the database needs no journal.
  db.exec("PRAGMA journal_mode = OFF; BEGIN");
  let [first, last, pending] = ["", "", ""];
  for await (const line of linesOf(file)) {
    first ||= line.trim();
    last = line.trim() || last;
    pending += `${line}\n`;
    if (!line.trimEnd().endsWith(";") || /['"]/.test(bare(pending))) continue;
    db.exec(pending);
    pending = "";
  }
  db.exec("COMMIT");
  const contents = contentsOf(db);
  if (bare(pending).trim()) throw new Error("it ends in the middle of a statement");
  if (first === TITLE && last !== CHECKSUM + contents.checksum) {
    throw new Error(last.startsWith(CHECKSUM) ? "its checksum is wrong" : "its end is missing");
  }
  const lacking = lackingFrom(db);
  if (lacking) throw new Error(`it lacks ${lacking}, so it is not the whole of an arena's data`);
  return contents;
}

/** Without comments and closed quotations. */
const bare = (sql: string) => sql.replace(QUOTES_AND_COMMENTS, "");

/** A table or an index that the database's own ledger of migrations says that it should have. */
function lackingFrom(db: DatabaseSync): string | undefined {
  const names = schemaNames(db);
  if (!names.includes("d1_migrations")) return "d1_migrations";
  const applied = db.prepare("SELECT name FROM d1_migrations").all();
  const expected = new DatabaseSync(":memory:");
  for (const [place, { name, statements }] of config.migrations.entries()) {
    if (place === 0 || applied.some((row) => row.name === name)) {
      for (const statement of statements) expected.exec(statement);
    }
  }
  return schemaNames(expected).find((name) => !names.includes(name));
}
