// The strategy in words, and the grid of piles against bans. Both stay blank until they are asked for.
import { byId, element, field, onClick } from "./dom.js";
import { isWon, range } from "./tables.js";
/** @import { Table } from "./tables.js" */

const GRID_ENDS = [20, 30, 40, 60, 100, 200];
/** A game with no ban has one column, so its grid is cut into blocks that stand side by side. */
const BLOCK = 10;

/** @type {Table} */
let explained;
let isRevealed = false;

/** @type {(table: Table) => void} */
export function startStrategy(table) {
  explained = table;
  const twoRounds = 2 * Math.max(...table.takes) + 3;
  field("rows").value = String(GRID_ENDS.find((end) => end >= twoRounds) ?? GRID_ENDS.at(-1));
  showStrategy(false);
}

/** @type {(reveals: boolean) => void} */
function showStrategy(reveals) {
  isRevealed = reveals;
  const { strategy, modulus, noRepeat, takes } = explained;
  byId("strategy").classList.toggle("blank", !reveals);
  byId("reveal").textContent = reveals ? "Hide the strategy" : "Show the strategy";
  const ban = "The ban can change who wins. In the grid, look for cells that differ from the rest of their row.";
  const remainder = modulus ? [`Here “mod ${modulus}” speaks of the remainder when the pile is divided by ${modulus}.`] : [];
  const paragraphs = reveals ? [...strategy, ...remainder, ...(noRepeat ? [ban] : [])] : [];
  byId("words").replaceChildren(...paragraphs.map((text) => element("p", {}, text)));
  byId("legend").textContent = reveals
    ? "W: the player to move wins with best play. L: the player to move loses."
    : "Write W where the player to move wins with best play, and L where that player loses.";

  const [last, bans] = [Number(field("rows").value), noRepeat ? [0, ...takes] : [0]];
  const height = noRepeat ? last : BLOCK;
  const blocks = range(1, last / height).map((block) => range((block - 1) * height + 1, block * height));
  byId("grid").replaceChildren(...blocks.map((piles) => gridOf(piles, bans)));
  byId("grid").classList.toggle("narrow", !noRepeat);
  byId("grid").classList.toggle("wide", bans.length > 16);
  byId("grid").style.setProperty("--columns", String(bans.length + 2));
}

/** @type {(piles: number[], bans: number[]) => HTMLElement} */
function gridOf(piles, bans) {
  /** @type {(pile: number, last: number) => HTMLElement} */
  function cell(pile, last) {
    if (!isRevealed) return element("td");
    const wins = isWon(explained, { pile, last });
    return element("td", { class: wins ? "won" : "lost" }, wins ? "W" : "L");
  }
  const heading = bans.length === 1
    ? [[element("th", { scope: "col" }, "Pile"), element("th", { scope: "col" }, "W or L")]]
    : [
        [
          element("th", { scope: "col", rowspan: "2" }, "Pile"),
          element("th", { scope: "colgroup", colspan: String(bans.length) }, "Banned take"),
        ],
        bans.map((ban) => element("th", { scope: "col" }, String(ban || "none"))),
      ];
  const rows = piles.map((pile) => [
    element("th", { scope: "row" }, String(pile)),
    ...bans.map((ban) => cell(pile, ban)),
  ]);
  /** @type {(tag: string, lines: HTMLElement[][]) => HTMLElement} */
  const section = (tag, lines) => element(tag, {}, ...lines.map((cells) => element("tr", {}, ...cells)));
  return element("table", {}, section("thead", heading), section("tbody", rows));
}

/**
 * The screen keeps what was printed, since a phone may print after this has returned.
 * @type {(reveals: boolean) => void}
 */
function printSheet(reveals) {
  showStrategy(reveals);
  print();
}

export function wireStrategy() {
  byId("rows").replaceChildren(...GRID_ENDS.map((end) => new Option(String(end))));
  byId("rows").addEventListener("change", () => showStrategy(isRevealed));
  onClick("reveal", () => showStrategy(!isRevealed));
  onClick("print-blank", () => printSheet(false));
  onClick("print-filled", () => printSheet(true));
}
