// The tools that the conformance suite calls by name, on the official 2.x server.
import { createServer } from "node:http";
import { setTimeout } from "node:timers/promises";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, ProtocolError, Server } from "@modelcontextprotocol/server";
import type { CallToolResult, ContentBlock, ServerContext, Tool } from "@modelcontextprotocol/server";

const text: ContentBlock = { type: "text", text: "Done." };
const image: ContentBlock = { type: "image", mimeType: "image/png", data: btoa("\x89PNG") };
const audio: ContentBlock = { type: "audio", mimeType: "audio/wav", data: btoa("RIFF") };
const resource: ContentBlock = { type: "resource", resource: { uri: "test://a", mimeType: "text/plain", text: "A" } };

const tools: Record<string, (context: ServerContext) => CallToolResult | Promise<CallToolResult>> = {
  test_simple_text: () => ({ content: [text] }),
  test_image_content: () => ({ content: [image] }),
  test_audio_content: () => ({ content: [audio] }),
  test_embedded_resource: () => ({ content: [resource] }),
  test_multiple_content_types: () => ({ content: [text, image, resource] }),
  test_error_handling: () => ({ content: [text], isError: true }),
  test_streaming_elicitation: () => ({ content: [text] }),
  test_logging_tool: () => ({ content: [text] }),
  // The header checks call the tool that is listed first, with no arguments.
  echo_city: () => ({ content: [text] }),
  json_schema_2020_12_tool: () => ({ content: [text] }),
  test_missing_capability: () => {
    throw new ProtocolError(-32021, "This tool samples", { requiredCapabilities: { sampling: {} } });
  },
  test_tool_with_progress: async ({ mcpReq }) => {
    const progressToken = mcpReq._meta!.progressToken!;
    for (const progress of [0, 50, 100]) {
      await mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress, total: 100 } });
      await setTimeout(50);
    }
    return { content: [text] };
  },
};

const schemas: Record<string, Tool["inputSchema"]> = {
  echo_city: { type: "object", properties: { city: { type: "string", "x-mcp-header": "City" } } },
  json_schema_2020_12_tool: {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    type: "object",
    $defs: { address: { $anchor: "addressDef", type: "object" } },
    properties: { address: { $ref: "#/$defs/address" }, phone: { type: "string" }, email: { type: "string" } },
    allOf: [{ anyOf: [{ required: ["phone"] }, { required: ["email"] }] }],
    if: { required: ["address"] },
    then: { required: ["phone"] },
    else: { required: ["email"] },
    additionalProperties: false,
  },
};

function build(): Server {
  const server = new Server({ name: "fixture", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({
    tools: Object.keys(tools).map((name) => ({
      name,
      description: "For the conformance suite.",
      inputSchema: schemas[name] ?? { type: "object" },
    })),
  }));
  server.setRequestHandler("tools/call", ({ params }, context) => tools[params.name](context));
  return server;
}

createServer(toNodeHandler(createMcpHandler(build))).listen(0, "127.0.0.1");
