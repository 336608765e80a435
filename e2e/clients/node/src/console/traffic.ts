// A server that counts what it runs, a policy for it, and agents that call it through GATEWAY.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { api } from "./browser.js";

const inputSchema = { type: "object", properties: { repo: { type: "string" } }, required: ["repo"] };
export const tools = ["list_issues", "create_issue", "merge", "close_issue", "comment", "delete_repo"].map((name) => ({
  name,
  description: "Acts on a repository.",
  inputSchema: inputSchema as object,
}));
export let runs = 0;

const server = createServer(async (request, response) => {
  if (request.method !== "POST") return void response.writeHead(500).end();
  const { id, method } = (await json(request)) as { id?: unknown; method: string };
  if (id === undefined) return void response.writeHead(202).end();
  const results: Record<string, object> = {
    initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "git", version: "1" } },
    ping: {},
    "tools/list": { tools },
    "tools/call": { content: [] },
  };
  if (method === "tools/call") runs++;
  const answer = results[method] ? { result: results[method] } : { error: { code: -32601, message: "No such method" } };
  response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});

/** Every tool but `delete_repo` is approved. The fact of `merge` cannot be had. */
export async function setUp(): Promise<void> {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const configuration = `
apiVersion: xokepoint/v1
servers:
  - {name: git, url: "${url}/mcp", recordArgs: [repo], tools: {create_issue: {resources: [{type: repo, id: args.repo}]}}}
facts: [{name: repo, url: "${url}/repos/{name}", params: {name: args.repo}}]
agents:
  - name: triage
    delegations: [{subject: local/alice}]
    grants:
      - {server: git, tools: [list_issues]}
      - {server: git, tools: [merge], conditions: [{name: open, require: "!facts.repo.archived"}]}
  - name: lapsed
    enabled: false
    delegations: [{subject: local/alice}]
    grants: [{server: git, tools: [list_issues], expires: 2020-01-01T00:00:00Z}]
  - {name: scout, mode: report-only, delegations: [{subject: local/alice}]}
  - {name: scribe, mode: report-only, delegations: [{subject: local/alice}], grants: [{server: git, tools: [list_issues]}]}`;
  await api("apply", { configuration, plan: (await api("plan", { configuration })).plan });
  await api("servers/git/review", { approve: tools.slice(0, -1).map((tool) => tool.name) });
}

/** Gives the message of the call's refusal, or "". */
export async function caller(subject: string, agent: string): Promise<(tool: string, repo?: string) => Promise<string>> {
  const { token } = await api("tokens", { subject, agent, server: "git" });
  return async (name, repo = "acme/web") => {
    const response = await fetch(process.env.GATEWAY!, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", Accept: "application/json, text/event-stream" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: { repo } } }),
    });
    return ((await response.json()) as { error?: { message: string } }).error?.message ?? "";
  };
}
