// The page's charts against the library, and its lessons against the charts.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { Game, computerMove } from "../../src/report/page/script/game.js";
import { readLibrary } from "../../src/report/page/script/library.js";
import { moveInWords } from "../../src/report/page/script/names.js";
import { pickOf, tapped } from "../../src/report/page/script/picks.js";
import { after, cellsIn, isSameMove, isWon, movesOf, startWith, takeOf, winningMoves } from "../../src/report/page/script/rules.js";
import { range } from "../../src/report/page/script/tables.js";
import { LAB, lab, libraryIn, writePage } from "./browser.js";

const FIBONACCI = "1-/if:t <= 2 * last or last == 0 and t < n";
const GAMES = ["slow:2/misere", "grundys-game", "dawsons-kayles/misere", "primes", "1-4/if:t != own", "building:6", "node-kayles"];
const SUMS = ["kayles 5 + marbles:3 6@2 + circular:2 1,2,1,3", "kayles/misere 4 + nim/misere 2 3", "snort path:3 + col cycle:4 + nim 1"];
const { families } = readLibrary(libraryIn(writePage("charts", ...GAMES, ...SUMS.flatMap((sum) => ["--play", sum]))));
const rulesOf = (game) => families.find((family) => family.game === game).members[0];

const lines = (words, input) =>
  execFileSync(LAB, [...words, "--json"], { input: input.join("\n"), encoding: "utf8", maxBuffer: 1 << 28 }).trim().split("\n").map(JSON.parse);
const tuples = (count, most) => (count === 0 ? [[]] : tuples(count - 1, most).flatMap((rest) => range(0, most).map((it) => [...rest, it])));
const leftBy = (rules, position) => winningMoves(rules, position).map((move) => String(cellsIn(rules, after(position, move).parts))).sort();

test("each start on stacks has the library's winning moves", () => {
  const games = { wythoff: "wythoff", circular: "circular:2", nim: "circular:1", "misere-nim": "circular:1/misere", "slow:2/misere": "slow:2/misere" };
  for (const [game, name] of Object.entries(games)) {
    const rules = rulesOf(game);
    const every = tuples(rules.piles.counts[1], rules.piles.most);
    // The order of the rows does not matter in Nim.
    const starts = rules.piles.isApart ? every.filter((it) => it.every((pile, at) => at === 0 || it[at - 1] <= pile)) : every;
    lines(["moves", name], starts.map(String)).forEach(({ outcome, moves }, at) => {
      const start = startWith(rules, starts[at]);
      assert.deepEqual([isWon(rules, start), leftBy(rules, start)], [outcome === "win", moves.map((it) => String(it.stacks)).sort()], `${game} ${starts[at]}`);
    });
  }
});

test("each pile has the library's outcome, and its winning takes", () => {
  const names = { "fibonacci-nim": FIBONACCI };
  for (const game of ["squares", "fibonacci-nim", "kayles", "grundys-game", "dawsons-kayles/misere", "primes", "1-4/if:t != own"]) {
    const rules = rulesOf(game);
    lines(["moves", names[game] ?? game], range(0, rules.piles.most)).forEach(({ outcome, takes, moves }, pile) => {
      const start = startWith(rules, [pile]);
      const found = winningMoves(rules, start).map((move) => takeOf(rules, start, move));
      assert.deepEqual([isWon(rules, start), found.sort()], [outcome === "win", (takes ?? moves.map((it) => it.take)).sort()], `${game} ${pile}`);
    });
  }
});

test("each sum and board has the library's first moves", () => {
  for (const sum of SUMS.slice(0, 2)) {
    const [rules, { outcome, moves }] = [rulesOf(sum), JSON.parse(lab("sum", ...sum.split(" "), "--json"))];
    const start = { parts: rules.start, side: 0 };
    assert.deepEqual([isWon(rules, start), winningMoves(rules, start).map((it) => it.part + 1)], [outcome === "win", moves.map((it) => it.index)]);
  }
  const mixed = rulesOf(SUMS[2]);
  const wins = [0, 1].map((side) => +isWon(mixed, { parts: mixed.start, side }));
  assert.equal("PRLN"[2 * wins[0] + wins[1]], JSON.parse(lab("sum", ...SUMS[2].split(" "), "--json")).class);
  for (const game of ["col", "snort", "node-kayles"]) {
    const [rules, { moves }] = [rulesOf(game), JSON.parse(lab("moves", game, "grid:3x3", "--json"))];
    const placed = winningMoves(rules, { parts: rules.start, side: 0 }).map((move) => cellsIn(rules, move.left).findIndex(Boolean));
    assert.deepEqual(placed, moves.map((it) => Number(it.vertex)));
  }
});

/** Some hundreds of positions from the start, with the game that is at each. */
function* positionsOf(rules) {
  const setup = { rules, start: { parts: rules.start, side: 0 }, opponent: "friend", first: "you" };
  for (let round = 0; round < 40; round += 1) {
    const moves = [];
    for (let game = new Game(setup, []); ; game = new Game(setup, moves)) {
      yield game;
      if (game.isOver) break;
      moves.push(game.moves[(round * 7919 + moves.length * round * round) % game.moves.length]);
    }
  }
}

test("in mid-game a position is won just when a move wins, and each move has words of its own", () => {
  for (const rules of families.filter((it) => !it.chooser).map((it) => it.members[0])) {
    for (const { position, moves, isOver } of positionsOf(rules)) {
      assert.equal(isWon(rules, position), isOver ? rules.misere : winningMoves(rules, position).length > 0, rules.game);
      assert.equal(new Set(moves.map((move) => moveInWords(rules, position, move))).size, moves.length, rules.game);
      if (!isOver && isWon(rules, position)) assert.ok(!isWon(rules, after(position, computerMove(rules, position, "perfect"))));
    }
  }
});

test("each move in the usual games of rows can be made by taps", () => {
  for (const name of ["nim", "kayles", "squares", "wythoff", "circular"]) {
    for (const game of positionsOf(rulesOf(name))) {
      for (const move of game.moves) {
        const { taken, from } = pickOf(game, move);
        const taps = from === undefined
          ? taken.flatMap((amount, row) => range(0, amount - 1).map((piece) => [row, piece]))
          : range(from, from + taken[0] - 1).map((piece) => [0, piece]);
        assert.ok(isSameMove(taps.reduce((pick, tap) => tapped(game, pick, move.part, ...tap), undefined).move, move));
      }
    }
  }
});

test("the lessons are true", () => {
  const xor = (piles) => piles.reduce((a, b) => a ^ b);
  const pairs = range(0, 30).reduce((all, gap) => {
    const least = range(0, 99).find((it) => !all.flat().includes(it));
    return [...all, [least, least + gap]];
  }, []);
  const lessons = {
    nim: [3, (piles) => xor(piles) === 0],
    "misere-nim": [3, (piles) => xor(piles) === +(Math.max(...piles) <= 1)],
    circular: [4, ([a, b, c, d]) => a === c && b === d],
    wythoff: [2, (piles) => pairs.some((it) => String(it) === String(piles.toSorted((a, b) => a - b)))],
  };
  for (const [game, [count, isLost]] of Object.entries(lessons)) {
    const rules = rulesOf(game);
    for (const piles of tuples(count, rules.piles.most)) assert.equal(!isWon(rules, startWith(rules, piles)), isLost(piles), `${game} ${piles}`);
  }
  const smallest = (pile) => (([89, 55, 34, 21, 13, 8, 5, 3, 2, 1].find((it) => it <= pile) ?? 0) === pile ? pile : smallest(pile - [89, 55, 34, 21, 13, 8, 5, 3, 2].find((it) => it <= pile)));
  const rules = rulesOf("fibonacci-nim");
  for (const fresh of range(1, 100).map((pile) => startWith(rules, [pile]))) {
    for (const position of [fresh, ...movesOf(rules, fresh).map((move) => after(fresh, move))]) {
      const move = movesOf(rules, position).find((it) => takeOf(rules, position, it) === smallest(cellsIn(rules, position.parts)[0]));
      assert.equal(isWon(rules, position), !!move && !isWon(rules, after(position, move)));
    }
  }
});
