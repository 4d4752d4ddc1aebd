// The picture of the pile.
import { byId, element } from "./dom.js";
import { range } from "./tables.js";
import { counted } from "./words.js";
/** @import { Game } from "./game.js" */
/** @import { Position } from "./tables.js" */

/** The most pieces that lie loose. The rest are in boxes. */
const LOOSE = 100;
/** The sizes of a piece, in rem. */
const SIZES = [2.4, 2, 1.7, 1.4, 1.2, 1, 0.85, 0.7, 0.6, 0.5, 0.4];

/**
 * Boxes, then loose pieces in fives, then the outlines of those just taken.
 * @type {(position: Position) => HTMLElement[]}
 */
function piecesOf({ pile, last }) {
  const loose = pile <= LOOSE ? pile : pile % 100;
  const boxed = pile - loose;
  const boxes = [
    ...range(1, Math.floor(boxed / 1000)).map(() => element("span", { class: "box large" }, "1000")),
    ...range(1, (boxed % 1000) / 100).map(() => element("span", { class: "box" }, "100")),
  ];
  const pieces = range(1, loose + Math.min(last, LOOSE)).map((place) =>
    element("i", place > loose ? { class: "gone" } : {}),
  );
  const fives = range(1, Math.ceil(pieces.length / 5)).map((group) =>
    element("span", { class: "five" }, ...pieces.slice(5 * group - 5, 5 * group)),
  );
  return [...boxes, ...fives];
}

/**
 * The table has a fixed size, so that no button moves. The pieces are made to fit it.
 * @type {(game: Game) => void}
 */
export function drawPieces({ table, setup, position }) {
  const [count, picture] = [counted(position.pile, table.piece), byId("pieces")];
  const drawn = JSON.stringify([count, setup.pile, position, picture.clientWidth]);
  if (picture.dataset.drawn === drawn) return;
  picture.dataset.drawn = drawn;
  byId("count").textContent = count;
  picture.setAttribute("aria-label", `A picture of ${count}`);
  picture.className = table.piece[0];
  // They do not grow as the pile shrinks.
  let size = 0;
  for (const shown of [{ pile: setup.pile > LOOSE ? 99 : setup.pile, last: 0 }, position]) {
    picture.replaceChildren(...piecesOf(shown));
    do picture.style.fontSize = `${SIZES[size]}rem`;
    while (picture.scrollHeight > picture.clientHeight && ++size < SIZES.length);
    size = Math.min(size, SIZES.length - 1);
  }
}
