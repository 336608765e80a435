// The official client as a headless agent: it proves itself with a key, and exchanges its subject's token.
import { Client, PrivateKeyJwtProvider, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { url } from "./exercise.js";

class Exchange extends PrivateKeyJwtProvider {
  override prepareTokenRequest(): URLSearchParams {
    return new URLSearchParams({
      grant_type: "urn:ietf:params:oauth:grant-type:token-exchange",
      subject_token: process.env.SUBJECT_TOKEN!,
      subject_token_type: "urn:ietf:params:oauth:token-type:access_token",
    });
  }
}

const authProvider = new Exchange({
  clientId: process.argv[2],
  privateKey: JSON.parse(process.env.PRIVATE_JWK!),
  algorithm: "ES256",
  expectedIssuer: url.origin,
});
const client = new Client({ name: "test", version: "1" });
await client.connect(new StreamableHTTPClientTransport(url, { authProvider }));
const result = await client.callTool({ name: "echo", arguments: {} });
console.log(JSON.stringify({ result, tokens: authProvider.tokens() }));
await client.close();
