// The one state from which the page is drawn. The browser's history keeps it, so the page stores nothing.
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { fromAddress } from "./setup.js";
import { readLibrary } from "./tables.js";

/**
 * @typedef {{address: string, takes: number[]}} Match A set-up, and the takes made so far.
 *
 * @typedef {object} Kept
 * @property {number} visit The same in all entries of the history that show this work.
 * @property {string} screen
 * @property {Match} match
 * @property {Match[]} earlier The games that another one has replaced.
 * @property {Record<string, number[][]>} marks For each rules, the piles that were marked after each change.
 * @property {number} morePiles How often the strip was lengthened.
 * @property {boolean} isChecked
 * @property {boolean} isRevealed
 * @property {string} rows The piles of the grid, or nothing for the usual ones.
 *
 * @typedef {object} Passing What is gone after the next change.
 * @property {boolean} [isHinted]
 * @property {string} [typed] The digits of a take.
 * @property {string} [objection] To a take.
 * @property {string} [badPile]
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

/**
 * Changes the state, and draws the page from it.
 * @type {(changes: Partial<Kept>, passing?: Passing) => void}
 */
export function update(changes, passing = {}) {
  kept = { ...kept, ...changes };
  const { setup } = fromAddress(library, new URLSearchParams(kept.match.address));
  state = { ...kept, ...passing, game: new Game(setup, kept.match.takes) };
  for (const draw of drawers) draw();
  if (Object.keys(changes).length > 0) history.replaceState(kept, "");
}

/**
 * The changes that begin a game. One that has been played in is put by for Undo.
 * @type {(address: string) => Partial<Kept>}
 */
export const newGame = (address) => ({
  match: { address, takes: [] },
  earlier: state.game.undoable >= 0 ? [...state.earlier.slice(-9), state.match] : state.earlier,
});

/**
 * Shows another game, and its address. What was shown of the last rules is hidden.
 * @type {(changes: Partial<Kept>) => void}
 */
export function switchGame(changes) {
  const address = changes.match?.address ?? "";
  const { table } = fromAddress(library, new URLSearchParams(address)).setup;
  const hidden = table === state.game.table ? {} : { morePiles: 0, isChecked: false, isRevealed: false };
  history.replaceState(kept, "", `#${address}`);
  update({ rows: "", ...hidden, ...changes });
}
