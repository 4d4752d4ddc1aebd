// The games that the page holds.
import { rulesOfChart } from "./charts.js";
import { lastOf, rulesOfTable } from "./tables.js";
/** @import { PackedChart } from "./charts.js" */
/** @import { Rules } from "./rules.js" */
/** @import { PackedTable } from "./tables.js" */

/**
 * @typedef {object} Family What one choice in the list of games stands for.
 * @property {string} game
 * @property {string} name
 * @property {Rules[]} members
 * @property {"max" | "takes" | ""} chooser The setting that picks a member.
 *
 * @typedef {{families: Family[], first: [string, number]}} Library
 *
 * @typedef {object} PackedLibrary
 * @property {number} maxPile
 * @property {[string, number]} first
 * @property {(string | null)[]} ownWords
 * @property {string[]} phrases
 * @property {{game: string, name: string, tables: PackedTable[]}[]} families
 * @property {PackedChart[]} charts
 */

/** @type {(rules: Rules) => number} */
export const largestTake = ({ table }) => lastOf(table?.takes ?? []) ?? 0;

/** @type {(json: string) => Library} */
export function readLibrary(json) {
  const { maxPile, first, ownWords: [title, words], phrases, families, charts } = /** @type {PackedLibrary} */ (JSON.parse(json));
  /** @type {Family[]} */
  const tabled = families.map(({ game, name, tables }) => {
    const members = tables.map((packed) => rulesOfTable(game, packed, phrases, maxPile));
    return { game, name, members, chooser: new Set(members.map(largestTake)).size < members.length ? "takes" : "max" };
  });
  /** @type {Family[]} */
  const charted = charts.map((chart) => ({ game: chart.game, name: chart.name, members: [rulesOfChart(chart)], chooser: "" }));
  const all = [...tabled, ...charted];
  for (const family of all.filter(({ game }) => game === first[0])) {
    const rules = family.members.find((it) => largestTake(it) === first[1]) ?? family.members[0];
    rules.title = title ?? rules.title;
    rules.rules = words ?? rules.rules;
    if (family.members.length === 1) family.name = title ?? family.name;
    if (!rules.table && rules.looks.length === 1) rules.looks[0].rule = words ?? rules.looks[0].rule;
  }
  return { families: all, first };
}
