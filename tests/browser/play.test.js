import assert from "node:assert/strict";
import { becomes, clickSquares, has, press, shows, visit } from "./session.js";

const listed = (page, ...queens) =>
  becomes(() => page.getByRole("list", { name: "Current queens" }).getByRole("listitem").allTextContents(), queens);

visit("queens are placed, taken back, removed and cleared", "", async (page) => {
  await shows(page, "#completions", "92 solutions extend this position");
  await clickSquares(page, "a8", "c7");
  await listed(page, "a8", "c7");
  await shows(page, "#completions", "No solution extends this position");
  await press(page, "Undo");
  await listed(page, "a8");
  await has(page, "#play-board .shaded", 21);
  await press(page, "Redo");
  await listed(page, "a8", "c7");
  await clickSquares(page, "a8");
  await listed(page, "c7");
  await press(page, "Clear");
  await listed(page);
  await has(page, "#play-board .shaded", 0);
});

visit("an attack is joined by a line, and a lost row is flagged", "#play?n=4", async (page) => {
  await clickSquares(page, "a4", "c2");
  await shows(page, "#faults li:first-child", "The queens on a4 and c2 share a diagonal.");
  await has(page, "#play-board line[x1='0.5'][y1='0.5'][x2='2.5'][y2='2.5']", 1);
  await clickSquares(page, "c2", "c3");
  await shows(page, "#faults li", "No free square is left in the row labelled 2.");
  await has(page, "#play-board .row.lost:nth-child(3)", 1);
  await has(page, "#play-board line", 0);
});

visit("a solved board shows its class, which counts once", "", async (page) => {
  await shows(page, "#found-count", "0 of 12 on the 8×8 board");
  await page.locator("#play-size").selectOption("4");
  await clickSquares(page, "b4", "d3", "a2", "c1");
  await shows(page, "#completions", "Solved!");
  await shows(page, "#solved .members span", "2 4 1 3", "3 1 4 2");
  await shows(page, "#solved dt:text-is('orbit_size') + dd", "2");
  await press(page, "Clear");
  await clickSquares(page, "c4", "a3", "d2", "b1");
  await shows(page, "#solved .members [aria-current=true] b", "flip_left_right");
  await shows(page, "#found-count", "1 of 1 on the 4×4 board");
});

visit("hints and counts point the way", "#play?n=4&queens=a4", async (page) => {
  await press(page, "Hint");
  await shows(page, "#hint-words", "Remove the queen on a4: no solution has a queen there.");
  await clickSquares(page, "a4", "b4");
  await page.getByLabel("Solutions per free square").check();
  await shows(page, "#play-board [data-square=d3]", "1");
  await press(page, "Hint");
  await has(page, "[aria-label='d3, free, 1 solution, hint']", 1);
});

visit("a reload finds the same game, and its address does too", "#play?n=4&queens=b4,d3,a2", async (page) => {
  await clickSquares(page, "c1");
  await shows(page, "#found-count", "1 of 1 on the 4×4 board");
  await clickSquares(page, "d3");
  assert.equal(new URL(page.url()).hash, "#play?n=4&queens=b4,a2,c1&found=2-4-1-3");
  await page.reload();
  await listed(page, "b4", "a2", "c1");
  await shows(page, "#found-count", "1 of 1 on the 4×4 board");
  await press(page, "Undo");
  await shows(page, "#completions", "Solved!");
});

visit("the game outlasts a reload in another view, and what was found outlasts Back", "#play?n=4", async (page) => {
  const go = (name) => page.getByRole("link", { name, exact: true }).click();
  await go("Watch");
  await go("Play");
  await clickSquares(page, "b4", "d3", "a2", "c1");
  await shows(page, "#found-count", "1 of 1 on the 4×4 board");
  await go("Explore");
  await page.reload();
  await go("Play");
  await listed(page, "b4", "d3", "a2", "c1");
  await page.evaluate(() => history.go(-4));
  await listed(page);
  await shows(page, "#found-count", "1 of 1 on the 4×4 board");
});

visit("slow queries in other tabs do not hold up a click", "", async (page) => {
  const finished = [];
  for (let tab = 0; tab < 3; tab++) {
    const other = await page.context().newPage();
    other.on("response", (response) => response.status() === 422 && finished.push(response.url()));
    await other.goto(new URL("#explore?n=24", page.url()).href);
    await other.locator("#command", { hasText: "24" }).waitFor();
  }
  await clickSquares(page, "a8");
  await shows(page, "#completions", "4 solutions extend this position");
  assert.deepEqual(finished, []);
});

visit("the keyboard alone plays", "#play?n=4", async (page) => {
  await page.getByLabel("Solutions per free square").focus();
  for (const key of ["Tab", "ArrowRight", "Enter", "ArrowDown", "End", "ArrowRight", "Space"]) {
    await page.keyboard.press(key);
  }
  await listed(page, "b4", "d3");
  await page.keyboard.press("Control+z");
  await listed(page, "b4");
});

visit("a late answer does not overwrite a newer one", "", async (page) => {
  const held = [];
  await page.route(/queen=a8(&total_only=true)?$/, (route) => held.push(route));
  await clickSquares(page, "a8", "e7");
  await shows(page, "#completions", "1 solution extends this position");
  await has(page, "#play-board .shaded", 37);
  await becomes(() => held.length, 2);
  for (const route of held) await route.continue();
  await page.waitForTimeout(300);
  await shows(page, "#completions", "1 solution extends this position");
  await has(page, "#play-board .shaded", 37);
});

const MARKUP = "<img src=x>";

visit(
  "text from the address stays text",
  `#play?n=${MARKUP}&queens=${MARKUP}&found=${MARKUP}`,
  async (page) => {
    await page.locator("#play-error", { hasText: `'${MARKUP}' is not a square` }).waitFor();
    await page.locator("#notice", { hasText: MARKUP }).waitFor();
    await listed(page, MARKUP);
    await has(page, "img", 0);
    await press(page, "Clear");
    await shows(page, "#play-error", "");
  },
  { refusals: [400] },
);
