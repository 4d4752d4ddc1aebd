// The strategy in words, and the grid of piles against bans. Both stay blank until they are asked for.
import { byId, element, field, fill, onClick } from "./dom.js";
import { largestTake } from "./setup.js";
import { state, update } from "./state.js";
import { isWon, range } from "./tables.js";
import { counted } from "./words.js";
/** @import { Setup } from "./game.js" */
/** @import { Table } from "./tables.js" */

const GRID_ENDS = [20, 30, 40, 60, 100, 200];
/** A game with no ban has one column, so its grid is cut into blocks that stand side by side. */
const BLOCK = 10;

/** @type {(tag: string, lines: HTMLElement[][]) => HTMLElement} */
const section = (tag, lines) => element(tag, {}, ...lines.map((cells) => element("tr", {}, ...cells)));

/**
 * The first and last pile of each grid that is offered. The usual one holds the pile, and two rounds.
 * @type {(setup: Setup) => {spans: number[][], usual: number[]}}
 */
function spansFor({ table, pile }) {
  const spans = GRID_ENDS.map((end) => [1, end]);
  const [rounds, end] = [2 * largestTake(table) + 3, Math.ceil(pile / BLOCK) * BLOCK];
  if (pile > 200) spans.push([end - Math.min(200, Math.ceil(rounds / 20) * 20) + 1, end]);
  return { spans, usual: spans.find(([, last]) => last >= Math.max(pile, Math.min(200, rounds))) ?? spans[0] };
}

/** @type {(setup: Setup) => HTMLElement[]} */
function wordsFor({ table, pile }) {
  const { aim, cases, reason } = table.lesson;
  const start = isWon(table, { pile, last: 0 })
    ? `With ${counted(pile, table.piece)}, you should start.`
    : `With ${counted(pile, table.piece)}, whoever starts loses. Let your opponent start.`;
  const column = table.noRepeat ? ", and the column of that take" : "";
  const grid = `To choose a take from the grid, find the row of the pile that it would leave${column}. ` +
    `If there is an L, the take wins. An empty pile counts as ${table.misere ? "W" : "L"}.`;
  const heading = ["Leave", "only by taking"].map((text) => element("th", { scope: "col" }, text));
  const rows = cases.map((cells) => cells.map((text) => element("td", {}, text)));
  const special = rows.length ? [element("table", {}, section("thead", [heading]), section("tbody", rows))] : [];
  /** @type {(texts: string[]) => HTMLElement[]} */
  const paragraphs = (texts) => texts.map((text) => element("p", {}, text));
  return [...paragraphs(aim), ...special, element("p", {}, element("b", {}, start)), ...paragraphs([...reason, grid])];
}

/** @type {(table: Table, piles: number[], hasAnswers: boolean) => HTMLElement} */
function gridOf(table, piles, hasAnswers) {
  const bans = table.noRepeat ? [0, ...table.takes] : [0];
  /** @type {(pile: number, last: number) => HTMLElement} */
  function cell(pile, last) {
    if (!hasAnswers) return element("td");
    const wins = isWon(table, { pile, last });
    return element("td", { class: wins ? "won" : "lost" }, element("span", {}, wins ? "W" : "L"));
  }
  const heading = bans.length === 1
    ? [[element("th", { scope: "col" }, "Pile"), element("th", { scope: "col" }, "W or L")]]
    : [
        [
          element("th", { scope: "col", rowspan: "2", class: "corner" }, "Pile"),
          element("th", { scope: "colgroup", colspan: String(bans.length) }, element("span", {}, "Banned take")),
        ],
        bans.map((ban) => element("th", { scope: "col" }, String(ban || "none"))),
      ];
  const rows = piles.map((pile) => [element("th", { scope: "row" }, String(pile)), ...bans.map((ban) => cell(pile, ban))]);
  return element("table", {}, section("thead", heading), section("tbody", rows));
}

export function drawStrategy() {
  const { game, isRevealed, screen } = state;
  const { setup, table } = game;
  // Paper shows what the screen does, unless a button has asked otherwise.
  const isShown = isRevealed && screen === "strategy";
  const isPrinted = state.printsAnswers ?? isShown;
  byId("strategy").classList.toggle("shown", isShown);
  byId("strategy").classList.toggle("printed", isPrinted);
  fill(byId("reveal"), isShown ? "Hide the strategy" : "Show the strategy");

  const { spans, usual } = spansFor(setup);
  const [first, last] = spans.find((span) => String(span[1]) === state.rows) ?? usual;
  fill(byId("rows"), ...spans.map(([from, to]) => element("option", { value: String(to) }, `${from} to ${to}`)));
  field("rows").value = String(last);

  // The grid may have thousands of cells, so it is not drawn again for each take.
  const hasAnswers = isShown || isPrinted;
  const [grid, drawn] = [byId("grid"), JSON.stringify([state.match.address, first, last, hasAnswers])];
  if (grid.dataset.drawn !== drawn) {
    grid.dataset.drawn = drawn;
    const height = table.noRepeat ? last - first + 1 : BLOCK;
    const tops = range(first, last).filter((pile) => (pile - first) % height === 0);
    grid.replaceChildren(...tops.map((top) => gridOf(table, range(top, top + height - 1), hasAnswers)));
    grid.className = table.noRepeat ? "wide" : "narrow";
    grid.style.setProperty("--columns", String(table.noRepeat ? table.takes.length + 3 : 3));
    byId("words").replaceChildren(...(hasAnswers ? wordsFor(setup) : []));
  }
  byId("sideways").hidden = grid.scrollWidth <= grid.clientWidth;
}

/** @type {(printsAnswers: boolean) => void} */
function printSheet(printsAnswers) {
  update({}, { printsAnswers });
  print();
}

export function wireStrategy() {
  byId("rows").addEventListener("change", () => update({ rows: field("rows").value }));
  onClick("reveal", () => update({ isRevealed: !state.isRevealed }));
  onClick("print-blank", () => printSheet(false));
  onClick("print-filled", () => printSheet(true));
  // A phone may say that it has printed before it has.
  addEventListener("afterprint", () => matchMedia("(pointer: coarse)").matches || update({}));
}
