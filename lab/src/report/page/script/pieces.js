// The picture of a position: rows of pieces, stacks on a circle, and boards.
import { boardOf } from "./board.js";
import { byId, element } from "./dom.js";
import { lanesOf } from "./lanes.js";
import { capital, counted, hasUnlikeParts, letterOf, pastOf, positionInWords, sideInWords } from "./names.js";
import { isPicked, pickOf } from "./picks.js";
import { cellsIn, hasRows, isOnePile, sum } from "./rules.js";
import { range } from "./tables.js";
/** @import { Game } from "./game.js" */
/** @import { Gap } from "./lanes.js" */
/** @import { Pick } from "./picks.js" */
/** @import { Position } from "./rules.js" */

/** The most pieces of a row that lie loose. The rest are in boxes. */
const LOOSE = 119;
/** The sizes of a piece, in rem. */
const SIZES = [2.4, 2.2, 2, 1.85, 1.7, 1.55, 1.4, 1.3, 1.2, 1.1, 1, 0.85, 0.7, 0.6, 0.5, 0.4, 0.3];
/** So many of those are tried with each row on one line, before a row may be broken. */
const UNBROKEN = 11;
/** The table grows before a pin gets smaller than this. */
const PIN = 1.3;

/**
 * Boxes, then loose pieces in fives, then the outlines of those just taken.
 * @type {(size: number, gone: number, isMarked?: (piece: number) => boolean) => HTMLElement[]}
 */
function piecesOf(size, gone, isMarked = () => false) {
  const boxed = 100 * Math.ceil(Math.max(0, size - LOOSE) / 100);
  const thousands = boxed - (boxed % 1000);
  /** @type {(tag: string, kind: string, piece: number, ...text: string[]) => HTMLElement} */
  const made = (tag, kind, piece, ...text) =>
    element(tag, { class: isMarked(piece) ? `${kind} picked` : kind, "data-piece": String(piece) }, ...text);
  const boxes = [
    ...range(0, thousands / 1000 - 1).map((box) => made("span", "box large", 1000 * box, "1000")),
    ...range(0, (boxed - thousands) / 100 - 1).map((box) => made("span", "box", thousands + 100 * box, "100")),
  ];
  const pieces = range(boxed, size + Math.min(gone, 100) - 1).map((piece) =>
    piece < size ? made("i", "", piece) : element("i", { class: "gone" }),
  );
  const fives = range(1, Math.ceil(pieces.length / 5)).map((group) =>
    element("span", { class: "five" }, ...pieces.slice(5 * group - 5, 5 * group)),
  );
  return [...boxes, ...fives];
}

/** @type {(rows: HTMLElement[], tallest: number) => HTMLElement} */
function circleOf(rows, tallest) {
  const lines = 1.2 + 1.2 * Math.ceil(Math.min(tallest, LOOSE) / 5);
  const angles = rows.map((_, place) => (2 * Math.PI * place) / rows.length);
  const [width, height] = [Math.max(3.3, rows.length - 1), Math.max(1, rows.length / 4) * (lines + 0.4)];
  // The circle grows until each stack is clear of the next, across or down.
  const room = (/** @type {number} */ angle) => {
    const [x, y] = [Math.sin, Math.cos].map((part) => Math.abs(part(angle + angles[1]) - part(angle)));
    return Math.min(6.1 / (width * x), (lines + 0.2) / (height * y));
  };
  const [across, down] = [width, height].map((radius) => radius * Math.max(1, ...angles.map(room)));
  rows.forEach((row, place) => {
    const [left, top] = [across * (1 + Math.sin(angles[place])), down * (1 - Math.cos(angles[place]))];
    Object.assign(row.style, { left: `${left}em`, top: `${top}em`, height: `${lines}em` });
  });
  const style = `width: ${2 * across + 5.9}em; height: ${2 * down + lines}em; --lines: ${lines}em`;
  return element("div", { class: "circle", style }, ...rows);
}

/** @type {(game: Game, position: Position, part: number, pick?: Pick) => Element} */
function partOf(game, position, part, pick) {
  const { rules, lastTurn } = game;
  const node = rules.node(position.parts[part]);
  const { look, cells } = node;
  const isNow = position === game.position;
  const before = isNow && lastTurn?.move.part === part && !look.splits ? rules.node(lastTurn.position.parts[part]).cells : cells;
  const taken = pick?.part === part ? pick.taken : cells.map(() => 0);
  const name = (row = 0) => letterOf(rules, position, part, row);
  /** @type {(text: string) => HTMLElement[]} */
  const tag = (text) => (position.parts.length > 1 || (hasRows(rules) && !isOnePile(rules, position)) ? [element("b", {}, text)] : []);
  const past = isOnePile(rules, position) ? "" : pastOf(rules, position.parts[part]);
  const caption = (hasUnlikeParts(rules) ? look.name : "") + past;
  const title = caption ? [element("small", {}, caption)] : [];
  /** @type {(kind: string, ...children: Element[]) => HTMLElement} */
  const whole = (kind, ...children) => element("div", { class: `part ${kind}`, "data-part": String(part) }, ...title, ...children);
  if (look.drawing === "words") return whole("words", ...tag(name()), element("p", {}, node.label));
  if (look.drawing === "board") {
    const open = game.moves.filter((move) => move.part === part).map((move) => pickOf(game, move).taken.findIndex(Boolean));
    const kinds = (/** @type {number} */ vertex) =>
      taken[vertex] ? "picked" : before[vertex] !== cells[vertex] ? "new" : open.includes(vertex) ? "open" : "";
    return whole("", ...tag(name()), boardOf(node, isNow ? kinds : undefined));
  }
  const rows = cells.map((size, row) => {
    const pieces = piecesOf(size, Math.max(0, before[row] - size), (piece) => pick?.part === part && isPicked(pick, size, row, piece));
    return element("div", { class: "row", "data-row": String(row) }, ...tag(`${name(row)}: ${size}`), element("span", {}, ...pieces));
  });
  return look.drawing === "circle" ? whole("", circleOf(rows, look.radix - 1)) : whole(look.splits ? "splits" : "rows", ...rows);
}

/** @type {(gap: Gap) => Element} */
function gapOf({ count, name, isNew }) {
  const row = element("div", { class: "row" }, ...(name ? [element("b", {}, `${name}: 0`)] : []), element("span", {}, ...piecesOf(0, count)));
  return element("div", { class: isNew ? "part splits" : "part splits old" }, row);
}

/** @type {(game: Game, position: Position, pick?: Pick) => Element[]} */
function pictureOf(game, position, pick) {
  const isNow = position === game.position;
  return lanesOf(game.rules, isNow ? game.setup.start : position, isNow ? game.turns : []).flatMap((lane, origin) => {
    const items = lane.map((item) => (typeof item === "number" ? partOf(game, position, item, pick) : gapOf(item)));
    const { splits, piece = game.rules.piece[0] } = game.rules.node(game.setup.start.parts[origin]).look;
    items.forEach((item) => item.classList.add(piece));
    return splits ? [element("div", { class: "lane" }, ...items)] : items;
  });
}

/** @type {(game: Game) => string} */
function countOf({ rules, position, isOver }) {
  if (hasRows(rules)) return counted(sum(cellsIn(rules, position.parts)), rules.piece);
  if (isOver) return "The end";
  return rules.partisan ? `${capital(sideInWords(rules, position.side))} to move` : "The position";
}

/**
 * The table has a fixed size, so that no button moves. The pieces are made to fit it.
 * @type {(game: Game, pick?: Pick) => void}
 */
export function drawPieces(game, pick) {
  const [{ rules, setup, position }, picture] = [game, byId("pieces")];
  const isPile = isOnePile(rules, setup.start);
  picture.classList.toggle("tall", !isPile);
  const drawn = JSON.stringify([rules.game, rules.title, setup.start, position, game.lastTurn, pick, picture.clientWidth, picture.clientHeight]);
  if (picture.dataset.drawn === drawn) return;
  picture.dataset.drawn = drawn;
  // Taken pieces flash once, and not again when a pick is drawn.
  const turn = JSON.stringify(game.lastTurn ?? null);
  picture.classList.toggle("old", picture.dataset.turn === turn);
  picture.dataset.turn = turn;
  byId("count").textContent = countOf(game);
  picture.setAttribute("aria-label", `A picture of ${isPile ? countOf(game) : positionInWords(rules, position)}`);
  // They do not grow as the game goes on.
  const [size] = cellsIn(rules, setup.start.parts);
  const crowded = isPile && size > LOOSE ? rules.find([size - ((size - LOOSE) % 100)]) : undefined;
  const overflows = () => picture.scrollHeight > picture.clientHeight || picture.scrollWidth > picture.clientWidth;
  // A pin is tapped by itself, so it must stay wide. For many, the table is higher from the start.
  const hasPins = rules.looks.some((look) => look.splits);
  let step = isPile || hasPins ? UNBROKEN : 0;
  picture.style.height = "";
  for (const shown of [{ parts: crowded === undefined ? setup.start.parts : [crowded], side: 0 }, position]) {
    picture.replaceChildren(...pictureOf(game, shown, shown === position ? pick : undefined));
    const mayGrow = hasPins && shown !== position;
    do {
      picture.style.fontSize = `${SIZES[step < UNBROKEN ? step : step - UNBROKEN]}rem`;
      picture.classList.toggle("unbroken", step < UNBROKEN);
    } while (overflows() && step < UNBROKEN + (mayGrow ? SIZES.indexOf(PIN) : SIZES.length - 1) && ++step);
    if (mayGrow && overflows()) picture.style.height = `${Math.min(picture.scrollHeight, 3 * picture.clientHeight)}px`;
  }
}

/**
 * The piece that is nearest to a tap, since a match is thinner than a finger.
 * @type {(event: MouseEvent) => {part: number, row: number, piece: number, count: number} | undefined}
 */
export function pieceAt({ target, clientX, clientY }) {
  const near = /** @type {Element} */ (target).closest("[data-row], [data-part]");
  const distances = [...(near?.querySelectorAll("[data-piece]") ?? [])].map((piece) => {
    const { x, y, width, height } = piece.getBoundingClientRect();
    return { piece, distance: Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) };
  });
  const found = /** @type {Element} */ (target).closest("[data-piece]") ?? distances.sort((a, b) => a.distance - b.distance)[0]?.piece;
  const [part, row, piece] = ["part", "row", "piece"].map((name) => Number(found?.closest(`[data-${name}]`)?.getAttribute(`data-${name}`)));
  return found && { part, row, piece, count: found.matches(".box") ? Number(found.textContent) : 1 };
}
