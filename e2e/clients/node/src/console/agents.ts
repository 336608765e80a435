// An agent from nothing to a call that passes, and another from report-only to enforce. It needs the policy of AgentsIT.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { api, asAdministrator, confirm, glance, inspect } from "./browser.js";

const MARKUP = "<img src=x onerror=alert(1)>";

await asAdministrator(async (page) => {
  const press = (name: string) => page.getByRole("button", { name, exact: true }).first().press("Enter");
  const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
  const follow = async (name: string | RegExp) => {
    const loaded = page.waitForEvent("load");
    await page.getByRole("main").getByRole("link", { name }).first().press("Enter");
    await loaded;
  };
  const change = async (button: string, planned: RegExp) => {
    await press(button);
    assert.match(await confirm(page), planned);
  };

  await page.goto("/agents/triage/delegations");
  await follow("Next");
  await see("51 to 57 of 57");
  await page.getByRole("searchbox").fill("ENGINEER");
  await press("Search");
  await page.waitForURL(/q=ENGINEER/);
  assert.deepEqual(await page.getByRole("rowheader").allInnerTexts(), ["corp/engineering group"]);

  await page.goto("/agents?state=report-only");
  assert.deepEqual(await page.getByRole("rowheader").allInnerTexts(), ["scout"]);
  await glance(page, "agents");
  await page.getByLabel("Name").fill("release.bot");
  await change("Add agent", /add agent release.bot/);
  await page.getByLabel("Id at corp").fill("triage-bot");
  await press("Save");
  await see("More than one agent is");
  await page.getByLabel("Id at corp").fill("release");
  await change("Save", /corp=release/);
  await change("Disable", /enabled: true -> false/);
  await inspect(page, "agent");
  await change("Enable", /widens access/);

  await follow("add a delegation");
  await glance(page, "delegations-empty");
  const subject = `local/${MARKUP}\u200b`;
  await page.getByLabel("Who").fill(subject);
  await page.getByLabel("Expires").fill("2999-01-01T00:00:00Z");
  await change("Delegate", /expires: 2999/);
  assert.equal(await page.getByRole("rowheader").innerText(), `local/${MARKUP}U+200B`);
  await inspect(page, "delegations");

  await follow(/^Grants/);
  await glance(page, "grants-empty");
  await follow("Add a grant");
  await glance(page, "grant-tools");
  await follow("github/create_issue");
  await see(`${MARKUP}U+200B`);
  await page.getByLabel("Ids").fill("acme/web\nacme/api");
  await page.getByLabel("Anything under").fill("docs/../secrets");
  await see("Nothing can be under");
  await page.getByLabel("Anything under").fill("docs");
  await press("Add a condition");
  await page.keyboard.type("not-web");
  await page.getByLabel("Must be true").fill("args.rpeo != 'acme/web'");
  await page.getByRole("alert").getByText("rpeo").waitFor();
  await inspect(page, "grant");
  await page.getByLabel("Must be true").fill("args.repo != 'acme/web'");
  await see("No mistakes.");
  await change("Save grant", /acme\/api, acme\/web, under docs/);
  await glance(page, "grants");

  await follow("Try a call");
  await follow("github/create_issue");
  const tryCall = async () => {
    assert.deepEqual(JSON.parse(await page.getByLabel("Arguments").inputValue()), { repo: "" });
    await page.getByLabel("Arguments").fill(JSON.stringify({ repo: "acme/web", title: `It's $(false) ${MARKUP}\u200b` }));
    await press("Try the call");
  };
  await tryCall();
  await see("condition_false");
  await inspect(page, "try");
  const trial = page.url();

  await follow("Change this");
  await api("grants", { agent: "release.bot", server: "github", tool: "create_issue", resources: { repo: ["acme/theirs"] } });
  await press("Remove");
  await page.getByLabel("Ids").fill("acme/web");
  await change("Save grant", /acme\/theirs, acme\/web, under docs\] -> repo \[acme\/web, under docs\].*-> none.*Someone changed this grant/s);

  await page.goto(trial);
  await tryCall();
  await see("The tool would run");
  await press("Get a token to make it for real");
  const curl = await page.getByText(/^curl /).innerText();
  assert.match(execFileSync("sh", ["-c", `${curl} --noproxy '*'`], { encoding: "utf8" }), /"ran"/);

  await api("grants", { agent: "release.bot", server: "github", tool: "create_issue", resources: { repo: ["acme/spaced "] } });
  await follow(/^Grants/);
  await follow(/^Edit/);
  await press("Save grant");
  await see("This would change nothing");
  await page.keyboard.press("Escape");

  await follow(/^Grants/);
  await change("Revoke", /remove grant/);
  await follow(/^Delegations/);
  await change("Revoke", /remove delegation/);
  await see("Nobody delegates");

  await page.goto("/agents/scout/enforce");
  await see("No call in this period");
  await press("Replay with the present grants");
  await see("There are no calls to replay");
  await glance(page, "enforce-empty");
  await follow("Token");
  await press("Get a token");
  const [token, url] = await Promise.all(["Copy token", "Copy URL"].map((name) => page.getByRole("button", { name }).getAttribute("data-copies")));
  await glance(page, "token");
  const call = async (name: string) => {
    const answer = await fetch(url!, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", Accept: "application/json, text/event-stream" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: { repo: MARKUP } } }),
    });
    return answer.text();
  };
  await call("list_issues");
  await call("delete_repo");

  await follow("Enforce");
  await see("2 calls ran only because");
  await press("Replay with the present grants");
  await see("would have refused 2 calls");
  await press("Suggest grants");
  await page.getByRole("checkbox", { name: MARKUP }).waitFor();
  await press("Replay with the ticked grants");
  await see("No call that ran would have been refused");
  await inspect(page, "enforce");
  await page.getByRole("checkbox", { name: "delete_repo" }).press("Space");
  await change("Add the ticked grants", /1 step.*list_issues/s);
  await press("Replay with the present grants");
  await see("would have refused 1 call that ran");
  await change("Switch to enforce anyway", /report-only -> enforce/);
  assert.match(await call("delete_repo"), /Access denied/);
});
