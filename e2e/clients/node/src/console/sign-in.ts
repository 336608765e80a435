// A link works once, a stranger gets the sign-in page, and a token leads back to the page that was asked for.
import assert from "node:assert/strict";
import { asAdministrator, inspect } from "./browser.js";

await asAdministrator(async (page) => {
  await page.goto("/nothing");
  await page.getByText("The console has no such page.").waitFor();
  await inspect(page, "not-found");
  await page.keyboard.press("/");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Reference code");

  await page.getByRole("button", { name: "Sign out" }).press("Enter");
  await page.waitForURL("/sign-in");
  await page.goto(process.env.CONSOLE_LINK!);
  await page.getByText("That link has been used").waitFor();

  await page.goto("/nothing?at=all");
  const token = page.getByLabel("paste an administrator's token");
  await token.fill("guess");
  await token.press("Enter");
  await page.getByRole("alert").getByText("missing or wrong").waitFor();
  await inspect(page, "sign-in");
  await token.fill(process.env.ADMIN_TOKEN!);
  await token.press("Enter");
  await page.waitForURL("/nothing?at=all");
});
