// A first day, by keyboard and with no command: a server, its review, an agent, a denial, its fix, and a call that passes.
// SERVER_URL is an MCP server with the tool find_customer.
import assert from "node:assert/strict";
import { asAdministrator, confirm } from "./browser.js";

await asAdministrator(async (page) => {
  const press = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).first().press("Enter");
  const loading = (action: Promise<void>) => Promise.all([page.waitForEvent("load"), action]);
  const follow = (name: string | RegExp) => loading(page.getByRole("link", { name, exact: true }).first().press("Enter"));
  const change = async (button: string | RegExp) => {
    await press(button);
    return confirm(page);
  };

  await follow("Add a server");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("crm");
  await page.getByRole("textbox", { name: "URL", exact: true }).fill(process.env.SERVER_URL!);
  assert.match(await change("Add server"), /add server crm/);
  assert.match(await change(/^Approve/), /crm\/find_customer widens access/);

  await follow("Agents");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("assistant");
  await change("Add agent");
  await follow(/^Delegations/);
  await page.getByLabel("Who").fill("local/alice");
  await change("Delegate");
  await follow("Token");
  await press("Get a token");
  const copied = (name: string) => page.getByRole("button", { name }).getAttribute("data-copies");
  const [token, url] = [await copied("Copy token"), await copied("Copy URL")];
  const call = async () => {
    const answer = await fetch(url!, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "find_customer" } }),
    });
    return answer.text();
  };

  const denial = await call();
  assert.match(denial, /Access denied/);
  await page.getByLabel("Reference code").fill(denial);
  await loading(page.keyboard.press("Enter"));
  assert.match(await page.getByRole("main").innerText(), /no.grant/);
  assert.match(await change("Grant this call"), /add grant assistant: crm\/find_customer widens access/);

  await follow("Investigate");
  assert.match(await call(), /Found/);
  await page.getByRole("row").filter({ hasText: "ALLOW" }).filter({ hasText: "find_customer" }).waitFor();
});
