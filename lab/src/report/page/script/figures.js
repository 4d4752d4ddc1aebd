// The figures that show why a position is lost. The shape of a game decides which it gets.
import { element, header, paragraphs, shape, tableOf } from "./dom.js";
import { counted, letterOf, nodeInWords } from "./names.js";
import { after, cellsIn, hasRows, isWon, startWith, xorOf } from "./rules.js";
import { range } from "./tables.js";
/** @import { Move, Position, Rules } from "./rules.js" */

/** The most pairs that are listed. */
const LISTED = 40;
/** The largest side of a picture of pairs. */
const MAX_SIDE = 250;

/**
 * A wide one slides sideways, which the keyboard must be able to do too.
 * @type {(tables: HTMLElement[]) => HTMLElement}
 */
export const figuresOf = (tables) => element("div", { class: "figures", role: "group", "aria-label": "Values", tabindex: "0" }, ...tables);

/** @type {(rules: Rules) => boolean} */
export const hasPairs = (rules) => hasRows(rules) && rules.looks[0].cells === 2 && rules.start.length === 1;

/** @type {(rules: Rules, position: Position) => boolean} */
const hasOwnValues = (rules, { parts }) => rules.looks[0].splits || parts.map(rules.node).some(({ cells, value }) => String(cells) !== String(value));

/** @type {(rules: Rules, position: Position, caption: string, bits: number, showsValues: boolean) => HTMLElement} */
function columnsOf(rules, position, caption, bits, showsValues) {
  const powers = range(1, bits).map((bit) => 2 ** (bits - bit));
  const rows = position.parts.map(rules.node).map((node, part) => [
    header("row", `${letterOf(rules, position, part)}${node.look.drawing === "board" ? "" : `: ${showsValues && node.cells.length === 1 ? counted(node.cells[0], rules.piece) : nodeInWords(node)}`}`),
    ...(showsValues ? [element("td", {}, String(node.value))] : []),
    ...powers.map((power) => element("td", {}, node.value & power ? "1" : "0")),
  ]);
  const xor = xorOf(rules, position);
  const parities = powers.map((power) => element("td", { class: xor & power ? "parity odd" : "parity" }, xor & power ? "odd" : "even"));
  const heading = [caption, ...(showsValues ? ["Value"] : []), ...powers].map((text) => header("col", text));
  return tableOf([heading], [...rows, [element("th", { scope: "row", colspan: showsValues ? "2" : "1" }, "1s"), ...parities]]);
}

/** @type {(rules: Rules, position: Position, next?: Position) => Element[]} */
function binaryFigure(rules, position, next) {
  const shown = /** @type {[Position, string][]} */ ([[position, "Now"], [next, "Then"]]).filter(([it]) => it?.parts.length);
  const values = shown.flatMap(([it]) => it.parts.map((node) => rules.node(node).value));
  const [bits, showsValues] = [32 - Math.clz32(Math.max(1, ...values)), shown.some(([it]) => hasOwnValues(rules, it))];
  const tables = shown.map(([it, caption]) => columnsOf(rules, it, caption, bits, showsValues));
  const noun = hasRows(rules) && rules.looks.every((look) => look.cells === 1) ? "row" : "part";
  const why = [
    `Each ${noun} has a value${hasRows(rules) ? `, which need not be its number of ${rules.piece[1]}` : ""}. To find it, list the ` +
    `values of all that one move can make of that ${noun}, and take the smallest number from 0 that is missing.` +
    (rules.looks.some((look) => look.splits) ? " Two rows together have the value that you get by adding theirs in binary, with no carrying." : ""),
    "Write the values in binary, and leave an even number of 1s in every column." +
    (rules.misere ? " But if no value would be above 1, leave an odd number of 1s." : ""),
  ];
  const isEnding = rules.misere && (next ?? position).parts.every((node) => rules.node(node).value <= 1);
  const small = showsValues ? "no value is above 1" : `no ${noun} has more than one ${rules.piece[0]}`;
  const exception = isEnding ? [`Now the exception applies: ${next ? "after that move " : ""}${small}, so the number to leave is odd.`] : [];
  return [...paragraphs([...(rules.lesson.length > 0 ? [] : why), ...exception]), figuresOf(tables)];
}

/**
 * The pile in play as the lesson splits it, if it does.
 * @type {(rules: Rules, position: Position) => string}
 */
function splitOf(rules, { parts }) {
  const [pile] = cellsIn(rules, parts);
  const terms = [];
  for (let rest = rules.terms.length > 0 ? pile : 0; rest > 0; rest -= terms[terms.length - 1]) {
    terms.push(Math.max(...rules.terms.filter((term) => term <= rest)));
  }
  return terms.length > 1 ? ` Here ${pile} = ${terms.join(" + ")}.` : terms.length > 0 ? ` Here ${pile} is one of them.` : "";
}

/**
 * The largest that each of the two rows can be.
 * @type {(rules: Rules) => number[]}
 */
export const tallestPair = (rules) =>
  [0, 1].map((row) => range(0, rules.count() - 1).reduce((most, node) => Math.max(most, rules.node(node).cells[row]), 0));

/**
 * It is undefined if play does not come to the pair.
 * @type {(rules: Rules, pair: number[]) => boolean | undefined}
 */
export function isPairWon(rules, pair) {
  const start = startWith(rules, pair);
  return start && isWon(rules, start);
}

/** @type {(lost: number[][]) => string} */
function pairsInWords(lost) {
  const known = new Set(lost.map(String));
  const isMirrored = lost.some(([a, b]) => a !== b) && lost.every(([a, b]) => known.has(String([b, a])));
  const pairs = lost.filter(([a, b]) => a <= b || !isMirrored).map(([a, b]) => `(${a}, ${b})`);
  return `${pairs.slice(0, LISTED).join(", ")}${pairs.length > LISTED ? ", …" : "."}${isMirrored ? " Each is lost the other way round too." : ""}`;
}

/** @type {(rules: Rules, position: Position, next?: Position) => Element[]} */
function pairsFigure(rules, position, next) {
  const [now, then] = [position, next ?? position].map(({ parts }) => cellsIn(rules, parts));
  const [down, across] = tallestPair(rules).map((most) => Math.min(MAX_SIDE, most, Math.max(10, ...now, ...then)));
  const all = range(0, down).flatMap((a) => range(0, across).map((b) => [a, b]));
  const [lost, unreached] = [false, undefined].map((outcome) => all.filter((pair) => isPairWon(rules, pair) === outcome));
  const lines = [
    ...range(0, across + 1).map((x) => `M${x - 0.5},-0.5v${down + 1}`),
    ...range(0, down + 1).map((y) => `M-0.5,${y - 0.5}h${across + 1}`),
  ];
  const side = Math.max(down, across);
  const size = Math.max(0.6, side / 22);
  /** @type {(most: number, place: (at: number) => {x: number, y: number}) => Element[]} */
  const ticks = (most, place) =>
    range(0, most).filter((at) => side <= 12 || at % (side > 50 ? 25 : 5) === 0).map((at) => shape("text", { ...place(at), "font-size": size }, String(at)));
  const box = `${-0.5 - 2 * size} ${-0.5 - 2 * size} ${across + 1.2 + 2.5 * size} ${down + 1.2 + 2.5 * size}`;
  const picture = shape(
    "svg", { class: "pairs", viewBox: box, role: "img", "aria-label": "The grid of lost pairs" },
    ...lost.map(([y, x]) => shape("rect", { x: x - 0.5, y: y - 0.5, width: 1, height: 1 })),
    shape("path", { class: "unreached", d: unreached.map(([y, x]) => `M${x - 0.5},${y - 0.5}h1v1h-1z`).join("") }),
    shape("path", { class: "lines", d: lines.join("") }),
    ...ticks(across, (x) => ({ x, y: -0.5 - size })), ...ticks(down, (y) => ({ x: -0.5 - size, y })),
    shape("path", { class: "move", d: `M${now[1]},${now[0]}L${then[1]},${then[0]}` }),
    shape("circle", { cx: now[1], cy: now[0], r: 0.6 * size }),
  );
  const grey = unreached.length > 0 ? " Play does not come to the grey pairs." : "";
  const key = `Row A goes down to ${down}, and row B across to ${across}. You are at the dot.${grey}`;
  return [picture, ...paragraphs([`${key} The lost pairs among these are coloured: ${pairsInWords(lost)}`])];
}

/**
 * The game's own reason, at a position and after a winning move from it.
 * @type {(rules: Rules, position: Position, move?: Move) => Element[]}
 */
export function reasonFor(rules, position, move) {
  const next = move && after(position, move);
  const figure = rules.hasValues ? binaryFigure : hasPairs(rules) && !rules.partisan ? pairsFigure : () => [];
  return [...paragraphs(rules.lesson.map((text) => text + splitOf(rules, position))), ...figure(rules, position, next)];
}
