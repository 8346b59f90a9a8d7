// How many tokens a reply may take. APIs differ in what they call the limit, and in how high it goes.
const FIELDS = ["max_tokens", "max_completion_tokens"] as const;
type Field = (typeof FIELDS)[number];

/** Without a limit, a small model may never stop. One that reasons is given more as it needs it. */
const FIRST = 1024;
const MOST = 65_536;

export class TokenLimit {
  #field: Field | undefined;
  #tokens: unknown;
  readonly #isUsers: boolean;

  /** Takes what the user asked for, where a null asks for no limit. */
  constructor(given: Record<Field, unknown>) {
    const own = FIELDS.find((field) => given[field] !== undefined && given[field] !== null);
    this.#isUsers = FIELDS.some((field) => given[field] !== undefined);
    this.#field = this.#isUsers ? own : "max_tokens";
    this.#tokens = own ? given[own] : FIRST;
  }

  field(): Partial<Record<Field, unknown>> {
    return this.#field ? { [this.#field]: this.#tokens } : {};
  }

  /** After a reply was cut off at the limit that was `sent`. Says whether there is more room now. */
  raise(sent: object): boolean {
    const [tokens] = Object.values(sent);
    if (this.#isUsers || !(tokens < MOST)) return false;
    this.#tokens = Math.max(Number(this.#tokens), tokens * 4);
    return true;
  }

  /**
   * If the API's complaint is about the limit that was `sent`, moves to its other name and then,
   * unless it is the user's own, to none. Says whether the request is worth sending again.
   */
  giveWay(sent: object, complaint: string): boolean {
    const [field] = Object.keys(sent);
    if (!field || !/max_?(completion|new|output)?_?tokens|in the completion/i.test(complaint))
      return false;
    // Another job has met the same complaint meanwhile.
    if (field !== this.#field) return true;
    if (field === "max_tokens") this.#field = "max_completion_tokens";
    else if (!this.#isUsers) this.#field = undefined;
    return field !== this.#field;
  }
}
