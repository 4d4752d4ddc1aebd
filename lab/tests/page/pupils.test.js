// What a pupil taps, types and reads.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";

import {
  DESKTOP, PHONE, assertAccessible, launch, letComputerMove, open, openForm, press, text, visit, writePage,
} from "./browser.js";

const DIVISORS = "1-/if:n % t == 0 and t < n";
const SUMS = ["kayles 9 + nim 4", "circular:2 3,5,5,4,2", "circular:3 2,2,2,2,2,2,1", "1-3 8"];
const file = writePage("pupils", "1-100", DIVISORS, "node-kayles", "slow:2", "a-=x; a-=1, b+=1", ...SUMS.flatMap((sum) => ["--play", sum]));
const browser = await launch();
after(() => browser.close());

const named = (game) => String(new URLSearchParams({ game }));
const check = (name, address, use, device = PHONE) => test(name, () => visit(browser, file, address, device, use));
const piece = (page, part, at, row = 0) => page.locator(`[data-part="${part}"] [data-row="${row}"] [data-piece="${at}"]`);
const point = (page, at) => page.locator(`#pieces [data-piece="${at}"]`);
const picked = (page) => page.$$eval("#pieces .picked", (all) => all.map((it) => Number(it.dataset.piece)));
const labels = (page) => page.locator("#pieces b").allInnerTexts();

async function assertRefuses(page, words) {
  assert.match(await text(page, "#status"), words);
  for (const selector of ["#status", "#pieces"]) {
    const { y, height } = await page.locator(selector).boundingBox();
    assert.ok(y >= 0 && y + height <= page.viewportSize().height + 1, `${selector} is out of view`);
  }
}

check("a tap picks one piece, and another gives it back", "game=match-picking&max=2&pile=23", async (page) => {
  for (const [at, all] of [[0, [0]], [7, [0, 7]], [0, [7]], [1, [1, 7]]]) {
    await piece(page, 0, at).tap();
    assert.deepEqual(await picked(page), all);
  }
  await press(page, "Move");
  assert.equal(await text(page, "#count"), "21 matches");
});

check("a tap in another row says what became of the pick", "game=nim", async (page) => {
  for (const part of [0, 1]) await piece(page, part, 0).tap();
  await assertRefuses(page, /earlier pick is put back/);
});

check("a hinted piece can be tapped, and a hint makes nothing flash", "game=nim&piles=3,6&opponent=friend", async (page) => {
  const flashing = () => page.$$eval("#pieces .gone", (all) => all.filter((it) => getComputedStyle(it).animationName !== "none").length);
  await piece(page, 1, 0).tap();
  await press(page, "Move");
  assert.equal(await flashing(), 1);
  await press(page, "Hint");
  for (const at of await picked(page)) await piece(page, 1, at).tap();
  assert.deepEqual([await picked(page), await flashing()], [[3, 4], 0]);
  await press(page, "Move");
  assert.deepEqual(await labels(page), ["A: 3", "B: 3"]);
});

check("Kayles keeps its letters, and shows where pins fell", "game=kayles&piles=1,6,3&opponent=friend", async (page) => {
  for (const [part, at] of [[0, 0], [0, 2], [2, 0]]) {
    await piece(page, part, at).tap();
    await press(page, "Move");
  }
  assert.deepEqual(await labels(page), ["A: 0", "B: 2", "B2: 3", "C: 2"]);
  const lanes = await page.$$eval("#pieces .lane", (all) => all.map((it) => [...it.querySelectorAll("i")].map((pin) => (pin.matches(".gone") ? "." : "|")).join("")));
  assert.deepEqual(lanes, [".", "||.|||", ".||"]);
  assert.match(await text(page, "#status"), /row C/);
});

check("a row of 20 pins can be tapped, and pins apart are refused", "game=kayles&piles=20", async (page) => {
  const [first, second] = await Promise.all([0, 1].map((at) => piece(page, 0, at).boundingBox()));
  assert.ok(second.x - first.x >= 24);
  for (const at of [0, 2]) await piece(page, 0, at).tap();
  await assertRefuses(page, /two that stand side by side/);
});

for (const game of SUMS.slice(1, 3)) {
  check(`no stack covers another in ${game}`, named(game), async (page) => {
    const boxes = await page.$$eval("#pieces .row", (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.ok(!boxes.some((a) => boxes.some((b) => meet(a, b))));
  });
}

check("Circular Nim names its rule", "game=circular", async (page) => {
  for (const row of [0, 2]) await piece(page, 0, 0, row).tap();
  await assertRefuses(page, /from two neighbours/);
});

check("Fibonacci Nim names its rule, and splits the pile in play", "game=fibonacci-nim&opponent=friend", async (page) => {
  await page.keyboard.type("3\n7");
  assert.match(await text(page, "#advice"), /only 1 to 6.*at most twice/);
  await press(page, "Hint");
  assert.match(await text(page, "#advice"), /17 = 13 \+ 3 \+ 1/);
});

check("Col says why a point is closed, and can be typed", "game=col&opponent=friend", async (page) => {
  await page.keyboard.type("40");
  assert.equal(await page.locator("#moves li").count(), 2);
  await point(page, 0).tap();
  await assertRefuses(page, /Point 0 has a stone/);
  await page.keyboard.type("1");
  await assertRefuses(page, /Point 1 is closed.*one of your own/);
  await page.keyboard.type("9");
  await assertRefuses(page, /no point 9/);
  await assertAccessible(page);
});

check("Enter on Hint plays no take that was typed", "game=marbles&max=20", async (page) => {
  await page.keyboard.type("12");
  await page.focus("#hint");
  await page.keyboard.press("Enter");
  assert.deepEqual([await page.locator("#moves li").count(), await page.isVisible("#close")], [0, true]);
}, DESKTOP);

check("misère Nim says when its exception applies", "game=misere-nim&piles=1,4", async (page) => {
  await press(page, "Hint");
  assert.match(await text(page, "#advice"), /Take 4 from row B.*Now the exception applies/s);
});

check("Think asks for no pattern in one lost pile", "game=bachet&max=32", async (page) => {
  await visit(browser, file, named("1-100"), PHONE, async (own) => {
    await open(own, "Think");
    await press(own, "Check my marks");
    assert.match(await text(own, "#marks"), /^All correct! None of these is lost. Press/);
  });
  await open(page, "Think");
  for (const pile of [33, 66]) await page.locator("#strip button").nth(pile - 1).click();
  await press(page, "Check my marks");
  assert.match(await text(page, "#marks"), /pattern/);
});

check("the cards of a sum name its games, and a lost start is the computer's", named(SUMS[0]), async (page) => {
  assert.match(await text(page, "#status"), /computer is thinking/);
  await letComputerMove(page);
  await open(page, "Think");
  assert.match(await text(page, "#strip button >> nth=3"), /Kayles\s+\d+\s+Nim\s+\d/);
  await assertAccessible(page);
});

check("so is a lost pile of a set of takes", named(SUMS[3]), async (page) => assert.match(await text(page, "#status"), /computer is thinking/));

check("a start that the page chooses lasts more than one move", named("1-100"), async (page) => {
  assert.ok(parseInt(await text(page, "#count")) > 101);
  assert.match(await text(page, "#status"), /Your turn/);
});

test("a start with no move is refused", () => {
  for (const sum of ["3,4 2", "nim 0", "kayles 0 + nim 0", "slow:2 0,5"]) assert.throws(() => writePage("none", "--play", sum), /nothing to play/);
});

check("the pile on show stays, and so do the settings of a game that is passed through", "game=takes", async (page) => {
  await openForm(page);
  await page.getByRole("checkbox", { name: "8" }).check();
  for (const game of ["match-picking", "nim", "col", "squares", "takes"]) await page.selectOption("#game", game);
  assert.match(page.url(), /takes=1,3,4,8&pile=22&/);
  await page.selectOption("#game", "match-picking");
  await page.selectOption("#max", "2");
  assert.equal(await text(page, "#count"), "22 matches");
  await page.fill("#pile", "3 5 x");
  for (const game of ["col", "bachet"]) await page.selectOption("#game", game);
  assert.match(await text(page, "#setup-error"), /“3 5 x”/);
}, DESKTOP);

test("a written game has a pupil's words", async () => {
  for (const [game, title, rules] of [
    [DIVISORS, "Taking Marbles", /only if your take divides the pile and your take is less than the pile/],
    ["node-kayles", "Node Kayles", /never next to another stone/],
    ["slow:2", "Slow Nim", /Choose 2 of the rows/],
    ["a-=x; a-=1, b+=1", "Taking Marbles", /Take x from A; or take 1 from A and add 1 to B/],
    [SUMS[0], "Kayles + Nim", /^Kayles: Take one pin.* Nim: Take as many/],
  ]) {
    await visit(browser, file, named(game), PHONE, async (page) => {
      assert.equal(await text(page, "#title"), title);
      assert.match(await text(page, "#rules"), rules);
    });
  }
});

test("a teacher's title and rules stay text", async () => {
  const [title, rules] = ["<b>Ours</b> @script@", '</script><img src=x> {"game" & so on'];
  for (const games of [[], ["1,3,4"], ["nim"], ["--play", SUMS[0]]]) {
    await visit(browser, writePage("worded", ...games, "--title", title, "--rules", rules), "", PHONE, async (page) => {
      assert.deepEqual([await text(page, "#title"), await text(page, "#rules")], [title, rules]);
    });
  }
});

test("an old browser plays without Array.at, and an older one is told what it needs", async () => {
  const old = writePage("old");
  const html = readFileSync(old, "utf8");
  for (const [gone, plays] of [["Array.prototype.at", true], ["Element.prototype.replaceChildren", false]]) {
    writeFileSync(old, html.replace("<body>", `<body><script>delete ${gone}; onerror = () => true</script>`));
    await visit(browser, old, "game=fibonacci-nim", PHONE, async (page) => {
      assert.equal(await page.isVisible("#needs"), !plays);
      if (!plays) return;
      await page.keyboard.type("2\n");
      await letComputerMove(page);
      assert.equal(await page.locator("#moves li").count(), 2);
    });
  }
});
