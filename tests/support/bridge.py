"""Lends the Python MCP SDK to the tests: a tool call a line in, its result a line out."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import mcp
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared import auth
from mcp.shared._httpx_utils import create_mcp_http_client


class Storage:
    """A client's OAuth credentials, as files that outlive it."""

    def __init__(self, folder):
        self.tokens, self.client = Path(folder, "tokens.json"), Path(folder, "client.json")

    async def get_tokens(self):
        return read(self.tokens, auth.OAuthToken)

    async def set_tokens(self, tokens):
        self.tokens.write_text(tokens.model_dump_json())

    async def get_client_info(self):
        return read(self.client, auth.OAuthClientInformationFull)

    async def set_client_info(self, client_info):
        self.client.write_text(client_info.model_dump_json())


def read(file, model):
    return model.model_validate_json(file.read_text()) if file.exists() else None


def signing_in(url, folder):
    """Writes the consent page's address as a line, and reads the redirect's query as the next."""

    async def show(address):
        print(json.dumps({"authorize": address}), flush=True)

    async def redirected():
        query = await asyncio.to_thread(sys.stdin.readline)
        return auth.AuthorizationCodeResult.model_validate_json(query)

    redirect = json.loads(Path(folder, "redirect.json").read_text())
    metadata = auth.OAuthClientMetadata.model_validate(redirect)
    provider = OAuthClientProvider(url, metadata, Storage(folder), show, redirected)
    return streamable_http_client(url, http_client=create_mcp_http_client(auth=provider))


@asynccontextmanager
async def connect(url, mode, folder):
    """SDK 2.x is given the mode that pins its era; 1.x has only one."""
    if mode:
        async with mcp.Client(signing_in(url, folder) if folder else url, mode=mode) as client:
            yield client
    else:
        async with (
            streamable_http_client(url) as (read, write, _),
            mcp.ClientSession(read, write) as session,
        ):
            await session.initialize()
            yield session


async def main(url, mode=None, folder=None):
    async with connect(url, mode, folder) as client:
        await client.list_tools()
        print(json.dumps({"ready": True}), flush=True)
        while line := await asyncio.to_thread(sys.stdin.readline):
            call = json.loads(line)
            reply = await client.call_tool(call["name"], call.get("arguments"))
            print(reply.model_dump_json(by_alias=True), flush=True)


asyncio.run(main(*sys.argv[1:]))
