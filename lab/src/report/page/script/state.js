// The one state from which the page is drawn. The browser's history keeps it, so the page stores nothing.
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { readLibrary } from "./library.js";
import { fromAddress } from "./setup.js";
/** @import { Pick } from "./picks.js" */
/** @import { Move } from "./rules.js" */

/**
 * @typedef {object} Match A set-up, and the moves made so far.
 * @property {string} address
 * @property {Move[]} moves
 * @property {boolean} isPileChosen Otherwise a game of another kind opens on its own start.
 *
 * @typedef {object} Kept
 * @property {number} visit The same in all entries of the history that show this work.
 * @property {string} screen
 * @property {Match} match
 * @property {Match | null} earlier The game that this one has replaced, until a move is made in this one.
 * @property {Record<string, Record<string, string>>} settings What each kind of game showed when it was left.
 * @property {string} [usualFirst] Who began the last game whose usual start is won.
 * @property {string} notice About the address.
 * @property {string | null} badPile What stands in the field, if it is no start.
 * @property {Record<string, {length: number, marks: number[][]}>} strips For each rules, the marks after each change.
 * @property {boolean} isChecked
 * @property {boolean} isRevealed
 * @property {string} rows The piles of the grid, or nothing for the usual ones.
 *
 * @typedef {object} Passing What is gone after the next change.
 * @property {boolean} [isHinted]
 * @property {Pick} [pick] The pieces that are about to be taken.
 * @property {string} [typed] The digits of a take.
 * @property {string} [remark] Such as why a take is not allowed.
 * @property {string} [refusal] Why a tap did not do what it might have.
 * @property {string} [shared]
 * @property {boolean} [printsAnswers]
 *
 * @typedef {Kept & Passing & {game: Game}} State
 */

export const library = readLibrary(byId("library").textContent ?? "");

/** @type {Kept} */
export let kept;
/** @type {State} */
export let state;
/** @type {(() => void)[]} */
export const drawers = [];
let retry = 0;

/**
 * Writes the work into the history. A frame may refuse an address, and Safari refuses calls that come often.
 * @type {(url?: string, method?: "replaceState" | "pushState") => void}
 */
export function save(url, method = "replaceState") {
  clearTimeout(retry);
  for (const tried of [url, undefined]) {
    try {
      return history[method](kept, "", tried && new URL(tried, location.href));
    } catch {
      // The game goes on without the history.
    }
  }
  retry = setTimeout(save, 10_000, `#${kept.match.address}`);
}

/**
 * Changes the state, and draws the page from it.
 * @type {(changes: Partial<Kept>, passing?: Passing, url?: string) => void}
 */
export function update(changes, passing = {}, url = undefined) {
  const isSameGame = kept && (changes.match ?? kept.match) === kept.match;
  kept = { ...kept, ...changes };
  const { address, moves } = kept.match;
  const game = isSameGame ? state.game : new Game(fromAddress(library, new URLSearchParams(address)).setup, moves);
  state = { ...kept, ...passing, game };
  if (Object.keys(changes).length > 0) save(url);
  for (const draw of drawers) draw();
}

/**
 * The changes that begin a game. One that has been played in is put by for Undo.
 * @type {(address: string, isPileChosen: boolean) => Partial<Kept>}
 */
export const newGame = (address, isPileChosen) => ({
  match: { address, moves: [], isPileChosen },
  earlier: !state ? null : state.game.undoable >= 0 ? state.match : state.earlier,
});

/**
 * Shows another game, and its address. What was shown of the last rules is hidden.
 * @type {(changes: Partial<Kept>, passing?: Passing) => void}
 */
export function switchGame(changes, passing) {
  const address = changes.match?.address ?? "";
  const { rules } = fromAddress(library, new URLSearchParams(address)).setup;
  const hidden = rules === state.game.rules ? {} : { isChecked: false, isRevealed: false };
  update({ rows: "", notice: "", ...hidden, ...changes }, passing, `#${address.replaceAll("%2C", ",")}`);
}
