// A database as SQL that D1 can import.
import { createHash } from "node:crypto";
import type { DatabaseSync } from "node:sqlite";

/** Cloudflare refuses a statement of over 100,000 bytes, though a row may have twenty times that. */
const LONGEST_VALUES = 90_000;
/** A row that is too long is inserted without its texts of over this many bytes. */
const LONG_TEXT = 1_000;
/** Wrangler drops or refuses a transaction's words even inside quotes, and control characters may not survive a file. */
const UNSAFE_IN_QUOTES = /BEGIN TRANSACTION|COMMIT;|\p{Cc}/u;

export interface Contents {
  rows: Record<string, number>;
  /** Of the schema and every value. */
  checksum: string;
}

/** SQLite and the runtime keep tables of their own, and D1 lets nobody else write to them. */
function schema(db: DatabaseSync) {
  const query = `SELECT type, name, sql FROM sqlite_schema
    WHERE sql IS NOT NULL AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '_cf_*' ORDER BY name`;
  return db.prepare(query).all() as { type: string; name: string; sql: string }[];
}

export const schemaNames = (db: DatabaseSync) => schema(db).map(({ name }) => name);

/** In the order in which they are stored, which says which of two parts of a log is newer. */
function rows(db: DatabaseSync, table: string) {
  const select = db.prepare(`SELECT * FROM ${quoted(table, '"')} NOT INDEXED`);
  select.setReadBigInts(true);
  return select.iterate();
}

export function contentsOf(db: DatabaseSync): Contents {
  const [hash, counts] = [createHash("sha256"), {} as Contents["rows"]];
  for (const { type, name } of schema(db)) {
    hash.update(`${type} ${name}\n`);
    if (type !== "table") continue;
    counts[name] = 0;
    for (const row of rows(db, name)) {
      hash.update(JSON.stringify(Object.values(row).map((value) => [typeof value, `${value}`])));
      counts[name]++;
    }
  }
  return { rows: counts, checksum: hash.digest("hex") };
}

/** Indexes come last, as one may read a column's JSON, which is not whole until then. */
export function* statements(db: DatabaseSync): Generator<string> {
  for (const { name, sql } of schema(db).filter(({ type }) => type === "table")) {
    yield `${sql};`;
    const columns = db.prepare("SELECT name FROM pragma_table_info(?) WHERE pk").all(name);
    const key = columns.map((column) => String(column.name));
    for (const row of rows(db, name)) yield* insertion(quoted(name, '"'), key, row);
  }
  for (const { type, sql } of schema(db)) if (type !== "table") yield `${sql};`;
}

/** One statement if the row fits. Otherwise its long texts are added a piece at a time. */
function* insertion(table: string, key: string[], row: Record<string, unknown>) {
  const values = (of: typeof row) => Object.values(of).map(literal).join(",");
  const isLong = ([name, value]: [string, unknown]) =>
    typeof value === "string" && !key.includes(name) && Buffer.byteLength(value) > LONG_TEXT;
  const long = fits(values(row)) ? [] : Object.entries(row).filter(isLong);
  const blanks = Object.fromEntries(long.map(([name]) => [name, ""]));
  yield `INSERT INTO ${table} VALUES(${values({ ...row, ...blanks })});`;

  const thisRow = key.map((name) => `${quoted(name, '"')} = ${literal(row[name])}`).join(" AND ");
  for (const [name, text] of long) {
    const column = quoted(name, '"');
    for (const piece of pieces(String(text))) {
      yield `UPDATE ${table} SET ${column} = ${column} || ${literal(piece)} WHERE ${thisRow};`;
    }
  }
}

function pieces(text: string): string[] {
  if (fits(literal(text))) return [text];
  let middle = text.length >> 1;
  if (!text.slice(0, middle).isWellFormed()) middle++;
  return [...pieces(text.slice(0, middle)), ...pieces(text.slice(middle))];
}

const fits = (sql: string) => Buffer.byteLength(sql) <= LONGEST_VALUES;

function literal(value: unknown): string {
  if (typeof value === "number") return fraction(value);
  if (typeof value !== "string") return value === null ? "NULL" : String(value);
  if (!UNSAFE_IN_QUOTES.test(value)) return quoted(value, "'");
  return `CAST(x'${Buffer.from(value).toString("hex")}' AS TEXT)`;
}

/** Some versions of SQLite misread the last digit of a decimal, but all divide exactly by a power of two. */
function fraction(real: number): string {
  let divisor = 1;
  while (!Number.isInteger(real * divisor) && divisor < 2 ** 62) divisor *= 2;
  return divisor === 1 ? String(real) : `${real * divisor}*1.0/${BigInt(divisor)}`;
}

const quoted = (text: string, mark: string) => mark + text.replaceAll(mark, mark + mark) + mark;
