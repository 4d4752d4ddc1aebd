// The games that the page holds.
import { rulesOfChart } from "./charts.js";
import { rulesOfTable } from "./tables.js";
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
 * @property {string[]} phrases
 * @property {{game: string, name: string, tables: PackedTable[]}[]} families
 * @property {PackedChart[]} charts
 */

/** @type {(rules: Rules) => number} */
export const largestTake = ({ table }) => table?.takes.at(-1) ?? 0;

/** @type {(json: string) => Library} */
export function readLibrary(json) {
  const { maxPile, first, phrases, families, charts } = /** @type {PackedLibrary} */ (JSON.parse(json));
  /** @type {Family[]} */
  const tabled = families.map(({ game, name, tables }) => {
    const members = tables.map((packed) => rulesOfTable(game, packed, phrases, maxPile));
    return { game, name, members, chooser: new Set(members.map(largestTake)).size < members.length ? "takes" : "max" };
  });
  /** @type {Family[]} */
  const charted = charts.map((chart) => ({ game: chart.game, name: chart.name, members: [rulesOfChart(chart)], chooser: "" }));
  return { families: [...tabled, ...charted], first };
}
