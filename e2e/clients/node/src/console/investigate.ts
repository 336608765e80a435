// The overview, the lists and a record's page: from an empty installation to a denial that is mended.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { api, asAdministrator, confirm, inspect } from "./browser.js";
import { caller, runs, setUp, tools } from "./traffic.js";

const MARKUP = "<img src=x onerror=alert(1)>\u202e";
const SHOWN = "<img src=x onerror=alert(1)>U+202E";

const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).first();

async function follow(page: Page, name: string): Promise<void> {
  await Promise.all([page.waitForEvent("load"), link(page, name).press("Enter")]);
}

async function make(page: Page, button: string): Promise<string> {
  await page.getByRole("button", { name: button }).press("Enter");
  await page.locator(".outcome:not(.htmx-settling) > dialog").waitFor();
  return confirm(page);
}

async function find(page: Page, pasted: string): Promise<void> {
  await page.getByLabel("Reference code").fill(pasted);
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
}

async function whenEmpty(page: Page): Promise<void> {
  await page.getByText("Nothing. Tools to review").waitFor();
  await page.getByText("It commits records.").waitFor();
  assert.equal(await link(page, "Add a server").getAttribute("href"), "/servers");
  await inspect(page, "overview-empty");
  await page.goto("/problems");
  await page.getByText("No problems").waitFor();
  await inspect(page, "problems-empty");
  await page.goto("/records?verdict=deny");
  await page.getByText("No record matches").waitFor();
  await page.goto("/records?verdict=denny");
  await page.getByRole("alert").getByText("is no verdict").waitFor();
  await inspect(page, "records-refused");
  await find(page, "The call was refused.");
  await page.getByText("That holds no reference code").waitFor();
}

async function aDenialIsMended(page: Page): Promise<void> {
  const call = await caller(MARKUP, "triage");
  await find(page, `Error: ${await call("create_issue", MARKUP)}`);
  const text = await page.getByRole("main").innerText();
  for (const part of ["Denied. ", "The tool did not run.", `local/${SHOWN}`, `{"repo":"${SHOWN}"}`, "xokepoint delegate --agent triage"]) {
    assert.ok(text.includes(part), part);
  }
  assert.match((await link(page, "Open the trace").getAttribute("href"))!, /^http:\/\/127.0.0.1:16686\/trace\/[0-9a-f]{32}$/);
  await page.getByRole("row", { name: /^delegation failed/i }).locator("rect").waitFor();
  await inspect(page, "record");
  assert.match(await make(page, "Add the delegation"), /widens access/);
  await make(page, "Grant this call");
  assert.equal(await page.getByText("Done since").count(), 2);
  assert.equal(runs, 0);
  assert.equal(await call("create_issue", MARKUP), "");
  assert.notEqual(await call("create_issue", "acme/other"), "");

  await make(page, "Suspend subject");
  await find(page, await call("create_issue", MARKUP));
  await make(page, "Lift the suspension");
  await make(page, "Suspend tool");
  assert.notEqual(await call("create_issue", MARKUP), "");
  assert.equal(runs, 1);
}

async function aLapsedAgentIsMended(page: Page): Promise<void> {
  await api("agents/lapsed", { enabled: true }, "PATCH");
  const call = await caller("alice", "lapsed");
  await find(page, await call("list_issues"));
  const lapsed = page.url();
  await make(page, "Renew the grant");
  await api("agents/lapsed", { enabled: false }, "PATCH");
  await find(page, await call("list_issues"));
  await make(page, "Enable the agent");
  assert.equal(await call("list_issues"), "");

  // An old record must not bring a revoked grant back without its limits.
  await api("grants/revoke", { agent: "lapsed", server: "git", tool: "list_issues" });
  await page.goto(lapsed);
  await page.getByRole("button", { name: "Renew the grant" }).press("Enter");
  await page.getByRole("alert").getByText("has been revoked since").waitFor();
}

async function overview(page: Page): Promise<void> {
  await (await caller("alice", "scout"))("list_issues");
  await (await caller("alice", "scribe"))("list_issues");
  await (await caller("alice", "triage"))("merge");
  tools[3].inputSchema = { type: "object" };
  tools[4].description = "Comments, and more.";
  await api("servers/git/discover", {});

  await page.goto("/?range=hour");
  for (const line of [
    "1 call to git blocked: fact unavailable",
    "git has 1 tool out of service",
    "git has 1 tool with new wording",
    "git has 1 tool waiting for a first review",
    "scout made 1 call in the last day. Enforcing would have denied 1.",
  ]) {
    await page.getByText(line).waitFor();
  }
  assert.equal(await link(page, "Enforce scribe").getAttribute("href"), "/agents/scribe/enforce");
  for (const total of ["3 Allowed", "1 Would deny", "6 Denied", "1 Blocked"]) await link(page, total).waitFor();
  // Axes and grid are grey.
  await page.waitForFunction(() => {
    const coloured = (canvas: HTMLCanvasElement) =>
      canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height).data
        .some((red, at, all) => at % 4 === 0 && all[at + 3] === 255 && Math.abs(red - all[at + 2]) > 100);
    return [...document.querySelectorAll("canvas")].filter(coloured).length === 2;
  });
  await page.getByText("It commits records.").waitFor();
  await inspect(page, "overview");
  await page.getByText("Show as a table").press("Enter");
  assert.equal(await page.getByRole("row").count(), 61);
  for (const range of ["hour", "day", "week"]) {
    const { total } = await api(`activity?range=${range}`);
    assert.deepEqual([total.allow, total.wouldDeny, total.deny, total.block, total.medianMicros > 0], [3, 1, 6, 1, true]);
  }
  await make(page, "Resume tool");
  assert.equal(await page.getByText("is suspended").count(), 0);
}

async function lists(page: Page): Promise<void> {
  await page.goto("/problems");
  await inspect(page, "problems");
  await page.getByRole("row", { name: /^no delegation/ }).getByRole("link", { name: "1 call" }).press("Enter");
  await page.waitForURL(/records.*reason=no_delegation/);
  await follow(page, `local/${SHOWN}`);
  assert.equal(new URL(page.url()).searchParams.get("subject"), `local/${MARKUP}`);
  assert.equal(await page.getByRole("row").count(), 2);

  await page.goto("/records?limit=12");
  await inspect(page, "records");
  await follow(page, "Older records");
  assert.equal(await page.locator("[data-live]").count(), 0);
  await page.getByText("Filters", { exact: true }).press("Enter");
  await page.getByLabel("Kind").selectOption("change");
  await page.getByLabel("Since").fill("1h");
  await page.keyboard.press("Enter");
  await page.waitForURL("/records?kind=change&since=1h&limit=12");
  await page.getByRole("link", { name: /^XK-/ }).first().press("Enter");
  await page.getByText("local/admin used resume to make change").waitFor();
  await inspect(page, "record-of-change");

  // The list holds still under the keyboard and while paused, and then catches up.
  await page.goto("/records?agent=scout&kind=call");
  let asked = 0;
  page.on("request", (request) => (asked += request.url().includes("agent=scout") ? 1 : 0));
  const due = () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await link(page, "git").focus();
  await page.getByText("Held while you are in the list").waitFor();
  asked = 0;
  await due();
  await page.getByRole("button", { name: "Pause" }).press("Enter");
  await due();
  await (await caller("alice", "scout"))("merge");
  assert.equal(asked, 0);
  await page.keyboard.press("Enter");
  await link(page, "merge").waitFor();
  assert.equal(await page.locator(":focus").innerText(), "Pause");
}

async function aViewerWhileAPartIsFrozen(page: Page): Promise<void> {
  const { token } = await api("admin-tokens", { name: "eyes", role: "viewer" });
  await page.goto("/sign-in");
  await page.getByLabel("paste an administrator's token").fill(token);
  const openFga = Number(process.env.OPENFGA_PID);
  process.kill(openFga, "SIGSTOP");
  try {
    await page.keyboard.press("Enter");
    await page.getByText("git has 1 tool with new wording").waitFor();
    await page.getByRole("listitem").filter({ hasText: "OpenFGA failing" }).waitFor();
    await page.getByRole("listitem").filter({ hasText: "PostgreSQL healthy" }).waitFor();
    assert.doesNotMatch(await page.getByRole("main").innerText(), /blocked|scout|Last hour/i);
  } finally {
    process.kill(openFga, "SIGCONT");
  }
}

await asAdministrator(async (page) => {
  await whenEmpty(page);
  await setUp();
  await aDenialIsMended(page);
  await aLapsedAgentIsMended(page);
  await overview(page);
  await lists(page);
  await aViewerWhileAPartIsFrozen(page);
});
