// The main paths, for browsers that Playwright cannot drive as Debian builds them.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { writePage } from "./browser.js";

/** The driver has `goto`, `click`, `reload`, and `run` for an expression. */
export async function walkMainPaths({ goto, click, reload, run }) {
  const url = pathToFileURL(writePage("paths"));
  const text = (selector) => run(`document.querySelector(${JSON.stringify(selector)}).innerText`);
  async function until(condition) {
    for (let tries = 0; !(await run(condition)); tries += 1) await pause(50).then(() => assert.ok(tries < 400, condition));
  }

  for (const address of ["game=kayles&piles=5", "game=wythoff&piles=3,6", "game=snort", "game=marbles&max=4&pile=7"]) {
    await goto("about:blank");
    await goto(`${url}#${address}`);
    await click("#hint");
    await click(address === "game=snort" ? "#pieces .picked text" : "#go");
    await until('document.querySelectorAll("#moves li").length === 2');
    const moves = await text("#moves");
    await click("#think-tab");
    await click("#strip button:nth-child(5)");
    await reload();
    await click("#check");
    assert.match(await text("#marks"), /1 (mark )?is (right|wrong)|All correct/);
    await run("history.back()");
    await until('!document.getElementById("play").hidden');
    assert.equal(await text("#moves"), moves);
    while (!(await run('!!document.querySelector("#status.over")'))) {
      await click("#hint");
      await click("#go");
      await until('!document.getElementById("status").innerText.includes("thinking")');
    }
    assert.match(await text("#status"), /^You win/);
    await click("#strategy-tab");
    await click("#reveal");
    assert.match(await text("#words"), /should start/);
  }
}
