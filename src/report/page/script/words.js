// Sentences about a game in progress.
import { after, isBanned, isWon, legalTakes, winningTakes } from "./tables.js";
/** @import { Game, Turn } from "./game.js" */
/** @import { Position, Table } from "./tables.js" */

/** @type {(count: number, nouns: [string, string]) => string} */
export const counted = (count, [one, several]) => `${count} ${count === 1 ? one : several}`;

/** @type {(takes: number[]) => string} */
const anyOf = (takes) => takes.join(", ").replace(/, (\d+)$/, " or $1");

/** @type {(game: Game, player: number) => string} */
function nameOf(game, player) {
  if (game.isPerson(1)) return `Player ${game.setup.first === "you" ? player + 1 : 2 - player}`;
  return player === 0 ? "You" : "The computer";
}

/** @type {(game: Game, turn: Turn) => string} */
export const turnInWords = (game, { position, player, take }) =>
  `${nameOf(game, player)} took ${take}, leaving ${position.pile - take}.`;

/** @type {(game: Game) => string} */
export function whoseTurn(game) {
  if (game.isPerson(1)) return `${nameOf(game, game.player)}, your turn.`;
  return game.player === 0 ? "Your turn." : "The computer is thinking…";
}

/** @type {(game: Game) => string} */
export function whoWon(game) {
  const name = nameOf(game, game.winner);
  return name === "You" ? "You win!" : `${name} wins.`;
}

/** @type {(game: Game) => string} */
export function whyOver(game) {
  const { table, position, player } = game;
  if (position.pile === 0) {
    const result = table.misere ? "loses" : "wins";
    return `${nameOf(game, 1 - player)} took the last ${table.piece[0]}, and that ${result}.`;
  }
  const reason = isBanned(table, position, position.last) && position.last <= position.pile
    ? `only ${position.last} fits, and it is banned`
    : "no take is small enough";
  const name = nameOf(game, player);
  const blocked = `${name} ${name === "You" ? "are" : "is"} blocked: ${reason}.`;
  return `${blocked} A blocked player ${table.misere ? "wins" : "loses"}.`;
}

/**
 * Why a take is not legal, or nothing if it is.
 * @type {(game: Game, take: number) => string}
 */
export function whyNot({ table, position }, take) {
  if (!table.takes.includes(take)) return `${take} is not one of the takes.`;
  if (take > position.pile) return `${take} is too many: the pile has only ${position.pile}.`;
  return isBanned(table, position, take) ? `${take} is banned: that amount has just been taken.` : "";
}

/** @type {(game: Game) => string} */
export function whereItSlipped(game) {
  const name = nameOf(game, 1 - game.winner);
  if (game.slip < 0) return `${name} made no mistake: against best play, the game was lost from the start.`;
  const { position, take } = game.turns[game.slip];
  const better = anyOf(winningTakes(game.table, position));
  const place = `The win slipped at move ${game.slip + 1}, on a pile of ${position.pile}.`;
  return `${place} ${name} took ${take}, but ${better} would have won.`;
}

/** @type {(table: Table, position: Position, take: number) => boolean} */
const needsBan = (table, { pile }, take) => isWon(table, { pile: pile - take, last: 0 });

/**
 * The largest take that wins without the ban, if any does. The terminal's game suggests the same.
 * @type {(table: Table, position: Position) => number | undefined}
 */
export function clearestTake(table, position) {
  const winning = winningTakes(table, position).sort((a, b) => b - a);
  return winning.find((take) => !needsBan(table, position, take)) ?? winning[0];
}

/**
 * Each take from a lost position, and the answer that beats it.
 * @type {(table: Table, lost: Position, loser: string, winner: string) => string[]}
 */
const answers = (table, lost, loser, winner) =>
  legalTakes(table, lost).map((take) => {
    const answer = clearestTake(table, after(lost, take));
    const reply = answer ? `take ${answer}, leaving ${lost.pile - take - answer}` : "have won";
    return `If ${loser} take ${take}, ${winner} ${reply}.`;
  });

/** @type {(game: Game) => {lead: string, lines: string[]}} */
export function hint({ table, position }) {
  const take = clearestTake(table, position);
  if (!take) {
    const lead = "No take wins against best play. Play on, and watch for a slip.";
    return { lead, lines: answers(table, position, "you", "they") };
  }
  const left = after(position, take);
  const lines = answers(table, left, "they", "you");
  let reason = needsBan(table, position, take)
    ? `where the only winning take, ${take}, is then banned`
    : "a lost pile for your opponent";
  if (lines.length === 0) reason = "and you win";
  return { lead: `Take ${take}. That leaves ${left.pile}, ${reason}.`, lines };
}
