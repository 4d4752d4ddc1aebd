// The set-up, as the address and the form hold it.
import { byId, element, field, fill } from "./dom.js";
import { isWon, range } from "./tables.js";
/** @import { Setup } from "./game.js" */
/** @import { Library, Table } from "./tables.js" */

export const FIELDS = ["game", "max", "pile", "opponent", "first"];

/** @type {(table: Table) => number} */
export const largestTake = (table) => Math.max(...table.takes);

/** @type {(setup: Setup) => URLSearchParams} */
export const toAddress = ({ table, pile, opponent, first }) =>
  new URLSearchParams({ game: table.game, max: String(largestTake(table)), pile: String(pile), opponent, first });

/**
 * The first player wins it, so that a pupil can.
 * @type {(library: Library, table: Table) => number}
 */
function usualPile({ maxPile }, table) {
  const least = Math.min(maxPile, Math.max(22, 2 * largestTake(table) + 5));
  const piles = [...range(least, maxPile), ...range(1, least).map((less) => least + 1 - less)];
  return piles.find((pile) => isWon(table, { pile, last: 0 })) ?? least;
}

/** @type {(library: Library, text: string) => boolean} */
export const isPile = ({ maxPile }, text) => /^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= maxPile;

/** @type {(text: string) => string} */
export const quoted = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

/**
 * Keeps each good value, and has a complaint for each bad one.
 * @type {(library: Library, address: URLSearchParams) => {setup: Setup, complaints: string[]}}
 */
export function fromAddress(library, address) {
  const { tables, first, maxPile } = library;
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
  const piles = `a whole number from 1 to ${maxPile}`;
  const pile = Number(read("pile", String(usualPile(library, table)), (value) => isPile(library, value), piles));
  const opponent = oneOf("opponent", ["perfect", "easy", "friend"]);
  return { setup: { table, pile, opponent, first: oneOf("first", ["you", "opponent"]) }, complaints };
}

/**
 * The set-up after one field has changed.
 * @type {(library: Library, setup: Setup, name: string, value: string) => Setup}
 */
export function changed(library, setup, name, value) {
  const address = toAddress(setup);
  // A pile that nobody chose follows the game. So does a largest take that the game lacks.
  if (["game", "max"].includes(name) && setup.pile === usualPile(library, setup.table)) address.delete("pile");
  address.set(name, value);
  return fromAddress(library, address).setup;
}

/** @type {(library: Library, setup: Setup) => void} */
export function drawForm({ tables }, setup) {
  const titles = new Map(tables.map((table) => [table.game, table.title]));
  const family = tables.filter((table) => table.game === setup.table.game);
  fill(byId("game"), ...[...titles].map(([value, title]) => element("option", { value }, title)));
  fill(byId("max"), ...family.map((table) => element("option", {}, String(largestTake(table)))));
  byId("max-field").hidden = family.length === 1;
  // Between friends, whoever starts is Player 1.
  field("first").disabled = setup.opponent === "friend";
  for (const [name, value] of toAddress(setup)) {
    // The computer may move while a pile is being typed.
    const isEdited = name === "pile" && document.activeElement === byId(name) && byId(name).dataset.shown === value;
    if (!isEdited) field(name).value = byId(name).dataset.shown = value;
  }
}
