// The set-up, as the address and the form hold it.
import { byId, field } from "./dom.js";
/** @import { Setup } from "./game.js" */
/** @import { Library, Table } from "./tables.js" */

const FIELDS = ["game", "max", "pile", "opponent", "first"];

/** @type {(table: Table) => number} */
const largestTake = (table) => Math.max(...table.takes);

/** @type {(setup: Setup) => URLSearchParams} */
export const toAddress = ({ table, pile, opponent, first }) =>
  new URLSearchParams({ game: table.game, max: String(largestTake(table)), pile: String(pile), opponent, first });

/**
 * Keeps each good value, and has a complaint for each bad one.
 * @type {(library: Library, address: URLSearchParams) => {setup: Setup, complaints: string[]}}
 */
export function fromAddress({ tables, first, maxPile }, address) {
  /** @type {(text: string) => string} */
  const quoted = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
  const strangers = [...new Set(address.keys())].filter((name) => !FIELDS.includes(name));
  const complaints = strangers.slice(0, 3).map((name) => `There is no setting ${quoted(name)}.`);
  /** @type {(name: string, fallback: string, isGood: (value: string) => boolean, allowed: string) => string} */
  function read(name, fallback, isGood, allowed) {
    const value = address.get(name) ?? fallback;
    if (isGood(value)) return value;
    complaints.push(`For “${name}”, ${quoted(value)} is not ${allowed}.`);
    return fallback;
  }
  /** @type {(name: string, values: string[]) => string} */
  const oneOf = (name, values) => read(name, values[0], (value) => values.includes(value), values.join(" or "));

  const opening = tables[first];
  const game = read("game", opening.game, (name) => tables.some((table) => table.game === name), "a game of this page");
  const family = tables.filter((table) => table.game === game);
  /** @type {(max: string) => Table | undefined} */
  const withMax = (max) => family.find((table) => String(largestTake(table)) === max);
  const usual = withMax(String(largestTake(opening))) ?? withMax("3") ?? family[0];
  const allowed = family.map(largestTake).join(", ").replace(/^1, 2, .*, 32\b/, "1 to 32");
  const max = read("max", String(largestTake(usual)), (value) => !!withMax(value), `one of ${allowed}`);
  const table = withMax(max) ?? usual;
  /** @type {(value: string) => boolean} */
  const isPile = (value) => /^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= maxPile;
  const usualPile = Math.min(maxPile, Math.max(22, 2 * largestTake(table) + 5));
  const pile = Number(read("pile", String(usualPile), isPile, `a whole number from 1 to ${maxPile}`));
  const opponent = oneOf("opponent", ["perfect", "easy", "friend"]);
  return { setup: { table, pile, opponent, first: oneOf("first", ["you", "opponent"]) }, complaints };
}

/** @type {(library: Library) => URLSearchParams} */
export function readForm({ tables }) {
  const address = new URLSearchParams(FIELDS.map((name) => [name, field(name).value]));
  // Another game may not have the largest take that was chosen.
  const { game, max } = Object.fromEntries(address);
  if (!tables.some((table) => table.game === game && String(largestTake(table)) === max)) address.delete("max");
  return address;
}

/** @type {(library: Library, setup: Setup) => void} */
export function showForm({ tables, maxPile }, setup) {
  const titles = new Map(tables.map((table) => [table.game, table.title]));
  const family = tables.filter((table) => table.game === setup.table.game);
  byId("game").replaceChildren(...[...titles].map(([game, title]) => new Option(title, game)));
  byId("max").replaceChildren(...family.map((table) => new Option(String(largestTake(table)))));
  byId("max-field").hidden = family.length === 1;
  byId("pile").setAttribute("max", String(maxPile));
  // Between friends, whoever starts is Player 1.
  field("first").disabled = setup.opponent === "friend";
  for (const [name, value] of toAddress(setup)) field(name).value = value;
}
