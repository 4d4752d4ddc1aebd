// Looks answers up in the table of a set of takes. Nothing is solved here.
/** @import { Look, Rules } from "./rules.js" */

/**
 * @typedef {[number[], [number, number][], number[], string, number[][]]} PackedTable As `tables.rs` has it.
 *
 * @typedef {object} Table
 * @property {number[]} takes
 * @property {boolean} noRepeat
 * @property {boolean} misere
 * @property {number} start From this pile on, the rows repeat.
 * @property {number} period
 * @property {string} bytes Each pile has a bit for each take, set if that take wins.
 * @property {number} usual The pile that play starts from, or 0 if none was asked for.
 * @property {{aim: string[], cases: string[][], reason: string[]}} lesson The strategy in words.
 *
 * @typedef {{pile: number, last: number}} Pile `last` is the last take, or 0 on a fresh pile.
 */

/** @type {(first: number, last: number) => number[]} */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/**
 * Old tablets have no `Array.at`.
 * @type {<T>(items: T[]) => T | undefined}
 */
export const lastOf = (items) => items[items.length - 1];

/** @type {(table: Table, last: number, take: number) => boolean} */
export const isBanned = (table, last, take) => table.noRepeat && last > 0 && take === last;

/** @type {(table: Table, at: Pile) => number[]} */
export const legalTakes = (table, { pile, last }) =>
  table.takes.filter((take) => take <= pile && !isBanned(table, last, take));

/** @type {(table: Table, at: Pile) => number[]} */
export function winningTakes(table, { pile, last }) {
  const { start, period, takes, bytes } = table;
  const row = pile < start ? pile : start + ((pile - start) % period);
  return takes.filter((take, column) => {
    const bit = row * takes.length + column;
    return (bytes.charCodeAt(bit >> 3) >> (bit & 7)) & 1 && !isBanned(table, last, take);
  });
}

/**
 * Whether the player to move wins. Under misère that needs no take if none is legal.
 * @type {(table: Table, at: Pile) => boolean}
 */
export const isPileWon = (table, at) =>
  winningTakes(table, at).length > 0 || (table.misere && legalTakes(table, at).length === 0);

/** @type {Look} */
const ONE_ROW = { name: "", rule: "", period: null, drawing: "rows", cells: 1, radix: 0, splits: false, points: [], edges: [], labels: [] };

/**
 * A node is the pile, plus so many for each marble of the last take.
 * @type {(game: string, packed: PackedTable, phrases: string[], most: number) => Rules}
 */
export function rulesOfTable(game, [names, runs, [noRepeat, misere, start, period, usual], rows, words], phrases, most) {
  const [[title, one, several], rules, aim, cells, reason] = [names, ...words].map((all) => all.map((it) => phrases[it]));
  const cases = range(1, cells.length / 2).map((row) => cells.slice(2 * row - 2, 2 * row));
  const takes = runs.flatMap(([first, last]) => range(first, last));
  const [flags, lesson] = [{ noRepeat: noRepeat > 0, misere: misere > 0 }, { aim, cases, reason }];
  const table = { takes, ...flags, start, period, bytes: atob(rows), usual, lesson };
  /** @type {(node: number) => Pile} */
  const pileOf = (node) => ({ pile: node % (most + 1), last: Math.floor(node / (most + 1)) });
  return {
    game, title, table, rules: rules.join(""), piece: [one, several], lesson: [], terms: [], looks: [ONE_ROW], examples: [], start: [],
    misere: table.misere, partisan: false, hasValues: false, opponentStarts: usual > 0 && !isPileWon(table, { pile: usual, last: 0 }), lost: null,
    piles: { most, counts: [1, 1], isApart: false },
    count: () => most + 1,
    find: ([pile]) => pile,
    node: (node) => ({ look: ONE_ROW, cells: [pileOf(node).pile], label: "", hasPast: false, value: +isPileWon(table, pileOf(node)) }),
    options: (node) => legalTakes(table, pileOf(node)).map((take) => [pileOf(node).pile - take + take * (most + 1)]),
  };
}
