// The ways to make a move: a tap on the pieces, a button or a digit for a take, and the list of all moves.
import { byId, element, enable, field, fill, numberKeys, onClick, onKey } from "./dom.js";
import { capital, moveInWords } from "./names.js";
import { canTap, pickOf, tapped } from "./picks.js";
import { pieceAt } from "./pieces.js";
import { isOnePile, isSameMove, movesOf, sorted, takeOf } from "./rules.js";
import { state, update } from "./state.js";
import { isBannedNow, piecesLeft, whyNot, whyNotOn } from "./words.js";
/** @import { Move, Position } from "./rules.js" */

/** With more takes than this, those of a chart are in the list. */
const MAX_KEYS = 24;
/** A second tap on a button within this many milliseconds may be a slip of the finger. */
const BOUNCE = 400;

let lastPress = { take: 0, time: 0 };

export const focusMoves = () => byId(byId("takes").hidden ? "move" : "takes").focus({ preventScroll: true });

/** @type {(count: number, ...more: Move[]) => void} */
export function keepMoves(count, ...more) {
  const moves = [...state.game.turns.slice(0, count).map((turn) => turn.move), ...more];
  update({ match: { ...state.match, moves }, earlier: state.game.isPersonsTurn && more.length > 0 ? null : state.earlier });
}

/** @type {(move: Move) => void} */
export const makeMove = (move) => keepMoves(Infinity, move);

/** @type {(take: number) => Move | undefined} */
export const moveTaking = (take) => state.game.moves.find((move) => takeOf(state.game.rules, state.game.position, move) === take);

/** @type {(take: number) => void} */
function tryTake(take) {
  const move = moveTaking(take);
  if (!state.game.isPersonsTurn) return;
  if (move) makeMove(move);
  else update({}, { remark: whyNot(state.game, take) });
}

/** @type {(part: number, label: string) => void} */
function tryPoint(part, label) {
  const { game } = state;
  const vertex = game.rules.node(game.position.parts[part]).look.labels.indexOf(label);
  const move = game.moves.find((it) => it.part === part && pickOf(game, it).taken[vertex]);
  if (move) makeMove(move);
  else update({}, { refusal: whyNotOn(game, part, label) });
}

/** The names of the points, if the game is one board. */
export function allPoints() {
  const { rules, setup } = state.game;
  return setup.start.parts.length === 1 && rules.looks[0].drawing === "board" ? rules.looks[0].labels : [];
}

/** The takes of a game on one pile. Those that were legal earlier stay, so that no button moves. */
function allTakes() {
  const { rules, setup, turns, position } = state.game;
  if (rules.table || !isOnePile(rules, setup.start)) return rules.table?.takes ?? [];
  const takesAt = (/** @type {Position} */ at) => movesOf(rules, at).map((move) => takeOf(rules, at, move));
  const first = takesAt(setup.start);
  const later = first.length > MAX_KEYS ? [] : [...turns.map((turn) => turn.position), position].flatMap(takesAt);
  return sorted([...new Set([...first, ...later])]);
}

export function drawControls() {
  const { game, pick } = state;
  const { rules, position, moves, isPersonsTurn } = game;
  const takes = allTakes();
  const hasKeys = !!rules.table || (takes.length > 0 && takes.length <= MAX_KEYS);
  [byId("takes").hidden, byId("move-field").hidden] = [!hasKeys, hasKeys];
  numberKeys("takes", hasKeys ? takes : []).forEach((key, index) => {
    const [take, banned] = [takes[index], isBannedNow(game, takes[index])];
    enable(key, isPersonsTurn && !!moveTaking(take));
    key.classList.toggle("banned", banned);
    fill(key.children[0], String(take));
    fill(key.children[1], banned ? "banned" : take > piecesLeft(game) ? "too big" : "take");
  });
  const choices = (isPersonsTurn && !hasKeys ? moves : []).map((move, index) =>
    element("option", { value: String(index) }, capital(moveInWords(rules, position, move))),
  );
  const hasTaps = !hasKeys && moves.some((move) => canTap(game, move));
  fill(byId("move"), element("option", { value: "-1" }, hasTaps ? "Tap above, or choose here" : "Choose here"), ...choices);
  field("move").value = String(hasKeys ? -1 : moves.findIndex((move) => pick?.move && isSameMove(move, pick.move)));
  enable(byId("go"), !!pick?.move);
}

function confirmPick() {
  const { game, pick, isHinted } = state;
  if (pick?.move) makeMove(pick.move);
  else if (game.isPersonsTurn && !pick) update({}, { isHinted, remark: "First choose a move." });
}

/** @type {(event: MouseEvent) => void} */
function hearTap(event) {
  const [{ game, pick, isHinted }, at] = [state, pieceAt(event)];
  if (!at || !game.isPersonsTurn) return;
  const { look } = game.rules.node(game.position.parts[at.part]);
  if (look.drawing === "board") return tryPoint(at.part, look.labels[at.piece]);
  const isElsewhere = pick?.taps && pick.part !== at.part;
  const refusal = isElsewhere ? "A move cannot take from both of those, so your earlier pick is put back." : undefined;
  update({}, { isHinted, refusal, pick: tapped(game, pick, at.part, at.row, at.piece, at.count) });
}

/**
 * A digit makes a take, or places a stone, at once. In a game with longer numbers, the digits wait for Enter.
 * @type {(event: KeyboardEvent) => void}
 */
function hearKey(event) {
  const { key, ctrlKey, altKey, metaKey, repeat } = event;
  const [{ game, typed = "", screen }, target] = [state, /** @type {Element} */ (event.target)];
  // A held Enter would press a button again and again.
  if (repeat && key === "Enter") return event.preventDefault();
  if (ctrlKey || altKey || metaKey || screen !== "play" || target.closest("#setup")) return;
  if (key === "Enter" && target.closest("button, summary") && !target.closest("#takes")) return;
  if (key === "Enter" && !typed && target === byId("move") && state.pick) {
    event.preventDefault();
    return confirmPick();
  }
  const entries = [...allTakes().map(String), ...allPoints()];
  const enter = (/** @type {string} */ text) => (allPoints().length > 0 ? tryPoint(0, text) : tryTake(Number(text)));
  if (entries.length === 0 || !(/^\d$/.test(key) || (typed && ["Enter", "Backspace", "Escape"].includes(key)))) return;
  event.preventDefault();
  if (repeat || !game.isPersonsTurn) return;
  focusMoves();
  if (key === "Enter") enter(typed);
  else if (key === "Backspace") update({}, { typed: typed.slice(0, -1) });
  else if (key === "Escape") update({});
  else if (entries.every((entry) => entry.length === 1)) enter(key);
  else if (Number.isSafeInteger(Number(typed + key))) update({}, { typed: typed + key });
}

export function wireControls() {
  onKey("takes", (take, { timeStamp, detail }) => {
    const isBounce = detail > 0 && state.game.isPerson(1) && take === lastPress.take && timeStamp - lastPress.time < BOUNCE;
    lastPress = { take: isBounce ? 0 : take, time: timeStamp };
    if (isBounce && moveTaking(take)) update({}, { remark: `That was a double tap, so it counted once. Tap again to take ${take}.` });
    else tryTake(take);
  });
  byId("pieces").addEventListener("click", hearTap);
  byId("move").addEventListener("change", () => {
    const move = state.game.moves[Number(field("move").value)];
    update({}, { isHinted: state.isHinted, pick: move && pickOf(state.game, move) });
  });
  onClick("go", confirmPick);
  document.addEventListener("keydown", hearKey);
}
