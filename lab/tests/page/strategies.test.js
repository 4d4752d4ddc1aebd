// A player who follows only what the screen says wins every line of a won game.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after as afterAll, test } from "node:test";

import { readLibrary } from "../../src/report/page/script/library.js";
import { positionInWords } from "../../src/report/page/script/names.js";
import { after, cellsIn, isWon, movesOf, takeOf } from "../../src/report/page/script/rules.js";
import { fromAddress } from "../../src/report/page/script/setup.js";
import { range } from "../../src/report/page/script/tables.js";
import { DESKTOP, assertAccessible, launch, libraryIn, open, press, text, visit, writePage } from "./browser.js";

const OWN = "1-10/if:t != last and t != own";
const WITH_PAST = [`${OWN} 23`, "1-4/if:first or t != last + 1 19", "1-6/misere/if:t > last or t == 1 30"];
const PLAIN = ["1,3,4 10000", "1-/if:n % t == 0 and t < n 96", "primes 60"];
const VALUED = ["dawsons-kayles 95", "kayles 9 + nim 5 + 1,3,4 30", "marbles:3 6@2 + wythoff 2,3", "match-picking:4 13 7 9", "1,3/misere 5 + 2,3/misere 9"];
const OTHERS = ["slow:2 3,4,5", "kayles/misere 4 5", "circular:2 3,5,5,4,2"];
const file = writePage("strategies", ...[...WITH_PAST, ...PLAIN, ...VALUED, ...OTHERS].flatMap((sum) => ["--play", sum]));
const library = readLibrary(libraryIn(file));
const browser = await launch();
afterAll(() => browser.close());

/** The address of a game as it was written, which has one space between words. */
const addressOf = (game) => new URLSearchParams({ game });

function onStrategy(address, use) {
  return visit(browser, file, String(address), DESKTOP, async (page) => {
    assert.equal(await page.isVisible("#notice"), false);
    await open(page, "Strategy");
    await press(page, "Show the strategy");
    // Each paragraph as its text, and each table as its rows.
    const said = await page.$$eval("#words p, #words table", (all) =>
      all.map((it) => (it.rows ? [...it.rows].map((row) => [...row.cells].map((cell) => cell.textContent)) : it.textContent)),
    );
    await use(said, fromAddress(library, address).setup, page);
  });
}

/** `aimsAt` gets a position that a move would leave, that take, the one before, and whether the player began. */
function assertWinsEveryLine({ rules, start }, aimsAt) {
  const begins = isWon(rules, start);
  const turns = new Map([["", [start, 0, begins]]]);
  for (const [position, before, isMine] of turns.values()) {
    let moves = movesOf(rules, position);
    if (moves.length === 0) assert.equal(isMine, rules.misere, `the game is lost at ${positionInWords(rules, position)}`);
    if (isMine && moves.length > 0) {
      moves = moves.filter((move) => aimsAt(after(position, move), takeOf(rules, position, move), before, begins));
      assert.ok(moves.length > 0, `the screen gives no move at ${positionInWords(rules, position)}, after ${before}`);
    }
    for (const move of moves) {
      const [next, take] = [after(position, move), rules.hasValues ? 0 : takeOf(rules, position, move)];
      turns.set(String([next.parts.toSorted(), take, isMine]), [next, take, !isMine]);
    }
  }
}

const numbersIn = (words) => [...words.matchAll(/(\d+)(?: to (\d+))?/g)].flatMap(([, first, last]) => range(+first, +(last ?? first)));

for (const address of [...WITH_PAST.map(addressOf), new URLSearchParams("game=fibonacci-nim&pile=20"), new URLSearchParams("game=fibonacci-nim&pile=89")]) {
  test(`the table of takes wins ${address.get("game")}, and so does the sheet`, () =>
    onStrategy(address, async (said, setup, page) => {
      const tables = said.filter(Array.isArray);
      assertWinsEveryLine(setup, (next, take, before, begins) => {
        const row = (begins ? tables[0] : tables.at(-1)).find(([pile]) => pile === String(cellsIn(setup.rules, next.parts)));
        return row?.[1].split("; ").some((part) => {
          const [takes, befores] = part.split("after");
          return part === "any amount" || (numbersIn(takes).includes(take) && (!befores || numbersIn(befores).includes(before) !== takes.includes("not")));
        });
      });
      const grids = await page.$$eval("#grid table", (all) => all.map((it) => [...it.rows].map((row) => [...row.cells].map((cell) => cell.textContent))));
      assertWinsEveryLine(setup, (next, take, before, begins) => {
        const suits = ([[, title]]) =>
          !title.includes(begins ? "other player" : "whoever began") && (!/after|first/.test(title) || (numbersIn(title)[0] ?? 0) === before);
        const [, takes, ...rows] = grids.find(suits);
        const [pile] = cellsIn(setup.rules, next.parts);
        return pile === 0 ? !setup.rules.misere : rows[pile - 1][1 + takes.indexOf(String(take))] === "L";
      });
      await assertAccessible(page);
    }));
}

for (const address of [...PLAIN, "squares"].map(addressOf)) {
  test(`the lost piles win ${address.get("game")}`, () =>
    onStrategy(address, (said, setup) => {
      const lost = numbersIn(said.find((it) => it.startsWith("These piles")) ?? "");
      const [from, ...rests] = numbersIn(said.find((it) => it.startsWith("From"))?.split(".")[0] ?? "");
      const period = rests.pop();
      assert.equal(period, address.get("game").startsWith("1,3,4") ? 7 : undefined);
      assertWinsEveryLine(setup, (next) => cellsIn(setup.rules, next.parts).some((pile) => lost.includes(pile) || (pile >= from && rests.includes(pile % period))));
    }));
}

for (const address of [...VALUED, "kayles"].map(addressOf)) {
  test(`the values win ${address.get("game")}`, () =>
    onStrategy(address, (said, setup) => {
      const { rules } = setup;
      const games = [];
      for (const item of said) {
        if (/hese are the values|is its size/.test(item)) games.push({ name: item.includes(":") ? item.split(":")[0] : "", values: new Map(), isSize: item.includes("size") });
        else if (String(item).startsWith("From")) games.at(-1).period = numbersIn(item);
        else if (item[1]?.[0] === "Value") item[0].forEach((name, at) => games.at(-1).values.set(name, +item[1][at]));
      }
      function valueOf(node) {
        const { values, isSize, period: [end, length] = [Infinity] } = games.find(({ name }) => ["", rules.node(node).look.name].includes(name));
        let name = positionInWords(rules, { parts: [node] });
        while (+name >= end) name = String(name - length);
        assert.ok(isSize || values.has(name), name);
        return isSize ? +name : values.get(name);
      }
      assert.equal(said.some((it) => /But if no value would be above 1, leave an odd/.test(it)), rules.misere);
      const aimsAt = ({ parts }) => parts.map(valueOf).reduce((a, b) => a ^ b, 0) === +(rules.misere && parts.every((node) => valueOf(node) <= 1));
      // A long row has too many lines to play, so each of its values is compared.
      if (address.get("game").startsWith("dawsons")) range(0, rules.count() - 1).forEach((node) => assert.equal(valueOf(node), rules.node(node).value));
      else assertWinsEveryLine(setup, aimsAt);
    }));
}

test("a game gets its proven rule, or is said to have none", async () => {
  for (const [game, words] of [[OTHERS[0], /Lost exactly when o is at most/], [OTHERS[2], /lost if the 2nd is at most the 1st, and/], ...[OTHERS[1], "col", "snort"].map((it) => [it, /no short rule/])]) {
    await onStrategy(addressOf(game), async (_said, _setup, page) => assert.match(await text(page, "#words"), words));
  }
});

test("the usual sheets with their answers fill one page", async () => {
  for (const address of ["game=wythoff", "game=marbles&max=10", "game=marbles", "game=match-picking", "game=nim"]) {
    await onStrategy(new URLSearchParams(address), async (_said, _setup, page) => {
      for (const format of ["A4", "Letter"]) {
        const printed = execFileSync("pdftotext", ["-", "-"], { input: await page.pdf({ format }), encoding: "utf8" });
        assert.equal(printed.split("\f").length - 1, 1, `${address} on ${format}`);
      }
    });
  }
});
