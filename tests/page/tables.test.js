// The page's look-up against the library, and its computer against every line of play.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { computerTake } from "../../src/report/page/script/game.js";
import { after, isWon, legalTakes, readLibrary, winningTakes } from "../../src/report/page/script/tables.js";
import { lab, writePage } from "./browser.js";

// The last set has no period within the page's piles, and so has a row for each.
const FURTHER = ["2,4,7", "3,7/no-repeat/misere", "marbles:64", "40,9000", "13,24,42,53,66/no-repeat"];
const html = readFileSync(writePage("tables", ...FURTHER), "utf8");
const { tables, maxPile } = readLibrary(html.match(/application\/json">([^<]*)/)[1]);

const rulesOf = ({ game, takes }) => (/^\d/.test(game) ? game : `${game}:${takes.at(-1)}`);

test("each table equals the library's, on every pile and under every ban", () => {
  assert.equal(tables.length, 4 * 32 + FURTHER.length);
  assert.ok(tables.some((table) => table.start === maxPile));
  for (const table of tables) {
    const rules = rulesOf(table);
    const csv = lab("table", rules, "--to", String(maxPile), "--by-ban", "--format", "csv");
    const [[, , ...bans], ...grid] = csv.trim().split("\n").map((line) => line.split(","));
    assert.equal(grid.length, maxPile + 1);
    const lasts = [0, ...bans.map(Number)];
    const column = new Map(lasts.map((last, index) => [last, index + 1]));
    const wins = ({ pile, last }) => grid[pile][column.get(last) ?? 1] === "win";
    for (let pile = 0; pile <= maxPile; pile += 1) {
      for (const last of lasts) {
        const position = { pile, last };
        const expected = table.takes.filter((take) => take <= pile && take !== last && !wins(after(position, take)));
        const found = winningTakes(table, position);
        const isSame = found.length === expected.length && found.every((take, index) => take === expected[index]);
        if (!isSame || isWon(table, position) !== wins(position)) assert.fail(`${rules} at ${pile} after ${last}`);
      }
    }
  }
});

test("the perfect computer never lets a win go, and the easy one does", () => {
  let easySlips = 0;
  for (const table of tables) {
    for (const pile of [...Array(150).keys(), maxPile]) {
      for (const last of [0, ...table.takes]) {
        const position = { pile, last };
        const legal = legalTakes(table, position);
        if (legal.length === 0) continue;
        const [perfect, easy] = ["perfect", "easy"].map((opponent) => computerTake(table, position, opponent));
        assert.ok(legal.includes(perfect) && legal.includes(easy));
        if (!isWon(table, position)) continue;
        assert.ok(!isWon(table, after(position, perfect)), `${rulesOf(table)} at ${pile} after ${last}`);
        easySlips += isWon(table, after(position, easy));
      }
    }
  }
  assert.ok(easySlips > 0);
});
