// Where the parts of a position lie. A row that may split keeps its place, and its fallen pieces leave a mark.
import { letterOf } from "./names.js";
import { cellsIn, takeOf } from "./rules.js";
/** @import { Turn } from "./game.js" */
/** @import { Position, Rules } from "./rules.js" */

/**
 * @typedef {object} Gap
 * @property {number} count
 * @property {string} name That of its row, if nothing else is left of that.
 * @property {boolean} isNew
 */

/**
 * For each part of the start, what lies there after some turns: the index of a part, or a gap.
 * @type {(rules: Rules, start: Position, turns: Turn[]) => (number | Gap)[][]}
 */
export function lanesOf(rules, start, turns) {
  /** @type {(number | Gap)[][]} */
  let lanes = start.parts.map((_, part) => [part]);
  turns.forEach(({ position, move }, turn) => {
    const { look } = rules.node(position.parts[move.part]);
    /** @type {(number | Gap)[]} */
    const left = move.left.map((_, index) => move.part + index);
    const count = look.splits && look.drawing === "rows" ? takeOf(rules, position, move) : 0;
    const gap = { count, name: left.length > 0 ? "" : letterOf(rules, position, move.part), isNew: turn === turns.length - 1 };
    if (count > 0) left.splice((move.from ?? cellsIn(rules, move.left)[0]) ? 1 : 0, 0, gap);
    /** @type {(item: number | Gap) => (number | Gap)[]} */
    const moved = (item) => (item === move.part ? left : [typeof item === "number" && item > move.part ? item + move.left.length - 1 : item]);
    lanes = lanes.map((lane) => lane.flatMap(moved));
  });
  return lanes;
}
