// Opens the page in Chromium, and fails a test on any console error or request.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PICTURE = new URL("../../../docs/play.png", import.meta.url);

export const LAB = process.env.MARBLES_LAB ?? new URL("../../../target/debug/marbles-lab", import.meta.url).pathname;

export const lab = (...words) => execFileSync(LAB, words, { encoding: "utf8", maxBuffer: 1 << 28 });

const folder = mkdtempSync(join(tmpdir(), "marbles-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function writePage(name, ...rules) {
  const file = join(folder, `${name}.html`);
  lab("page", ...rules, "-o", file);
  return file;
}

export const stampOf = (file) => createHash("sha256").update(readFileSync(file)).digest("hex");

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

/** The clock stands still, so the computer moves only when a test lets it. `/?` starts a query. */
export async function visit(browser, file, address, device, use) {
  const context = await browser.newContext({ offline: true, ...device });
  const page = await context.newPage();
  const [url, problems] = [pathToFileURL(file).href, []];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
  try {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.goto(url + (address.startsWith("/?") ? address.slice(1) : `#${address}`));
    await use(page);
    assert.deepEqual(problems, []);
  } finally {
    await context.close();
  }
}

export const text = (page, selector) => page.locator(selector).innerText();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const open = (page, name) => page.getByRole("tab", { name }).click();
export const takeKey = (page, take) => page.locator(`#takes button:has(span:text-is("${take}"))`);
export const letComputerMove = (page) => page.clock.runFor(1000);

export const openForm = (page) => page.locator("#settings").evaluate((settings) => (settings.open = true));
export const libraryIn = (file) => readFileSync(file, "utf8").match(/application\/json">([^<]*)/)[1];

export async function tabTo(page, target) {
  for (let presses = 0; presses < 40; presses += 1) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail("Tab does not reach it");
}

export async function assertAccessible(page) {
  await page.clock.resume();
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it scrolls sideways");
  const small = await page.$$eval("button, select, input:not([type=checkbox]), #ticks label, summary", (controls) =>
    controls.filter((control) => control.checkVisibility() && Math.min(control.offsetWidth, control.offsetHeight) < 44),
  );
  assert.equal(small.length, 0, "a touch target is small");
}
