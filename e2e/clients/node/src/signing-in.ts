// The official client as a person uses it: it knows only the server's URL, and they sign in with a real browser.
// It prints what it saw at each step.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import {
  Client,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  refreshAuthorization,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { chromium } from "playwright-core";
import { url } from "./exercise.js";

const [executablePath, username, password] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage();
const listener = createServer((_, response) => response.end("Signed in")).listen(0, "127.0.0.1");
await once(listener, "listening");
const redirectUrl = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`;

const held: {
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  discovery?: OAuthDiscoveryState;
  verifier?: string;
} = {};
const authProvider: OAuthClientProvider = {
  redirectUrl,
  clientMetadata: {
    client_name: "Test client",
    redirect_uris: [redirectUrl],
    grant_types: ["authorization_code", "refresh_token"],
    token_endpoint_auth_method: "none",
  },
  clientInformation: () => held.client,
  saveClientInformation: (client) => void (held.client = client),
  tokens: () => held.tokens,
  saveTokens: (tokens) => void (held.tokens = tokens),
  discoveryState: () => held.discovery,
  saveDiscoveryState: (discovery) => void (held.discovery = discovery),
  codeVerifier: () => held.verifier!,
  saveCodeVerifier: (verifier) => void (held.verifier = verifier),
  redirectToAuthorization: async (to) => void (await page.goto(to.href)),
};

const client = new Client({ name: "test", version: "1" });
const call = () => client.callTool({ name: "echo", arguments: {} });

async function signIn(): Promise<string> {
  const transport = new StreamableHTTPClientTransport(url, { authProvider });
  await client.connect(transport).catch((error) => {
    if (!(error instanceof UnauthorizedError)) throw error;
  });
  await page.locator("#username").fill(username);
  await page.locator("#password").fill(password);
  await page.locator("#kc-login").click();
  const allow = page.getByRole("button", { name: "Allow" });
  await allow.waitFor();
  const consent = await page.innerText("body");
  await allow.click();
  await page.waitForURL((at) => at.href.startsWith(redirectUrl));
  await transport.finishAuth(new URL(page.url()).searchParams);
  await client.connect(new StreamableHTTPClientTransport(url, { authProvider }));
  return consent;
}

async function withdraw(): Promise<void> {
  await page.goto(new URL("/oauth/consents", url).href);
  const button = page.getByRole("button", { name: "Withdraw" });
  await button.click();
  await button.waitFor({ state: "detached" });
}

/** The access token that the refresh token still buys, or the OAuth error. */
function refresh(): Promise<string> {
  const { authorizationServerUrl, authorizationServerMetadata: metadata } = held.discovery!;
  const request = { metadata, clientInformation: held.client!, refreshToken: held.tokens!.refresh_token! };
  return refreshAuthorization(authorizationServerUrl, request).then(
    (tokens) => tokens.access_token,
    (error: { code: string }) => error.code,
  );
}

try {
  const consent = await signIn();
  const first = { result: await call(), tokens: held.tokens };
  // The gateway's 401 makes the client refresh, as it does at expiry.
  held.tokens = { ...held.tokens!, access_token: "spoilt" };
  const refreshed = { result: await call(), tokens: held.tokens };
  await withdraw();
  const callAfterWithdrawal = await call().catch((error: { code: number }) => error.code);
  const refreshAfterWithdrawal = await refresh();
  console.log(JSON.stringify({ consent, first, refreshed, callAfterWithdrawal, refreshAfterWithdrawal }));
} catch (error) {
  console.error(`The browser is at ${page.url()}:\n${await page.innerText("body")}`);
  throw error;
} finally {
  await client.close();
  await browser.close();
  listener.close();
}
