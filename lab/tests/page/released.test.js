// The addresses that people have sent. A change that needs an edit to a case, other than an addition,
// breaks a promise. Only the helpers at the top know how the page looks.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { DESKTOP, launch, letComputerMove, visit, writePage } from "./browser.js";

const named = writePage("released");
const own = writePage("released-own", "1,3,4", "2-5/misere", "1,3/no-repeat", "2,3/no-repeat/misere", "marbles:40");
const browser = await launch();
after(() => browser.close());

const upTo = (max) => Array.from({ length: max }, (_, index) => index + 1);
const firstNumber = (text) => Number(text.match(/\d+/)?.[0]);
const screen = (page) => page.getByRole("tabpanel");
const pileOf = async (page) => firstNumber(await screen(page).innerText());
const takeButtons = (page) => screen(page).getByRole("button", { name: /\d/ });
const chosen = (page, name) => page.getByRole("combobox", { name }).evaluate((list) => list.selectedOptions[0].text);

/** The names of games and of opponents, loosely, since they may be reworded. */
const GAMES = {
  "match-picking": /match/i,
  bachet: /bachet/i,
  marbles: /^(?!.*mis[eè]re).*marbles/i,
  "misere-marbles": /mis[eè]re.*marbles/i,
};
const OPPONENTS = { perfect: /perfect/i, easy: /easy/i, friend: /friend/i };

const USUAL = { title: GAMES["match-picking"], takes: upTo(3), pile: 22, opponent: "perfect", starts: true, warns: false };

async function assertShows(page, differences) {
  const { title, takes, pile, opponent, starts, warns } = { ...USUAL, ...differences };
  assert.match(await page.getByRole("heading", { level: 1 }).innerText(), title);
  assert.match(await page.getByRole("tab", { selected: true }).innerText(), /play/i);
  assert.deepEqual((await takeButtons(page).allInnerTexts()).map(firstNumber), takes);
  assert.equal(await pileOf(page), pile);
  assert.match(await chosen(page, /opponent/i), OPPONENTS[opponent]);
  assert.equal(await page.getByRole("alert").count() > 0, warns, "a message about the address");
  await letComputerMove(page);
  assert.equal(await pileOf(page) === pile, starts, "the page waits for a person to start");
}

function opens(file, address, differences) {
  test(`#${address} on ${file === own ? "a page with further rules" : "the plain page"}`, () =>
    visit(browser, file, address, DESKTOP, (page) => assertShows(page, differences)));
}

opens(named, "", {});
for (const [game, title] of Object.entries(GAMES)) {
  opens(named, `game=${game}&max=4&pile=21`, { title, takes: upTo(4), pile: 21 });
}
opens(named, "game=bachet", { title: GAMES.bachet });
opens(named, "max=1&pile=1", { takes: [1], pile: 1 });
opens(named, "max=32&pile=9000", { takes: upTo(32), pile: 9000 });
opens(named, "max=10", { takes: upTo(10), pile: 25 });
opens(named, "opponent=perfect&first=you", {});
opens(named, "opponent=easy", { opponent: "easy" });
opens(named, "first=opponent", { starts: false });
opens(named, "opponent=friend&first=opponent", { opponent: "friend" });
opens(named, "first=opponent&opponent=easy&pile=14&max=5&game=marbles", {
  title: GAMES.marbles, takes: upTo(5), pile: 14, opponent: "easy", starts: false,
});
opens(named, "?game=match%2Dpicking&&pile=007&pile=9&", { pile: 7 });

// A wrong setting gets its default and a message, and the others hold.
for (const wrong of ["game=nonsense", "max=0", "max=x", "opponent=x", "first=x", "nonsense=1"]) {
  opens(named, `${wrong}&pile=9`, { pile: 9, warns: true });
}
for (const wrong of ["pile=0", "pile=x", "pile="]) {
  opens(named, `${wrong}&max=4`, { takes: upTo(4), warns: true });
}

// A copied link has the rules escaped, and a typed one has not.
opens(own, "", { title: /1,\s*3,\s*4/, takes: [1, 3, 4] });
opens(own, "game=1%2C3%2C4&max=4&pile=30&opponent=perfect&first=you", { title: /1,\s*3,\s*4/, takes: [1, 3, 4], pile: 30 });
opens(own, "game=2-5%2Fmisere&max=5&pile=9", { title: /mis[eè]re/i, takes: [2, 3, 4, 5], pile: 9 });
opens(own, "game=1,3/no-repeat", { title: /repeat/i, takes: [1, 3] });
opens(own, "game=2,3/no-repeat/misere", { title: /repeat.*mis[eè]re/i, takes: [2, 3] });
opens(own, "game=marbles&max=40", { title: GAMES.marbles, takes: upTo(40), pile: 85 });
opens(own, "game=bachet", { title: GAMES.bachet, takes: upTo(4) });

test("an address that changes in an open page is followed", () =>
  visit(browser, named, "pile=9", DESKTOP, async (page) => {
    await page.goto(page.url().replace(/#.*/, "#game=bachet&max=5&pile=40"));
    await page.getByRole("heading", { level: 1, name: GAMES.bachet }).waitFor();
    await assertShows(page, { title: GAMES.bachet, takes: upTo(5), pile: 40 });
  }));
