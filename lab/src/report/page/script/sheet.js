// The worksheet: who wins each pile, each pair of rows, or each of some small positions.
import { element, header, tableOf } from "./dom.js";
import { hasPairs, isPairWon, tallestPair } from "./figures.js";
import { largestTake } from "./library.js";
import { groupedBy, hasPastTakes, pastFrom } from "./past.js";
import { cellsIn, isFreshWon, isWon, sorted, startWith } from "./rules.js";
import { pilesSetting } from "./setup.js";
import { isPileWon, range } from "./tables.js";
import { cardOf, examplesOf } from "./think.js";
/** @import { Setup } from "./game.js" */
/** @import { Rules } from "./rules.js" */

/**
 * @typedef {object} Sheet
 * @property {string} name Of its size, for the list.
 * @property {number} last The largest pile that it holds.
 * @property {(hasAnswers: boolean) => HTMLElement[]} tables
 */

const SHEET_ENDS = [20, 30, 40, 60, 100, 200];
const BLOCK = 10;

/** @type {(wins: boolean | undefined) => HTMLElement} */
const cellFor = (wins) =>
  wins === undefined ? element("td") : element("td", { class: wins ? "won" : "lost" }, element("span", {}, wins ? "W" : "L"));

/**
 * A dash is for what play does not come to.
 * @type {(wins: boolean | undefined, hasAnswers: boolean) => HTMLElement}
 */
const cellOrDash = (wins, hasAnswers) => (wins === undefined ? element("td", { class: "dash" }, "–") : cellFor(hasAnswers ? wins : undefined));

/** @type {(noun: string, rows: HTMLElement[][], height?: number) => HTMLElement[]} */
const blocksOf = (noun, rows, height = BLOCK) =>
  range(0, Math.ceil(rows.length / height) - 1).map((block) =>
    tableOf([[header("col", noun), header("col", "W or L")]], rows.slice(height * block, height * (block + 1))),
  );

/** @type {(corner: string, title: string, names: (string | number)[], rows: HTMLElement[][]) => HTMLElement[]} */
function wideOf(corner, title, names, rows) {
  const top = element("th", { scope: "colgroup", colspan: String(names.length) }, element("span", {}, title));
  return [tableOf([[element("th", { scope: "col", rowspan: "2", class: "corner" }, corner), top], names.map((it) => header("col", it))], rows)];
}

/**
 * A table for each part of the past that matters beside the last take.
 * @type {(rules: Rules, piles: number[], hasAnswers: boolean) => HTMLElement[]}
 */
function tablesOfPast(rules, piles, hasAnswers) {
  const starts = range(1, Math.max(...piles)).flatMap((pile) => startWith(rules, [pile])?.parts ?? []);
  const { arrivals = [], readsBefore = false, readsSide = false } = pastFrom(rules, starts) ?? {};
  return groupedBy(arrivals, (it) => 2 * it.before + it.side).flatMap(([key, own]) => {
    const [{ before, side }, takes] = [own[0], sorted([...new Set(own.map((it) => it.take))])];
    const wins = new Map(own.map(({ pile, take, isLost }) => [String([pile, take]), !isLost]));
    if (key === 0) piles.forEach((pile) => wins.set(String([pile, 0]), isFreshWon(rules, pile)));
    const columns = key === 0 ? [0, ...takes] : takes;
    const rows = piles.map((pile) => [header("row", pile), ...columns.map((take) => cellOrDash(wins.get(String([pile, take])), hasAnswers))]);
    const who = readsSide ? (side === 0 ? ", by whoever began" : ", by the other player") : "";
    const when = readsBefore ? (before > 0 ? `, after a take of ${before}` : ", if it was the first") : "";
    return wideOf("Pile", `Last take${who}${when}`, columns.map((take) => take || "none"), rows);
  });
}

/** @type {(rules: Rules, runs: number[][]) => Sheet} */
function sheetOfPiles(rules, runs) {
  const [{ table }, piles] = [rules, runs.flatMap(([first, last]) => range(first, last))];
  const bans = table?.noRepeat ? [0, ...table.takes] : [0];
  /** @type {(hasAnswers: boolean) => HTMLElement[]} */
  function tables(hasAnswers) {
    if (hasPastTakes(rules)) return tablesOfPast(rules, piles, hasAnswers);
    const wins = (pile = 0, last = 0) => (table ? isPileWon(table, { pile, last }) : isFreshWon(rules, pile));
    const rows = piles.map((pile) => [header("row", pile), ...bans.map((ban) => cellFor(hasAnswers ? wins(pile, ban) : undefined))]);
    return bans.length > 1 ? wideOf("Pile", "Banned take", bans.map((ban) => ban || "none"), rows) : blocksOf("Pile", rows);
  }
  return { name: runs.map((run) => run.join(" to ")).join(", and "), last: Math.max(...piles), tables };
}

/** @type {(rules: Rules, last: number) => Sheet} */
function sheetOfPairs(rules, last) {
  const [down, across] = tallestPair(rules).map((most) => range(0, Math.min(most, last)));
  const rows = (/** @type {boolean} */ has) => down.map((a) => [header("row", a), ...across.map((b) => cellOrDash(isPairWon(rules, [a, b]), has))]);
  return { name: `0 to ${last}`, last, tables: (has) => wideOf("A", "Row B", across, rows(has)) };
}

/** @type {(rules: Rules, count: number) => Sheet} */
function sheetOfExamples(rules, count) {
  const rows = (/** @type {boolean} */ has) =>
    examplesOf(rules).slice(0, count).map((it) => [
      element("th", { scope: "row" }, ...cardOf(rules, it)),
      cellFor(has ? isWon(rules, it) : undefined),
    ]);
  return { name: `the first ${count}`, last: Infinity, tables: (has) => blocksOf("Position", rows(has), 5) };
}

/**
 * Those that are offered. The usual one holds the start, and on one pile also the first two rounds.
 * @type {(setup: Setup) => {sheets: Sheet[], usual: Sheet}}
 */
export function sheetsFor({ rules, start }) {
  const [largest, rounds] = [Math.max(...cellsIn(rules, start.parts)), Math.min(200, 2 * largestTake(rules) + 3)];
  /** @type {(ends: number[], most: number) => number[]} */
  const upTo = (ends, most) => [...new Set(ends.map((end) => Math.min(end, most)))];
  let sheets;
  if (rules.piles && pilesSetting(rules) === "pile") {
    const { most } = rules.piles;
    // A large pile follows from the small ones, so those stay on its sheet.
    const small = [1, SHEET_ENDS.find((end) => end >= rounds) ?? 200];
    const later = range(3, Math.ceil(largest / 100)).map((block) => [small, [100 * block - 99, Math.min(most, 100 * block)]]);
    sheets = [...upTo(SHEET_ENDS, most).map((end) => [[1, end]]), ...later].map((runs) => sheetOfPiles(rules, runs));
  } else if (hasPairs(rules) && !rules.partisan) {
    sheets = upTo([10, 20, 30, 40], rules.looks[0].radix - 1).map((last) => sheetOfPairs(rules, last));
  } else {
    sheets = upTo(SHEET_ENDS, examplesOf(rules).length).map((count) => sheetOfExamples(rules, count));
  }
  return { sheets, usual: sheets.find(({ last }) => last >= Math.max(largest, rounds)) ?? sheets[sheets.length - 1] };
}
