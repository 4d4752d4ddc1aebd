// What positions and moves are called.
import { cellsIn, isOnePile, sorted, sum, takeOf } from "./rules.js";
import { lastOf } from "./tables.js";
/** @import { Move, Node, Position, Rules } from "./rules.js" */

export const COLOURS = ["blue", "red"];

/** @type {(count: number, nouns: [string, string]) => string} */
export const counted = (count, [one, several]) => `${count} ${count === 1 ? one : several}`;

/** @type {(items: (string | number)[], conjunction: string) => string} */
export const listed = (items, conjunction) =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${lastOf(items)}`;

/**
 * Such as "1 to 4, 7 or 9".
 * @type {(numbers: number[]) => string}
 */
export function inRuns(numbers) {
  /** @type {number[][]} */
  const runs = [];
  for (const number of sorted(numbers)) {
    if (lastOf(lastOf(runs) ?? []) === number - 1) lastOf(runs)?.push(number);
    else runs.push([number]);
  }
  return listed(runs.flatMap((run) => (run.length > 2 ? [`${run[0]} to ${lastOf(run)}`] : run.map(String))), "or");
}

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Rows, stacks and boards are lettered in one series, so that no name is taken for an amount. Each keeps its
 * letter, and a row that is split off gets a number too.
 * @type {(rules: Rules, position: Position, part: number, row?: number) => string}
 */
export function letterOf(rules, { parts, start = parts, origins }, part, row = 0) {
  const [origin, number] = origins?.[part] ?? [part, 1];
  const width = (/** @type {Node} */ { look }) => (look.drawing === "board" ? 1 : Math.max(1, look.cells));
  const place = sum(start.slice(0, origin).map((node) => width(rules.node(node)))) + row;
  return String.fromCharCode(65 + (place % 26)) + "′".repeat(place / 26) + (number > 1 ? number : "");
}

/** @type {(rules: Rules) => boolean} */
export const hasUnlikeParts = ({ looks }) => looks.some(({ name, rule }) => name !== looks[0].name || rule !== looks[0].rule);

/** @type {(node: Node) => string} */
export function nodeInWords({ look, cells, label }) {
  if (look.drawing === "words") return label;
  if (look.drawing !== "board") return cells.join(", ");
  const stones = COLOURS.map((colour, side) => [colour, look.labels.filter((_, vertex) => cells[vertex] === side + 1)]);
  const placed = stones.filter(([, labels]) => labels.length > 0).map(([colour, labels]) => `${colour} on ${listed([...labels], "and")}`);
  return placed.join(", ") || "an empty board";
}

/**
 * What may be taken from a pile next, if its size does not tell.
 * @type {(rules: Rules, node: number) => string}
 */
export function pastOf(rules, node) {
  const { cells: [size], hasPast } = rules.node(node);
  const takes = hasPast ? rules.options(node, 0).map((left) => size - sum(cellsIn(rules, left))) : [];
  return hasPast && size > 0 ? ` (next take: ${inRuns(takes) || "none"})` : "";
}

/** @type {(rules: Rules, position: Position) => string} */
export const pastOfPile = (rules, position) => (isOnePile(rules, position) ? pastOf(rules, position.parts[0]) : "");

/** @type {(rules: Rules, position: Position) => string} */
export const positionInWords = (rules, { parts }) =>
  parts.map((node) => nodeInWords(rules.node(node)) + pastOf(rules, node)).join(rules.looks.every((look) => look.cells === 1) ? ", " : "; ") || "nothing";

/** @type {(rules: Rules, side: number) => string} */
export const sideInWords = (rules, side) =>
  rules.looks.some((look) => look.drawing === "board") ? COLOURS[side] : ["Left", "Right"][side];

/**
 * Such as "take 3 from row B", or with `isPast` "took 3 from row B".
 * @type {(rules: Rules, position: Position, move: Move, isPast?: boolean) => string}
 */
export function moveInWords(rules, position, move, isPast = false) {
  const [take, add, place, go] = isPast ? ["took", "added", "placed", "moved"] : ["take", "add", "place", "move"];
  const [{ look, cells }, left] = [rules.node(position.parts[move.part]), cellsIn(rules, move.left)];
  const letter = (row = 0) => letterOf(rules, position, move.part, row);
  const within = position.parts.length > 1 ? ` in ${look.drawing === "board" ? "board" : "part"} ${letter()}` : "";
  const taken = takeOf(rules, position, move);
  if (look.drawing === "words") return `${go} to ${positionInWords(rules, { parts: move.left, side: 0 })}${within}`;
  if (look.drawing === "board") return `${place} a stone on ${look.labels[left.findIndex((cell, at) => cell !== cells[at])]}${within}`;
  if (isOnePile(rules, position)) return `${take} ${taken}`;
  if (left.length > cells.length) {
    const pieces = listed(left, "and");
    return taken > 0 ? `${take} ${taken} from row ${letter()}, splitting it into ${pieces}` : `split row ${letter()} into ${pieces}`;
  }
  if (look.splits) return `${take} ${taken} from ${left.length > 0 ? "the end of " : ""}row ${letter()}`;
  const noun = look.drawing === "circle" ? "stack" : "row";
  /** @type {(verb: string, sign: number, link: string) => string[]} */
  function changes(verb, sign, link) {
    const amounts = cells.map((cell, row) => sign * (cell - left[row]));
    const each = amounts.flatMap((amount, row) => (amount > 0 ? [`${amount} ${link} ${noun} ${letter(row)}`] : []));
    return each.length > 0 ? [`${verb} ${listed(each, "and")}`] : [];
  }
  return [...changes(take, 1, "from"), ...changes(add, -1, "to")].join(", and ");
}
