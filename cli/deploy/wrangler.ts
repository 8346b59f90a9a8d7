// Running wrangler on a configuration of our own making. npx fetches it, so that only those who
// deploy download it. In a checkout, npx finds it installed.
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import config from "#config";

export class Wrangler {
  /** Only the user can open it, as it holds new secrets for a moment. */
  readonly #folder = mkdtempSync(path.join(tmpdir(), "pinchline-deploy-"));
  readonly #flags: string[];

  constructor(isTemporary: boolean) {
    this.#flags = isTemporary ? ["--temporary"] : [];
    process.once("exit", () => rmSync(this.#folder, { recursive: true, force: true }));
  }

  /** The path of a file or folder that is removed when the process ends. */
  scratch(name: string) {
    return path.join(this.#folder, name);
  }

  writeJson(name: string, value: object) {
    writeFileSync(this.scratch(name), JSON.stringify(value));
    return this.scratch(name);
  }

  configure(configuration: object) {
    this.writeJson("wrangler.json", configuration);
  }

  /** In the user's sight, so that wrangler can ask questions. */
  run(...args: string[]) {
    this.#spawn(args, { stdio: "inherit" });
  }

  /** Out of sight. If it fails, the error has what it said. */
  read(...args: string[]): string {
    return this.#spawn(args, { stdio: ["ignore", "pipe", "pipe"] });
  }

  json<T>(...args: string[]): T {
    return JSON.parse(this.read(...args, "--json"));
  }

  /** Gives the addresses that wrangler deployed to, or nothing if it did not deploy. */
  deploy(...flags: string[]): string[] | undefined {
    this.run("deploy", ...flags);
    const entries = readFileSync(this.scratch("output.jsonl"), "utf8").trim().split("\n");
    return entries.map((line) => JSON.parse(line)).findLast(({ type }) => type === "deploy")
      ?.targets;
  }

  #spawn(args: string[], { stdio }: SpawnSyncOptions) {
    const npx = ["--yes", "--package", `wrangler@${config.wranglerVersion}`, "--", "wrangler"];
    const flags = [...this.#flags, "--config", this.scratch("wrangler.json")];
    const env = {
      WRANGLER_SEND_METRICS: "false",
      ...process.env,
      WRANGLER_HIDE_BANNER: "true",
      WRANGLER_OUTPUT_FILE_PATH: this.scratch("output.jsonl"),
    };
    const ran = spawnSync("npx", [...npx, ...args, ...flags], { stdio, env, encoding: "utf8" });
    if (ran.error) throw new Error(`npx could not be run, to get wrangler (${ran.error.message}).`);
    if (ran.status === 0) return ran.stdout;
    const said = stripVTControlCharacters(`${ran.stdout ?? ""}${ran.stderr ?? ""}`);
    throw new Error(
      `"wrangler ${args
        .slice(0, 2)
        .filter((it) => !it.startsWith("-"))
        .join(" ")}" failed.\n${said}`.trim(),
    );
  }
}
