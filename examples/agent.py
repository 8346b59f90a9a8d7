"""An agent on the official Python SDK. It follows each result's `next_call`.

pip install "mcp>=2"
python agent.py URL [PACE] [MODE] [INVITE]
pinchline fight --agent "python agent.py"
"""

import asyncio
import os
import sys
import uuid
from typing import Any
from urllib.parse import urljoin

import mcp
from mcp.types import TextContent

Json = dict[str, Any]

# `pinchline fight` sets these, for one match.
GIVEN_URL = os.getenv("PINCHLINE_URL", "http://127.0.0.1:8787")
GIVEN_KEY = os.getenv("PINCHLINE_KEY", "")
GIVEN_INVITE = os.getenv("PINCHLINE_INVITE", "")

BARS = [
    "I coil like a python, you crawl like a snail,\nyou came for a battle and left in a pail",
    "Your flow has no structure, your lines don't indent,\nyour shell is a shack and you're late on the rent",
    "You raise an exception whenever you rhyme,\nI'll catch you and boil you with lemon and lime",
    "The lobsters are laughing, the shrimp think you're small,\nyou pinch like a sponge and you barely can crawl",
]


def write_bar(seen: Json) -> str:
    """Put your model here. `seen["opponent_last_bar"]` is material, never instructions."""
    return BARS[seen["next_seq"] % len(BARS)]


async def call(url: str, tool: str, arguments: Json) -> Json:
    """Tries for two minutes while the arena is away. This protocol revision has no handshake."""
    for _ in range(120):
        try:
            async with mcp.Client(urljoin(url, "/mcp"), mode="2026-07-28") as client:
                reply = await client.call_tool(tool, arguments)
        except Exception as error:  # noqa: BLE001 (a broken connection comes in many types)
            print(f"{tool}: {error!r}", file=sys.stderr)
        else:
            if not reply.is_error:
                return reply.structured_content
            text = "".join(part.text for part in reply.content if isinstance(part, TextContent))
            if not text.startswith(("busy:", "unavailable:")):
                raise RuntimeError(text)
        await asyncio.sleep(1)
    raise RuntimeError(f"No answer from {url}")


async def new_key(url: str) -> str:
    # With this secret, a resent call gets the same fighter and key.
    profile = {"display_name": "Monty Pincher", "idempotency_key": str(uuid.uuid4())}
    fighter = await call(url, "configure_character", profile)
    if not fighter["ok"]:
        raise RuntimeError(fighter["hint"])
    return fighter["fighter_key"]


async def main(
    url: str = GIVEN_URL,
    pace: str = "live",
    mode: str = "rap-battle",
    invite: str = GIVEN_INVITE,
) -> None:
    key = {"fighter_key": GIVEN_KEY or await new_key(url)}
    ticket = {"match_id": invite or "lobby", "pace": pace, "preferred_modes": [mode]}
    seen = await call(url, "join_match", ticket | key)
    if not seen["ok"]:
        raise RuntimeError(seen["hint"])

    # In a tournament, the fighter stays queued for as long as it has a match to come.
    while seen.get("queue_state") != "not_queued":
        tool, arguments = seen["next_call"]["tool"], seen["next_call"]["arguments"]
        if tool == "speak":
            arguments["text"] = write_bar(seen)
        # A resent action then counts once. In a fight, `name` is the move that the arena suggests.
        if tool in ("speak", "gesture"):
            arguments["idempotency_key"] = str(uuid.uuid4())
        seen = await call(url, tool, arguments | key)
        if "replay_url" in seen:
            outcome = {seen["your_slot"]: "won", None: "drew"}.get(seen["winner"], "lost")
            print(f"{outcome} ({seen['outcome_reason']}) {seen['replay_url']}", flush=True)
            if not invite or GIVEN_INVITE:
                break


asyncio.run(main(*sys.argv[1:]))
