// The strip on which a pupil marks the piles that they believe are lost.
import { byId, caption, enable, numberKey, onClick } from "./dom.js";
import { isWon, range } from "./tables.js";
import { counted } from "./words.js";
/** @import { Table } from "./tables.js" */

const STRIP_STEP = 20;
const LONGEST_STRIP = 200;

/** @type {Table} */
let pondered;

const stripKeys = () => [...byId("strip").children];

/** @type {(key: Element) => boolean} */
const isMarked = (key) => key.getAttribute("aria-pressed") === "true";

/** @type {(key: Element, isLost: boolean) => void} */
function mark(key, isLost) {
  key.setAttribute("aria-pressed", String(isLost));
  key.className = "";
  caption(key, isLost ? "lost" : "");
  byId("marks").textContent = "";
}

/** @type {(table: Table) => void} */
export function startStrip(table) {
  pondered = table;
  byId("strip").replaceChildren();
  // Two rounds are the least in which a pattern can be seen.
  lengthenStrip(Math.ceil((2 * Math.max(...table.takes) + 3) / STRIP_STEP) * STRIP_STEP);
}

/** @type {(piles: number) => void} */
function lengthenStrip(piles) {
  const shown = stripKeys().length;
  const last = Math.min(shown + piles, LONGEST_STRIP);
  for (const pile of range(shown + 1, last)) {
    const key = numberKey(pile, () => mark(key, !isMarked(key)));
    mark(key, false);
    byId("strip").append(key);
  }
  enable(byId("more"), last < LONGEST_STRIP);
}

/** Judges the marks. It only counts the lost piles that have none, so as not to give them away. */
function checkMarks() {
  let [right, wrong, missing] = [0, 0, 0];
  stripKeys().forEach((key, index) => {
    const isLost = !isWon(pondered, { pile: index + 1, last: 0 });
    if (isMarked(key)) {
      key.className = isLost ? "right" : "wrong";
      caption(key, isLost ? "✓ right" : "✗ wrong");
      if (isLost) right += 1;
      else wrong += 1;
    } else if (isLost) {
      missing += 1;
    }
  });
  const rest = missing ? `${counted(missing, ["lost pile has", "lost piles have"])} no mark yet.` : "";
  byId("marks").textContent = wrong || missing
    ? `${counted(right, ["mark is", "marks are"])} right, and ${counted(wrong, ["is", "are"])} wrong. ${rest}`
    : "All correct! Can you say the pattern, and why it works?";
}

export function wireThink() {
  onClick("check", checkMarks);
  onClick("more", () => lengthenStrip(STRIP_STEP));
  onClick("clear", () => stripKeys().forEach((key) => mark(key, false)));
}
