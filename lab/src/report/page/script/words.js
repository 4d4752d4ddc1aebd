// Sentences about a game in progress.
import { capital, inRuns, listed, moveInWords, positionInWords, sideInWords } from "./names.js";
import { canTap, isUnfinished } from "./picks.js";
import { after, cellsIn, hasRows, isOnePile, sum, takeOf, winningMoves } from "./rules.js";
import { isBanned } from "./tables.js";
/** @import { Game, Turn } from "./game.js" */
/** @import { Pick } from "./picks.js" */

/** The longest list of the legal takes that a refusal gives, in letters. */
const MAX_ALLOWED = 30;

/** @type {(game: Game, player: number) => string} */
function nameOf(game, player) {
  if (game.isPerson(1)) return `Player ${game.setup.first === "you" ? player + 1 : 2 - player}`;
  return player === 0 ? "You" : "The computer";
}

/** @type {(game: Game) => number} */
export const piecesLeft = ({ rules, position }) => sum(cellsIn(rules, position.parts));

/** @type {(game: Game) => number} */
export const lastTake = ({ rules, lastTurn }) => (lastTurn ? takeOf(rules, lastTurn.position, lastTurn.move) : 0);

/** @type {(game: Game, take: number) => boolean} */
export const isBannedNow = (game, take) => !!game.rules.table && isBanned(game.rules.table, lastTake(game), take);

/** @type {(game: Game, turn: Turn) => string} */
export function turnInWords(game, { position, player, move }) {
  const { rules } = game;
  const rest = isOnePile(rules, position) ? `, leaving ${positionInWords(rules, after(position, move))}` : "";
  return `${nameOf(game, player)} ${moveInWords(rules, position, move, true)}${rest}.`;
}

/** @type {(game: Game) => string} */
export function whoseTurn(game) {
  const side = game.rules.partisan ? ` You play ${sideInWords(game.rules, game.position.side)}.` : "";
  if (game.isPerson(1)) return `${nameOf(game, game.player)}, your turn.${side}`;
  return game.player === 0 ? `Your turn.${side}` : "The computer is thinking…";
}

/** @type {(game: Game) => string} */
export function whoWon(game) {
  const name = nameOf(game, game.winner);
  return name === "You" ? "You win!" : `${name} wins.`;
}

/** @type {(game: Game) => string} */
export function whyOver(game) {
  const { rules, player } = game;
  const [last, left, result] = [lastTake(game), piecesLeft(game), rules.misere ? ["loses", "wins"] : ["wins", "loses"]];
  if (hasRows(rules) && left === 0 && last > 0) {
    return `${nameOf(game, 1 - player)} took the last ${rules.piece[0]}, and that ${result[0]}.`;
  }
  let reason = rules.table ? "no take is small enough" : "no move is allowed";
  if (isBannedNow(game, last) && last <= left) reason = `only ${last} fits, and it is banned`;
  const name = nameOf(game, player);
  return `${name} ${name === "You" ? "are" : "is"} blocked: ${reason}. A blocked player ${result[1]}.`;
}

/**
 * Why a take from the one pile is not legal.
 * @type {(game: Game, take: number) => string}
 */
export function whyNot(game, take) {
  if (game.rules.table && !game.rules.table.takes.includes(take)) return `${take} is not one of the takes.`;
  if (take > piecesLeft(game)) return `${take} is too many: the pile has only ${piecesLeft(game)}.`;
  if (isBannedNow(game, take)) return `${take} is banned: that amount has just been taken.`;
  const allowed = inRuns(game.moves.map((move) => takeOf(game.rules, game.position, move)));
  return `You may not take ${take} now${allowed.length > MAX_ALLOWED ? "" : `, only ${allowed}`}. ${ruleIn(game, 0)}`;
}

/** @type {(game: Game, part: number) => string} */
const ruleIn = ({ rules, position }, part) => rules.node(position.parts[part]).look.rule;

/**
 * Why some tapped pieces are no move.
 * @type {(game: Game, pick: Pick) => string}
 */
export function whyNotPicked(game, pick) {
  const more = isUnfinished(game, pick) ? "Tap more to make a move. " : "";
  if (isOnePile(game.rules, game.position)) return more + whyNot(game, pick.taken[0]);
  const needsList = game.moves.some((move) => move.part === pick.part && !canTap(game, move));
  return `${more || "That is not a move. "}${ruleIn(game, pick.part)}${needsList ? " To add to a row, choose from the list." : ""}`;
}

/**
 * Why no stone may go on a point of a board.
 * @type {(game: Game, part: number, label: string) => string}
 */
export function whyNotOn(game, part, label) {
  const { look, cells } = game.rules.node(game.position.parts[part]);
  if (!look.labels.includes(label)) return `There is no point ${label}.`;
  return cells[look.labels.indexOf(label)] ? `Point ${label} has a stone already.` : `Point ${label} is closed to you. ${look.rule}`;
}

/** @type {(game: Game) => string} */
export function whereItSlipped(game) {
  const [{ rules, slip }, name] = [game, nameOf(game, 1 - game.winner)];
  if (slip < 0) return `${name} made no mistake: against best play, the game was lost from the start.`;
  const { position, move } = game.turns[slip];
  const [winning, isPile] = [winningMoves(rules, position), isOnePile(rules, position)];
  const place = `The win slipped at move ${slip + 1}, ${isPile ? "on a pile of" : "at"} ${positionInWords(rules, position)}.`;
  const made = `${place} ${name} ${moveInWords(rules, position, move, true)}`;
  if (!isPile) return `${made}. This would have won: ${capital(moveInWords(rules, position, winning[0]))}.`;
  return `${made}, but ${listed(winning.map((it) => takeOf(rules, position, it)), "or")} would have won.`;
}
