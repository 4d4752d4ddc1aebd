// The set-up, as the address holds it.
import { largestTake } from "./library.js";
import { cellsIn, isFreshWon, movesOf, startWith } from "./rules.js";
import { range } from "./tables.js";
/** @import { Setup } from "./game.js" */
/** @import { Family, Library } from "./library.js" */
/** @import { Position, Rules } from "./rules.js" */

export const SETTINGS = ["game", "max", "takes", "pile", "piles", "opponent", "first"];

/** @type {(library: Library, game: string) => Family | undefined} */
export const familyOf = ({ families }, game) => families.find((family) => family.game === game);

/** @type {(chooser: string, rules: Rules) => string} */
export const choiceOf = (chooser, rules) => String(chooser === "max" ? largestTake(rules) : rules.table?.takes);

/** @type {(rules: Rules) => string} */
export const pilesSetting = ({ piles }) => (!piles ? "" : piles.counts[1] > 1 ? "piles" : "pile");

/** @type {(library: Library, setup: Setup) => URLSearchParams} */
export function toAddress(library, { rules, start, opponent, first }) {
  const chooser = familyOf(library, rules.game)?.chooser ?? "";
  const chosen = [[chooser, choiceOf(chooser, rules)], [pilesSetting(rules), String(cellsIn(rules, start.parts))]];
  return new URLSearchParams([["game", rules.game], ...chosen.filter(([name]) => name), ["opponent", opponent], ["first", first]]);
}

/**
 * The first player wins it, so that a pupil can.
 * @type {(rules: Rules) => Position}
 */
function usualStart(rules) {
  if (!rules.table || !rules.piles) return { parts: rules.start, side: 0 };
  const least = Math.min(rules.piles.most, Math.max(22, 2 * largestTake(rules) + 5));
  const isWonPile = (/** @type {number} */ pile) => isFreshWon(rules, pile);
  const won = () => range(least, rules.piles?.most ?? 0).find(isWonPile) ?? range(1, least).reverse().find(isWonPile);
  return { parts: [rules.table.usual || (won() ?? least)], side: 0 };
}

/**
 * The start that some text stands for, if the game has it.
 * @type {(rules: Rules, text: string) => Position | undefined}
 */
export function readStart(rules, text) {
  const words = text.normalize("NFKC").replace(/^\s*[([]|[)\]]\s*$/g, "").trim().split(/\s*[\s,;]\s*/);
  const { most = 0, counts: [fewest, count] = [0, 0] } = rules.piles ?? {};
  const fits = words.length >= fewest && words.length <= count && words.every((word) => /^\d+$/.test(word) && +word <= most);
  const start = fits ? startWith(rules, words.map(Number)) : undefined;
  return start && (words.some((word) => +word > 0) || movesOf(rules, start).length > 0) ? start : undefined;
}

/** @type {(rules: Rules) => string} */
export function startsInWords(rules) {
  const { most = 0, counts: [fewest, count] = [0, 0] } = rules.piles ?? {};
  if (count === 1) return `a whole number from 1 to ${most}`;
  const example = cellsIn(rules, rules.start).join(", ");
  return `${fewest === count ? count : `${fewest} to ${count}`} whole numbers up to ${most}, such as ${example}`;
}

/** @type {(text: string) => string} */
export const quoted = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

/**
 * Takes in any order, with ranges such as 1-3, as a family names them.
 * @type {(text: string) => string}
 */
function tidyTakes(text) {
  const runs = text.trim().split(/[\s,]+/).map((run) => run.match(/^(\d)(?:-(\d))?$/));
  const takes = runs.flatMap((run) => (run ? range(+run[1], +(run[2] ?? run[1])) : [0]));
  return String([...new Set(takes)].sort());
}

/**
 * Keeps each good value, and has a complaint for each bad one.
 * @type {(library: Library, address: URLSearchParams) => {setup: Setup, complaints: string[]}}
 */
export function fromAddress(library, address) {
  /** @type {string[]} */
  const complaints = [];
  const known = new Set([""]);
  /**
   * @template T
   * @param {string} name
   * @param {(text: string) => T | undefined} parse
   * @param {string} allowed
   */
  function read(name, parse, allowed) {
    const text = name ? address.get(name) : null;
    const value = text === null ? undefined : parse(text);
    if (text !== null && value === undefined) complaints.push(`For “${name}”, ${quoted(text)} is not ${allowed}.`);
    known.add(name);
    return value;
  }
  /** @type {(name: string, values: string[]) => string} */
  const oneOf = (name, values) => read(name, (text) => values.find((it) => it === text), values.join(" or ")) ?? values[0];

  const [opening, openingMax] = library.first;
  const family = read("game", (game) => familyOf(library, game), "a game of this page") ?? familyOf(library, opening);
  const { chooser, members } = family ?? library.families[0];
  /** @type {(choice: string) => Rules | undefined} */
  const member = (choice) => members.find((it) => choiceOf(chooser, it) === (chooser === "takes" ? tidyTakes(choice) : choice));
  const maxima = members.map(largestTake).join(", ").replace(/^1, 2, .*, 32\b/, "1 to 32");
  const allowed = chooser === "max" ? `one of ${maxima}` : `a list of takes from 1 to ${largestTake(members[members.length - 1])}`;
  const usual = chooser === "takes" ? member("1,3,4") : (member(String(openingMax)) ?? member("3"));
  const rules = read(chooser, member, allowed) ?? usual ?? members[0];
  // Either spelling will do.
  const setting = rules.piles ? (["piles", "pile"].find((name) => address.has(name)) ?? "") : "";
  const start = read(setting, (text) => readStart(rules, text), startsInWords(rules));
  const opponent = oneOf("opponent", ["perfect", "easy", "friend"]);
  const first = oneOf("first", rules.opponentStarts && !start ? ["opponent", "you"] : ["you", "opponent"]);
  const strangers = [...new Set(address.keys())].filter((name) => !known.has(name)).slice(0, 3);
  complaints.push(...strangers.map((name) => `${SETTINGS.includes(name) ? "This game has" : "There is"} no setting ${quoted(name)}.`));
  return { setup: { rules, start: start ?? usualStart(rules), opponent, first }, complaints };
}
