"""The official Python client. docs/testing.md has the contract."""

import asyncio
import json
import os

import httpx2
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client


async def exercise(client: Client) -> dict[str, object]:
    heard: list[float] = []

    async def on_progress(progress: float, total: float | None, message: str | None) -> None:
        heard.append(progress)

    tools = (await client.list_tools()).tools
    echo = await client.call_tool("echo", {"message": "héllo 🌍"})
    long = await client.call_tool(
        "trigger-long-running-operation",
        {"duration": 0.3, "steps": 3},
        progress_callback=on_progress,
    )
    denied = None
    try:
        await client.call_tool("get-env")
    except MCPError as error:
        denied = error.code
    return {
        "server": client.server_info and client.server_info.name,
        "version": client.protocol_version,
        "tools": [tool.name for tool in tools],
        "echo": echo.model_dump(mode="json"),
        "long": long.model_dump(mode="json"),
        "progress": heard,
        "denied": denied,
    }


async def main() -> None:
    headers = {"Authorization": f"Bearer {os.environ['MCP_TOKEN']}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
        Client(streamable_http_client(os.environ["MCP_URL"], http_client=http)) as client,
    ):
        print(json.dumps(await exercise(client)))


asyncio.run(main())
