"""Lends the Python MCP SDK to the tests: a tool call a line in, its result a line out."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager

import mcp
from mcp.client.streamable_http import streamable_http_client


@asynccontextmanager
async def connect(url, mode):
    """SDK 2.x is given the mode that pins its era; 1.x has only one."""
    if mode:
        async with mcp.Client(url, mode=mode) as client:
            yield client
    else:
        async with (
            streamable_http_client(url) as (read, write, _),
            mcp.ClientSession(read, write) as session,
        ):
            await session.initialize()
            yield session


async def main(url, mode=None):
    async with connect(url, mode) as client:
        await client.list_tools()
        while line := await asyncio.to_thread(sys.stdin.readline):
            call = json.loads(line)
            reply = await client.call_tool(call["name"], call.get("arguments"))
            print(reply.model_dump_json(by_alias=True), flush=True)


asyncio.run(main(*sys.argv[1:]))
