// The cards on which a pupil marks the positions that they believe are lost.
import { boardOf } from "./board.js";
import { byId, element, enable, fill, numberKeys, onClick, onKey } from "./dom.js";
import { largestTake } from "./library.js";
import { counted, hasUnlikeParts, positionInWords, sideInWords } from "./names.js";
import { after, cellsIn, hasRows, isWon, movesOf, sorted, startWith, sum } from "./rules.js";
import { pilesSetting } from "./setup.js";
import { state, update } from "./state.js";
import { lastOf, range } from "./tables.js";
/** @import { Position, Rules } from "./rules.js" */

const STRIP_STEP = 20;
const LONGEST_STRIP = 200;
/** How many changes of the marks can be undone. */
const UNDOABLE = 100;

/** @type {Map<Rules, Position[]>} */
const knownExamples = new Map();

/** @type {(rules: Rules, nodes: number[]) => number} */
const sizeOf = (rules, nodes) => (hasRows(rules) ? sum(cellsIn(rules, nodes)) : 0);

/**
 * The first positions that play reaches from the one start.
 * @type {(rules: Rules) => Position[]}
 */
function reachable(rules) {
  const found = new Map([["", { parts: rules.start, side: 0 }]]);
  for (const position of found.values()) {
    if (found.size > (hasRows(rules) ? 3000 : LONGEST_STRIP)) break;
    for (const next of movesOf(rules, position).map((move) => after(position, move))) {
      found.set(`${rules.partisan && next.side} ${sorted(next.parts)}`, next);
    }
  }
  return [...found.values()];
}

/**
 * Every way to put a small node in the place of each part of the start.
 * @type {(rules: Rules) => Position[]}
 */
function smallest(rules) {
  const nodes = range(0, rules.count() - 1).sort((a, b) => sizeOf(rules, [a]) - sizeOf(rules, [b]));
  let all = /** @type {number[][]} */ ([[]]);
  for (const { look } of rules.start.map(rules.node)) {
    const own = nodes.filter((node) => rules.node(node).look === look).slice(0, LONGEST_STRIP / rules.start.length ** 2 + 1);
    const longer = all.flatMap((parts) => own.map((node) => [...parts, node]));
    all = longer.sort((a, b) => sizeOf(rules, a) - sizeOf(rules, b)).slice(0, LONGEST_STRIP);
  }
  return all.map((parts) => ({ parts, side: 0 }));
}

/**
 * Rows are easiest from the smallest up. A list of lost positions covers only what play can reach.
 * @type {(rules: Rules) => Position[]}
 */
function examplesFromStart(rules) {
  const all = hasRows(rules) && !rules.lost && !rules.partisan ? smallest(rules) : reachable(rules);
  const nameOfCard = (/** @type {Position} */ it) => `${rules.partisan && it.side} ${positionInWords(rules, it)}`;
  const byName = new Map(all.map((it) => [nameOfCard(it), it]));
  // A card that does not show enough of the past to decide its outcome is left out.
  all.filter((it) => isWon(rules, it) !== isWon(rules, byName.get(nameOfCard(it)) ?? it)).forEach((it) => byName.delete(nameOfCard(it)));
  return [...byName.values()].sort((a, b) => sizeOf(rules, a.parts) - sizeOf(rules, b.parts));
}

/** @type {(rules: Rules) => Position[]} */
export function examplesOf(rules) {
  const piles = () => range(1, Math.min(LONGEST_STRIP, rules.piles?.most ?? 0)).flatMap((pile) => startWith(rules, [pile]) ?? []);
  const chosen = () => (pilesSetting(rules) === "pile" ? piles() : rules.examples.map((parts) => ({ parts, side: 0 })));
  if (!knownExamples.has(rules)) knownExamples.set(rules, (rules.piles ? chosen() : examplesFromStart(rules)).slice(0, LONGEST_STRIP));
  return knownExamples.get(rules) ?? [];
}

/**
 * A position in small: its numbers, or its boards.
 * @type {(rules: Rules, position: Position) => (Element | string)[]}
 */
export function cardOf(rules, position) {
  const nodes = position.parts.map(rules.node);
  const mover = rules.partisan ? [element("em", {}, `${sideInWords(rules, position.side)} moves`)] : [];
  if (nodes.length === 0 || (!hasUnlikeParts(rules) && nodes[0].look.drawing !== "board")) return [positionInWords(rules, position), ...mover];
  const parts = nodes.flatMap((node, part) => {
    const words = positionInWords(rules, { parts: [position.parts[part]], side: 0 });
    const name = hasUnlikeParts(rules) ? [element("em", {}, node.look.name)] : [];
    return [...name, ...(node.look.drawing === "board" ? [boardOf(node), element("span", { class: "spoken" }, words)] : [words])];
  });
  return [...parts, ...mover];
}

/** A pupil's marks hold for any start of the same rules. */
const rulesKey = () => `${state.game.rules.game}:${state.game.rules.table?.takes}`;

/** Two rounds are the least in which a pattern can be seen. */
const strip = () =>
  state.strips[rulesKey()] ?? { length: STRIP_STEP * Math.ceil((2 * largestTake(state.game.rules) + 3) / STRIP_STEP), marks: [] };

const marked = () => lastOf(strip().marks) ?? [];

/** @type {(changes: Partial<ReturnType<typeof strip>>) => void} */
const changeStrip = (changes) => update({ strips: { ...state.strips, [rulesKey()]: { ...strip(), ...changes } }, isChecked: false });

/** @type {(cards: number[]) => void} */
const mark = (cards) => changeStrip({ marks: [...strip().marks.slice(-UNDOABLE), cards] });

export function drawThink() {
  const { game: { rules }, isChecked, screen } = state;
  if (screen !== "think") return;
  const [all, noun] = [examplesOf(rules), pilesSetting(rules) === "pile" ? "pile" : "position"];
  const cards = range(1, Math.min(all.length, strip().length));
  const lost = cards.filter((card) => !isWon(rules, all[card - 1]));
  for (const place of byId("think").querySelectorAll(".noun")) fill(place, noun);
  byId("strip").classList.toggle("cards", noun !== "pile");
  numberKeys("strip", cards).forEach((key, index) => {
    const [isMarked, isLost] = [marked().includes(index + 1), lost.includes(index + 1)];
    key.setAttribute("aria-pressed", String(isMarked));
    key.classList.toggle("wrong", isMarked && isChecked && !isLost);
    fill(key.children[0], ...cardOf(rules, all[index]));
    fill(key.children[1], !isMarked ? "" : !isChecked ? "lost" : isLost ? "✓ right" : "✗ wrong");
  });
  fill(byId("marks"), isChecked ? verdictOn(marked(), lost, noun, cards.length < all.length) : "");
  enable(byId("more"), cards.length < all.length);
  enable(byId("unmark"), strip().marks.length > 0);
}

/**
 * It only counts the lost ones that have no mark, so as not to give them away.
 * @type {(marks: number[], lost: number[], noun: string, hasMore: boolean) => string}
 */
function verdictOn(marks, lost, noun, hasMore) {
  const right = marks.filter((card) => lost.includes(card)).length;
  const [wrong, missing] = [marks.length - right, lost.length - right];
  const rest = missing ? ` ${counted(missing, [`lost ${noun} has`, `lost ${noun}s have`])} no mark yet.` : "";
  if (wrong || missing) return `${counted(right, ["mark is", "marks are"])} right, and ${counted(wrong, ["is", "are"])} wrong.${rest}`;
  if (lost.length > 1) return "All correct! Can you say the pattern, and why it works?";
  return `All correct! ${lost.length > 0 ? "Only one" : "None"} of these is lost.${hasMore ? ` Press “More ${noun}s” to look further.` : ""}`;
}

export function wireThink() {
  onKey("strip", (card) => mark(marked().includes(card) ? marked().filter((it) => it !== card) : [...marked(), card]));
  onClick("check", () => {
    update({ isChecked: true });
    byId("marks").scrollIntoView({ block: "nearest" });
  });
  onClick("more", () => changeStrip({ length: Math.min(LONGEST_STRIP, strip().length + STRIP_STEP) }));
  onClick("unmark", () => changeStrip({ marks: strip().marks.slice(0, -1) }));
  onClick("clear", () => marked().length > 0 && mark([]));
}
