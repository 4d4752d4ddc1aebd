// No slip of the hand loses work, and nothing is out of sight or out of step.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, describe, test } from "node:test";

import {
  DESKTOP, PHONE, lab, launch, letComputerMove, open, openForm, press, takeKey, text, visit, writePage,
} from "./browser.js";

const SQUARES = "1,4,9,16,25,36,49,64,81,100";
const [file, own] = [writePage("slips"), writePage("slips-own", SQUARES)];
const browser = await launch();
after(() => browser.close());

const screen = (page) => page.getByRole("tab", { selected: true }).innerText();
const mark = (page, pile) => page.locator("#strip button").nth(pile - 1).click();
const marks = (page) => page.locator('#strip [aria-pressed="true"] span').allInnerTexts();
const boxOf = (page, selector) => page.locator(selector).first().boundingBox();

const placeOf = (page, selector) => page.locator(selector).evaluate((it) => [it.offsetLeft, it.offsetTop]);

/** The controls and texts that cover another, or that spill out of their own box. */
const overlaps = (page) =>
  page.$$eval("h1, h2, p, summary, button, select, #pieces", (all) => {
    const shown = all.filter((it) => it.checkVisibility() && it.offsetHeight > 0).map((it) => [it, it.getBoundingClientRect()]);
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const spills = (it) => it.scrollHeight > it.clientHeight + 4 || (it.tagName !== "SELECT" && it.scrollWidth > it.clientWidth + 1);
    const covers = ([it, box]) => shown.some(([other, its]) => !it.contains(other) && !other.contains(it) && meet(box, its));
    return shown.filter((it) => spills(it[0]) || covers(it)).map(([it]) => it.id || it.textContent);
  });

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
      assert.match(await text(page, "#advice"), /earlier game/);
    });

    check("one Undo too many stays in the game", "opponent=friend", async (page) => {
      await takeKey(page, 2).click();
      await openForm(page);
      await page.selectOption("#game", "marbles");
      await takeKey(page, 1).click();
      for (let presses = 0; presses < 3; presses += 1) await page.locator("#undo").click({ force: true });
      assert.equal(await text(page, "#title"), "Marbles");
    });

    check("each press of Back changes the screen", "", async (page) => {
      const visited = ["Think", "Play", "Strategy", "Play", "Think"];
      for (const name of visited) await open(page, name);
      for (const name of ["Play", ...visited].slice(0, -1).reverse()) {
        await page.goBack();
        await page.getByRole("tab", { name, selected: true }).waitFor();
      }
    });

    check("a pile that was typed stays when the takes change", "", async (page) => {
      await openForm(page);
      await page.selectOption("#max", "6");
      for (const pile of ["40", "23"]) await page.fill("#pile", pile).then(() => page.keyboard.press("Enter"));
      await page.selectOption("#max", "4");
      assert.equal(await text(page, "#count"), "23 matches");
    });

    check("the strip of Think keeps its length", "", async (page) => {
      const length = () => page.locator("#strip button").count();
      await open(page, "Think");
      await press(page, "More piles");
      await mark(page, 39);
      await openForm(page);
      for (const max of ["4", "3"]) await page.selectOption("#max", max);
      await press(page, "More piles");
      await mark(page, 39);
      assert.equal(await length(), 60);
    });

    check("the message about an address belongs to that address", "pile=9", async (page) => {
      await page.goto(page.url().replace("pile=9", "pile=x"));
      await page.reload();
      assert.match(await text(page, "#notice"), /“x”/);
      await page.goBack();
      await page.locator("#notice").waitFor({ state: "hidden" });
      assert.equal(await text(page, "#count"), "9 matches");
    });

    check("a hint begins at its top, covers no piece, and can be closed", "game=marbles&max=20", async (page) => {
      for (let turn = 0; turn < 2; turn += 1) {
        await press(page, "Hint");
        await assertInView(page, "#advice p");
        assert.deepEqual(await overlaps(page), []);
        await page.locator("#close").scrollIntoViewIfNeeded();
        await press(page, turn === 0 ? "Move" : "Close the hint");
        await letComputerMove(page);
      }
      assert.equal(await text(page, "#advice"), "");
    });

    check("a digit in a list is no take", "", async (page) => {
      await openForm(page);
      await page.focus("#max");
      await page.keyboard.type("2");
      assert.equal(await page.locator("#moves li").count(), 0);
    });

    check("Clear stays where it is, and can be undone", "", async (page) => {
      await open(page, "Think");
      for (const pile of [1, 2]) await mark(page, pile);
      await press(page, "Check my marks");
      const place = await placeOf(page, "#clear");
      await mark(page, 2);
      assert.deepEqual(await placeOf(page, "#clear"), place);
      await press(page, "Clear");
      await press(page, "Undo");
      assert.deepEqual(await marks(page), ["1"]);
    });

    check("a double tap or a held Enter plays one move", "opponent=friend", async (page) => {
      await takeKey(page, 1).dblclick();
      assert.equal(await text(page, "#count"), "21 matches");
      assert.match(await text(page, "#advice"), /double tap/);
      await takeKey(page, 2).focus();
      for (let repeats = 0; repeats < 3; repeats += 1) {
        await page.keyboard.down("Enter");
        await page.clock.runFor(600);
      }
      assert.equal(await text(page, "#count"), "19 matches");
    });

    for (const address of ["game=marbles", "game=misere-marbles&max=32&pile=9000"]) {
      check(`the count, the takes and the hint are in view at #${address}`, address, async (page) => {
        const place = await placeOf(page, "#hint");
        await press(page, "Hint");
        await assertInView(page, "#count", "#takes", "#hint", "#advice p");
        await takeKey(page, 3).click();
        await letComputerMove(page);
        assert.deepEqual(await placeOf(page, "#hint"), place);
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

    check("a bad pile is named beside its field until it is corrected", "pile=15", async (page) => {
      await openForm(page);
      for (const [pile, message] of [["12a", /“12a” is not a pile/], ["0", /“0”/], ["", /The pile is empty. Type a whole/]]) {
        await page.fill("#pile", pile);
        await takeKey(page, 1).click();
        await letComputerMove(page);
        await press(page, "New game");
        await page.click("summary");
        await page.locator("#settings[open] #setup-error").waitFor();
        assert.match(await text(page, "#setup-error"), message);
        assert.equal(await page.inputValue("#pile"), pile);
        assert.notEqual(await text(page, "#count"), "15 matches");
      }
      await page.fill("#pile", "9");
      await page.keyboard.press("Enter");
      assert.deepEqual([await page.isVisible("#setup-error"), await text(page, "#count")], [false, "9 matches"]);
    });

    check("only a legal take is offered, and Backspace corrects one", "game=marbles&max=20&pile=30&opponent=friend", async (page) => {
      await page.keyboard.type("12\n12");
      assert.match(await text(page, "#advice"), /^12 is banned/);
      await page.keyboard.press("Backspace");
      assert.equal(await text(page, "#advice"), "Press Enter to take 1.");
      await page.keyboard.type("9");
      assert.match(await text(page, "#advice"), /^19 is too many/);
      await page.keyboard.type("4");
      assert.doesNotMatch(await text(page, "#advice"), /Press Enter/);
      await page.keyboard.type("\n4");
      assert.deepEqual([await text(page, "#count"), await text(page, "#advice")], ["18 marbles", "Press Enter to take 4."]);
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
      // The printing is cancelled, and then the browser's own begins.
      await page.evaluate(() => ["beforeprint", "afterprint", "beforeprint"].forEach((it) => dispatchEvent(new Event(it))));
      assert.equal(await answers("print"), false);
      await press(page, "Show the strategy");
      await open(page, "Think");
      assert.equal(await answers("print"), false);
    });

    check("the grid holds the pile, keeps its headings and shows that it goes on", "game=marbles&max=32&pile=345", async (page) => {
      await open(page, "Strategy");
      for (const name of ["1", "345"]) assert.equal(await page.getByRole("rowheader", { name, exact: true }).count(), 1);
      for (const label of await page.locator("#rows option").allInnerTexts()) {
        await page.selectOption("#rows", { label });
        assert.equal(await page.locator("#grid tbody th").last().innerText(), label.split(" ").at(-1));
      }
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
          await page.goto(page.url().replace(/#.*/, `#game=${game}&max=${max}`));
          assert.notEqual(lab("moves", `${game}:${max}`, await page.inputValue("#pile")), "0\n");
        }
      }
      await openForm(page);
      await page.fill("#pile", "12");
      await open(page, "Strategy");
      await press(page, "Show the strategy");
      assert.match(await text(page, "#words"), /With 12 matches, whoever starts loses/);
    });
  });
}

for (const [name, viewport, size] of [["large text", PHONE.viewport, 32], ["a phone on its side", { width: 640, height: 320 }, 16]]) {
  for (const address of ["game=misere-marbles&max=32", "game=circular", "game=kayles"]) {
    test(`nothing covers anything else with ${name} at #${address}`, () =>
      visit(browser, file, address, { viewport }, async (page) => {
        await page.addStyleTag({ content: `:root { font-size: ${size}px }` });
        await press(page, "Hint");
        for (const tab of ["Play", "Think", "Strategy"]) {
          await open(page, tab);
          assert.deepEqual(await overlaps(page), [], tab);
          assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${tab} scrolls sideways`);
        }
      }));
  }
}

test("the game works in a frame that has no address, and where the history refuses", async () => {
  const refuse = "<script>history.replaceState = history.pushState = () => { throw new DOMException('', 'SecurityError'); }</script>";
  for (const before of ["", refuse]) {
    await visit(browser, file, "", DESKTOP, async (page) => {
      const html = readFileSync(file, "utf8").replace("<body>", `<body>${before}`);
      await page.evaluate((srcdoc) => document.body.replaceChildren(Object.assign(document.createElement("iframe"), { srcdoc, width: 1000, height: 700 })), html);
      const frame = page.frameLocator("iframe");
      await frame.locator("#game").selectOption("nim");
      await frame.getByRole("tab", { name: "Think" }).click();
      assert.deepEqual([await frame.locator("#title").innerText(), await frame.locator("#think").isVisible()], ["Nim", true]);
    });
  }
});

test("a filled sheet uses its first page", async () => {
  for (const address of ["game=marbles&max=5", "game=misere-marbles&max=31&pile=150", "pile=200", "game=wythoff&piles=20,30", "game=col"]) {
    await visit(browser, file, address, DESKTOP, async (page) => {
      await open(page, "Strategy");
      await press(page, "Show the strategy");
      const boxes = execFileSync("pdftotext", ["-bbox", "-l", "1", "-", "-"], { input: await page.pdf(), encoding: "utf8" });
      const lowest = Math.max(...[...boxes.matchAll(/yMax="([\d.]+)"/g)].map((found) => Number(found[1])));
      assert.ok(lowest > 450, `${address}: the text ends at ${lowest} of 792 points`);
    });
  }
});
