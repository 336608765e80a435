"""Three of server-everything's tools on the official Python server. It prints a line for each run."""

import asyncio
import socket

import uvicorn
from mcp.server.mcpserver import Context, MCPServer

server = MCPServer("python")


@server.tool()
def echo(message: str) -> str:
    print("ran echo", flush=True)
    return f"Echo: {message}"


@server.tool(name="trigger-long-running-operation")
async def take_long(duration: float, steps: int, context: Context) -> str:
    print("ran trigger-long-running-operation", flush=True)
    for step in range(1, steps + 1):
        await asyncio.sleep(duration / steps)
        await context.report_progress(step, steps)
    return "The operation completed."


@server.tool(name="get-env")
def get_env() -> str:
    print("ran get-env", flush=True)
    return "No agent has a grant for this."


listener = socket.create_server(("127.0.0.1", 0))
print(f"port {listener.getsockname()[1]}", flush=True)
uvicorn.Server(uvicorn.Config(server.streamable_http_app(), log_level="warning")).run([listener])
