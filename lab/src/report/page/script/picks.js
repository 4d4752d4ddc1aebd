// The pieces that a pupil has tapped, and the move that they stand for.
import { cellsIn, sorted, sum, takeOf } from "./rules.js";
/** @import { Game } from "./game.js" */
/** @import { Move } from "./rules.js" */

/**
 * @typedef {object} Pick
 * @property {number} part
 * @property {number[]} taken For each of its rows or vertices. A new stone counts as negative.
 * @property {number} [from] Where the taken pieces begin in a row that may split. Other rows lose their ends.
 * @property {number[][]} [taps] The row, the first piece and the count of each tap. A move that is only offered has none.
 * @property {Move} [move] If that is legal.
 */

/** @type {(game: Game, move: Move) => Pick} */
export function pickOf({ rules, position }, move) {
  const [{ cells, look }, left] = [rules.node(position.parts[move.part]), cellsIn(rules, move.left)];
  if (!look.splits) return { part: move.part, taken: cells.map((cell, row) => cell - left[row]), move };
  return { part: move.part, taken: [sum(cells) - sum(left)], from: move.from ?? left[0] ?? 0, move };
}

/**
 * Whether a piece is picked, in a row of this size. A move that only splits the row marks its second half.
 * @type {(pick: Pick, size: number, row: number, piece: number) => boolean}
 */
export function isPicked({ taps, taken, from }, size, row, piece) {
  if (taps) return taps.some((tap) => tap[0] === row && tap[1] === piece);
  const first = from ?? size - taken[row];
  return piece >= first && piece < (taken[row] === 0 ? size : first + taken[row]);
}

/** @type {(game: Game, part: number) => boolean} */
const takesPieces = ({ rules, position, moves }, part) =>
  moves.some((move) => move.part === part && takeOf(rules, position, move) > 0);

/**
 * Whether taps can make the move. None can add to a row.
 * @type {(game: Game, move: Move) => boolean}
 */
export function canTap(game, move) {
  const { drawing } = game.rules.node(game.position.parts[move.part]).look;
  return drawing === "board" || (drawing !== "words" && pickOf(game, move).taken.every((count) => count >= 0));
}

/**
 * Whether more taps can make a move of the pick. A row that may split is not judged.
 * @type {(game: Game, pick: Pick) => boolean}
 */
export function isUnfinished(game, { part, taken, from }) {
  const holds = (/** @type {Move} */ move) => pickOf(game, move).taken.every((count, row) => count >= taken[row]);
  return from === undefined && game.moves.some((move) => move.part === part && holds(move));
}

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
  return move && { part, from, left: cellsIn(rules, move.left)[0] === from ? move.left : [...move.left].reverse() };
}

/**
 * A tap picks just that piece or box, and another gives it back. A tap on a move that is offered leaves it so.
 * Where a move only splits, the tap says where the second row begins.
 * @type {(game: Game, pick: Pick | undefined, part: number, row: number, piece: number, count?: number) => Pick | undefined}
 */
export function tapped(game, pick, part, row, piece, count = 1) {
  const { cells, look } = game.rules.node(game.position.parts[part]);
  if (look.splits && !takesPieces(game, part)) {
    return { part, taken: [0], from: piece, move: moveOf(game, { part, taken: [0], from: piece }) };
  }
  if (pick?.part === part && !pick.taps && isPicked(pick, cells[row], row, piece)) return pick;
  const earlier = (pick?.part === part && pick.taps) || [];
  const others = earlier.filter((tap) => tap[0] !== row || tap[1] !== piece);
  const taps = others.length < earlier.length ? others : [...earlier, [row, piece, count]];
  const taken = cells.map((_, at) => sum(taps.filter((tap) => tap[0] === at).map((tap) => tap[2])));
  const from = look.splits ? Math.min(...taps.map((tap) => tap[1])) : undefined;
  const hasGap = from !== undefined && taps.some((tap) => tap[1] + tap[2] > from + taken[0]);
  return taps.length > 0 ? { part, taken, from, taps, move: hasGap ? undefined : moveOf(game, { part, taken, from }) } : undefined;
}
