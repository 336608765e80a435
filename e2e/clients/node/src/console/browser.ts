// An administrator in Chromium. Each script gets CHROMIUM, and CONSOLE_LINK, a one-time sign-in link.
// With SCREENSHOTS naming a folder, every page that is inspected is saved there, in each look.
import assert from "node:assert/strict";
import axe from "axe-core";
import { chromium, type Page } from "playwright-core";

const LAPTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 844 };

/** Fails if a page logs an error, breaks the content security policy, opens an alert or loads anything from outside. */
export async function asAdministrator(work: (page: Page) => Promise<void>): Promise<void> {
  const link = new URL(process.env.CONSOLE_LINK!);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  const page = await browser.newPage({ baseURL: link.origin, viewport: LAPTOP });
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (alert) => faults.push(`Script ran: ${alert.message()}`));
  page.on("console", (line) => {
    // A refusal's status is logged too, and is no fault.
    if (line.type() === "error" && !/Failed to load resource|Response Status Error/.test(line.text())) faults.push(line.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).hostname !== link.hostname) faults.push(`Loaded ${request.url()}`);
  });
  try {
    await page.goto(link.href);
    await work(page);
    assert.deepEqual(faults, []);
  } catch (failure) {
    console.error(page.url(), faults, await page.locator("body").innerText());
    throw failure;
  } finally {
    await browser.close();
  }
}

/** The page as it is now must pass axe, and fit the window, on a light laptop and on a dark phone. */
export async function inspect(page: Page, name: string): Promise<void> {
  await page.evaluate(axe.source);
  const looks = [
    { look: "phone-dark", viewport: PHONE, colorScheme: "dark" },
    { look: "laptop-light", viewport: LAPTOP, colorScheme: "light" },
  ] as const;
  for (const { look, viewport, colorScheme } of looks) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    if (process.env.SCREENSHOTS) {
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${look}.png`, fullPage: true, caret: "initial" });
    }
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'], preload: false })");
    const found = violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html} ${node.failureSummary}`));
    assert.deepEqual(found, [], `${name}, ${look}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} overflows, ${look}`);
  }
}

/** For a page made of parts that are inspected elsewhere, and too slow to inspect in every run. */
export const glance: typeof inspect = process.env.SCREENSHOTS ? inspect : async () => {};

/** Confirms the plan that is opening, by keyboard, and waits for the page after it. Returns the plan's text. */
export async function confirm(page: Page): Promise<string> {
  const plan = page.getByRole("dialog", { name: "Plan" });
  const text = await plan.innerText();
  const loaded = page.waitForEvent("load");
  await plan.locator("button[name=plan]").press("Enter");
  await loaded;
  return text;
}

/** The admin API, with ADMIN_TOKEN. */
export async function api(route: string, body?: object, method = body ? "POST" : "GET"): Promise<any> {
  const response = await fetch(new URL(`/api/v1/${route}`, process.env.CONSOLE_LINK), {
    method,
    headers: { Authorization: `Bearer ${process.env.ADMIN_TOKEN}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  assert.equal(response.status, 200, await response.clone().text());
  return response.json();
}
