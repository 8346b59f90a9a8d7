// Every relative link in the project's Markdown leads to a file, and to a heading if it names one.
import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/server.ts";

const prose = (file: string) => readFileSync(file, "utf8").replace(/^```.*?^```/gms, "");

/** As GitHub makes them. */
const anchors = (file: string) =>
  [...prose(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

function isBroken(page: string, link: string) {
  const [name, anchor] = link.split("#");
  const file = name ? path.resolve(path.dirname(page), name) : page;
  return !existsSync(file) || (anchor !== undefined && !anchors(file).includes(anchor));
}

test("the manual has no broken link", () => {
  const links = globSync(["*.md", "{docs,data,training}/*.md"], { cwd: ROOT }).flatMap((page) =>
    [...prose(path.join(ROOT, page)).matchAll(/\]\((?!https?:)(.*?)\)/g)].map(([, link]) => ({
      page,
      link,
    })),
  );
  assert(links.some(({ page }) => page === "README.md"));
  assert.deepEqual(
    links.filter(({ page, link }) => isBroken(path.join(ROOT, page), link)),
    [],
  );
});
