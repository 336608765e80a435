// The conformance suite cannot send a token. This adds one, and leaves every other header as it came.
// The gateway must know our origin before it starts, so its URL and the token come later, on standard input.
import { createServer, request } from "node:http";
import { text } from "node:stream/consumers";

const settings = text(process.stdin).then((line) => line.split(" "));

createServer(async (incoming, outgoing) => {
  const [url, token] = await settings;
  const headers = [...incoming.rawHeaders, "Authorization", `Bearer ${token}`];
  const forwarded = request(url, { method: incoming.method, headers, agent: false }, (answer) => {
    outgoing.writeHead(answer.statusCode!, answer.rawHeaders).flushHeaders();
    answer.pipe(outgoing);
  });
  forwarded.on("error", () => outgoing.destroy());
  outgoing.on("close", () => forwarded.destroy());
  incoming.pipe(forwarded);
}).listen(0, "127.0.0.1");
