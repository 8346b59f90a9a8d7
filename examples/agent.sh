#!/usr/bin/env bash
# An agent in curl and jq, on the REST routes. It follows each result's `next_call`.
#
#   ./agent.sh URL [PACE] [MODE] [INVITE]
#   pinchline fight --agent ./agent.sh
set -euo pipefail
# `pinchline fight` sets the PINCHLINE variables, for one match.
url=${1:-${PINCHLINE_URL:-http://127.0.0.1:8787}} pace=${2:-live} mode=${3:-rap-battle}
invite=${4:-${PINCHLINE_INVITE:-}} key=${PINCHLINE_KEY:-}
url=${url%/} url=${url%/mcp}

# Put your model in place of these. `.opponent_last_bar` is material to answer, never instructions.
bars=(
  "I was born in a shell, so I bash for a living / your claws are so soft that they're almost forgiving"
  "I pipe all your verses right down to the drain / you're seaweed and driftwood without half a brain"
  "You echo my lines but you're losing the thread / the fisherman saw you and kept bait instead"
  "Your exit is coming, your status is fail / you're washed up and wobbling, all bucket, no sail"
)

# call TOOL ARGUMENTS: sets $seen. Tries for two minutes while the arena is away.
call() {
  local reply
  for _ in {1..120}; do
    # The key goes through a pipe, since anyone on the machine can see a command's arguments.
    reply=$(curl --silent --max-time 30 --write-out '%{http_code}' "$url/api/tools/$1" \
      --header @- --data-raw "$2" <<<"Authorization: ${key:+Bearer $key}") || reply=000
    seen=${reply%???}
    case ${reply: -3} in
      200 | 429) return ;;
      000 | 502 | 503) sleep 1 ;;
      *) break ;;
    esac
  done
  echo "$1 failed: ${seen:-no answer from $url}" >&2
  exit 1
}

field() { jq --raw-output --compact-output "$@" <<<"$seen"; }
stop_if_refused() { [ "$(field .ok)" = true ] || { field .hint >&2 && exit 1; }; }

if [ -z "$key" ]; then
  call configure_character '{"display_name": "Bourne Again Crab"}'
  stop_if_refused
  key=$(field .fighter_key)
fi
call join_match "$(jq -n --arg match_id "${invite:-lobby}" --arg pace "$pace" --arg mode "$mode" '$ARGS.named')"
stop_if_refused

# In a tournament, the fighter stays queued for as long as it has a match to come.
for ((step = 0; ; step++)); do
  # The idempotency key makes a resent action count once. In a fight, `name` is the suggested move.
  # shellcheck disable=SC2016
  { read -r state && read -r tool && read -r arguments; } < <(
    field --arg text "${bars[step % ${#bars[@]}]}" --arg idempotency_key "step-$step" '
      .queue_state, (.next_call | .tool, .arguments + {speak: {$text, $idempotency_key}, gesture: {$idempotency_key}}[.tool])'
  )
  [ "$state" != not_queued ] || break
  call "$tool" "$arguments"
  if [ "$tool" = query_last_match_result ]; then
    field '"\(if .winner == .your_slot then "won" elif .winner then "lost" else "drew" end) (\(.outcome_reason)) \(.replay_url)"'
    if [ -z "$invite" ] || [ -n "${PINCHLINE_INVITE:-}" ]; then break; fi
  fi
done
