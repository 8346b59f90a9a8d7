// Runs an event's screen: follows the tournament, and decides what is up. It draws nothing.
import { isOutage } from "../api.ts";
import { pause } from "../calls.ts";
import { Player } from "../match/player.ts";
import { currentRounds, roundsFrom } from "../tournament.ts";
import type { TournamentReply } from "../wire.ts";
import { RoomLink } from "./room-link.ts";
import { playedIn, type Slotted, unshown } from "./running-order.ts";
import { bestOf, type Scores, scoresOf } from "./scores.ts";

const TICK_MS = 100;
const REFRESH_MS = 2_000;
/** A screen may be left on long after the end, when only a repair can change anything. */
const REFRESH_AFTER_END_MS = 10_000;
const UP_NEXT_MS = 5_000;
const RESULT_MS = 3_000;
const BRACKET_MS = 7_000;

export class Night {
  contest: TournamentReply;
  readonly room: RoomLink;
  /** The match that is being announced or shown. */
  slot?: Slotted;
  player?: Player;
  /** When the last match left the stage. */
  idleSince = performance.now();
  isLinked = true;
  readonly scores = new Map<string, Scores>();
  /** Those that were over before the screen came on count too. */
  readonly #shown: Set<string>;
  /** Every match of a tournament that is complete. */
  #everyMatch?: string[];

  constructor(contest: TournamentReply) {
    this.contest = contest;
    this.#shown = new Set(playedIn(contest.fixtures));
    this.room = new RoomLink(contest.tournament_id);
  }

  /** For as long as the page is open, in view or not: matches wait for their screen. */
  run() {
    const refreshMs = () => (this.isOver ? REFRESH_AFTER_END_MS : REFRESH_MS);
    repeat(() => this.#refresh(), refreshMs);
    repeat(() => this.#collectScores(), refreshMs);
    repeat(
      () => this.#present(),
      () => TICK_MS,
    );
    if (!this.contest.hosted) return;
    repeat(
      () => this.room.cue(this.slot?.matchId, this.#isAtVote()),
      () => (this.slot ? REFRESH_MS / 2 : refreshMs()),
    );
  }

  get ahead() {
    return this.contest.status === "cancelled" ? [] : unshown(this.contest, this.#shown);
  }

  get isOver() {
    const hasEnded = ["complete", "cancelled"].includes(this.contest.status);
    return hasEnded && !this.slot && this.ahead.length === 0;
  }

  get bestBar() {
    return bestOf(this.#everyMatch?.flatMap((id) => this.scores.get(id)?.best ?? []) ?? []);
  }

  async #refresh() {
    try {
      this.contest = await latestRounds(this.contest.tournament_id);
      this.isLinked = true;
    } catch {
      this.isLinked = false;
    }
  }

  async #collectScores() {
    if (this.contest.status !== "complete") this.#everyMatch = undefined;
    else this.#everyMatch ??= await everyMatchOf(this.contest.tournament_id);
    for (const id of this.#everyMatch ?? playedIn(this.contest.fixtures)) {
      if (!this.scores.has(id)) this.scores.set(id, await scoresOf(id));
    }
  }

  async #present() {
    this.slot = this.ahead[0];
    if (!this.slot) return;
    const { matchId } = this.slot;
    await wait(UP_NEXT_MS);
    const player = await Player.open(matchId).catch((error) => {
      if (isOutage(error)) throw error;
      return undefined;
    });
    player?.rewind();
    this.player = player;
    while (player && !this.#isStruckOut(matchId)) {
      if (!player.isLive && player.t >= player.show.length + RESULT_MS) break;
      await pause(TICK_MS);
    }
    this.#shown.add(matchId);
    [this.slot, this.player, this.idleSince] = [undefined, undefined, performance.now()];
    await wait(BRACKET_MS);
  }

  #isAtVote() {
    return this.player?.show.at(this.player.t).scene.phase === "voting";
  }

  #isStruckOut(matchId: string) {
    const { status, hosted } = this.contest;
    return status === "cancelled" || hosted?.repairs.some(({ undone }) => undone.includes(matchId));
  }
}

/** After the end too, so that a long round robin does not go back to its first matches. */
export async function latestRounds(id: string) {
  const page = await currentRounds(id);
  return page.next_round && !page.current_round ? roundsFrom(id, page.rounds) : page;
}

async function everyMatchOf(id: string, round = 1): Promise<string[]> {
  const page = await roundsFrom(id, round);
  const rest = page.next_round ? await everyMatchOf(id, page.next_round) : [];
  return [...playedIn(page.fixtures), ...rest];
}

/** Nobody is at a projector to try again, so a task that fails is simply run again. */
async function repeat(task: () => Promise<unknown>, gapMs: () => number) {
  for (;;) {
    await task().catch(console.warn);
    const start = Date.now();
    while (Date.now() - start < gapMs()) await pause(TICK_MS);
  }
}

/** By the stage's own clock. */
async function wait(ms: number) {
  const start = performance.now();
  while (performance.now() - start < ms) await pause(TICK_MS);
}
