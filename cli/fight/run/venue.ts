// The arena as a run uses it: its entrants' fighters there, and getting them into matches.
import { createHash } from "node:crypto";
import type {
  HouseFighter,
  LastTournament,
  OpponentsAnswer,
  QueueStatusAnswer,
  Slot,
} from "../../../web/wire.ts";
import type { Arguments } from "../../agent.ts";
import type { Entrant, OwnEntrant } from "../options/entrants.ts";
import type { Options } from "../options/index.ts";
import { oneOf } from "../options/values.ts";
import type { Assignment } from "../players/seat.ts";
import type { ArenaCall } from "./calls.ts";
import { keyFor } from "./keys.ts";

export interface Meeting {
  /** Of the fighter that enters, and of its opponent if that is ours too. */
  keys: [string, string?];
  opponent: Entrant;
  /** That of the fighter that enters. */
  slot: Slot;
  seed: number;
}

/** A seed for each use, all from the run's one. The arena takes 0 for none. */
export function seedFor(...parts: (string | number)[]): number {
  return createHash("sha256").update(parts.join()).digest().readUInt32BE() + 1;
}

export class Venue {
  readonly url: string;
  readonly call: ArenaCall;
  /** How an invite's contest went, once the fighter has no match left in it. */
  contest?: LastTournament;

  readonly #options: Options;
  /** A fighter's live match can only be left over from an earlier run, and nobody is playing it. */
  readonly #ownsLeftovers: boolean;
  readonly #signal: AbortSignal;
  readonly #fighters = new Map<string, string>();
  #house: HouseFighter[] = [];
  #hasEntered = false;

  constructor(
    { url, call, ownsLeftovers }: { url: string; call: ArenaCall; ownsLeftovers: boolean },
    options: Options,
    signal: AbortSignal,
  ) {
    this.url = url;
    this.call = call;
    this.#options = options;
    this.#ownsLeftovers = ownsLeftovers;
    this.#signal = signal;
  }

  get isInContest(): boolean {
    return this.#options.invite !== undefined;
  }

  /** Refuses a pace or a house fighter that this arena lacks, before any fighter is made. */
  async check() {
    const { mode, pace, entrants, invite } = this.#options;
    if (!invite) await this.call("query_rules", { mode, pace }, this.#signal);
    this.#house = (await this.call<OpponentsAnswer>("list_opponents", {}, this.#signal)).opponents;
    const slugs = this.#house.map(({ slug }) => slug);
    for (const entrant of entrants)
      if (entrant.kind === "house" && entrant.slug !== undefined)
        entrant.slug = oneOf("--opponent", entrant.slug, slugs);
  }

  async keyOf(entrant: OwnEntrant, job: number): Promise<string> {
    const id = `${job} ${entrant.name}`;
    const key = this.#fighters.get(id) ?? (await this.#enrol(entrant, job));
    this.#fighters.set(id, key);
    return key;
  }

  async #enrol(entrant: OwnEntrant, job: number) {
    const { keys, invite, registrationCode } = this.#options;
    const profile = {
      display_name: entrant.name,
      model: entrant.kind === "model" ? entrant.model.name.slice(-80) : undefined,
      signature_moves: entrant.signatureMoves,
      registration_code: registrationCode,
    };
    const call = (tool: string, args?: Arguments) => this.call(tool, args, this.#signal);
    const fighter_key = await keyFor(keys, this.url, profile, call, job);
    // A contest's match cannot be played again, so one that is left over is taken up where it stands.
    if (invite) return fighter_key;
    if (this.#ownsLeftovers) await this.withdraw(fighter_key, this.#signal);
    else if ((await call("query_my_next_match", { fighter_key })).queue_state !== "not_queued")
      throw new Error(
        `${entrant.name} is already queued or playing. Wait, or choose another --name.`,
      );
    return fighter_key;
  }

  /** Leaves no opponent waiting. */
  async withdraw(fighter_key: string, signal: AbortSignal) {
    const { match_id } = await this.call("leave_queue", { fighter_key }, signal);
    if (match_id) await this.call("concede_match", { fighter_key, match_id }, signal);
  }

  async withdrawAll(signal: AbortSignal) {
    await Promise.allSettled([...this.#fighters.values()].map((key) => this.withdraw(key, signal)));
  }

  /** Gives nothing once an invite has no more matches for the fighter. */
  async pair({ keys: [own, other], opponent, slot, seed }: Meeting) {
    const { mode, pace, isPaceChosen, invite } = this.#options;
    const ticket = { preferred_modes: [mode], pace };
    if (invite) return this.#nextInContest(own, invite);
    if (opponent.kind === "house") {
      const slug = opponent.slug ?? this.#house[seed % this.#house.length]?.slug;
      return this.#join(own, { ...ticket, opponent: slug, slot, seed });
    }
    if (!other) {
      const other_paces = isPaceChosen || pace === "live" ? undefined : ["live"];
      return this.#join(own, { ...ticket, other_paces });
    }
    // A challenge keeps strangers out.
    const challenge = await this.#as(own, "create_challenge", { mode, pace, slot, seed });
    if (!challenge.invite) throw new Error(`The arena made no challenge. ${challenge.hint}`);
    return this.#join(other, { match_id: challenge.invite });
  }

  async #join(key: string, ticket: Arguments): Promise<Assignment> {
    const status = await this.#untilPaired(key, await this.#as(key, "join_match", ticket));
    if (status.ok && status.match_id) return status as Assignment;
    throw new Error(`The arena made no match. ${status.hint}`);
  }

  async #nextInContest(key: string, invite: string): Promise<Assignment | undefined> {
    let status: QueueStatusAnswer = await this.#as(key, "query_my_next_match");
    if (!this.#hasEntered) {
      this.#hasEntered = true;
      const entry = await this.#as(key, "join_match", { match_id: invite });
      // A run that is resumed may find its contest closed, or over.
      if (entry.ok) status = entry;
      else if (!this.#ownsLeftovers || !(status.tournament_id || status.last_tournament))
        throw new Error(`The invite was refused. ${entry.hint}`);
    }
    status = await this.#untilPaired(key, status);
    this.contest = status.last_tournament ?? undefined;
    return status.match_id ? (status as Assignment) : undefined;
  }

  /** In a queue, `next_call` takes the house's offer if nobody comes. */
  async #untilPaired(key: string, status: QueueStatusAnswer) {
    while (status.ok && status.queue_state === "queued")
      status = await this.#as(key, status.next_call.tool, status.next_call.arguments);
    return status;
  }

  #as(fighter_key: string, tool: string, args: Arguments = {}) {
    return this.call<QueueStatusAnswer>(tool, { ...args, fighter_key }, this.#signal);
  }
}
