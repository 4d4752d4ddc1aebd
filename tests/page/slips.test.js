// No slip of the hand loses work, and nothing is out of sight or out of step.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";

import { DESKTOP, PHONE, lab, launch, letComputerMove, open, press, takeKey, text, visit, writePage } from "./browser.js";

const SQUARES = "1,4,9,16,25,36,49,64,81,100";
const [file, own] = [writePage("slips"), writePage("slips-own", SQUARES)];
const browser = await launch();
after(() => browser.close());

const screen = (page) => page.getByRole("tab", { selected: true }).innerText();
const mark = (page, pile) => page.locator("#strip button").nth(pile - 1).click();
const marks = (page) => page.locator('#strip [aria-pressed="true"] span').allInnerTexts();
const openForm = (page) => page.locator("#settings").evaluate((settings) => (settings.open = true));
const boxOf = (page, selector) => page.locator(selector).first().boundingBox();

async function assertInView(page, ...selectors) {
  const { width, height } = page.viewportSize();
  for (const selector of selectors) {
    const box = await boxOf(page, selector);
    assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, selector);
  }
}

for (const [size, device] of Object.entries({ PHONE, DESKTOP })) {
  const check = (name, address, use, page = file) => test(name, () => visit(browser, page, address, device, use));

  describe(size, () => {
    check("a reload, Back and Forward keep the game, the marks and the screen", "", async (page) => {
      await takeKey(page, 1).click();
      await letComputerMove(page);
      const count = await text(page, "#count");
      await open(page, "Think");
      await mark(page, 5);
      await page.reload();
      assert.deepEqual([await screen(page), await marks(page)], ["Think", ["5"]]);
      await page.goBack();
      await page.locator("#play").waitFor();
      assert.equal(await text(page, "#count"), count);
      await page.goForward();
      await page.locator("#think").waitFor();
      assert.deepEqual(await marks(page), ["5"]);
      assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length), 0);
    });

    check("Undo brings back a game that was replaced", "opponent=friend", async (page) => {
      await takeKey(page, 2).click();
      await press(page, "New game");
      await press(page, "Undo");
      assert.equal(await text(page, "#count"), "20 matches");
      await openForm(page);
      await page.selectOption("#game", "marbles");
      await page.selectOption("#max", "6");
      await press(page, "Undo");
      assert.deepEqual([await text(page, "#count"), await page.inputValue("#max")], ["20 matches", "3"]);
    });

    check("a digit in a list is a take, and the wheel changes nothing", "", async (page) => {
      await openForm(page);
      await page.focus("#max");
      await page.selectOption("#max", "4");
      await page.keyboard.type("2");
      assert.deepEqual([await page.inputValue("#max"), await text(page, "#count")], ["4", "20 matches"]);
      await page.click("#pile");
      await page.mouse.wheel(0, 100);
      await page.focus("#max");
      assert.equal(await text(page, "#count"), "20 matches");
    });

    check("Clear stays where it is, and can be undone", "", async (page) => {
      await open(page, "Think");
      for (const pile of [1, 2]) await mark(page, pile);
      await press(page, "Check my marks");
      const place = await boxOf(page, "#clear");
      await mark(page, 2);
      assert.deepEqual(await boxOf(page, "#clear"), place);
      await press(page, "Clear");
      await press(page, "Undo");
      assert.deepEqual(await marks(page), ["1"]);
    });

    check("a double tap or a held Enter plays one move", "opponent=friend", async (page) => {
      await takeKey(page, 1).dblclick();
      assert.equal(await text(page, "#count"), "21 matches");
      await takeKey(page, 2).focus();
      for (let repeats = 0; repeats < 3; repeats += 1) {
        await page.keyboard.down("Enter");
        await page.clock.runFor(600);
      }
      assert.equal(await text(page, "#count"), "19 matches");
    });

    for (const address of ["game=marbles", "game=misere-marbles&max=32&pile=9000"]) {
      check(`the count, the takes and the hint are in view at #${address}`, address, async (page) => {
        const place = await boxOf(page, "#hint");
        await press(page, "Hint");
        await assertInView(page, "#count", "#takes", "#hint", "#advice p");
        await takeKey(page, 3).click();
        await letComputerMove(page);
        assert.deepEqual(await boxOf(page, "#hint"), place);
      });
    }

    check("the review is in view, and the list shows the slip and the newest move", "max=2&pile=30", async (page) => {
      while (!(await page.locator("#status.over").count())) {
        await takeKey(page, 1).click();
        await letComputerMove(page);
      }
      await assertInView(page, "#advice p", "#advice button");
      assert.match(await text(page, "#moves"), /^You took 1, leaving 0.*Here the win slipped/s);
      assert.ok(await page.locator("#moves").evaluate((list) => list.scrollHeight <= list.clientHeight));
    });

    check("a bad pile is named, and the form, the board and the link agree", "pile=15", async (page) => {
      await openForm(page);
      for (const [pile, message] of [["12a", /“12a” is not a pile/], ["", /The pile was empty. Type a number/]]) {
        await page.fill("#pile", pile);
        await press(page, "Copy a link to this game");
        await page.getByText(/pile=15/).waitFor();
        assert.match(await text(page, "#setup-error"), message);
        assert.deepEqual([await page.inputValue("#pile"), await text(page, "#count")], ["15", "15 matches"]);
      }
    });

    check("only a legal take is offered, and Backspace corrects one", "game=marbles&max=20&pile=30&opponent=friend", async (page) => {
      await page.keyboard.type("12\n12");
      assert.match(await text(page, "#advice"), /^12 is banned/);
      await page.keyboard.press("Backspace");
      assert.equal(await text(page, "#advice"), "Press Enter to take 1.");
      await page.keyboard.type("9");
      assert.match(await text(page, "#advice"), /^19 is too many/);
    });

    check("answers are printed only when asked for, and do not stay on the screen", "", async (page) => {
      const answers = async (media) => {
        await page.emulateMedia({ media });
        const found = /[WL]/.test((await page.locator("#grid td").allInnerTexts()).join(""));
        await page.emulateMedia({ media: "screen" });
        return found;
      };
      await page.evaluate(() => (globalThis.print = () => {}));
      await open(page, "Strategy");
      await press(page, "Print with answers");
      assert.deepEqual([await answers("print"), await answers("screen"), await page.isVisible("#words")], [true, false, false]);
      await press(page, "Show the strategy");
      await open(page, "Think");
      assert.equal(await answers("print"), false);
    });

    check("the grid holds the pile, keeps its headings and shows that it goes on", "game=marbles&max=32&pile=345", async (page) => {
      await open(page, "Strategy");
      assert.equal(await page.getByRole("rowheader", { name: "345" }).count(), 1);
      assert.ok(await page.isVisible("#sideways"));
      await page.locator("#grid").scrollIntoViewIfNeeded();
      await page.locator("#grid").evaluate((grid) => grid.scrollTo(999, 300));
      await assertInView(page, "#grid .corner", "#grid thead tr + tr th:last-child", "#grid tbody tr:nth-child(15) th");
    });

    check("a long title wraps, and the strategy leads with small piles", "", async (page) => {
      await assertInView(page, "#title");
      await open(page, "Strategy");
      await press(page, "Show the strategy");
      assert.match(await text(page, "#words"), /^Strategy: leave one of the piles 0, 2, 5, 7.* 204, .*With 205 marbles/s);
    }, own);

    check("an address with ? is followed", "/?game=bachet&pile=9", async (page) => {
      assert.equal(await text(page, "#count"), "9 marbles");
    });

    check("each game opens on a won pile, and a lost one is called so", "", async (page) => {
      await openForm(page);
      for (const game of ["bachet", "marbles", "misere-marbles", "match-picking"]) {
        for (const max of ["3", "6", "10"]) {
          await page.selectOption("#game", game);
          await page.selectOption("#max", max);
          assert.notEqual(lab("moves", `${game}:${max}`, await page.inputValue("#pile")), "0\n");
        }
      }
      await page.fill("#pile", "12");
      await open(page, "Strategy");
      await press(page, "Show the strategy");
      assert.match(await text(page, "#words"), /With 12 matches, whoever starts loses/);
    });
  });
}
