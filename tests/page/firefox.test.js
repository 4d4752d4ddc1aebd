// The main paths in Firefox, which Playwright cannot drive as Debian builds it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { writePage } from "./browser.js";

test("a game is played, kept, marked and printed", async (context) => {
  const executablePath = execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const text = (selector) => page.$eval(selector, (element) => element.innerText);
  const printed = async () => execFileSync("pdftotext", ["-", "-"], { input: await page.pdf(), encoding: "utf8" });
  await page.goto(`${pathToFileURL(writePage("firefox"))}#game=marbles&max=4&pile=7`);

  await page.click("#hint");
  assert.match(await text("#advice"), /^Take 2/);
  await page.keyboard.type("2");
  await page.waitForFunction(() => document.querySelectorAll("#moves li").length === 2);
  const count = await text("#count");
  await page.click("#think-tab");
  await page.click("#strip button:nth-child(5)");
  await page.reload();
  await page.click("#check");
  assert.match(await text("#marks"), /^1 mark is right/);
  await page.evaluate(() => history.back());
  await page.waitForSelector("#play", { visible: true });
  assert.equal(await text("#count"), count);
  await page.click(`#takes button[value="${parseInt(count)}"]`);
  assert.match(await text("#status"), /^You win/);

  await page.click("#strategy-tab");
  assert.match(await printed(), /Name:(?!.*Strategy)/s);
  await page.click("#reveal");
  assert.match(await printed(), /multiples of 5.*Banned take/s);
});
