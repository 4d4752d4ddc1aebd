// Starts the page, and keeps the address, the form and the three screens in step.
import { byId, notify, onClick } from "./dom.js";
import { focusTakes, startGame, wirePlay } from "./play.js";
import { fromAddress, readForm, showForm, toAddress } from "./setup.js";
import { startStrategy, wireStrategy } from "./strategy.js";
import { readLibrary } from "./tables.js";
import { startStrip, wireThink } from "./think.js";
/** @import { Setup } from "./game.js" */

const library = readLibrary(byId("library").textContent ?? "");
const SCREENS = ["play", "think", "strategy"];

/** @type {Setup | undefined} */
let chosen;

/** @type {(setup: Setup) => void} */
function begin(setup) {
  const { table } = setup;
  document.title = byId("title").textContent = table.title;
  byId("rules").textContent = table.rules;
  byId("shared").textContent = "";
  notify("setup-error", "");
  showForm(library, setup);
  startGame(setup);
  // A pupil's marks hold for any pile of the same game.
  if (table !== chosen?.table) {
    startStrip(table);
    startStrategy(table);
  }
  chosen = setup;
}

function followAddress() {
  const { setup, complaints } = fromAddress(library, new URLSearchParams(location.hash.slice(1)));
  const opening = "Part of the link was not understood, so the usual setting stands in for it.";
  notify("notice", complaints.length ? [opening, ...complaints].join(" ") : "");
  begin(setup);
}

function followForm() {
  const { setup, complaints } = fromAddress(library, readForm(library));
  if (complaints.length) return notify("setup-error", complaints.join(" "));
  notify("notice", "");
  history.replaceState(null, "", `#${toAddress(setup)}`);
  begin(setup);
}

async function share() {
  const link = new URL(`#${chosen && toAddress(chosen)}`, location.href).href;
  // A browser may keep the clipboard from the page.
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  const limit = location.protocol === "file:" ? " It works only where this file is in the same place." : "";
  byId("shared").textContent = `${isCopied ? "Copied:" : "Copy this link:"} ${link}${limit}`;
}

/** @type {(shown: string) => void} */
function showScreen(shown) {
  for (const screen of SCREENS) {
    byId(screen).hidden = screen !== shown;
    byId(`${screen}-tab`).setAttribute("aria-selected", String(screen === shown));
  }
}

SCREENS.forEach((screen, index) => {
  onClick(`${screen}-tab`, () => showScreen(screen));
  byId(`${screen}-tab`).addEventListener("keydown", ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: SCREENS.length - 1 }[key];
    if (!step) return;
    const next = SCREENS[(index + step) % SCREENS.length];
    showScreen(next);
    byId(`${next}-tab`).focus();
  });
});
byId("setup").addEventListener("change", followForm);
byId("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("setup-error").hidden) focusTakes();
});
onClick("share", share);
addEventListener("hashchange", followAddress);
wirePlay();
wireThink();
wireStrategy();
// On a phone the form would push the game off the screen.
byId("settings").toggleAttribute("open", matchMedia("(min-width: 900px)").matches);
showScreen("play");
followAddress();
