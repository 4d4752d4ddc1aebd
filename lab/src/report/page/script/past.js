// One pile whose outcome depends on the past takes. The chart shows which of them matter.
import { isOnePile, isWon } from "./rules.js";
/** @import { Rules } from "./rules.js" */

/**
 * @typedef {object} Arrival One way to leave a pile.
 * @property {number} pile
 * @property {number} take
 * @property {number} before The take before that one, or 0 if there was none or it does not matter.
 * @property {number} side 1 if the taker did not begin the game, and that matters.
 * @property {boolean} isLost
 *
 * @typedef {{arrivals: Arrival[], readsBefore: boolean, readsSide: boolean}} Past
 */

/**
 * The fresh piles come first in a chart, so its last node tells.
 * @type {(rules: Rules) => boolean}
 */
export const hasPastTakes = (rules) =>
  !rules.table && !rules.partisan && isOnePile(rules, { parts: rules.start, side: 0 }) && rules.node(rules.count() - 1).hasPast;

/**
 * It is undefined if what is read does not decide the outcomes.
 * @type {(rules: Rules, starts: number[], readsBefore: boolean, readsSide: boolean) => Past | undefined}
 */
function pastBy(rules, starts, readsBefore, readsSide) {
  /** @type {Map<string, Arrival>} */
  const arrivals = new Map();
  const turns = new Map(starts.map((node) => [String([node, 0, 0]), [node, 0, 0]]));
  for (const [node, before, side] of turns.values()) {
    for (const parts of rules.options(node, 0)) {
      const [pile] = rules.node(parts[0]).cells;
      const take = rules.node(node).cells[0] - pile;
      const [key, isLost] = [String([pile, take, before, side]), !isWon(rules, { parts, side: 0 })];
      if (arrivals.get(key)?.isLost === !isLost) return undefined;
      arrivals.set(key, { pile, take, before, side, isLost });
      const next = [parts[0], readsBefore ? take : 0, readsSide ? 1 - side : 0];
      turns.set(String(next), next);
    }
  }
  return { arrivals: [...arrivals.values()], readsBefore, readsSide };
}

/**
 * All that play can come to from some starts, told by as little of the past as will do.
 * @type {(rules: Rules, starts: number[]) => Past | undefined}
 */
export const pastFrom = (rules, starts) =>
  pastBy(rules, starts, false, false) ?? pastBy(rules, starts, false, true) ?? pastBy(rules, starts, true, false) ?? pastBy(rules, starts, true, true);

/**
 * The groups are in ascending order of their keys.
 * @type {(arrivals: Arrival[], key: (arrival: Arrival) => number) => [number, Arrival[]][]}
 */
export function groupedBy(arrivals, key) {
  /** @type {Map<number, Arrival[]>} */
  const groups = new Map(arrivals.map((it) => [key(it), []]));
  for (const arrival of arrivals) groups.get(key(arrival))?.push(arrival);
  return [...groups].sort((a, b) => a[0] - b[0]);
}
