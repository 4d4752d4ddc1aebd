// Starts the page, and ties its state to the address and the history.
import { focusMoves } from "./controls.js";
import { byId, fill, notify, onClick } from "./dom.js";
import { drawForm, wireForm } from "./form.js";
import { drawPlay, wirePlay } from "./play.js";
import { SETTINGS, fromAddress, toAddress } from "./setup.js";
import { drawers, kept, library, newGame, save, state, update } from "./state.js";
import { drawStrategy, wireStrategy } from "./strategy.js";
import { drawThink, wireThink } from "./think.js";

const SCREENS = ["play", "think", "strategy"];

function drawFrame() {
  const { game: { rules }, screen, notice } = state;
  document.title = rules.title;
  fill(byId("title"), rules.title);
  fill(byId("rules"), rules.rules);
  notify("notice", notice);
  for (const name of SCREENS) {
    byId(name).hidden = name !== screen;
    byId(`${name}-tab`).setAttribute("aria-selected", String(name === screen));
  }
}

/** Takes up the work that this entry of the history holds, or else begins what its address says. */
function followHistory() {
  const entry = history.state;
  if (entry?.strips) {
    if (entry.visit !== kept?.visit) return update(entry);
    // Within one visit an entry chooses only the screen, so that no later work is lost.
    return update({ screen: entry.screen }, {}, entry.match.address === kept.match.address ? undefined : `#${kept.match.address}`);
  }
  // People also put a ? for the #. Other programs add queries of their own.
  const query = new URLSearchParams(location.search);
  const usesQuery = location.hash.length < 2 && SETTINGS.some((name) => query.has(name));
  const address = usesQuery ? query : new URLSearchParams(location.hash.slice(1));
  const { setup, complaints } = fromAddress(library, address);
  const opening = "Part of the link was not understood, so the usual setting stands in for it.";
  update({
    ...newGame(String(toAddress(library, setup)), address.has("pile") || address.has("piles")),
    notice: complaints.length > 0 ? [opening, ...complaints].join(" ") : "",
    visit: Math.random(), screen: "play", badPile: null, settings: {}, strips: kept?.strips ?? {}, isChecked: false, isRevealed: false, rows: "",
  });
}

/**
 * Each change of screen makes an entry in the history, so that each Back undoes one.
 * @type {(screen: string) => void}
 */
function showScreen(screen) {
  if (screen === state.screen) return;
  save(undefined, "pushState");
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
addEventListener("popstate", followHistory);
addEventListener("resize", () => drawers.forEach((draw) => draw()));
drawers.push(drawFrame, drawForm, drawPlay, drawThink, drawStrategy);
wireForm(focusMoves);
wirePlay();
wireThink();
wireStrategy();
followHistory();
byId("needs").remove();
if (state.badPile !== null) byId("settings").setAttribute("open", "");
