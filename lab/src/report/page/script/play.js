// The screen on which a game is played.
import { allPoints, drawControls, focusMoves, keepMoves, makeMove, moveTaking, wireControls } from "./controls.js";
import { byId, element, enable, fill, onClick, paragraphs } from "./dom.js";
import { reasonFor } from "./figures.js";
import { pointsToBadPile } from "./form.js";
import { computerMove } from "./game.js";
import { hint } from "./hints.js";
import { pastOfPile } from "./names.js";
import { pickOf } from "./picks.js";
import { drawPieces } from "./pieces.js";
import { newGame, state, switchGame, update } from "./state.js";
import { isBannedNow, lastTake, piecesLeft, turnInWords, whereItSlipped, whoWon, whoseTurn, whyNot, whyNotPicked, whyOver } from "./words.js";
/** @import { Match } from "./state.js" */

/** How long the computer waits, in milliseconds, so that the two moves are seen one by one. */
const PAUSE = 900;

/** @type {{match?: Match, timer: number}} */
let thinking = { timer: 0 };

function undo() {
  const { game, earlier } = state;
  if (game.undoable >= 0) keepMoves(game.undoable);
  else if (earlier) switchGame({ match: earlier, earlier: null, badPile: null }, { remark: "This is your earlier game again." });
}

/** Sets the computer's answer going, unless it is under way. */
function letComputerThink() {
  const { game, match } = state;
  if (thinking.match === match) return;
  clearTimeout(thinking.timer);
  const answer = () => makeMove(computerMove(game.rules, game.position, game.setup.opponent));
  thinking = { match, timer: game.isOver || game.isPersonsTurn ? 0 : setTimeout(answer, PAUSE) };
}

function remarkNow() {
  const { game, typed, remark } = state;
  if (!typed) return remark;
  if (allPoints().length > 0) return `Press Enter to place a stone on ${typed}.`;
  return moveTaking(Number(typed)) ? `Press Enter to take ${Number(typed)}.` : whyNot(game, Number(typed));
}

/** @returns {Element[]} */
function hintNow() {
  const { rules, position } = state.game;
  const { move, lead, lines } = hint(rules, position);
  const reason = reasonFor(rules, position, move);
  const hasFigure = reason.length > rules.lesson.length;
  const list = hasFigure || lines.length === 0 ? [] : [element("ul", {}, ...lines.map((line) => element("li", {}, line)))];
  const close = element("button", { type: "button", id: "close" }, "Close the hint");
  return [element("p", {}, element("b", {}, lead)), ...reason, ...list, close];
}

export function drawPlay() {
  const { game, pick, isHinted, earlier } = state;
  const { isOver, isPersonsTurn, lastTurn } = game;
  const news = isOver
    ? [element("b", {}, whoWon(game)), " ", whyOver(game)]
    : [lastTurn ? turnInWords(game, lastTurn) : `A new game${pastOfPile(game.rules, game.position)}.`, " ", element("b", {}, whoseTurn(game))];
  // A refusal stands right under the pieces, where a small phone shows both.
  const refusal = pick && !pick.move ? whyNotPicked(game, pick) : state.refusal;
  fill(byId("status"), ...(refusal ? [refusal] : news));
  byId("status").classList.toggle("refusal", !!refusal);
  byId("status").classList.toggle("over", isOver);
  drawPieces(game, pick);
  drawControls();
  const last = lastTake(game);
  fill(byId("ban"), !isOver && isBannedNow(game, last) && last <= piecesLeft(game) ? whyNot(game, last) : "");
  enable(byId("hint"), isPersonsTurn);
  enable(byId("undo"), game.undoable >= 0 || !!earlier);

  // A game that a person has lost is reviewed.
  const isReviewed = isOver && game.isPerson(1 - game.winner);
  const slip = isReviewed ? game.slip : -1;
  const moves = game.turns.map((turn, index) =>
    index === slip
      ? element("li", { class: "slip" }, `${turnInWords(game, turn)} Here the win slipped.`)
      : element("li", {}, turnInWords(game, turn)),
  );
  fill(byId("moves"), ...moves.reverse());
  byId("history").hidden = moves.length === 0;
  const retry = slip >= 0 ? [element("button", { type: "button", id: "retry" }, "Try that move again")] : [];
  const texts = [remarkNow(), isReviewed && whereItSlipped(game)].filter((text) => typeof text === "string");
  const isNew = fill(byId("advice"), ...paragraphs(texts), ...retry, ...(isHinted ? hintNow() : []));
  // Pieces that are being tapped stay where they are.
  if (isNew && !pick?.taps) (retry.length > 0 ? byId("advice") : byId("advice").firstElementChild)?.scrollIntoView({ block: "nearest" });
  if (refusal) byId("status").scrollIntoView({ block: "nearest" });
  letComputerThink();
}

function showHint() {
  const { game } = state;
  const { move } = game.isPersonsTurn ? hint(game.rules, game.position) : {};
  update({}, { isHinted: game.isPersonsTurn, pick: move && pickOf(game, move) });
}

export function wirePlay() {
  wireControls();
  byId("advice").addEventListener("click", ({ target }) => {
    if (target === byId("retry")) keepMoves(state.game.slip);
    else if (target === byId("close")) update({});
    else return;
    focusMoves();
  });
  onClick("hint", showHint);
  onClick("undo", undo);
  onClick("restart", () => pointsToBadPile() || update(newGame(state.match.address, state.match.isPileChosen)));
}
