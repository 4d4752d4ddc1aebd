// A game in progress, and the computer's choice of take.
import { after, isWon, legalTakes, winningTakes } from "./tables.js";
/** @import { Position, Table } from "./tables.js" */

/**
 * @typedef {object} Setup
 * @property {Table} table
 * @property {number} pile
 * @property {string} opponent "perfect", "easy" or "friend".
 * @property {string} first "you" or "opponent".
 *
 * @typedef {{position: Position, player: number, take: number}} Turn
 */

/** Player 0 is the pupil, and player 1 the opponent. */
export class Game {
  /**
   * @param {Setup} setup
   * @param {number[]} takes Those made so far.
   */
  constructor(setup, takes) {
    this.setup = setup;
    this.table = setup.table;
    /** @type {Turn[]} */
    this.turns = [];
    for (const take of takes) this.turns.push({ position: this.position, player: this.player, take });
  }

  get lastTurn() {
    return this.turns.at(-1);
  }

  /** @returns {Position} */
  get position() {
    const turn = this.lastTurn;
    return turn ? after(turn.position, turn.take) : { pile: this.setup.pile, last: 0 };
  }

  get player() {
    return (this.turns.length + (this.setup.first === "you" ? 0 : 1)) % 2;
  }

  get isOver() {
    return legalTakes(this.table, this.position).length === 0;
  }

  /** The winner, once the game is over. */
  get winner() {
    return isWon(this.table, this.position) ? this.player : 1 - this.player;
  }

  /** @param {number} player */
  isPerson(player) {
    return player === 0 || this.setup.opponent === "friend";
  }

  get isPersonsTurn() {
    return !this.isOver && this.isPerson(this.player);
  }

  /** The index of the last turn that a person made, or -1. */
  get undoable() {
    return this.turns.map((turn) => this.isPerson(turn.player)).lastIndexOf(true);
  }

  /** The index of the last turn on which the loser could have won, or -1. */
  get slip() {
    const loser = 1 - this.winner;
    const couldWin = this.turns.map((turn) => turn.player === loser && isWon(this.table, turn.position));
    return couldWin.lastIndexOf(true);
  }
}

/**
 * The easy opponent finds a win only when it is one round away.
 * @type {(table: Table, position: Position, opponent: string) => number}
 */
export function computerTake(table, position, opponent) {
  const sees = opponent === "perfect" || position.pile <= Math.max(...table.takes) + 1;
  const winning = sees ? winningTakes(table, position) : [];
  const takes = winning.length > 0 ? winning : legalTakes(table, position);
  return takes[Math.floor(Math.random() * takes.length)];
}
