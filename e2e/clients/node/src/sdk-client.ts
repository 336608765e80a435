// Lists and calls server-everything's tools with the official 1.x client, and prints what it saw.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const client = new Client({ name: "test", version: "1" });
await client.connect(
  new StreamableHTTPClientTransport(new URL(process.env.MCP_URL!), {
    requestInit: { headers: { Authorization: `Bearer ${process.env.MCP_TOKEN}` } },
  }),
);

const progress: number[] = [];
const seen = {
  server: client.getServerVersion()?.name,
  tools: (await client.listTools()).tools.map((tool) => tool.name),
  echo: await client.callTool({ name: "echo", arguments: { message: "héllo" } }),
  long: await client.callTool(
    { name: "trigger-long-running-operation", arguments: { duration: 0.3, steps: 3 } },
    undefined,
    { onprogress: (event) => progress.push(event.progress) },
  ),
  progress,
  denied: await client.callTool({ name: "get-env" }).catch((error: { code: number }) => error.code),
};
await client.close();
console.log(JSON.stringify(seen));
