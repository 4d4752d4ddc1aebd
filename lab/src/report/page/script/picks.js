// The pieces that a pupil has tapped, and the move that they stand for.
import { cellsIn, sorted, sum, takeOf } from "./rules.js";
/** @import { Game } from "./game.js" */
/** @import { Move } from "./rules.js" */

/**
 * @typedef {object} Pick
 * @property {number} part
 * @property {number[]} taken For each of its rows or vertices. A new stone counts as negative.
 * @property {number} [from] Where the taken pieces begin in a row that may split. Other rows lose their ends.
 * @property {Move} [move] If that is legal.
 */

/** @type {(game: Game, move: Move) => Pick} */
export function pickOf({ rules, position }, move) {
  const [{ cells, look }, left] = [rules.node(position.parts[move.part]), cellsIn(rules, move.left)];
  if (!look.splits) return { part: move.part, taken: cells.map((cell, row) => cell - left[row]), move };
  return { part: move.part, taken: [sum(cells) - sum(left)], from: left[0] ?? 0, move };
}

/** @type {(game: Game, part: number) => boolean} */
export const takesPieces = ({ rules, position, moves }, part) =>
  moves.some((move) => move.part === part && takeOf(rules, position, move) > 0);

/** @type {(game: Game, pick: Pick) => Move | undefined} */
function moveOf({ rules, position, moves }, { part, taken, from }) {
  const { cells } = rules.node(position.parts[part]);
  const rest = cells.map((cell, row) => cell - taken[row]);
  /** @type {(wanted: number[], order: (cells: number[]) => number[]) => Move | undefined} */
  const leaving = (wanted, order) =>
    moves.find((move) => move.part === part && String(order(cellsIn(rules, move.left))) === String(order(wanted)));
  if (from === undefined) return leaving(rest, (all) => all);
  const move = leaving([from, rest[0] - from].filter((size) => size > 0), sorted);
  // The two rows stay in the order in which they lie.
  return move && cellsIn(rules, move.left)[0] !== from ? { part, left: [...move.left].reverse() } : move;
}

/**
 * A tap takes a piece and those after it, or in a row that may split just that piece. Another gives it back.
 * Where a move only splits, the tap says where the second row begins.
 * @type {(game: Game, pick: Pick | undefined, part: number, row: number, piece: number) => Pick | undefined}
 */
export function tapped(game, pick, part, row, piece) {
  const { cells, look } = game.rules.node(game.position.parts[part]);
  const taken = (pick?.part === part ? pick.taken : cells.map(() => 0)).map((amount) => Math.max(0, amount));
  let from;
  if (look.splits && !takesPieces(game, part)) {
    return { part, taken: [0], from: piece, move: moveOf(game, { part, taken: [0], from: piece }) };
  } else if (look.splits) {
    const [first, end] = [pick?.from ?? 0, (pick?.from ?? 0) + taken[0]];
    if (taken[0] > 0 && [first - 1, end].includes(piece)) [from, taken[0]] = [Math.min(first, piece), taken[0] + 1];
    else if (taken[0] > 0 && [first, end - 1].includes(piece)) [from, taken[0]] = [first + +(piece === first), taken[0] - 1];
    else [from, taken[0]] = [piece, 1];
  } else {
    taken[row] = cells[row] - piece === taken[row] ? 0 : cells[row] - piece;
  }
  return sum(taken) > 0 ? { part, taken, from, move: moveOf(game, { part, taken, from }) } : undefined;
}
