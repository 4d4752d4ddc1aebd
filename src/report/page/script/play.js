// The screen on which a game is played.
import { byId, element, enable, fill, numberKeys, onClick, onKey } from "./dom.js";
import { computerTake } from "./game.js";
import { drawPieces } from "./pieces.js";
import { newGame, state, switchGame, update } from "./state.js";
import { isBanned } from "./tables.js";
import { hint, turnInWords, whereItSlipped, whoWon, whoseTurn, whyNot, whyOver } from "./words.js";
/** @import { Match } from "./state.js" */

/** How long the computer waits, in milliseconds, so that the two takes are seen one by one. */
const PAUSE = 900;
/** A second press of a button within this many milliseconds is a slip of the finger. */
const BOUNCE = 500;

/** @type {{match?: Match, timer: number}} */
let thinking = { timer: 0 };
let lastPress = { take: 0, time: 0 };

export const focusTakes = () => byId("takes").focus({ preventScroll: true });

/** @type {(takes: number[]) => void} */
const setTakes = (takes) => update({ match: { ...state.match, takes } });

/** @type {(take: number) => void} */
function tryTake(take) {
  if (!state.game.isPersonsTurn) return;
  const objection = whyNot(state.game, take);
  if (objection) update({}, { objection });
  else setTakes([...state.match.takes, take]);
}

function undo() {
  const { game, match, earlier } = state;
  if (game.undoable >= 0) setTakes(match.takes.slice(0, game.undoable));
  else if (earlier.length > 0) switchGame({ match: earlier.at(-1), earlier: earlier.slice(0, -1) });
}

/** Sets the computer's answer going, unless it is under way. */
function letComputerThink() {
  const { game, match } = state;
  if (thinking.match === match) return;
  clearTimeout(thinking.timer);
  const answer = () => setTakes([...match.takes, computerTake(game.table, game.position, game.setup.opponent)]);
  thinking = { match, timer: game.isOver || game.isPersonsTurn ? 0 : setTimeout(answer, PAUSE) };
}

export function drawPlay() {
  const { game } = state;
  const { isOver, isPersonsTurn, lastTurn, position, table } = game;
  const news = isOver
    ? [element("b", {}, whoWon(game)), " ", whyOver(game)]
    : [lastTurn ? turnInWords(game, lastTurn) : "A new game.", " ", element("b", {}, whoseTurn(game))];
  fill(byId("status"), ...news);
  byId("status").classList.toggle("over", isOver);
  drawPieces(game);
  numberKeys("takes", table.takes).forEach((key, index) => {
    const take = table.takes[index];
    const banned = isBanned(table, position, take);
    enable(key, isPersonsTurn && !whyNot(game, take));
    key.classList.toggle("banned", banned);
    fill(key.children[1], banned ? "banned" : take > position.pile ? "too big" : "take");
  });
  const showsBan = !isOver && isBanned(table, position, position.last) && position.last <= position.pile;
  fill(byId("ban"), showsBan ? whyNot(game, position.last) : "");
  enable(byId("hint"), isPersonsTurn);
  enable(byId("undo"), game.undoable >= 0 || state.earlier.length > 0);

  // A game that a person has lost is reviewed.
  const isReviewed = isOver && game.isPerson(1 - game.winner);
  const slip = isReviewed ? game.slip : -1;
  const moves = game.turns.map((turn, index) =>
    index === slip
      ? element("li", { class: "slip" }, `${turnInWords(game, turn)} Here the win slipped.`)
      : element("li", {}, turnInWords(game, turn)),
  );
  fill(byId("moves"), ...moves.map((_, index) => moves[moves.length - 1 - index]));
  byId("history").hidden = moves.length === 0;
  const retry = slip >= 0 ? [element("button", { type: "button" }, "Try that move again")] : [];
  const advice = isReviewed ? [element("p", {}, whereItSlipped(game)), ...retry] : adviceNow();
  if (fill(byId("advice"), ...advice) && advice.length > 0) byId("advice").scrollIntoView({ block: "nearest" });
  // A long hint scrolls, which the keyboard must be able to do too.
  byId("advice").tabIndex = state.isHinted ? 0 : -1;
  letComputerThink();
}

function adviceNow() {
  const { game, typed, objection, isHinted } = state;
  if (typed) return [element("p", {}, whyNot(game, Number(typed)) || `Press Enter to take ${Number(typed)}.`)];
  if (objection) return [element("p", {}, objection)];
  if (!isHinted) return [];
  const { lead, lines } = hint(game);
  const list = element("ul", {}, ...lines.map((line) => element("li", {}, line)));
  return [element("p", {}, element("b", {}, lead)), ...(lines.length ? [list] : [])];
}

/**
 * A digit makes a take at once. In a game with longer takes, the digits wait for Enter.
 * @type {(event: KeyboardEvent) => void}
 */
function hearKey(event) {
  const { key, target, ctrlKey, altKey, metaKey, repeat } = event;
  const { game, typed = "", screen } = state;
  if (ctrlKey || altKey || metaKey || screen !== "play" || target instanceof HTMLInputElement) return;
  const isOwn = /^\d$/.test(key) || (typed !== "" && ["Enter", "Backspace", "Escape"].includes(key));
  // A list would jump to a digit, and a held Enter would press a button again and again.
  if (isOwn || (repeat && key === "Enter")) event.preventDefault();
  if (!isOwn || repeat || !game.isPersonsTurn) return;
  focusTakes();
  const goesOn = game.table.takes.some((take) => String(take).startsWith(typed) && String(take) !== typed);
  if (key === "Enter") tryTake(Number(typed));
  else if (key === "Backspace") update({}, { typed: typed.slice(0, -1) });
  else if (key === "Escape") update({});
  else if (game.table.takes.every((take) => take < 10)) tryTake(Number(key));
  else update({}, { typed: (goesOn ? typed : "") + key });
}

export function wirePlay() {
  onKey("takes", (take, { timeStamp }) => {
    const isBounce = state.game.isPerson(1) && take === lastPress.take && timeStamp - lastPress.time < BOUNCE;
    lastPress = { take, time: timeStamp };
    if (!isBounce) tryTake(take);
  });
  onKey("advice", () => {
    setTakes(state.match.takes.slice(0, state.game.slip));
    focusTakes();
  });
  onClick("hint", () => update({}, { isHinted: state.game.isPersonsTurn }));
  onClick("undo", undo);
  onClick("restart", () => update(newGame(state.match.address)));
  document.addEventListener("keydown", hearKey);
}
