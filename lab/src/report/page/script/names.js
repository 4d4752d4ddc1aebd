// What positions and moves are called.
import { cellsIn, isOnePile, sorted, sum, takeOf } from "./rules.js";
/** @import { Move, Node, Position, Rules } from "./rules.js" */

export const COLOURS = ["blue", "red"];

/** @type {(count: number, nouns: [string, string]) => string} */
export const counted = (count, [one, several]) => `${count} ${count === 1 ? one : several}`;

/** @type {(items: (string | number)[], conjunction: string) => string} */
export const listed = (items, conjunction) =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Rows, stacks and boards are lettered in one series, so that no name is taken for an amount.
 * @type {(rules: Rules, position: Position, part: number, row?: number) => string}
 */
export function letterOf(rules, { parts }, part, row = 0) {
  const width = (/** @type {Node} */ { look }) => (look.drawing === "board" ? 1 : Math.max(1, look.cells));
  const place = sum(parts.slice(0, part).map((node) => width(rules.node(node)))) + row;
  return String.fromCharCode(65 + (place % 26)) + "′".repeat(place / 26);
}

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
  const takes = hasPast ? sorted(rules.options(node, 0).map((left) => size - sum(cellsIn(rules, left)))) : [];
  const isRun = takes.length > 2 && takes[takes.length - 1] - takes[0] < takes.length;
  const which = isRun ? `${takes[0]} to ${takes.at(-1)}` : listed(takes, "or");
  return hasPast && size > 0 ? ` (next take: ${which || "none"})` : "";
}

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
