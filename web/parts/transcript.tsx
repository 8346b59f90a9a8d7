// The match so far as real text. It is a log, so screen readers announce each new line.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Player } from "../match/player.ts";
import { belowZero, other, type Score } from "../match/scene.ts";
import type { Beat } from "../match/show.ts";
import type { CornerPair, MatchEvent, Slot } from "../wire.ts";
import {
  DIMENSIONS,
  directionOf,
  minutes,
  PHASES,
  remarks,
  result,
  spaced,
  tieBreak,
} from "../words.ts";

export function Transcript({ player, count }: { player: Player; count: number }) {
  const { show } = player;
  const scroller = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const [isReadingAhead, setReadingAhead] = useState(false);
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || isReadingAhead) return;
    // It reports once at the start, and again whenever a player's corner takes some of the room.
    const watcher = new ResizeObserver(
      () => isFollowing.current && box.scrollTo(0, box.scrollHeight),
    );
    watcher.observe(box);
    return () => watcher.disconnect();
  }, [count, isReadingAhead]);

  const shown = isReadingAhead ? show.beats.length : count;
  const lines = useMemo(() => linesOf(player, shown), [show, shown]);
  return (
    <section class="transcript">
      <h2>Transcript</h2>
      <div
        ref={scroller}
        class="script"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          isFollowing.current = scrollHeight - scrollTop - clientHeight < 60;
        }}
      >
        <div role="log" aria-label="Transcript">
          {lines.slice(0, count)}
        </div>
        {!player.isLive && count < show.beats.length && (
          <button
            type="button"
            class="plain"
            aria-expanded={isReadingAhead}
            onClick={() => setReadingAhead(!isReadingAhead)}
          >
            {isReadingAhead ? "Hide the rest" : "Read ahead"}
          </button>
        )}
        <div>{lines.slice(count)}</div>
      </div>
    </section>
  );
}

/** One line, which may be empty, for each of the first `count` beats. */
function linesOf(player: Player, count: number) {
  const { beats, bill } = player.show;
  const shown = beats.slice(0, count);
  const scores = new Map(
    shown.flatMap(({ event }) => (event.type === "bar_scored" ? [[event.bar, event]] : [])),
  );
  // A round's blocks are logged before the event that says which of them nobody chose.
  const misses = beats.flatMap(({ event }) =>
    event.type === "round_over" ? event.missed.map((slot) => `${event.round}${slot}`) : [],
  );
  return shown.map((beat) => {
    const { event, scene } = beat;
    const heading = headingOf(beat, bill.fighters);
    if (heading) {
      return (
        <h3 key={event.seq} class={event.type === "match_complete" ? event.type : undefined}>
          {heading}
        </h3>
      );
    }
    if (event.type === "bar") {
      const score = scores.get(scene.bars.length - 1);
      return (
        <Bar key={event.seq} bar={event} since={beat.since} player={player}>
          {/* The last bar to be scored shows its reasons unasked. */}
          {score && <Card score={score} isOpen={scene.bars.length === scores.size} />}
        </Bar>
      );
    }
    if (!("slot" in event)) return null;
    const hasMissed = event.type === "stance" && misses.includes(`${scene.round}${event.slot}`);
    const deeds = hasMissed ? [{ slot: event.slot, did: "misses the round" }] : deedsOf(event);
    return deeds.map(({ slot, did, words }: Deed) => (
      <p key={`${event.seq}${slot}`} class={`deed ${slot}`} data-event={event.type}>
        <bdi class="who">{bill.fighters[slot].display_name}</bdi> {did}{" "}
        {words && <q dir={directionOf(words)}>{words}</q>}
      </p>
    ));
  });
}

interface BarProps {
  bar: Extract<MatchEvent, { type: "bar" }>;
  since: number;
  player: Player;
  children: ComponentChildren;
}

function Bar({ bar, since, player, children }: BarProps) {
  return (
    <article class={`bar ${bar.slot}`}>
      <header>
        <bdi class="who">{player.show.bill.fighters[bar.slot].display_name}</bdi>
        {bar.via === "interrupt" && <span class="badge hot">Interrupt</span>}
        {bar.via === "fallback" && <span class="badge">Fallback: out of time</span>}
        {bar.uses_move && <bdi class="badge gold">{bar.uses_move}</bdi>}
        {!player.isLive && (
          <button type="button" class="stamp" onClick={() => player.seek(since + 300)}>
            <span class="unseen">Go to </span>
            {minutes(since)}
          </button>
        )}
      </header>
      <blockquote dir={directionOf(bar.text)}>{bar.text}</blockquote>
      {children}
    </article>
  );
}

function Card({ score, isOpen }: { score: Score; isOpen: boolean }) {
  return (
    <details open={isOpen}>
      <summary>
        <b class={score.crowd}>+{score.total}</b>
        {DIMENSIONS.map((name) => (
          <span key={name}>
            {" "}
            {name} {score.scores[name]}
          </span>
        ))}
      </summary>
      <dl>
        {DIMENSIONS.map((name) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{score.reasons[name]}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

function headingOf({ event, scene }: Beat, fighters: CornerPair) {
  switch (event.type) {
    case "paired":
      return PHASES.waiting;
    case "phase":
      return event.phase === "voting" ? undefined : PHASES[event.phase];
    case "room_voted": {
      if (!scene.vote) return;
      const room = `The room ${event.votes.a}–${event.votes.b}${event.is_void ? ", void" : ""}`;
      return `The judge ${scene.a.total}–${scene.b.total}. ${room}`;
    }
    case "round":
      return `Round ${event.round}`;
    case "knockout":
      return "Knockout";
    case "paused":
      return `The arena was away for ${minutes(event.duration_ms)}`;
    case "aborted":
      return "The operator stopped the match";
    case "match_complete": {
      const below = belowZero(scene);
      return result(event, fighters) + (below ? `. ${tieBreak(below, fighters)}` : "");
    }
  }
}

/** What a fighter did, and its own words if it had any. */
interface Deed {
  slot: Slot;
  did: string;
  words?: string | null;
}

function deedsOf(event: MatchEvent & { slot: Slot }): Deed[] {
  const deed = (did: string, words?: string | null) => [{ slot: event.slot, did, words }];
  switch (event.type) {
    case "strike": {
      const { damage, read, healed } = event;
      const move = spaced(event.move);
      const did = damage ? `lands a ${move} for ${damage}` : `misses with a ${move}`;
      const reading = `reads the ${move}${healed ? ` and heals ${healed}` : ""}`;
      return [
        ...deed([did, ...remarks(event)].join(" · ")),
        ...(read ? [{ slot: other(event.slot), did: reading }] : []),
      ];
    }
    case "step":
      return deed(`${event.move}s`);
    case "stance":
      return deed(`${event.stance}s`);
    case "taunt":
      return deed("taunts", event.text);
    case "gesture":
    case "expression":
      return deed("shows", event.name);
    case "clock_expired":
      return deed("is out of time");
    case "verdict":
      return deed(`chooses ${event.verdict}${event.target ? `: the ${event.target}` : ""}`);
    case "conceded":
      return deed("concedes", event.reason);
    default:
      return [];
  }
}
