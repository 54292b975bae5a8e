import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { becomes, clickSquares, has, press, shell, shows, visit } from "./session.js";

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await file.path(), "utf8");
}

visit("central symmetry leaves 4 solutions in 1 class, also after a reload", "#explore", async (page) => {
  await shows(page, "#counts", "92 solutions in 12 classes");
  await page.getByLabel("central symmetry").check();
  await shows(page, "#counts", "4 solutions in 1 class");
  await has(page, "#gallery li", 4);
  assert.equal(await download(page, "Download CSV"), shell("queens list 8 --where central_symmetry"));
  await page.getByLabel("Classes", { exact: true }).check();
  await page.reload();
  await shows(page, "#counts", "4 solutions in 1 class");
  await shows(page, "#gallery li", "3 5 2 8 1 7 4 6");
  await shows(page, "#chart tr:nth-child(9) td", "8", "4", "1");
});

visit("the copied command gives the download", "#explore?n=9&queen=e5", async (page) => {
  await page.getByLabel("Where").fill(`q1 < 4 && !(solution = '2 4 1 7 9 6 3 5 8')`);
  await page.locator("#command", { hasText: "q1 < 4" }).waitFor();
  await press(page, "Copy command");
  await shows(page, "#copied", "Copied.");
  const command = await page.evaluate(() => navigator.clipboard.readText());
  const grids = await download(page, "Download grids");
  assert.match(grids, /X/);
  assert.equal(grids, shell(`${command} --format grid`));
});

visit("a mistake is shown in place, as text", "#explore", async (page) => {
  await page.getByLabel("Where").fill("q1 < 3 and torodal");
  await shows(page, "#mistake mark", "torodal");
  await page.getByLabel("Where").fill("<img src=x>");
  await shows(page, "#mistake code", "<img src=x>");
  await has(page, "img", 0);
  await page.getByLabel("Where").fill("q1 = 1");
  await shows(page, "#counts", "4 solutions in 2 classes");
  await shows(page, "#mistake", "");
});

visit("a click on the heat map requires a square, blocks it, and frees it", "#explore", async (page) => {
  for (const [words, counts] of [
    ["4 solutions, required", "4 solutions in 2 classes"],
    ["0 solutions, blocked", "88 solutions in 12 classes"],
    ["4 solutions", "92 solutions in 12 classes"],
  ]) {
    await clickSquares(page, "a8");
    await has(page, `#heatmap [aria-label='a8, ${words}']`, 1);
    await shows(page, "#counts", counts);
  }
});

visit("the gallery is paged", "#explore?page=3", async (page) => {
  await has(page, "#gallery li", 24);
  await press(page, "Next");
  await shows(page, "#page", "Page 4 of 4");
  await shows(page, "#gallery li:nth-child(20)", "8 4 1 3 6 2 7 5");
  await has(page, "#next[aria-disabled=true]", 1);
  await page.goto(page.url().replace("page=4", "page=9"));
  await becomes(() => new URL(page.url()).hash, "#explore?n=8&page=4");
  await page.locator("#gallery button").first().click();
  await has(page, "dialog[open]", 1);
  await page.goBack();
  await has(page, "dialog[open]", 0);
  await shows(page, "#page", "Page 4 of 4");
});

/** The columns of the queens on the stage, as they lie on the screen. */
function columnsInSight() {
  const board = document.querySelector(".stage svg").getBoundingClientRect();
  const columns = [];
  for (const crown of document.querySelectorAll(".stage use")) {
    const { x, y, width, height } = crown.getBoundingClientRect();
    const row = Math.floor((8 * (y + height / 2 - board.y)) / board.height);
    columns[row] = 1 + Math.floor((8 * (x + width / 2 - board.x)) / board.width);
  }
  return columns.join(" ");
}

visit("each symmetry moves the queens to where the server says", "#explore", async (page) => {
  await page.locator("#gallery button").first().click();
  await has(page, "dialog .members li", 8);
  const names = await page.locator("dialog .members b").allTextContents();
  const images = await page.locator("dialog .members span").allTextContents();
  for (const [place, name] of [...names.entries()].slice(1)) {
    await page.getByRole("button", { name, exact: true }).evaluate((button) => {
      button.click();
      for (const animation of document.querySelector(".stage").getAnimations({ subtree: true })) {
        animation.pause();
        animation.currentTime = animation.effect.getComputedTiming().endTime - 1;
      }
    });
    assert.equal(await page.evaluate(columnsInSight), images[place], name);
  }
  await page.reload();
  await press(page, "rotate90");
  await shows(page, "dialog [role=status]", "rotate90 gives 8 2 4 1 7 5 3 6.");
  await page.keyboard.press("Escape");
  await becomes(() => new URL(page.url()).hash, "#explore?n=8");
});

const searches = (page) => page.evaluate(async () => (await (await fetch("api/about")).json()).searches);

visit("leaving a slow query stops its work", "#explore?n=24", async (page) => {
  await becomes(async () => (await searches(page)) >= 2, true);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await clickSquares(page, "a8");
  await shows(page, "#completions", "4 solutions extend this position");
  await becomes(() => searches(page), 0);
  // Had they run to the time limit, their refusals would be in the console.
});

visit(
  "past the time limit it names the command",
  "#explore?n=24",
  async (page) => {
    await shows(page, "#counts code", "queens count 24");
    await has(page, "#gallery li", 24);
  },
  { refusals: [422] },
);
