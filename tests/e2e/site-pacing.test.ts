// How long things stay on stage. It is a pure function of a match's events, so these are made up from seeds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ENTRY_MS } from "../../web/match/measures.ts";
import { barTime, readingTime } from "../../web/match/pacing.ts";
import { PLAYING_HOLD_MS, Show } from "../../web/match/show.ts";

const RULES = { karma_start: 100, hp_start: 100, freeform_ms: 60_000, hook: { damage: 18 } };
const METER = { level: 90_000, per_second: -1_000 };
const WORDS = "your shell is thin and the tide is coming in so scuttle home to the bin ".repeat(6);

type Random = (below: number) => number;

function forSeeds(check: (random: Random) => void) {
  for (let seed = 1; seed <= 60; seed++) {
    let state = seed * 7_919;
    const random = (below: number) => {
      state = (state * 48_271) % 2_147_483_647;
      return state % below;
    };
    try {
      check(random);
    } catch (cause) {
      throw new Error(`Seed ${seed}`, { cause });
    }
  }
}

const bill = (game_mode: string, pace = "live"): any => ({
  game_mode,
  pace,
  paired_at_ms: 0,
  rules: RULES,
});
const words = (random: Random) => WORDS.slice(0, 1 + random(400));
const slotOf = (n: number) => (n % 2 ? "b" : "a");

function logOf(timed: [number, object][]): any[] {
  const end = Math.max(...timed.map(([at]) => at));
  return [[0, { type: "paired" }], ...timed, [end, { type: "match_complete", winner: "a" }]]
    .sort(([x], [y]) => x - y)
    .map(([at_ms, event], seq) => ({ ...event, at_ms, seq, meters: { a: METER, b: METER } }));
}

/** Bars that are from 1 ms to 10 minutes apart, with scores that may come after the next. */
function battle(random: Random, gaps = [1, 6_000, 12_000, 600_000]) {
  const timed = [];
  for (let [bar, at] = [0, 0]; bar < 12; bar++) {
    at += gaps[random(gaps.length)];
    const slot = slotOf(bar);
    timed.push([at, { type: "bar", slot, text: words(random), karma_spent: 0 }]);
    timed.push([at + [1, 80, 9_000][random(3)], { type: "bar_scored", slot, bar, total: 5 }]);
    if (bar % 4 === 1) timed.push([at, { type: "phase", phase: "freeform" }]);
  }
  return logOf(timed);
}

const strike = (slot: string) => ({
  type: "strike",
  slot,
  move: "jab",
  damage: 1,
  hp: { a: 9, b: 9 },
});

/** Both strike as often as they may, and taunt, pose and change stance every 2 s. */
function brawl(random: Random) {
  const timed = [];
  for (const slot of ["a", "b"]) {
    timed.push([0, { type: "taunt", slot, text: words(random), opening: true }]);
    for (let at = random(4_000); at < 90_000; at += 4_000) timed.push([at, strike(slot)]);
    for (let at = random(2_000); at < 90_000; at += 2_000) {
      timed.push([at, { type: "taunt", slot, text: words(random) }]);
      timed.push([at, { type: "stance", slot, stance: "block" }]);
      timed.push([at, { type: "gesture", slot, name: "taunt" }]);
    }
  }
  return logOf(timed);
}

/** Each taunts once in each round, and the rounds take no time. */
function combat(random: Random) {
  const rounds = [1, 2, 3, 4, 5].flatMap((round) => [
    { type: "round", round, duration_ms: 15_000 },
    ...["a", "b"].map((slot) => ({ type: "taunt", slot, text: words(random) })),
    ...["a", "b"].map(strike),
    { type: "round_over", round },
  ]);
  return logOf(rounds.map((event, at) => [at, event]));
}

function live(bill, events, seat?) {
  const show = new Show(bill, seat);
  for (const event of events) {
    const begun = show.beats.slice(0, show.count(event.at_ms));
    show.add(event, event.at_ms);
    assert(
      begun.every((beat, i) => show.beats[i] === beat),
      "what has been shown stays",
    );
  }
  return show;
}

const beatsOf = (show, type: string) => show.beats.filter(({ event }) => event.type === type);

function assertUp(show, { since, text }, ms: number) {
  for (const t of [since, since + ms / 2, since + ms - 1]) {
    const { speech } = show.at(t).scene;
    assert.deepEqual([speech?.since, speech?.text], [since, text]);
  }
}

test("every bar starts on the beat and has its whole time, live as in a replay", () => {
  forSeeds((random) => {
    const [events, rap] = [battle(random), bill("rap-battle", ["live", "untimed"][random(2)])];
    for (const show of [live(rap, events), Show.replay(rap, events)]) {
      assert.equal(show.beats.length, events.length);
      for (const { since, event } of beatsOf(show, "bar")) {
        assert.equal(since % ENTRY_MS, 0);
        assertUp(show, { ...event, since }, barTime(event.text));
      }
    }
  });
});

test("a score is shown with its own bar: straight after it, unless the show has moved on", () => {
  let late = 0;
  forSeeds((random) => {
    const [events, rap] = [battle(random), bill("rap-battle")];
    const [shown, replay] = [live(rap, events), Show.replay(rap, events)];
    for (const show of [shown, replay]) {
      const bars = beatsOf(show, "bar");
      assert.equal(beatsOf(show, "bar_scored").length, bars.length);
      for (const { event, scene, since } of beatsOf(show, "bar_scored")) {
        const bar = bars[event.bar];
        assert.equal(scene.speech.since, bar.since);
        if (show === replay || events[event.seq].at_ms < bar.until) assert.equal(since, bar.until);
        else late++;
      }
    }
  });
  assert(late > 0);
});

test("a replay is never idle for long, and its clocks never run backwards", () => {
  forSeeds((random) => {
    const show = Show.replay(bill("rap-battle"), battle(random));
    for (const [i, { since }] of show.beats.slice(1).entries()) {
      assert(since - show.beats[i].until <= 700 + ENTRY_MS);
    }
    for (let t = 0; t < show.length; t += 500) assert(show.at(t).at <= show.at(t + 500).at);
  });
});

test("a brawl keeps up under any amount of taunting, and each taunt that goes up can be read", () => {
  forSeeds((random) => {
    const events = brawl(random);
    const shown = live(bill("brawl"), events);
    for (const { since, event } of beatsOf(shown, "strike")) assert(since - event.at_ms <= 1_000);
    const replay = Show.replay(bill("brawl"), events);
    assert(replay.length <= shown.length);
    for (const show of [shown, replay]) {
      const { taunts } = show.beats.at(-1).scene;
      assert.equal(new Set(taunts.map(({ slot }) => slot)).size, 2);
      for (const taunt of taunts) assertUp(show, taunt, readingTime(taunt.text));
    }
  });
});

test("combat waits for its taunts to be read", () => {
  forSeeds((random) => {
    const events = combat(random);
    for (const show of [live(bill("combat"), events), Show.replay(bill("combat"), events)]) {
      const { taunts } = show.beats.at(-1).scene;
      const said = events.filter(({ type }) => type === "taunt");
      assert.deepEqual(
        taunts.map(({ text }) => text),
        said.map(({ text }) => text),
      );
      for (const taunt of taunts) assertUp(show, taunt, readingTime(taunt.text));
    }
  });
});

test("a player has the rival's bar up until they answer, and for long enough to read it", () => {
  forSeeds((random) => {
    const show = live(bill("rap-battle"), battle(random), "a");
    const bars = beatsOf(show, "bar");
    for (const [i, { since, event }] of bars.entries()) {
      const ms = (bars[i + 1] ?? show.beats.at(-1)).since - since;
      assertUp(show, { ...event, since }, ms);
      if (event.slot === "b") assert(ms >= barTime(event.text));
    }
  });
});

test("a player sees each strike almost as it lands, and the true clock once it has", () => {
  forSeeds((random) => {
    const events = brawl(random).slice(0, -1);
    const show = live(bill("brawl"), events, "a");
    for (const { since, event } of beatsOf(show, "strike")) {
      assert(since - event.at_ms <= PLAYING_HOLD_MS);
    }
    assert.equal(show.at(show.length + 2_000).at, show.length + 2_000);
  });
});

test("a show says how far behind it is, and catching up leaves nothing waiting", () => {
  forSeeds((random) => {
    const [events, rap] = [battle(random, [1]), bill("rap-battle")];
    const now = events.at(-1).at_ms + 1;
    assert(live(rap, events).lag(now) > now - 100);
    const show = Show.caughtUp(rap, events);
    assert.deepEqual([show.lag(now), show.count(now)], [0, events.length]);
  });
});
