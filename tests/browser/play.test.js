import assert from "node:assert/strict";
import { shell } from "./hosts.js";
import { becomes, clickSquares, clipboard, follow, has, hold, isAt, open, press, shows, visit } from "./session.js";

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
  await has(page, ".hint-remove[data-square=a4]", 1);
  await clickSquares(page, "a4", "b4");
  await page.getByLabel("Solutions per free square").check();
  await shows(page, "#play-board [data-square=d3]", "1");
  await press(page, "Hint");
  await has(page, ".hint-place[aria-label='d3, free, 1 solution, hint: place']", 1);
});

visit("a reload finds the same game, and its address does too", "#play?n=4&queens=b4,d3,a2", async (page) => {
  await clickSquares(page, "c1");
  await shows(page, "#found-count", "1 of 1 on the 4×4 board");
  await clickSquares(page, "d3");
  assert.equal(new URL(page.url()).hash, "#play?n=4&queens=b4,a2,c1");
  await page.reload();
  await listed(page, "b4", "a2", "c1");
  await shows(page, "#found-count", "1 of 1 on the 4×4 board");
  await press(page, "Undo");
  await shows(page, "#completions", "Solved!");
});

visit("the game outlasts a reload in another view, and what was found outlasts Back", "#play?n=4", async (page) => {
  const go = (name) => follow(page, name);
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

visit(
  "slow questions in other tabs do not hold up a click",
  "",
  async (page) => {
    const others = [];
    for (let tab = 0; tab < 3; tab++) others.push(await page.context().newPage());
    await Promise.all(
      others.map((other) =>
        other.goto(new URL("#explore?n=20&where=knight_pairs+%3D+39&order=listed", page.url()).href),
      ),
    );
    for (const other of others) await other.locator("#command", { hasText: "20" }).waitFor();
    const searches = async () =>
      (await (await page.request.get(new URL("api/about", page.url()).href)).json()).searches;
    await becomes(searches, 4);
    await page.waitForTimeout(300);
    // A browser has six connections, so two are left.
    assert.ok((await searches()) <= 4);
    await clickSquares(page, "a8");
    await shows(page, "#completions", "4 solutions extend this position");
  },
  { only: "server" },
);

visit("a dealt puzzle has one completion, keeps its queens, and is shared by a link", "#play?n=9", async (page) => {
  await press(page, "Deal a puzzle");
  await page.locator("#puzzle-words", { hasText: /^This puzzle gives .* exactly one completion/ }).waitFor();
  const given = await page.locator("#queens li").allTextContents();
  const rows = shell(`queens list 9 --fields solution ${given.map((queen) => `--queen ${queen}`).join(" ")}`)
    .trim()
    .split("\n");
  assert.equal(rows.length, 2);
  const all = rows[1].split(" ").map((column, row) => `${"abcdefghi"[column - 1]}${9 - row}`);
  const rest = all.filter((queen) => !given.includes(queen));
  await clickSquares(page, given[0], rest[0]);
  await listed(page, ...given, rest[0]);
  await press(page, "Copy its link");
  await page.locator("#puzzle-words", { hasText: "Copied." }).waitFor();
  await press(page, "Leave it");
  await listed(page);
  await page.goto(await clipboard(page));
  await listed(page, ...given);
  await has(page, "#play-board .given", given.length);
  await clickSquares(page, ...rest);
  await shows(page, "#completions", "Solved!");
  await press(page, "Clear");
  await listed(page, ...given);
  await open(page, "#play?n=8&given=a8");
  await shows(page, "#puzzle-words", "These given queens have 4 completions, so they are no puzzle with one answer.");
});

visit(
  "what a link brings is checked, and stays apart until it is wanted",
  "#play?n=5&queens=a5,c4,e3,b2,d1&found=1-3-5-2-4,5-3-1-4-2,1-2-3-4-5,9-9,1,2-4-1-3",
  async (page) => {
    await shows(page, "#completions", "Solved!");
    await shows(page, "#linked p", "It has 2 classes. It also has 3 boards that Play cannot take for a solution.");
    await shows(page, "#found-count", "0 of 2 on the 5×5 board");
    await press(page, "Add to mine");
    await shows(page, "#found-count", "1 of 2 on the 5×5 board");
    await isAt(page, "#play?n=5&queens=a5,c4,e3,b2,d1");
    await press(page, "Copy link");
    await becomes(async () => new URL(await clipboard(page)).hash, "#play?n=5&found=1-3-5-2-4");
    await press(page, "Reset");
    await press(page, "Restore");
    await shows(page, "#found-count", "1 of 2 on the 5×5 board");
    await press(page, "Reset");
    await page.reload();
    await shows(page, "#found-count", "0 of 2 on the 5×5 board");
    await page.locator("#play-size").selectOption("4");
    await shows(page, "#found-count", "1 of 1 on the 4×4 board");
  },
);

visit("a bookmark with more classes than fit in one question opens whole", "", async (page) => {
  const classes = shell("queens list 11 --fundamental --fields solution").trim().split("\n").slice(1);
  await open(page, `#play?n=11&found=${classes.join().replaceAll(" ", "-")}`);
  await has(page, "#linked li", 341);
  await press(page, "Add to mine");
  await shows(page, "#found-count", "341 of 341 on the 11×11 board");
});

visit("the classes that version 1 stored are still found", "#play?n=6", async (page) => {
  await page.evaluate(() => localStorage.setItem("queens.found.1", "2-4-1-3,2-4-6-1-3-5"));
  await page.reload();
  await shows(page, "#found-count", "1 of 1 on the 6×6 board");
  await press(page, "Set up 2 4 6 1 3 5");
  await shows(page, "#completions", "Solved!");
});

visit("Ctrl+Z goes by the letter, or on a layout without Latin letters by the key", "#play?n=4", async (page) => {
  const type = (key, code) => page.locator("body").dispatchEvent("keydown", { key, code, ctrlKey: true });
  await clickSquares(page, "b4", "d3", "a2");
  await type("я", "KeyZ");
  await listed(page, "b4", "d3");
  await type(";", "KeyZ");
  await type("z", "KeyY");
  await listed(page, "b4");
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

visit(
  "a late answer does not overwrite a newer one",
  "",
  async (page) => {
    const release = await hold(page, /queen=a8(&total_only=true)?$/);
    await clickSquares(page, "a8", "e7");
    await shows(page, "#completions", "1 solution extends this position");
    await has(page, "#play-board .shaded", 37);
    await release();
    await page.waitForTimeout(300);
    await shows(page, "#completions", "1 solution extends this position");
    await has(page, "#play-board .shaded", 37);
  },
  { isHeld: true },
);

const MARKUP = "<img src=x>";

visit(
  "text from the address stays text",
  `#play?n=${MARKUP}&queens=${MARKUP}&found=${MARKUP}`,
  async (page) => {
    await page.locator("#completions", { hasText: `'${MARKUP}' is not a square` }).waitFor();
    await page.locator("#notice .error", { hasText: MARKUP }).waitFor();
    await listed(page, MARKUP);
    await has(page, "img", 0);
    await press(page, "Clear");
    await has(page, "#verdict .error", 0);
  },
  { refusals: [400] },
);
