// A game in progress, and the computer's choice of move.
import { largestTake } from "./library.js";
import { after, cellsIn, isSameMove, isWon, movesOf, sum, winningMoves } from "./rules.js";
import { lastOf } from "./tables.js";
/** @import { Move, Position, Rules } from "./rules.js" */

/**
 * @typedef {object} Setup
 * @property {Rules} rules
 * @property {Position} start
 * @property {string} opponent "perfect", "easy" or "friend".
 * @property {string} first "you" or "opponent".
 *
 * @typedef {{position: Position, player: number, move: Move}} Turn
 */

/** Player 0 is the pupil, and player 1 the opponent. */
export class Game {
  /**
   * @param {Setup} setup
   * @param {Move[]} moves Those made so far. The history may hold some that a newer file lacks.
   */
  constructor(setup, moves) {
    this.setup = setup;
    this.rules = setup.rules;
    /** @type {Turn[]} */
    this.turns = [];
    this.position = setup.start;
    for (const move of moves) {
      const { parts, side } = this.position;
      const options = move.part < parts.length ? this.rules.options(parts[move.part], side) : [];
      if (!options.some((left) => isSameMove({ ...move, left }, move))) break;
      this.turns.push({ position: this.position, player: this.player, move });
      this.position = after(this.position, move);
    }
    /** The legal moves now. */
    this.moves = movesOf(this.rules, this.position);
  }

  get lastTurn() {
    return lastOf(this.turns);
  }

  get player() {
    return (this.turns.length + (this.setup.first === "you" ? 0 : 1)) % 2;
  }

  get isOver() {
    return this.moves.length === 0;
  }

  /** The winner, once the game is over. */
  get winner() {
    return isWon(this.rules, this.position) ? this.player : 1 - this.player;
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
    const couldWin = this.turns.map((turn) => turn.player === loser && isWon(this.rules, turn.position));
    return couldWin.lastIndexOf(true);
  }
}

/**
 * The easy opponent finds a win only near the end.
 * @type {(rules: Rules, position: Position, opponent: string) => Move}
 */
export function computerMove(rules, position, opponent) {
  const legal = movesOf(rules, position);
  const isNear = () =>
    rules.table
      ? sum(cellsIn(rules, position.parts)) <= largestTake(rules) + 1
      : legal.some((move) => movesOf(rules, after(position, move)).length === 0);
  const winning = opponent === "perfect" || isNear() ? winningMoves(rules, position) : [];
  const moves = winning.length > 0 ? winning : legal;
  return moves[Math.floor(Math.random() * moves.length)];
}
