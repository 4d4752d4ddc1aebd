// The screen on which a game is played.
import { byId, caption, element, enable, numberKey, onClick } from "./dom.js";
import { Game, computerTake } from "./game.js";
import { isBanned, range } from "./tables.js";
import { counted, hint, turnInWords, whereItSlipped, whoWon, whoseTurn, whyNot, whyOver } from "./words.js";
/** @import { Setup } from "./game.js" */
/** @import { Position } from "./tables.js" */

/** How long the computer waits, in milliseconds, so that the two takes are seen one by one. */
const PAUSE = 900;
/** How long a typed digit waits for the next, in milliseconds. */
const TYPING = 1500;
/** The most pieces that lie loose. The rest are in boxes. */
const LOOSE = 100;

/** @type {Game} */
let current;
let computerTimer = 0;
let typed = { digits: "", time: 0 };

export const focusTakes = () => byId("takes").focus();

const isPersonsTurn = () => !current.isOver && current.isPerson(current.player);

/** @type {(setup: Setup) => void} */
export function startGame(setup) {
  const { table, pile } = setup;
  // A click on a take may be what ends an edit of the pile, so the buttons stay if they can.
  if (table !== current?.table) {
    byId("takes").replaceChildren(...table.takes.map((take) => numberKey(take, () => tryTake(take))));
  }
  current = new Game(setup);
  // Opening a box takes more room. It is set aside now, so that the buttons stay under the finger.
  byId("pieces").style.minHeight = "";
  for (const box of [100, 1000].filter((size) => pile >= size)) {
    showPile({ pile: pile - (pile % box) - 1, last: Math.max(...table.takes) });
  }
  showGame();
}

/** @type {(take: number) => void} */
function tryTake(take) {
  if (!isPersonsTurn()) return;
  const objection = whyNot(current, take);
  if (objection) {
    byId("advice").replaceChildren(element("p", {}, objection));
  } else {
    current.play(take);
    showGame();
  }
}

function showGame() {
  clearTimeout(computerTimer);
  typed.digits = "";
  const { isOver, lastTurn, position, setup, table } = current;
  const news = isOver
    ? [element("b", {}, whoWon(current)), " ", whyOver(current)]
    : [lastTurn ? turnInWords(current, lastTurn) : "A new game.", " ", element("b", {}, whoseTurn(current))];
  byId("status").replaceChildren(...news);
  byId("status").classList.toggle("over", isOver);
  showPile(position);
  showTakes();
  showHistory();
  if (!isOver && !isPersonsTurn()) {
    computerTimer = setTimeout(() => {
      current.play(computerTake(table, position, setup.opponent));
      showGame();
    }, PAUSE);
  }
}

/**
 * Draws boxes, then loose pieces in fives, then the outlines of those just taken.
 * @type {(position: Position) => void}
 */
function showPile(position) {
  const { table, setup } = current;
  const loose = position.pile <= LOOSE ? position.pile : position.pile % 100;
  const boxed = position.pile - loose;
  const boxes = [
    ...range(1, Math.floor(boxed / 1000)).map(() => element("span", { class: "box large" }, "1000")),
    ...range(1, (boxed % 1000) / 100).map(() => element("span", { class: "box" }, "100")),
  ];
  const pieces = range(1, loose + Math.min(position.last, LOOSE)).map((place) =>
    element("i", place > loose ? { class: "gone" } : {}),
  );
  const fives = range(1, Math.ceil(pieces.length / 5)).map((group) =>
    element("span", { class: "five" }, ...pieces.slice(5 * group - 5, 5 * group)),
  );
  const [count, pile] = [counted(position.pile, table.piece), byId("pieces")];
  byId("count").textContent = count;
  pile.setAttribute("aria-label", `A picture of ${count}`);
  pile.className = table.piece[0] + (setup.pile > 40 ? " many" : "");
  pile.replaceChildren(...boxes, ...fives);
  // The table never shrinks during a game.
  if (pile.offsetHeight) pile.style.minHeight = `${pile.offsetHeight}px`;
}

function showTakes() {
  const { table, position, isOver } = current;
  table.takes.forEach((take, index) => {
    const key = byId("takes").children[index];
    const banned = isBanned(table, position, take);
    enable(key, isPersonsTurn() && !whyNot(current, take));
    key.classList.toggle("banned", banned);
    caption(key, banned ? "banned" : take > position.pile ? "too big" : "take");
  });
  const showsBan = !isOver && isBanned(table, position, position.last) && position.last <= position.pile;
  byId("ban").textContent = showsBan ? whyNot(current, position.last) : "";
  enable(byId("hint"), isPersonsTurn());
  enable(byId("undo"), current.undoable >= 0);
}

/** Lists the moves, the latest first, and reviews a game that a person has lost. */
function showHistory() {
  const isReviewed = current.isOver && current.isPerson(1 - current.winner);
  const slip = isReviewed ? current.slip : -1;
  const items = current.turns.map((turn, index) =>
    index === slip
      ? element("li", { class: "slip" }, `${turnInWords(current, turn)} Here the win slipped.`)
      : element("li", {}, turnInWords(current, turn)),
  );
  byId("moves").replaceChildren(...items.map((_, index) => items[items.length - 1 - index]));
  byId("history").hidden = items.length === 0;
  byId("advice").replaceChildren(...(isReviewed ? [element("p", {}, whereItSlipped(current))] : []));
  if (slip >= 0) {
    const retry = element("button", { type: "button" }, "Try that move again");
    retry.addEventListener("click", () => {
      rewind(slip);
      focusTakes();
    });
    byId("advice").append(retry);
  }
}

/** @type {(index: number) => void} */
function rewind(index) {
  if (index < 0) return;
  current.rewind(index);
  showGame();
}

function showHint() {
  if (!isPersonsTurn()) return;
  const { lead, lines } = hint(current);
  const list = element("ul", {}, ...lines.map((line) => element("li", {}, line)));
  byId("advice").replaceChildren(element("p", {}, element("b", {}, lead)), ...(lines.length ? [list] : []));
}

/**
 * A digit makes a take at once. In a game with longer takes, digits only choose the button for Enter.
 * @type {(event: KeyboardEvent) => void}
 */
function hearDigit({ key, target, timeStamp, ctrlKey, altKey, metaKey, repeat }) {
  const isInForm = target instanceof Element && target.closest("form");
  if (!/^\d$/.test(key) || ctrlKey || altKey || metaKey || repeat || isInForm) return;
  if (byId("play").hidden || !isPersonsTurn()) return;
  const { takes } = current.table;
  const isShort = takes.every((take) => take < 10);
  const digits = (!isShort && timeStamp - typed.time < TYPING ? typed.digits : "") + key;
  typed = { digits, time: timeStamp };
  const button = byId("takes").querySelectorAll("button")[takes.indexOf(Number(digits))];
  (button ?? byId("takes")).focus();
  if (isShort || !button) tryTake(Number(digits));
  else byId("advice").replaceChildren(element("p", {}, `Press Enter to take ${Number(digits)}.`));
}

export function wirePlay() {
  onClick("hint", showHint);
  onClick("undo", () => rewind(current.undoable));
  onClick("restart", () => rewind(0));
  document.addEventListener("keydown", hearDigit);
}
