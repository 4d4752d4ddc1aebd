// The form that changes the game.
import { byId, element, field, fill, notify, onClick } from "./dom.js";
import { largestTake } from "./library.js";
import { cellsIn, isWon } from "./rules.js";
import { choiceOf, familyOf, fromAddress, pilesSetting, quoted, readStart, startsInWords, toAddress } from "./setup.js";
import { library, newGame, state, switchGame, update } from "./state.js";
import { range } from "./tables.js";
/** @import { Rules } from "./rules.js" */

const RESTARTED = "The new set-up begins a new game. Undo brings back the one that you were playing.";

const ticks = () => [...byId("ticks").querySelectorAll("input")];

/**
 * The games that are a set of takes share their settings, unless a teacher has given the start.
 * @type {(rules: Rules) => string}
 */
const kindOf = ({ game, table }) => (table && !table.usual ? "" : game);

/** @type {(settings: Record<string, string>) => ReturnType<typeof fromAddress>} */
const readSettings = (settings) => fromAddress(library, new URLSearchParams(settings));

/** @type {(settings: Record<string, string>, isPileChosen: boolean, changes?: Partial<typeof state>) => void} */
function showSettings(settings, isPileChosen, changes = {}) {
  const address = String(toAddress(library, readSettings(settings).setup));
  if (address === state.match.address) update({ ...changes, match: { ...state.match, isPileChosen } });
  else switchGame({ ...newGame(address, isPileChosen), ...changes }, { remark: state.game.undoable >= 0 ? RESTARTED : undefined });
}

const shownSettings = () => Object.fromEntries(toAddress(library, state.game.setup));

/**
 * All the other settings stay as they are shown.
 * @type {(name: string, value: string) => void}
 */
function change(name, value) {
  const isPile = name === pilesSetting(state.game.rules);
  showSettings({ ...shownSettings(), [name]: value }, isPile || state.match.isPileChosen, isPile ? { badPile: null } : {});
}

/**
 * A game comes back as it was left. A pile that somebody typed goes with them to one that is new.
 * @type {(game: string) => void}
 */
function changeGame(game) {
  const { game: { rules: old }, match: { isPileChosen }, badPile } = state;
  const { opponent, first, ...shown } = shownSettings();
  if (byId("max-field").hidden) delete shown.max;
  const settings = { ...state.settings, [kindOf(old)]: { ...state.settings?.[kindOf(old)], ...shown } };
  const { rules } = readSettings({ game }).setup;
  const pile = pilesSetting(rules);
  const wanted = settings[kindOf(rules)] ?? (isPileChosen && pile in shown ? { [pile]: shown[pile] } : {});
  const isMended = badPile !== null && !!readStart(rules, badPile);
  const fits = (/** @type {string[]} */ [name, value]) => readSettings({ game, [name]: value }).complaints.length === 0;
  const staying = Object.fromEntries(Object.entries(isMended ? { ...wanted, [pile]: badPile } : wanted).filter(fits));
  const { setup } = readSettings({ ...staying, game });
  const usualFirst = old.opponentStarts ? (state.usualFirst ?? "you") : first;
  const opens = rules.opponentStarts && !isWon(rules, setup.start) ? "opponent" : usualFirst;
  showSettings({ ...staying, game, opponent, first: opens }, isPileChosen || isMended, { settings, usualFirst, badPile: isMended ? null : badPile });
}

const pileInWords = () => cellsIn(state.game.rules, state.game.setup.start.parts).join(", ");

/** The message comes and goes during the typing. Later it would move the button that ends the edit. */
function checkPile() {
  const badPile = readStart(state.game.rules, field("pile").value) ? null : field("pile").value;
  byId("pile").dataset.shown = badPile ?? pileInWords();
  if (badPile !== state.badPile) update({ badPile });
}

function followPile() {
  checkPile();
  if (state.badPile === null) change(pilesSetting(state.game.rules), field("pile").value);
}

function followTicks() {
  const takes = ticks().filter((tick) => tick.checked).map((tick) => tick.value);
  if (takes.length > 0) change("takes", String(takes));
  else update({}, { shared: "A game needs at least one take. Tick another one first." });
}

/** Says whether the pile is bad, and then shows it. */
export function pointsToBadPile() {
  if (state.badPile === null || !state.game.rules.piles) return false;
  byId("settings").setAttribute("open", "");
  byId("pile").focus();
  return true;
}

async function share() {
  const link = new URL(`#${state.match.address.replaceAll("%2C", ",")}`, location.href).href;
  // A browser may keep the clipboard from the page.
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  const limit = location.protocol === "file:" ? " It works only where this file is in the same place." : "";
  update({}, { shared: `${isCopied ? "Copied:" : "Copy this link:"} ${link}${limit}` });
}

function drawPile() {
  const { badPile, game: { rules } } = state;
  const [pile, isOne] = [field("pile"), pilesSetting(rules) === "pile"];
  byId("pile-field").hidden = !rules.piles;
  fill(byId("pile-name"), isOne ? "Pile" : "Piles");
  pile.inputMode = isOne ? "numeric" : "text";
  pile.setAttribute("aria-invalid", String(badPile !== null));
  const slip = badPile?.trim() ? `${quoted(badPile)} is not a ${isOne ? "pile" : "start"} of this game.` : "The pile is empty.";
  notify("setup-error", badPile === null || !rules.piles ? "" : `${slip} Type ${startsInWords(rules)}.`);
  // The computer may move while a pile is being typed.
  const text = badPile ?? pileInWords();
  if (document.activeElement !== pile || pile.dataset.shown !== text) pile.value = pile.dataset.shown = text;
}

export function drawForm() {
  const { rules, opponent, first } = state.game.setup;
  const { chooser = "", members = [] } = familyOf(library, rules.game) ?? {};
  fill(byId("game"), ...library.families.map(({ game, name }) => element("option", { value: game }, name)));
  fill(byId("max"), ...(chooser === "max" ? members : []).map((it) => element("option", {}, choiceOf(chooser, it))));
  byId("max-field").hidden = chooser !== "max" || members.length === 1;
  byId("ticks-field").hidden = chooser !== "takes";
  if (chooser === "takes" && ticks().length === 0) {
    const tick = (/** @type {number} */ take) => element("input", { type: "checkbox", value: String(take) });
    byId("ticks").append(...range(1, Math.max(...members.map(largestTake))).map((it) => element("label", {}, tick(it), String(it))));
  }
  for (const tick of ticks()) tick.checked = !!rules.table?.takes.includes(Number(tick.value));
  // Between friends, whoever starts is Player 1.
  field("first").disabled = opponent === "friend";
  for (const [name, value] of Object.entries({ game: rules.game, max: largestTake(rules), opponent, first })) {
    field(name).value = String(value);
  }
  drawPile();
  fill(byId("shared"), state.shared ?? "");
}

/** @type {(onDone: () => void) => void} */
export function wireForm(onDone) {
  byId("game").addEventListener("change", () => changeGame(field("game").value));
  for (const name of ["max", "opponent", "first"]) byId(name).addEventListener("change", () => change(name, field(name).value));
  byId("pile").addEventListener("input", checkPile);
  byId("pile").addEventListener("change", followPile);
  byId("ticks").addEventListener("change", followTicks);
  byId("setup").addEventListener("submit", (event) => {
    event.preventDefault();
    followPile();
    if (!pointsToBadPile()) onDone();
  });
  // A closed form would hide the message.
  byId("settings").addEventListener("toggle", () => byId("settings").hasAttribute("open") || pointsToBadPile());
  onClick("share", share);
  // On a phone the form would push the game off the screen.
  byId("settings").toggleAttribute("open", matchMedia("(min-width: 900px)").matches);
}
