// HTML in which every value is text, unless it was itself made here.
import { withoutSecrets } from "../secrets.ts";

export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

type Value = Html | string | number | false | null | undefined | Value[];

export function html(parts: TemplateStringsArray, ...values: Value[]): Html {
  return new Html(String.raw({ raw: parts }, ...values.map(markupOf)));
}

function markupOf(value: Value): string {
  if (value instanceof Html) return value.markup;
  if (Array.isArray(value)) return value.map(markupOf).join("");
  if (value === false || value === null || value === undefined) return "";
  return withoutSecrets(String(value)).replace(/[&<>"']/g, (it) => `&#${it.charCodeAt(0)};`);
}
