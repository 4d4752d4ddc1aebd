// The page in Firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { walkMainPaths } from "./paths.js";

test("a game is played, kept, marked and printed", async (context) => {
  const executablePath = execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const printed = async () => execFileSync("pdftotext", ["-", "-"], { input: await page.pdf(), encoding: "utf8" });
  await walkMainPaths({
    goto: (url) => page.goto(url), click: (it) => page.click(it), reload: () => page.reload(), run: (it) => page.evaluate(it),
  });
  assert.match(await printed(), /multiples of 5.*Banned take/s);
  await page.click("#reveal");
  assert.match(await printed(), /Name:(?!.*Strategy)/s);
});
