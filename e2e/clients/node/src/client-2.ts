// The official 2.x client. Its argument is how it picks a version: `legacy` or `auto`.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { exercise, options, url } from "./exercise.js";

const mode = process.argv[2] as "legacy" | "auto";
const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
await client.connect(new StreamableHTTPClientTransport(url, options));
await exercise({
  server: client.getServerVersion()?.name,
  version: client.getNegotiatedProtocolVersion(),
  tools: (await client.listTools()).tools,
  call: (params, callOptions) => client.callTool(params, callOptions),
});
await client.close();
