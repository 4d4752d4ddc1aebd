// The strategy in words, and the worksheet. Both stay blank until they are asked for.
import { aimsOf, casesTable, isPeriodic } from "./aims.js";
import { byId, element, field, fill, onClick, paragraphs } from "./dom.js";
import { reasonFor } from "./figures.js";
import { hint } from "./hints.js";
import { counted, pastOfPile, positionInWords } from "./names.js";
import { cellsIn, hasRows, isOnePile, isWon } from "./rules.js";
import { pilesSetting } from "./setup.js";
import { sheetsFor } from "./sheet.js";
import { state, update } from "./state.js";
import { valuesOfParts } from "./values.js";
/** @import { Setup } from "./game.js" */
/** @import { Table } from "./tables.js" */

/** How long a browser may take to begin the printing that a button has asked for, in milliseconds. */
const PRINT_DELAY = 3000;
const NO_RULE = "This page knows no short rule for this game. Its hints come from trying every move.";

let printAskedAt = -Infinity;

/** @type {(table: Table, opening: HTMLElement[]) => Element[]} */
function wordsOfTable({ lesson: { aim, cases, reason }, noRepeat, misere }, opening) {
  const grid = `To choose a take from the grid, find the row of the pile that it would leave${noRepeat ? ", and the column of that take" : ""}. ` +
    `If there is an L, the take wins. An empty pile counts as ${misere ? "W" : "L"}.`;
  const special = cases.length > 0 ? [casesTable(cases)] : [];
  return [...paragraphs(aim), ...special, ...opening, ...paragraphs([...reason, grid])];
}

/** @type {(setup: Setup) => Element[]} */
function wordsFor({ rules, start }) {
  const [{ move, lead, lines }, cells] = [hint(rules, start), cellsIn(rules, start.parts)];
  const shown = isOnePile(rules, start) ? counted(cells[0], rules.piece) + pastOfPile(rules, start) : positionInWords(rules, start);
  const at = hasRows(rules) ? `With ${shown}` : "Here";
  const who = isWon(rules, start) ? `${at}, you should start.` : `${at}, whoever starts loses. Let your opponent start.`;
  const opening = [element("p", {}, element("b", {}, who), move ? ` ${lead}` : "")];
  if (rules.table) return wordsOfTable(rules.table, opening);
  const [aims, reason] = [aimsOf(rules, start), reasonFor(rules, start, move)];
  const hasRule = rules.lesson.length > 0 || rules.hasValues || isPeriodic(rules, start);
  // A hint at a lost start speaks to the loser.
  const replies = move ? lines : lines.map((line) => line.replace(/^If you (.*?), they /, "If they $1, you "));
  return [
    ...paragraphs(["Strategy: always leave your opponent a lost position.", ...(hasRule ? [] : [NO_RULE])]),
    ...opening, ...reason, ...aims, ...valuesOfParts(rules),
    ...(replies.length > 0 ? [element("ul", {}, ...replies.map((line) => element("li", {}, line)))] : []),
  ];
}

export function drawStrategy() {
  const { game: { setup, rules }, isRevealed, screen, match } = state;
  // Paper shows what the screen does, unless a button has asked otherwise.
  const isShown = isRevealed && screen === "strategy";
  const isPrinted = state.printsAnswers ?? isShown;
  byId("strategy").classList.toggle("shown", isShown);
  byId("strategy").classList.toggle("printed", isPrinted);
  fill(byId("reveal"), isShown ? "Hide the strategy" : "Show the strategy");

  // The sheet may have thousands of cells, so it is not drawn again for each move.
  const [grid, hasAnswers] = [byId("grid"), isShown || isPrinted];
  const drawn = JSON.stringify([match.address, state.rows, hasAnswers]);
  if (grid.dataset.drawn !== drawn) {
    grid.dataset.drawn = drawn;
    const { sheets, usual } = sheetsFor(setup);
    const sheet = sheets.find(({ name }) => name === state.rows) ?? usual;
    const isPile = pilesSetting(rules) === "pile";
    fill(byId("grid-title"), `Who wins each ${isPile ? "pile" : "position"}?`);
    fill(byId("rows-name"), isPile ? "Piles" : "Positions");
    fill(byId("rows"), ...sheets.map(({ name }) => element("option", {}, name)));
    field("rows").value = sheet.name;
    grid.replaceChildren(...sheet.tables(hasAnswers));
    const columns = Math.max(0, ...[...grid.querySelectorAll("tbody tr:first-child")].map((row) => row.children.length));
    byId("dash").hidden = !grid.querySelector(".dash");
    grid.className = grid.querySelector(".corner") ? "wide" : "narrow";
    grid.style.setProperty("--columns", String(columns + 1));
    byId("words").replaceChildren(...(hasAnswers ? wordsFor(setup) : []));
  }
  byId("sideways").hidden = grid.scrollWidth <= grid.clientWidth;
}

/** @type {(printsAnswers: boolean) => void} */
function printSheet(printsAnswers) {
  update({}, { printsAnswers });
  printAskedAt = Date.now();
  print();
}

export function wireStrategy() {
  byId("rows").addEventListener("change", () => update({ rows: field("rows").value }));
  onClick("reveal", () => update({ isRevealed: !state.isRevealed }));
  onClick("print-blank", () => printSheet(false));
  onClick("print-filled", () => printSheet(true));
  // A button's choice holds for one printing. A phone may say that it has printed before it has, so
  // there the choice ends only when the next printing begins.
  addEventListener("beforeprint", () => {
    if (Date.now() - printAskedAt > PRINT_DELAY) update({});
    printAskedAt = -Infinity;
  });
  addEventListener("afterprint", () => {
    printAskedAt = -Infinity;
    if (!matchMedia("(pointer: coarse)").matches) update({});
  });
}
