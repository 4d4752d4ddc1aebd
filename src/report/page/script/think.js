// The strip on which a pupil marks the piles that they believe are lost.
import { byId, enable, fill, numberKeys, onClick, onKey } from "./dom.js";
import { largestTake } from "./setup.js";
import { state, update } from "./state.js";
import { isWon, range } from "./tables.js";
import { counted } from "./words.js";

const STRIP_STEP = 20;
const LONGEST_STRIP = 200;
/** How many changes of the marks can be undone. */
const UNDOABLE = 100;

/** A pupil's marks hold for any pile of the same rules. */
const rulesKey = () => `${state.game.table.game}:${largestTake(state.game.table)}`;
const markHistory = () => state.marks[rulesKey()] ?? [];
const marked = () => markHistory().at(-1) ?? [];

/** @type {(history: number[][]) => void} */
const setMarks = (history) => update({ marks: { ...state.marks, [rulesKey()]: history }, isChecked: false });

/** @type {(piles: number[]) => void} */
const mark = (piles) => setMarks([...markHistory().slice(-UNDOABLE), piles]);

export function drawThink() {
  const { game, isChecked, morePiles } = state;
  // Two rounds are the least in which a pattern can be seen.
  const steps = Math.ceil((2 * largestTake(game.table) + 3) / STRIP_STEP) + morePiles;
  const piles = range(1, Math.min(LONGEST_STRIP, Math.max(steps * STRIP_STEP, ...marked())));
  const lost = piles.filter((pile) => !isWon(game.table, { pile, last: 0 }));
  numberKeys("strip", piles).forEach((key, index) => {
    const [isMarked, isLost] = [marked().includes(index + 1), lost.includes(index + 1)];
    key.setAttribute("aria-pressed", String(isMarked));
    key.classList.toggle("wrong", isMarked && isChecked && !isLost);
    fill(key.children[1], !isMarked ? "" : !isChecked ? "lost" : isLost ? "✓ right" : "✗ wrong");
  });
  fill(byId("marks"), isChecked ? verdictOn(marked(), lost) : "");
  enable(byId("more"), piles.length < LONGEST_STRIP);
  enable(byId("unmark"), markHistory().length > 0);
}

/**
 * It only counts the lost piles that have no mark, so as not to give them away.
 * @type {(marks: number[], lost: number[]) => string}
 */
function verdictOn(marks, lost) {
  const right = marks.filter((pile) => lost.includes(pile)).length;
  const [wrong, missing] = [marks.length - right, lost.length - right];
  const rest = missing ? ` ${counted(missing, ["lost pile has", "lost piles have"])} no mark yet.` : "";
  return wrong || missing
    ? `${counted(right, ["mark is", "marks are"])} right, and ${counted(wrong, ["is", "are"])} wrong.${rest}`
    : "All correct! Can you say the pattern, and why it works?";
}

export function wireThink() {
  onKey("strip", (pile) => mark(marked().includes(pile) ? marked().filter((it) => it !== pile) : [...marked(), pile]));
  onClick("check", () => update({ isChecked: true }));
  onClick("more", () => update({ morePiles: state.morePiles + 1, isChecked: false }));
  onClick("unmark", () => setMarks(markHistory().slice(0, -1)));
  onClick("clear", () => marked().length > 0 && mark([]));
}
