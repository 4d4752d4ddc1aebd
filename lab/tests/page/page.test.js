// The file in a real browser, as a pupil and a teacher use it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import {
  DESKTOP, PHONE, PICTURE, assertAccessible, lab, launch, letComputerMove, open, press, stampOf, tabTo, takeKey,
  text, visit, writePage,
} from "./browser.js";

const GAMES = ["match-picking", "bachet", "marbles", "misere-marbles"];
const file = writePage("named");
const browser = await launch();
after(() => browser.close());

const at = (address, use, device = DESKTOP) => visit(browser, file, address, device, use);
const answer = (rules, pile, last) => JSON.parse(lab("moves", rules, String(pile), ...(last ? ["--last", last] : []), "--json"));

const HANDS = {
  "by touch on a phone": [PHONE, (page, take) => takeKey(page, take).tap()],
  "by mouse on a desktop": [DESKTOP, (page, take) => takeKey(page, take).click()],
  "by Tab and Enter on a phone": [PHONE, (page, take) => tabTo(page, takeKey(page, take)).then(() => page.keyboard.press("Enter"))],
  "by digits on a desktop": [DESKTOP, (page, take) => page.keyboard.type(String(take))],
};

/** Plays by the library's answers, but for the first turn if the pupil is to slip. */
async function playOut(page, rules, take, slips) {
  for (let turn = 0; !(await page.locator("#status.over").count()); turn += 1) {
    const pile = parseInt(await text(page, "#count"));
    const last = (await text(page, "#status")).match(/took (\d+)/)?.[1];
    const { takes } = answer(rules, pile, last);
    const legal = (await page.locator('#takes [aria-disabled="false"] span').allInnerTexts()).map(Number);
    await take(page, slips && turn === 0 ? legal.find((each) => !takes.includes(each)) : (takes[0] ?? legal[0]));
    await letComputerMove(page);
  }
}

for (const game of GAMES) {
  for (const [hand, [device, take]] of Object.entries(HANDS)) {
    test(`${game} is won and lost ${hand}`, async () => {
      const rules = `${game}:4`;
      assert.equal(answer(rules, 14).outcome, "win");
      await at(`game=${game}&max=4&pile=14`, async (page) => {
        await playOut(page, rules, take, false);
        assert.match(await text(page, "#status"), /^You win!\s+.*(took the last|blocked)/);
        await tabTo(page, page.locator("#restart"));
        await page.keyboard.press("Enter");
        await playOut(page, rules, take, true);
        assert.match(await text(page, "#status"), /^The computer wins\./);
        assert.match(await text(page, "#advice"), /slipped at move 1, on a pile of 14/);
        await assertAccessible(page);
        await press(page, "Try that move again");
        assert.match(await text(page, "#count"), /^14 /);
      }, device);
    });
  }
}

test("a banned take is refused with its reason, and a blocked player is told so", async () => {
  for (const [game, ending] of [["marbles", /Player 1 wins.*Player 2 is blocked.*loses/s], ["misere-marbles", /Player 2 wins.*blocked player wins/s]]) {
    await at(`game=${game}&max=3&pile=5&opponent=friend`, async (page) => {
      await page.keyboard.type("11");
      assert.equal(await takeKey(page, 1).getAttribute("aria-disabled"), "true");
      assert.match(await text(page, "#ban"), /1 is banned/);
      assert.equal(await text(page, "#count"), "4 marbles");
      await page.keyboard.type("2");
      await press(page, "Undo");
      assert.equal(await page.locator("#moves li").count(), 1);
      await page.keyboard.type("21");
      assert.match(await text(page, "#status"), ending);
    });
  }
});

test("undo takes back the computer's answer too, even one that is still to come", () =>
  at("pile=20&first=opponent", async (page) => {
    await letComputerMove(page);
    assert.match(await text(page, "#status"), /The computer took 3, leaving 17/);
    assert.equal(await page.locator("#pieces .gone").count(), 3);
    for (const waits of [true, false]) {
      await page.keyboard.type("2");
      if (waits) await letComputerMove(page);
      await press(page, "Undo");
      await letComputerMove(page);
      assert.equal(await text(page, "#count"), "17 matches");
    }
  }));

test("a take of two digits can be typed", () =>
  at("game=bachet&max=32&pile=100&opponent=friend", async (page) => {
    await page.keyboard.type("12\n5\n");
    assert.equal(await text(page, "#count"), "83 marbles");
    await page.keyboard.type("35\n");
    assert.match(await text(page, "#advice"), /35 is not one of the takes/);
    assert.equal(await text(page, "#count"), "83 marbles");
  }));

test("the buttons stay where they are during a game", async () => {
  for (const address of ["", "game=marbles", "pile=1000", "game=bachet&max=9&pile=101"]) {
    await at(address, async (page) => {
      const place = () => page.locator("#hint").evaluate((button) => button.getBoundingClientRect().top + scrollY);
      const start = await place();
      assert.equal(await text(page, "#ban"), "");
      await page.keyboard.type("2");
      assert.equal(await place(), start, address);
      await letComputerMove(page);
      assert.equal(await place(), start, address);
    }, PHONE);
  }
});

test("a take counts even if it ends an edit of the pile", () =>
  at("", async (page) => {
    await page.fill("#pile", "15");
    await takeKey(page, 2).click();
    assert.equal(await text(page, "#count"), "13 matches");
  }));

test("the picture adds up to the pile", async () => {
  for (const pile of [1, 100, 119, 120, 1234, 8999, 9000]) {
    await at(`pile=${pile}`, async (page) => {
      const boxes = (await page.locator("#pieces .box").allInnerTexts()).map(Number);
      assert.equal(boxes.reduce((sum, box) => sum + box, await page.locator("#pieces i").count()), pile);
    }, PHONE);
  }
});

test("a hint says what is left, and answers each reply", async () => {
  await at("game=match-picking&max=3&pile=8", async (page) => {
    assert.equal(await text(page, "#advice"), "");
    await press(page, "Hint");
    assert.match(await text(page, "#advice"), /Take 3\. That leaves 5.*take 1, you take 3.*take 2, you take 2.*take 3, you take 1/s);
  });
  await at("game=marbles&max=4&pile=16", async (page) => {
    await press(page, "Hint");
    assert.match(await text(page, "#advice"), /take 3, you take 2, leaving 10/);
  });
  await at("game=marbles&max=4&pile=5", async (page) => {
    await press(page, "Hint");
    assert.match(await text(page, "#advice"), /No take wins.*If you take 4, they take 1/s);
  });
});

test("marks are checked, and the rest is not given away", () =>
  at("game=match-picking&max=4", async (page) => {
    await open(page, "Think");
    const mark = (pile) => page.locator("#strip button").nth(pile - 1).click();
    for (const pile of [1, 6, 7]) await mark(pile);
    await press(page, "Check my marks");
    assert.equal(await text(page, "#marks"), "2 marks are right, and 1 is wrong. 2 lost piles have no mark yet.");
    assert.deepEqual(await page.locator("#strip small:not(:empty)").allInnerTexts(), ["✓ right", "✓ right", "✗ wrong"]);
    for (const pile of [7, 11, 16]) await mark(pile);
    await press(page, "Check my marks");
    assert.match(await text(page, "#marks"), /All correct/);
  }));

test("the grid is the terminal's, and prints blank until it is asked for", () =>
  at("game=marbles&max=5", async (page) => {
    const cells = () => page.locator("#grid td").allInnerTexts();
    await page.emulateMedia({ media: "print" });
    assert.deepEqual([await page.locator("#grid").isVisible(), await page.locator("#play").isVisible()], [true, false]);
    assert.deepEqual([(await cells()).join(""), await text(page, "#words")], ["", ""]);
    await page.emulateMedia({ media: "screen" });
    await open(page, "Strategy");
    await press(page, "Show the strategy");
    assert.match(await text(page, "#words"), /0, 7, 13, 20.*0 or 7 mod 13.*you should start.*Why.*from the grid/s);
    const rows = lab("table", "marbles:5", "--to", "30", "--by-ban", "--format", "csv").trim().split("\n").slice(2);
    assert.deepEqual(await cells(), rows.flatMap((row) => row.split(",").slice(1).map((cell) => cell[0].toUpperCase())));
    await page.selectOption("#max", "6");
    assert.equal((await cells()).join(""), "");
  }));

test("the address holds the set-up", () =>
  at("", async (page) => {
    await page.selectOption("#game", "misere-marbles");
    await page.selectOption("#max", "7");
    await page.selectOption("#opponent", "easy");
    for (const pile of ["9001", "40"]) {
      await page.fill("#pile", pile);
      await page.keyboard.press("Enter");
      assert.equal(await page.locator("#setup-error").isVisible(), pile === "9001");
    }
    assert.match(page.url(), /#game=misere-marbles&max=7&pile=40&opponent=easy&first=you$/);
    await page.reload();
    assert.deepEqual([await text(page, "#count"), await page.inputValue("#max")], ["40 marbles", "7"]);
    await press(page, "Copy a link to this game");
    await page.getByText(page.url()).waitFor();
  }));

test("a bad address falls back, and its text stays text", async () => {
  for (const bad of ["game=<img src=x>", "max=33", "max=", "opponent=__proto__", "first=2", "%E0%A4%A", "<b>=1"]) {
    await at(`pile=9&${bad}`, async (page) => {
      assert.match(await text(page, "#notice"), /not understood/);
      assert.deepEqual([await page.locator("#notice *").count(), await text(page, "#count")], [0, "9 matches"]);
    });
  }
  for (const pile of ["0", "-1", "1.5", "9001", "1e3"]) {
    await at(`pile=${pile}`, async (page) => assert.match(await text(page, "#notice"), /from 1 to 9000/));
  }
});

test("further rules are played, and the page opens on the first", () =>
  visit(browser, writePage("further", "2,5/misere", "marbles:40"), "pile=3", DESKTOP, async (page) => {
    await page.keyboard.type("2");
    assert.match(await text(page, "#status"), /The computer wins.*no take is small enough/s);
    await page.selectOption("#game", "marbles");
    await page.selectOption("#max", "40");
    assert.equal(await page.locator("#takes button").count(), 40);
  }));

for (const [size, device] of Object.entries({ PHONE, DESKTOP })) {
  for (const colorScheme of ["light", "dark"]) {
    test(`each screen is accessible: ${size}, ${colorScheme}`, () =>
      at("game=marbles&max=12&pile=8999&opponent=friend&x", async (page) => {
        await page.keyboard.type("5\n");
        await press(page, "Hint");
        await page.locator("#settings").evaluate((settings) => (settings.open = true));
        await assertAccessible(page);
        assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
        await open(page, "Think");
        for (const pile of [12, 13]) await page.locator("#strip button").nth(pile - 1).click();
        await press(page, "Check my marks");
        await assertAccessible(page);
        await open(page, "Strategy");
        await assertAccessible(page);
        await press(page, "Show the strategy");
        await assertAccessible(page);
      }, { ...device, colorScheme, reducedMotion: "reduce" }));
  }
}

test("the README's picture shows this page", () =>
  assert.ok(readFileSync(PICTURE).includes(stampOf(file)), "docs/play.png is out of date; run node picture.js"));
