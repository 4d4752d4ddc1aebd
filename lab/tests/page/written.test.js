// What the page says of games that a teacher has written, at starts that the usual games do not have.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { DESKTOP, PHONE, assertAccessible, launch, open, openForm, press, text, visit, writePage } from "./browser.js";

const ADDS = "a-=x; a-=1, b+=1 3,4";
const SWAPS = "a-=1; a=b-1, b=a 3,4 2,2";
const WORDS = [
  ["slow:1,2 3,4,5", /Choose 1 or 2 of the rows/],
  ["2- 9", /^Take 2 or more\nTake 2 or more\./],
  ["1-3/if:first||t%2==1 9", /only if you began the game or your take is odd\. A player/],
  ["1-3/if:t-first!=0 9", /only if your take minus your mark is not 0\. Your mark is 1/],
  ["1-/if:abs(t-last)<=2 9", /the gap between your take and your opponent's last take is at most 2/],
  ["kayles/misere 4 5", /^Kayles, misère\nTake one pin/],
  [SWAPS, /before the move.*A is the first row of a part/],
];
const SUMS = [ADDS, "wythoff 5,100", "a-=2; b-=1 5,90", "fibonacci-nim 20@2", "marbles:3 10@2", "kayles 9 + nim 3", "slow:2 3,3,4,5", "node-kayles path:3 path:4", "wythoff/misere 5,9"];
const file = writePage("written", ...[...SUMS, ...WORDS.map(([sum]) => sum)].flatMap((sum) => ["--play", sum]));
const browser = await launch();
after(() => browser.close());

const named = (game) => String(new URLSearchParams({ game }));
const check = (name, address, use, device = PHONE) => test(name, () => visit(browser, file, address, device, use));
const piece = (page, row, at) => page.locator(`[data-row="${row}"] [data-piece="${at}"]`);

async function strategy(page) {
  await open(page, "Strategy");
  await press(page, "Show the strategy");
  return text(page, "#words");
}

for (const [sum, words] of WORDS) {
  check(`${sum} has a pupil's words`, named(sum), async (page) => assert.match(`${await text(page, "#title")}\n${await text(page, "#rules")}`, words));
}

check("a proven rule has no symbols", named(SUMS[6]), async (page) => {
  const words = await strategy(page);
  assert.match(words, /from the smallest up.*lost if the 1st and the 2nd are both even or both odd/s);
  assert.doesNotMatch(words, /[%=<]/);
});

check("a proven rule explains its terms", named(SUMS[8]), async (page) =>
  assert.match(await strategy(page), /the lower row.*golden ratio is about 1\.618/s));

check("each part of a sum keeps its own pieces", named(SUMS[5]), async (page) => {
  assert.equal(await text(page, "#count"), "12 pieces");
  assert.deepEqual([await page.locator(".pin i").count(), await page.locator(".marble i").count()], [9, 3]);
});

check("the pairs end where play does, and keep their mirrors", named(SUMS[1]), async (page) => {
  assert.match(await strategy(page), /down to 5, and row B across to 100.*\(0, 0\), \(1, 2\), \(2, 1\), \(3, 5\), \(4, 7\), \(5, 3\)\./);
  assert.deepEqual([await page.locator("#grid tbody tr").count(), await page.isVisible("#dash")], [6, false]);
});

check("mirrors that are left out are spoken of", "game=wythoff", async (page) => assert.match(await strategy(page), /\(6, 10\)\. Each is lost the other way round/));

check("a pair that play cannot reach gets no verdict", named(SUMS[2]), async (page) => {
  assert.match(await strategy(page), /does not come to the grey pairs/);
  assert.deepEqual([await text(page, "#grid tbody td >> nth=0"), await page.isVisible("#dash")], ["–", true]);
  await assertAccessible(page);
});

for (const [sum, takes] of [[SUMS[3], "1 to 4"], [SUMS[4], "1 or 3"]]) {
  check(`the start ${sum} shows what its past allows`, named(sum), async (page) => {
    assert.match(await text(page, "#rules"), /opens just after a take of 2/);
    assert.ok((await text(page, "#status")).includes(`next take: ${takes}`));
    assert.ok((await strategy(page)).includes(`marbles (next take: ${takes})`));
  });
}

check("a list of lost piles is not called a rule", "game=squares", async (page) => assert.match(await strategy(page), /no short rule.*These piles are lost/s));

check("two boards of one game say a thing once", named(SUMS[7]), async (page) => assert.equal((await strategy(page)).match(/too many values/g).length, 1));

check("a move that adds is said to be in the list", named(ADDS), async (page) => {
  await piece(page, 1, 0).tap();
  assert.match(await text(page, "#status"), /^That is not a move.*To add to a row, choose from the list/);
});

check("five full rows of pins can be tapped", "game=kayles&piles=20,20,20,20,20", async (page) => {
  const [first, second] = await Promise.all([0, 1].map((at) => piece(page, 0, at).first().boundingBox()));
  assert.ok(second.x - first.x >= 18);
  assert.ok(await page.$eval("#pieces", (it) => it.scrollHeight <= it.clientHeight));
});

check("who starts is kept past a game whose start is lost", "game=nim&first=opponent", async (page) => {
  await openForm(page);
  for (const first of ["opponent", "you"]) {
    await page.selectOption("#first", first);
    for (const game of ["col", "nim"]) await page.selectOption("#game", game);
    assert.equal(await page.inputValue("#first"), first);
  }
}, DESKTOP);

check("a new opponent is said to begin a new game", "game=bachet&opponent=friend", async (page) => {
  await page.keyboard.type("1");
  await page.selectOption("#opponent", "easy");
  assert.match(await text(page, "#advice"), /begins a new game\. Undo brings back/);
}, DESKTOP);
