// The page's look-up against the library, and its computer against every line of play.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { computerMove } from "../../src/report/page/script/game.js";
import { clearestMove } from "../../src/report/page/script/hints.js";
import { readLibrary } from "../../src/report/page/script/library.js";
import * as game from "../../src/report/page/script/rules.js";
import { isPileWon as isWon, legalTakes, winningTakes } from "../../src/report/page/script/tables.js";
import { LAB, lab, libraryIn, writePage } from "./browser.js";

// The last set has no period within the page's piles, and so has a row for each.
const FURTHER = ["2,4,7", "3,7/no-repeat/misere", "marbles:64", "40,9000", "13,24,42,53,66/no-repeat"];
const all = readLibrary(libraryIn(writePage("tables", ...FURTHER))).families.flatMap((it) => it.members).filter((it) => it.table);
const [tables, maxPile] = [all.map((it) => it.table), all[0].piles.most];

const rulesOf = ({ takes, noRepeat, misere }) => `${takes}${noRepeat ? "/no-repeat" : ""}${misere ? "/misere" : ""}`;
const after = ({ pile }, take) => ({ pile: pile - take, last: take });

test("each table equals the library's, on every pile and under every ban", () => {
  assert.equal(tables.length, 4 * 32 + 2 * 255 + FURTHER.length);
  assert.ok(tables.some((table) => table.start === maxPile));
  for (const table of tables) {
    // The small sets are many, and repeat within a few dozen piles.
    const [rules, to] = [rulesOf(table), table.noRepeat || table.takes.at(-1) > 8 ? maxPile : 300];
    const csv = lab("table", rules, "--to", String(to), "--by-ban", "--format", "csv");
    const [[, , ...bans], ...grid] = csv.trim().split("\n").map((line) => line.split(","));
    assert.equal(grid.length, to + 1);
    const lasts = [0, ...bans.map(Number)];
    const column = new Map(lasts.map((last, index) => [last, index + 1]));
    const wins = ({ pile, last }) => grid[pile][column.get(last) ?? 1] === "win";
    for (let pile = 0; pile <= to; pile += 1) {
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
  for (const rules of all) {
    for (const pile of [...Array(60).keys(), maxPile]) {
      const fresh = game.startWith(rules, [pile]);
      for (const position of [fresh, ...game.movesOf(rules, fresh).slice(-2).map((move) => game.after(fresh, move))]) {
        if (game.movesOf(rules, position).length === 0 || !game.isWon(rules, position)) continue;
        const [perfect, easy] = ["perfect", "easy"].map((it) => game.after(position, computerMove(rules, position, it)));
        assert.ok(!game.isWon(rules, perfect), `${rulesOf(rules.table)} at ${pile}`);
        easySlips += game.isWon(rules, easy);
      }
    }
  }
  assert.ok(easySlips > 0);
});

test("the page and the terminal suggest the same take", () => {
  for (const rules of all.filter((it) => !it.game.endsWith("takes") && [3, 7].includes(it.table.takes.length))) {
    for (let pile = 1; pile < 20; pile += 1) {
      const [{ table }, start] = [rules, game.startWith(rules, [pile])];
      const take = clearestMove(rules, start) && game.takeOf(rules, start, clearestMove(rules, start));
      // A game with no move ends before it reads, so the pipe may be closed.
      const { stdout: said, status } = spawnSync(LAB, ["play", rulesOf(table), String(pile)], { input: "why\nquit\n", encoding: "utf8" });
      assert.equal(status, 0);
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
