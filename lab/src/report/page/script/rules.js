// The one interface to a game, and who wins a position by its answers.
/** @import { Table } from "./tables.js" */

/**
 * @typedef {object} Look How a part is drawn.
 * @property {string} name
 * @property {string} rule Its moves in words.
 * @property {string} [piece] What its rows are made of, if the game has parts.
 * @property {number[] | null} period The start and the length of a period of its values, or else of its outcomes.
 * @property {"rows" | "circle" | "board" | "words"} drawing
 * @property {number} cells
 * @property {number} radix
 * @property {boolean} splits
 * @property {number[][]} points Only a board has this and the next two.
 * @property {number[][]} edges
 * @property {string[]} labels
 *
 * @typedef {{look: Look, cells: number[], label: string, value: number, hasPast: boolean}} Node One position of one part.
 *
 * @typedef {object} Facts As `chart.rs` describes them.
 * @property {string} game
 * @property {string} title
 * @property {string} rules
 * @property {[string, string]} piece The word for one piece, and for several.
 * @property {string[]} lesson
 * @property {number[]} terms
 * @property {boolean} opponentStarts
 * @property {boolean} misere
 * @property {boolean} partisan
 * @property {boolean} hasValues
 * @property {Look[]} looks
 * @property {number[]} start
 * @property {{most: number, counts: number[], isApart: boolean} | null} piles
 * @property {number[][]} examples
 *
 * @typedef {object} Answers
 * @property {Table} [table]
 * @property {Set<string> | null} lost
 * @property {() => number} count
 * @property {(node: number) => Node} node
 * @property {(cells: number[]) => number | undefined} find
 * @property {(node: number, side: number) => number[][]} options The nodes that each move leaves.
 *
 * @typedef {Facts & Answers} Rules
 * @typedef {{part: number, left: number[], from?: number}} Move `from` is where its pieces begin, in a row that may split.
 *
 * @typedef {object} Position
 * @property {number[]} parts
 * @property {number} side Side 0 began the game.
 * @property {number[]} [start] The parts with which play began.
 * @property {number[][]} [origins] For each part, the one of those that it comes from, and its number within that.
 */

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(numbers: number[]) => number[]} */
export const sorted = (numbers) => [...numbers].sort((a, b) => a - b);

/** @type {(rules: Rules, nodes: number[]) => number[]} */
export const cellsIn = (rules, nodes) => nodes.flatMap((node) => rules.node(node).cells);

/** @type {(rules: Rules) => boolean} */
export const hasRows = ({ looks }) => looks.every(({ drawing }) => drawing === "rows" || drawing === "circle");

/**
 * Whether play from here is on one row, so that a move is only a take.
 * @type {(rules: Rules, position: Position) => boolean}
 */
export const isOnePile = (rules, { parts }) =>
  parts.length === 1 && hasRows(rules) && rules.looks[0].cells === 1 && !rules.looks[0].splits && !rules.piles?.isApart;

/**
 * How much a move lowers its part. On a board that is negative.
 * @type {(rules: Rules, position: Position, move: Move) => number}
 */
export const takeOf = (rules, { parts }, { part, left }) => sum(rules.node(parts[part]).cells) - sum(cellsIn(rules, left));

/**
 * In each part the small moves come first.
 * @type {(rules: Rules, position: Position) => Move[]}
 */
export const movesOf = (rules, { parts, side }) =>
  parts.flatMap((node, part) => {
    const { cells } = rules.node(node);
    const moves = rules.options(node, side).map((left) => {
      const changed = cellsIn(rules, left);
      return { part, left, rank: -100_000 * sum(changed) + changed.findIndex((cell, at) => cell !== cells[at]) };
    });
    return moves.sort((a, b) => a.rank - b.rank).map(({ left }) => ({ part, left }));
  });

/** @type {(a: Move, b: Move) => boolean} */
export const isSameMove = (a, b) => a.part === b.part && String(sorted(a.left)) === String(sorted(b.left));

/** @type {(position: Position, move: Move) => Position} */
export function after({ parts, side, start = parts, origins = parts.map((_, part) => [part, 1]) }, { part, left }) {
  const [origin] = origins[part];
  const used = () => Math.max(...origins.filter((it) => it[0] === origin).map((it) => it[1]));
  const own = left.map((_, index) => (index === 0 ? origins[part] : [origin, used() + index]));
  return {
    parts: [...parts.slice(0, part), ...left, ...parts.slice(part + 1)],
    origins: [...origins.slice(0, part), ...own, ...origins.slice(part + 1)],
    side: 1 - side,
    start,
  };
}

/** @type {(rules: Rules, position: Position) => number} */
export const xorOf = (rules, { parts }) => parts.reduce((xor, node) => xor ^ rules.node(node).value, 0);

/**
 * Whether the player to move wins.
 * @type {(rules: Rules, position: Position) => boolean}
 */
export function isWon(rules, position) {
  const side = rules.partisan ? position.side : 0;
  if (rules.lost) {
    const live = position.parts.filter((node) => rules.options(node, 0).length + rules.options(node, 1).length > 0);
    return !rules.lost.has(`${side} ${sorted(live).join(" ")}`);
  }
  const value = xorOf(rules, position);
  return (rules.hasValues ? value : (value >> side) & 1) > 0;
}

/** @type {(rules: Rules, position: Position) => Move[]} */
export const winningMoves = (rules, position) =>
  movesOf(rules, position).filter((move) => !isWon(rules, after(position, move)));

/**
 * The start with these piles, if the game has it.
 * @type {(rules: Rules, piles: number[]) => Position | undefined}
 */
export function startWith(rules, piles) {
  const parts = (rules.piles?.isApart ? piles.map((pile) => [pile]) : [piles]).map(rules.find);
  return parts.every((node) => node !== undefined) ? { parts, side: 0 } : undefined;
}

/** @type {(rules: Rules, pile: number) => boolean} */
export const isFreshWon = (rules, pile) => isWon(rules, startWith(rules, [pile]) ?? { parts: [], side: 0 });
