// The page's look-up against the library, and its computer against every line of play.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { computerTake } from "../../src/report/page/script/game.js";
import { after, isWon, legalTakes, readLibrary, winningTakes } from "../../src/report/page/script/tables.js";
import { clearestTake } from "../../src/report/page/script/words.js";
import { LAB, lab, writePage } from "./browser.js";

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

test("the page and the terminal suggest the same take", () => {
  for (const table of tables.filter(({ takes }) => takes.length === 7 || takes.length === 3)) {
    for (let pile = 1; pile < 20; pile += 1) {
      const take = clearestTake(table, { pile, last: 0 });
      const said = execFileSync(LAB, ["play", rulesOf(table), String(pile)], { input: "why\nquit\n", encoding: "utf8" });
      assert.equal(said.match(/Taking (\d+) wins/)?.[1], take?.toString(), `${rulesOf(table)} at ${pile}`);
    }
  }
});

/** Reads a lesson as a pupil would, and says whether it allows leaving a pile by a take. */
function understood({ aim, cases }) {
  const numbers = (list) => [...list.matchAll(/(\d+)(?: to (\d+))?/g)].map(([, first, last]) => [+first, +(last ?? first)]);
  const among = (list, number) => numbers(list).some(([first, last]) => first <= number && number <= last);
  const inCase = (piles, pile) => {
    const [[first], [second] = []] = numbers(piles);
    const last = piles.includes("every") ? Infinity : numbers(piles).at(-1)[0];
    return pile === first || (pile > first && pile <= last && (pile - first) % (second - first) === 0);
  };
  const words = aim.join("\n");
  const listed = aim.filter((line) => /^(Strategy: leave|The list)/.test(line)).join(" ");
  const [, from = 0, residues, modulus] = words.match(/(?:From (\d+) on, t|T)hese are (?:.*: |the piles that are )(.*) mod (\d+)/) ?? [];
  const never = [...words.matchAll(/never leave (.*) by taking (\d+)/g)];
  return (pile, take) =>
    cases.some(([piles, only]) => take === +only && inCase(piles, pile)) ||
    ((among(listed, pile) || (modulus && pile >= from && among(residues, pile % modulus))) &&
      !never.some(([, piles, not]) => take === +not && inCase(piles, pile)));
}

test("the words alone win every game against every reply", () => {
  for (const table of tables) {
    const [allows, seen] = [understood(table.lesson), new Set()];
    const waiting = [...Array(251).keys()].map((pile) => ({ pile, last: 0 })).filter((start) => isWon(table, start));
    for (const position of waiting) {
      const legal = legalTakes(table, position);
      const takes = legal.filter((take) => allows(position.pile - take, take));
      assert.ok(takes.length > 0 || (legal.length === 0 && table.misere), `${rulesOf(table)} at ${JSON.stringify(position)}`);
      for (const left of takes.map((take) => after(position, take))) {
        assert.ok(!isWon(table, left), `${rulesOf(table)} leaves ${JSON.stringify(left)}`);
        for (const next of legalTakes(table, left).map((reply) => after(left, reply))) {
          if (seen.size < seen.add(`${next.pile} ${next.last}`).size) waiting.push(next);
        }
      }
    }
  }
});
