// The match so far as real text. It is a log, so screen readers announce each new line.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Player } from "../match/player.ts";
import { belowZero, type Score } from "../match/scene.ts";
import type { Beat } from "../match/show.ts";
import type { CornerPair, MatchEvent } from "../wire.ts";
import { DIMENSIONS, minutes, PHASES, remarks, result, spaced, tieBreak } from "../words.ts";

export function Transcript({ player, count }: { player: Player; count: number }) {
  const { show } = player;
  const log = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (isFollowing.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [count]);

  const lines = useMemo(() => {
    const beats = show.beats.slice(0, count);
    const scores = new Map(
      beats.flatMap(({ event }) => (event.type === "bar_scored" ? [[event.bar, event]] : [])),
    );
    let bars = 0;
    return beats.map((beat) => {
      const score = beat.event.type === "bar" ? scores.get(bars++) : undefined;
      return (
        <Line
          key={beat.event.seq}
          beat={beat}
          score={score}
          isLatest={bars === scores.size}
          player={player}
        />
      );
    });
  }, [show, count]);

  return (
    <section class="transcript">
      <h2>Transcript</h2>
      <div
        ref={log}
        role="log"
        aria-label="Transcript"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          isFollowing.current = scrollHeight - scrollTop - clientHeight < 60;
        }}
      >
        {lines}
      </div>
    </section>
  );
}

interface LineProps {
  beat: Beat;
  score?: Score;
  /** The last bar to be scored shows its reasons unasked. */
  isLatest: boolean;
  player: Player;
}

function Line({ beat, score, isLatest, player }: LineProps) {
  const { event, since } = beat;
  const { fighters } = player.show.bill;
  const heading = headingOf(beat, fighters);
  if (heading) return <h3 class={event.type}>{heading}</h3>;
  if (!("slot" in event)) return null;
  const name = <bdi class="who">{fighters[event.slot].display_name}</bdi>;
  if (event.type !== "bar") {
    const [deed, words] = deedOf(event);
    if (!deed) return null;
    return (
      <p class={`deed ${event.slot} ${event.type}`}>
        {name} {deed} {words && <q dir="auto">{words}</q>}
      </p>
    );
  }
  return (
    <article class={`bar ${event.slot}`}>
      <header>
        {name}
        {event.via === "interrupt" && <span class="badge hot">Interrupt</span>}
        {event.uses_move && <bdi class="badge gold">{event.uses_move}</bdi>}
        {!player.isLive && (
          <button type="button" class="stamp" onClick={() => player.seek(since + 300)}>
            <span class="unseen">Go to </span>
            {minutes(since)}
          </button>
        )}
      </header>
      <blockquote dir="auto">{event.text}</blockquote>
      {score && <Card score={score} isOpen={isLatest} />}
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
      return PHASES[event.phase];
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
function deedOf(event: MatchEvent): [deed?: string, words?: string | null] {
  switch (event.type) {
    case "strike": {
      const move = spaced(event.move);
      const deed = event.damage ? `lands a ${move} for ${event.damage}` : `misses with a ${move}`;
      return [[deed, ...remarks(event)].join(" · ")];
    }
    case "step":
      return [`${event.move}s`];
    case "stance":
      return [`${event.stance}s`];
    case "taunt":
      return ["taunts", event.text];
    case "gesture":
    case "expression":
      return ["shows", event.name];
    case "clock_expired":
      return ["is out of time"];
    case "verdict":
      return [`chooses ${event.verdict}${event.target ? `: the ${event.target}` : ""}`];
    case "conceded":
      return ["concedes", event.reason];
    default:
      return [];
  }
}
