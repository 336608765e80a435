// The official 1.x client.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { exercise, options, url } from "./exercise.js";

const client = new Client({ name: "test", version: "1" });
const transport = new StreamableHTTPClientTransport(url, options);
await client.connect(transport);
await exercise({
  server: client.getServerVersion()?.name,
  version: transport.protocolVersion,
  tools: (await client.listTools()).tools,
  call: (params, callOptions) => client.callTool(params, undefined, callOptions),
});
await client.close();
