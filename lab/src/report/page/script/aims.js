// What to leave in a chart of one pile. It holds at every turn, and not only at the first.
import { element, header, paragraphs, tableOf } from "./dom.js";
import { inRuns, listed } from "./names.js";
import { groupedBy, hasPastTakes, pastFrom } from "./past.js";
import { isOnePile, isWon, sorted } from "./rules.js";
import { range } from "./tables.js";
/** @import { Arrival } from "./past.js" */
/** @import { Position, Rules } from "./rules.js" */

/** The most lost piles that are listed. */
const MAX_LOST = 400;
const TOO_MANY = "For a larger pile, ask for a hint.";

/** @type {(cases: string[][]) => HTMLElement} */
export const casesTable = (cases) =>
  tableOf([["Leave", "only by taking"].map((text) => header("col", text))], cases.map((cells) => cells.map((text) => element("td", {}, text))));

/** @type {(rules: Rules) => number[]} */
function allLost(rules) {
  const isLost = (/** @type {number} */ node) => !isWon(rules, { parts: [node], side: 0 });
  return sorted(range(0, rules.count() - 1).filter(isLost).map((node) => rules.node(node).cells[0]));
}

/**
 * Whether the lost piles have a period that shows among those of the chart.
 * @type {(rules: Rules, start: Position) => boolean}
 */
export function isPeriodic(rules, start) {
  const [first, length] = rules.looks[0].period ?? [Infinity, 1];
  const isListed = isOnePile(rules, start) && !rules.partisan && !hasPastTakes(rules);
  return isListed && length > 1 && allLost(rules).some((pile) => pile >= first + 2 * length);
}

/** @type {(rules: Rules, repeats: boolean) => HTMLElement[]} */
function lostPiles(rules, repeats) {
  const lost = allLost(rules);
  const [start, length] = rules.looks[0].period ?? [Infinity, 1];
  const rests = sorted([...new Set(lost.filter((pile) => pile >= start).map((pile) => pile % length))]);
  const first = repeats ? lost.filter((pile) => pile < start) : lost;
  const list = `These piles are lost: ${first.slice(0, MAX_LOST).join(", ")}${first.length > MAX_LOST ? `, … ${TOO_MANY}` : "."}`;
  const rule = `From ${start} on, a pile is lost if it is ${listed(rests, "or")} mod ${length}. That is its remainder when you divide by ${length}.`;
  return paragraphs([...(first.length > 0 ? [list] : []), ...(repeats ? [rule] : [])]);
}

/**
 * The takes by which one pile is lost.
 * @type {(arrivals: Arrival[]) => string}
 */
function takesInWords(arrivals) {
  if (arrivals.every((it) => it.isLost)) return "any amount";
  /** @type {Map<string, number[]>} */
  const byCondition = new Map([["", []]]);
  for (const [take, all] of groupedBy(arrivals, (it) => it.take).filter(([, own]) => own.some((it) => it.isLost))) {
    const [good, bad] = [true, false].map((isLost) => all.filter((it) => it.isLost === isLost).map((it) => it.before));
    const condition = bad.length === 0 ? "" : good.length <= bad.length ? `, after ${inRuns(good)}` : `, but not after ${inRuns(bad)}`;
    byCondition.set(condition, [...(byCondition.get(condition) ?? []), take]);
  }
  return [...byCondition].filter(([, takes]) => takes.length > 0).map(([condition, takes]) => inRuns(takes) + condition).join("; ");
}

/** @type {(rules: Rules, start: Position) => HTMLElement[]} */
function lostArrivals(rules, { parts }) {
  const { arrivals = [], readsBefore = false, readsSide = false } = pastFrom(rules, parts) ?? {};
  const tables = groupedBy(arrivals, (it) => it.side).flatMap(([side, own]) => {
    const piles = groupedBy(own, (it) => it.pile).filter(([, all]) => all.some((it) => it.isLost));
    const cases = piles.slice(0, MAX_LOST).map(([pile, all]) => [String(pile), takesInWords(all)]);
    const who = readsSide ? [side === 0 ? "If you began the game:" : "If your opponent began the game:"] : [];
    return [...paragraphs(who), casesTable(cases), ...paragraphs(piles.length > MAX_LOST ? [TOO_MANY] : [])];
  });
  const key = readsBefore ? " “After 3” means that your opponent has just taken 3, and “after 0” that yours is the first move." : "";
  return tables.length > 0 ? [...paragraphs([`Whether a pile is lost depends on how it was left. Only the takes that can come up from this start are listed.${key}`]), ...tables] : [];
}

/** @type {(rules: Rules, start: Position) => HTMLElement[]} */
export function aimsOf(rules, start) {
  if (!isOnePile(rules, start) || rules.partisan) return [];
  return hasPastTakes(rules) ? lostArrivals(rules, start) : lostPiles(rules, isPeriodic(rules, start));
}
