// What both generations of the official client are asked to do. docs/testing.md has the contract.
export const url = new URL(process.env.MCP_URL!);
export const options = { requestInit: { headers: { Authorization: `Bearer ${process.env.MCP_TOKEN}` } } };

export interface Peer {
  server: string | undefined;
  version: string | undefined;
  tools: { name: string }[];
  call(
    params: { name: string; arguments?: Record<string, unknown> },
    options?: { onprogress(event: { progress: number }): void },
  ): Promise<object>;
}

export async function exercise({ server, version, tools, call }: Peer): Promise<void> {
  const progress: number[] = [];
  const seen = {
    server,
    version,
    tools: tools.map((tool) => tool.name),
    echo: await call({ name: "echo", arguments: { message: "héllo 🌍" } }),
    long: await call(
      { name: "trigger-long-running-operation", arguments: { duration: 0.3, steps: 3 } },
      { onprogress: (event) => progress.push(event.progress) },
    ),
    progress,
    denied: await call({ name: "get-env" }).catch((error: { code: number }) => error.code),
  };
  console.log(JSON.stringify(seen));
}
