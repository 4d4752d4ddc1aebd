// The page in WebKit, through Debian's WebDriver. It needs a display, as `xvfb-run` gives.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { walkMainPaths } from "./paths.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("a game is played, kept and marked", async (context) => {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const base = `http://127.0.0.1:${port}`;
  async function send(path, body = {}) {
    const { value } = await (await fetch(`${base}/session${path}`, { method: "POST", body: JSON.stringify(body) })).json();
    assert.ok(!value?.error, `${path}: ${JSON.stringify(value)}`);
    return value;
  }
  let session;
  context.after(() => fetch(`${base}/session/${session?.sessionId}`, { method: "DELETE" }).finally(() => driver.kill()));
  for (let tries = 0; !(await fetch(`${base}/status`).catch(() => false)); tries += 1) {
    await pause(100).then(() => assert.ok(tries < 100, "the driver does not start"));
  }
  session = await send("", { capabilities: {} });
  const ask = (path, body) => send(`/${session.sessionId}/${path}`, body);
  const find = async (value) => Object.values(await ask("element", { using: "css selector", value }))[0];
  await walkMainPaths({
    goto: (url) => ask("url", { url }),
    click: async (selector) => ask(`element/${await find(selector)}/click`),
    reload: () => ask("refresh"),
    run: (script) => ask("execute/sync", { script: `return ${script}`, args: [] }),
  });
});
