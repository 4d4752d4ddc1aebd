// Each game beyond the named four, as a pupil plays it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import {
  DESKTOP, PHONE, assertAccessible, launch, letComputerMove, open, openForm, press, tabTo, text, visit, writePage,
} from "./browser.js";

const SUM = "kayles 5 + nim 4 + wythoff 2,3";
const OTHERS = ["marbles:4 21", "marbles:4 6 9@2", "nim 300 + nim 200"];
const file = writePage("games", "0.77", "1-3", "grundys-game", "--play", SUM, ...OTHERS.flatMap((sum) => ["--play", sum]));
const browser = await launch();
after(() => browser.close());

const ADDRESSES = [
  "game=nim&piles=3,5,7", "game=misere-nim&piles=1,4,6,2,15", "game=kayles&piles=12", "game=squares&pile=40",
  "game=fibonacci-nim&pile=20", "game=wythoff&piles=9,12", "game=circular", "game=col", "game=snort",
  "game=takes&takes=1,3,4&pile=22", "game=misere-takes&takes=2,5", `game=${encodeURIComponent(SUM)}`,
];

/** Notes the pieces that the hint marks, closes it, and taps them. */
async function tapHinted(page) {
  await page.locator("#hint").tap();
  const marked = await page.$$eval("#pieces .picked", (pieces) =>
    pieces.map((piece) =>
      ["part", "row", "piece"].map((name) => piece.closest(`[data-${name}]`)?.dataset[name]),
    ),
  );
  await page.locator("#close").tap();
  for (const [part, row, piece] of marked) await page.locator(`[data-part="${part}"] ${row ? `[data-row="${row}"]` : ""} [data-piece="${piece}"]`).tap();
  if (marked[0][1]) await page.locator("#go").tap();
}

/** Reads the hint, and finds its move in the list or types its take. */
async function typeHinted(page) {
  await tabTo(page, page.locator("#hint"));
  await page.keyboard.press("Enter");
  const [move] = (await text(page, "#advice p >> nth=0")).split(".");
  if (await page.isVisible("#takes")) {
    await page.keyboard.type(move.split(" ")[1]);
    if ((await text(page, "#advice")).startsWith("Press Enter")) await page.keyboard.press("Enter");
    return;
  }
  for (let presses = 0; presses < 2; presses += 1) await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Home");
  const steps = (await page.locator("#move option").allTextContents()).indexOf(move);
  for (let step = 0; step < steps; step += 1) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
}

for (const address of ADDRESSES) {
  for (const [hand, device, move] of [["taps on a phone", PHONE, tapHinted], ["keyboard", { ...DESKTOP, colorScheme: "dark" }, typeHinted]]) {
    test(`#${address} is won by its hints and ${hand}`, () =>
      visit(browser, file, address, device, async (page) => {
        assert.equal(await page.isVisible("#notice"), false);
        await letComputerMove(page);
        for (let turn = 0; !(await page.locator("#status.over").count()); turn += 1) {
          assert.ok(turn < 40);
          await move(page);
          await letComputerMove(page);
        }
        assert.match(await text(page, "#status"), /^You win!/);
        await press(page, "Undo");
        await press(page, "Hint");
        await assertAccessible(page);
        await open(page, "Think");
        await page.locator("#strip button").first().click();
        await press(page, "Check my marks");
        assert.match(await text(page, "#marks"), /right|correct/);
        await assertAccessible(page);
        await open(page, "Strategy");
        await press(page, "Show the strategy");
        assert.match(await text(page, "#words"), /should start|Let your opponent start/);
        await assertAccessible(page);
      }));
  }
}

const at = (address, use) => visit(browser, file, address, DESKTOP, use);

test("a hint gives the game's own reason", async () => {
  for (const [address, reason] of [
    ["game=nim&piles=3,5,7", /binary.*A: 3\s+0\s+1\s+1.*even\s+even\s+odd.*even\s+even\s+even/s],
    ["game=kayles&piles=5,11", /value, which need not be its number of pins.*A: 5 pins\s+4\s.*B: 11 pins\s+6\s/s],
    ["game=wythoff&piles=7,10", /\(1, 2\), \(3, 5\), \(4, 7\), \(6, 10\)/],
  ]) {
    await at(address, async (page) => {
      await press(page, "Hint");
      assert.match(await text(page, "#advice"), reason);
    });
  }
});

test("a lost game is reviewed, and its slip can be tried again", () =>
  at("game=nim&piles=1,2", async (page) => {
    await page.locator('[data-part="0"] [data-piece="0"]').click();
    await press(page, "Move");
    await letComputerMove(page);
    assert.match(await text(page, "#advice"), /move 1, at 1, 2\. You took 1 from row A\. This would have won: Take 1 from row B/);
    await press(page, "Try that move again");
    assert.equal(await text(page, "#count"), "3 marbles");
  }));

test("pieces that make no move are refused with a reason", () =>
  at("game=wythoff&piles=3,5", async (page) => {
    for (const row of [0, 1]) await page.locator(`[data-row="${row}"] [data-piece="2"]`).click();
    await page.locator('[data-row="1"] [data-piece="0"]').click();
    assert.match(await text(page, "#status"), /^Tap more.*or the same number from both/);
    assert.equal(await page.getAttribute("#go", "aria-disabled"), "true");
  }));

test("a tap splits a row where no move takes", () =>
  at("game=grundys-game&pile=7", async (page) => {
    await page.locator('[data-piece="5"]').click();
    await press(page, "Move");
    assert.deepEqual(await page.locator("#pieces b").allInnerTexts(), ["A: 5", "A2: 2"]);
  }));

test("a pile whose past matters says what may be taken, and Think begins with small positions", async () => {
  await at("game=fibonacci-nim", async (page) => {
    await press(page, "Hint");
    assert.match(await text(page, "#advice"), /leaves 18 \(next take: 1 to 4\), where no move/);
  });
  await at("game=marbles:4 6 9@2", async (page) => {
    assert.match(await text(page, '[data-part="1"]'), /next take: 1, 3 or 4/);
    await open(page, "Think");
    assert.match(await text(page, "#strip"), /1 \(next take: none\)/);
  });
  await visit(browser, file, "game=nim 300 %2B nim 200", PHONE, async (page) => {
    await press(page, "Hint");
    await assertAccessible(page);
    await open(page, "Think");
    assert.match(await text(page, "#strip"), /^2, 2$/m);
  });
});

test("the form and the address hold any game, and a reload keeps it", () =>
  at("", async (page) => {
    await openForm(page);
    await page.selectOption("#game", "misere-takes");
    await page.getByRole("checkbox", { name: "8" }).check();
    assert.match(page.url(), /#game=misere-takes&takes=1,3,4,8&pile=\d+&/);
    await page.selectOption("#game", "kayles");
    for (const [piles, isBad] of [["21", true], ["1 2 3 4 5 6", true], ["0 0", true], ["(4, 20 1)", false]]) {
      await page.fill("#pile", piles);
      await page.keyboard.press("Enter");
      assert.equal(await page.isVisible("#setup-error"), isBad, piles);
    }
    assert.match(page.url(), /#game=kayles&piles=4,20,1&/);
    await page.locator('[data-part="1"] [data-piece="14"]').click();
    await press(page, "Move");
    await page.reload();
    assert.deepEqual(await page.locator("#pieces b").allInnerTexts(), ["A: 4", "B: 14", "B2: 5", "C: 1"]);
  }));

test("a bad setting of a new game gets a message", async () => {
  for (const address of ["nim&piles=16", "nim&max=3", "wythoff&piles=3", "takes&takes=9", "takes&takes=", "col&pile=3", "squares&pile=201"]) {
    await at(`game=${address}`, async (page) => assert.match(await text(page, "#notice"), /not understood/, address));
  }
});

test("a game keeps the name and the start that it was given", async () => {
  for (const [address, title, count] of [["", "Kayles", /^\d+ /], ["game=bachet&max=3", "Take 1-3", /^22 /], ["game=marbles:4 21", "Marbles", /^21 /]]) {
    await at(address, async (page) => {
      assert.equal(await text(page, "#title"), title);
      assert.match(await text(page, "#count"), count);
    });
  }
});

test("each kind of sheet prints blank, and with answers", async () => {
  for (const address of ["game=nim", "game=wythoff", "game=squares", "game=snort"]) {
    await at(address, async (page) => {
      const printed = async () => execFileSync("pdftotext", ["-", "-"], { input: await page.pdf(), encoding: "utf8" });
      assert.match(await printed(), /Name:(?!.*(Strategy|^L$))/ms);
      await open(page, "Strategy");
      await press(page, "Show the strategy");
      assert.match(await printed(), /Strategy.*^L$/ms);
    });
  }
});
