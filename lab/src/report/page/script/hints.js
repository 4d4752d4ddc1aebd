// Chooses a hint, and words it.
import { capital, moveInWords, positionInWords } from "./names.js";
import { after, cellsIn, hasRows, isFreshWon, isOnePile, movesOf, takeOf, winningMoves } from "./rules.js";
/** @import { Move, Position, Rules } from "./rules.js" */

/** The most replies that a hint answers in a chart. Half as many do beside the game's own reason. */
const MAX_REPLIES = 10;

/** @type {(rules: Rules, position: Position, move: Move) => boolean} */
const needsBan = (rules, position, move) => !!rules.table && isFreshWon(rules, cellsIn(rules, after(position, move).parts)[0]);

/**
 * In a set of takes, the largest that wins without the ban. The terminal's game suggests the same.
 * @type {(rules: Rules, position: Position) => Move | undefined}
 */
export function clearestMove(rules, position) {
  const winning = winningMoves(rules, position);
  if (rules.table) return winning.reverse().find((move) => !needsBan(rules, position, move)) ?? winning[0];
  return winning.find((move) => movesOf(rules, after(position, move)).length === 0) ?? winning[0];
}

/**
 * Each move from a lost position, and the answer that beats it.
 * @type {(rules: Rules, lost: Position, loser: string, winner: string) => string[]}
 */
function answers(rules, lost, loser, winner) {
  const moves = movesOf(rules, lost);
  const lines = moves.slice(0, rules.table ? Infinity : MAX_REPLIES / (rules.lesson.length > 0 ? 2 : 1)).map((move) => {
    const next = after(lost, move);
    const answer = clearestMove(rules, next);
    const rest = answer && hasRows(rules) ? `, leaving ${positionInWords(rules, after(next, answer))}` : "";
    return `If ${loser} ${moveInWords(rules, lost, move)}, ${winner} ${answer ? moveInWords(rules, next, answer) : "have won"}${rest}.`;
  });
  return lines.length < moves.length ? [...lines, "And so on."] : lines;
}

/** @type {(rules: Rules, position: Position) => {move?: Move, lead: string, lines: string[]}} */
export function hint(rules, position) {
  const [move, noun] = [clearestMove(rules, position), isOnePile(rules, position) ? "take" : "move"];
  if (!move) {
    const lead = `No ${noun} wins against best play. Play on, and watch for a slip.`;
    return { lead, lines: answers(rules, position, "you", "they") };
  }
  const left = after(position, move);
  const lines = answers(rules, left, "they", "you");
  let reason = `a lost ${noun === "take" ? "pile" : "position"} for your opponent`;
  if (left.parts.some((node) => rules.node(node).hasPast)) reason = "where no move that is allowed wins";
  if (needsBan(rules, position, move)) reason = `where the only winning take, ${takeOf(rules, position, move)}, is then banned`;
  if (lines.length === 0) reason = "and you win";
  const rest = hasRows(rules) ? `That leaves ${positionInWords(rules, left)}, ${reason}` : `That leaves your opponent no winning move`;
  return { move, lead: `${capital(moveInWords(rules, position, move))}. ${rest}.`, lines };
}
