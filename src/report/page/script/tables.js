// Looks answers up in the packed tables. Nothing is solved here.

/**
 * @typedef {object} Packed
 * @property {string} game
 * @property {string} title
 * @property {[string, string]} piece The word for one piece, and for several.
 * @property {[number, number][]} runs The first and last take of each run of takes.
 * @property {boolean} noRepeat
 * @property {boolean} misere
 * @property {number} start From this pile on, the rows repeat.
 * @property {number} period
 * @property {string} rows In base 64. Each pile has a bit for each take, set if that take wins.
 * @property {string} rules
 * @property {{aim: string[], cases: string[][], reason: string[]}} lesson The strategy in words.
 *
 * @typedef {Packed & {takes: number[], bytes: string}} Table
 * @typedef {{maxPile: number, first: number, tables: Table[]}} Library
 * @typedef {{pile: number, last: number}} Position `last` is the last take, or 0 on a fresh pile.
 */

/** @type {(first: number, last: number) => number[]} */
export const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** @type {(json: string) => Library} */
export function readLibrary(json) {
  const library = JSON.parse(json);
  for (const table of /** @type {Table[]} */ (library.tables)) {
    table.takes = table.runs.flatMap(([first, last]) => range(first, last));
    table.bytes = atob(table.rows);
  }
  return library;
}

/** @type {(table: Table, position: Position, take: number) => boolean} */
export const isBanned = (table, { last }, take) => table.noRepeat && last > 0 && take === last;

/** @type {(table: Table, position: Position) => number[]} */
export const legalTakes = (table, position) =>
  table.takes.filter((take) => take <= position.pile && !isBanned(table, position, take));

/** @type {(table: Table, position: Position) => number[]} */
export function winningTakes(table, position) {
  const { start, period, takes, bytes } = table;
  const row = position.pile < start ? position.pile : start + ((position.pile - start) % period);
  return takes.filter((take, column) => {
    const bit = row * takes.length + column;
    return (bytes.charCodeAt(bit >> 3) >> (bit & 7)) & 1 && !isBanned(table, position, take);
  });
}

/**
 * Whether the player to move wins. Under misère that needs no take if none is legal.
 * @type {(table: Table, position: Position) => boolean}
 */
export const isWon = (table, position) =>
  winningTakes(table, position).length > 0 ||
  (table.misere && legalTakes(table, position).length === 0);

/** @type {(position: Position, take: number) => Position} */
export const after = ({ pile }, take) => ({ pile: pile - take, last: take });
