// Starts the page, and ties its state to the address, the history and the form.
import { byId, field, fill, notify, onClick } from "./dom.js";
import { drawPlay, focusTakes, wirePlay } from "./play.js";
import { FIELDS, changed, drawForm, fromAddress, isPile, quoted, toAddress } from "./setup.js";
import { drawers, kept, library, newGame, state, switchGame, update } from "./state.js";
import { drawStrategy, wireStrategy } from "./strategy.js";
import { drawThink, wireThink } from "./think.js";

const SCREENS = ["play", "think", "strategy"];

function drawFrame() {
  const { game, screen, badPile, shared } = state;
  document.title = game.table.title;
  fill(byId("title"), game.table.title);
  fill(byId("rules"), game.table.rules);
  fill(byId("shared"), shared ?? "");
  const slip = badPile ? `${quoted(badPile)} is not a pile.` : "The pile was empty.";
  const remedy = `Type a number from 1 to ${library.maxPile}. For now the pile stays ${game.setup.pile}.`;
  notify("setup-error", badPile === undefined ? "" : `${slip} ${remedy}`);
  drawForm(library, game.setup);
  for (const name of SCREENS) {
    byId(name).hidden = name !== screen;
    byId(`${name}-tab`).setAttribute("aria-selected", String(name === screen));
  }
}

/** Takes up the work that this entry of the history holds, or else begins what its address says. */
function followHistory() {
  const entry = history.state;
  if (entry?.match) {
    // Within one visit an entry chooses only the screen, so that no later work is lost.
    if (entry.visit !== kept?.visit) return update(entry);
    if (entry.match.address !== kept.match.address) history.replaceState(kept, "", `#${kept.match.address}`);
    return update({ screen: entry.screen });
  }
  // People also put a ? for the #. Other programs add queries of their own.
  const query = new URLSearchParams(location.search);
  const usesQuery = location.hash.length < 2 && FIELDS.some((name) => query.has(name));
  const { setup, complaints } = fromAddress(library, usesQuery ? query : new URLSearchParams(location.hash.slice(1)));
  const opening = "Part of the link was not understood, so the usual setting stands in for it.";
  notify("notice", complaints.length ? [opening, ...complaints].join(" ") : "");
  const address = String(toAddress(setup));
  const work = kept ? newGame(address) : { match: { address, takes: [] }, earlier: [], marks: {} };
  update({ visit: Math.random(), screen: "play", morePiles: 0, isChecked: false, isRevealed: false, rows: "", ...work });
}

/** @type {(name: string) => void} */
function followField(name) {
  const value = field(name).value.trim();
  if (name === "pile" && !isPile(library, value)) {
    field(name).value = String(state.game.setup.pile);
    return update({}, { badPile: value });
  }
  notify("notice", "");
  const address = String(toAddress(changed(library, state.game.setup, name, value)));
  if (address !== state.match.address) switchGame(newGame(address));
}

async function share() {
  const link = new URL(`#${state.match.address}`, location.href).href;
  // A browser may keep the clipboard from the page.
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  const limit = location.protocol === "file:" ? " It works only where this file is in the same place." : "";
  update({}, { badPile: state.badPile, shared: `${isCopied ? "Copied:" : "Copy this link:"} ${link}${limit}` });
}

/**
 * Leaving Play makes an entry in the history, so that Back returns to it.
 * @type {(screen: string) => void}
 */
function showScreen(screen) {
  if (state.screen === "play" && screen !== "play") history.pushState(kept, "");
  update({ screen });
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
for (const name of FIELDS) byId(name).addEventListener("change", () => followField(name));
byId("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  if (state.badPile === undefined) focusTakes();
});
onClick("share", share);
addEventListener("popstate", followHistory);
addEventListener("resize", () => drawers.forEach((draw) => draw()));
drawers.push(drawFrame, drawPlay, drawThink, drawStrategy);
wirePlay();
wireThink();
wireStrategy();
// On a phone the form would push the game off the screen.
byId("settings").toggleAttribute("open", matchMedia("(min-width: 900px)").matches);
followHistory();
