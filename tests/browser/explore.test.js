import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { shell } from "./hosts.js";
import {
  becomes,
  box,
  clickSquares,
  clipboard,
  follow,
  has,
  hold,
  isAt,
  open,
  press,
  settles,
  shows,
  visit,
} from "./session.js";

async function download(page, meanwhile = () => {}) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download").then(meanwhile)]);
  return readFileSync(await file.path(), "utf8");
}

visit("central symmetry leaves 4 solutions in 1 class, also after a reload", "#explore", async (page) => {
  await shows(page, "#count .figure", "92 solutions in 12 classes");
  await page.getByLabel("central symmetry").check();
  await shows(page, "#count .figure", "4 solutions in 1 class");
  await has(page, "#gallery li", 4);
  assert.equal(await download(page), shell("queens list 8 --where central_symmetry"));
  await page.getByLabel("Classes", { exact: true }).check();
  await page.reload();
  await shows(page, "#count .figure", "4 solutions in 1 class");
  await shows(page, "#gallery li", "3 5 2 8 1 7 4 6");
  await shows(page, "#chart-table tr:nth-child(9) td", "8", "4", "1");
});

visit(
  "the copied command gives the download, in each format",
  "#explore?n=9&queen=e5&define=gap%3Dq1-q2",
  async (page) => {
    await box(page, "Where").fill(`q1 < 4 && !(solution = '2 4 1 7 9 6 3 5 8')`);
    for (const [format, start] of [
      ["Grids", /^[+X ]+$/m],
      ["CSV", /^n,solution,.*,gap$/m],
    ]) {
      await page.locator("#format").selectOption(format);
      await press(page, "Copy command");
      await shows(page, "#download-news", "Copied.");
      const file = await download(page);
      assert.match(file, start);
      assert.equal(file, shell(await clipboard(page)));
    }
  },
);

visit(
  "a download outlasts paging, an opened board and another question, and ends by its button",
  "#explore",
  async (page) => {
    let release = await hold(page, /^download/);
    const file = await download(page, async () => {
      await press(page, "Next");
      await page.locator("#gallery button").first().click();
      await press(page, "Close");
      await page.getByLabel("corner queen").check();
      await shows(page, "#download-news", "Making the file of queens list 8…");
      await release();
    });
    assert.equal(file, shell("queens list 8"));
    release = await hold(page, /^download/);
    await press(page, "Download");
    await press(page, "Cancel");
    await release();
    await shows(page, "#download-news", "The download was cancelled.");
  },
  { isHeld: true },
);

visit(
  "a new question clears every figure at once, and a mistake leaves none",
  "#explore?n=12&properties=central_symmetry&by=q1",
  async (page) => {
    const figures = ".figure, .chart, #chart-table td, #gallery li, .bars li, #heatmap [aria-label*=solution]";
    await shows(page, "#count .figure", "80 solutions in 22 classes");
    await settles(page);
    const release = await hold(page, /./);
    await page.getByLabel("central symmetry").uncheck();
    assert.equal(await page.locator(figures).count(), 0);
    await has(page, "#explore .working", 5);
    await release();
    await shows(page, "#count .figure", "14,200 solutions in 1,787 classes");
    await press(page, "Next");
    await box(page, "Where").fill("central symmetry");
    await shows(page, "#count .error span", "Unknown field 'central symmetry': did you mean central_symmetry?");
    await has(page, "#explore [data-state=failed]", 5);
    assert.equal(await page.locator(figures).count(), 0);
    await has(page, ":is(#previous, #next, #download, #copy)[aria-disabled=true]", 4);
    await shows(page, "#page, #command", "", "");
  },
  { isHeld: true },
);

visit("a definition is counted by, and a bar selects", "#explore", async (page) => {
  await box(page, "Define").fill("gap=q1-q2\nfar=abs(gap)>4");
  await box(page, "Count by").fill("far");
  const [near, far] = shell(`queens count 8 --by 'abs(q1-q2)>4' --fields total --format csv`).match(/\d+$/gm);
  await shows(page, ".bars :is(.value, .total)", "false", near, "true", far);
  await box(page, "Count by").fill("gap");
  await page.getByRole("button", { name: /^-6 ?: / }).click();
  const listed = shell(`queens list 8 --where 'q1-q2 = -6' --fields solution`).trim().split("\n").slice(1);
  await shows(page, "#gallery li", ...listed);
  await page.reload();
  await shows(page, ".bars [aria-pressed=true] :is(.value, .total)", "-6", String(listed.length));
  await shows(page, "#count .note", "Only those with gap = -6");
  await page.locator(".bars [aria-pressed=true]").click();
  await shows(page, "#count .figure", "92 solutions in 12 classes");
  await box(page, "Define").fill("gap=q1-");
  await has(page, "#define[aria-invalid=true]", 1);
});

visit(
  "a key with a mistake fails only the histogram",
  "#explore?by=knight_pars",
  async (page) => {
    await page.locator("#histogram .error", { hasText: "knight_pairs" }).waitFor();
    await shows(page, "#count .figure", "92 solutions in 12 classes");
  },
  { refusals: [400] },
);

visit("every example has solutions", "#explore", async (page) => {
  const names = await page.locator("#examples a").allTextContents();
  assert.ok(names.length >= 3);
  for (const name of names) {
    const before = await page.locator("#command").textContent();
    await follow(page, name);
    await becomes(async () => ["", before].includes(await page.locator("#command").textContent()), false);
    await settles(page);
    assert.ok((await page.locator("#gallery li").count()) > 0, name);
    await has(page, "[data-state=failed]", 0);
  }
});

visit(
  "past size 16 the gallery has samples, and says so",
  "#explore?n=24",
  async (page) => {
    const drawn = (seed) =>
      shell(`queens sample 24 --count 24 --distinct --seed ${seed} --fields solution -q`).trim().split("\n").slice(1);
    await shows(page, "#shelf .note", "A random sample of 24 solutions, drawn by a walk, which is approximate.");
    await shows(page, "#gallery li", ...drawn(0));
    await press(page, "Next");
    await shows(page, "#page", "Sample 2");
    await shows(page, "#gallery li", ...drawn(1));
    await page.getByLabel("In order").check();
    await page
      .locator("#gallery li", { hasText: /^1 3 5 2 4 9 11 14 18 22 / })
      .first()
      .waitFor();
    await open(page, "#explore?n=17&properties=toroidal&queen=a17,c16,e15,g14,i13,k12");
    await page.locator("#shelf .note", { hasText: /^Too few for a sample/ }).waitFor();
  },
  { refusals: [422] },
);

visit(
  "what is left out or empty has its reason",
  "#explore?n=24&where=q24+>+3",
  async (page) => {
    await shows(
      page,
      "#left-out span",
      "Sizes 1 to 23 are left out: they lack a row or a square that the question names.",
      "Size 24 is left out: it would take too long here.",
    );
    await shows(
      page,
      "#left-out code, #count code",
      "queens count 24 --where 'q24 > 3'",
      "queens count 24 --where 'q24 > 3'",
    );
    await shows(page, "#chart", "No size could be counted.");
    await open(page, "#explore?n=8&queen=a8,b7");
    await shows(
      page,
      "#count p",
      "0 solutions in 0 classes",
      "The queens on a8 and b7 share a diagonal, so nothing matches at size 8.",
    );
  },
  { refusals: [422] },
);

visit("a required square does not flatten the heat map", "#explore?n=10&queen=c7", async (page) => {
  await settles(page);
  await shows(page, "#heatmap .certain", "");
  const heats = await page
    .locator("#heatmap .square:not(.certain)")
    .evaluateAll((all) => all.map((one) => parseFloat(one.style.getPropertyValue("--heat"))));
  assert.equal(Math.max(...heats), 100);
});

visit("Back leads to the earlier question, whatever was opened or typed on the way", "#explore", async (page) => {
  await page.getByLabel("corner queen").check();
  await box(page, "Where").fill("q1 <");
  await has(page, "#count .error", 1);
  await box(page, "Where").fill("q1 < 5");
  await shows(page, "#count .figure", "8 solutions in 2 classes");
  for (const close of [() => press(page, "Close"), () => page.keyboard.press("Escape"), () => page.mouse.click(2, 2)]) {
    await page.locator("#gallery button").first().click();
    await has(page, "dialog .members", 1);
    await close();
    await has(page, "dialog[open]", 0);
  }
  await box(page, "Count by").fill("q2");
  await has(page, ".bars", 1);
  await box(page, "Count by").fill("");
  await isAt(page, "#explore?n=8&properties=corner_queen&where=q1+<+5");
  await page.goBack();
  await isAt(page, "#explore?n=8&properties=corner_queen");
  await page.goBack();
  await shows(page, "#count .figure", "92 solutions in 12 classes");
});

visit("the focus and the open table outlast new results", "#explore?n=8&page=2", async (page) => {
  await page.getByText("The figures").click();
  await page.getByLabel("corner queen").check();
  await has(page, "#gallery li", 16);
  await page.locator("#gallery button").nth(2).focus();
  await page.goBack();
  await has(page, "#gallery li", 24);
  await has(page, "#gallery li:nth-child(3) :focus", 1);
  await has(page, "#chart-figures[open] table", 1);
});

visit("a mistake is shown in place, as text", "#explore", async (page) => {
  await box(page, "Where").fill("q1 < 3 and torodal");
  await shows(page, "#count mark", "torodal");
  await box(page, "Where").fill("<img src=x>");
  await shows(page, "#count code", "<img src=x>");
  await has(page, "img", 0);
  await box(page, "Where").fill("q1 = 1");
  await shows(page, "#count .figure", "4 solutions in 2 classes");
  await has(page, "#count .error", 0);
});

visit("a click on the heat map requires a square, blocks it, and frees it", "#explore", async (page) => {
  for (const [words, counts] of [
    ["4 solutions, required", "4 solutions in 2 classes"],
    ["0 solutions, blocked", "88 solutions in 12 classes"],
    ["4 solutions", "92 solutions in 12 classes"],
  ]) {
    await clickSquares(page, "a8");
    await has(page, `#heatmap [aria-label='a8, ${words}']`, 1);
    await shows(page, "#count .figure", counts);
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

visit("each symmetry moves the queens to where the library says", "#explore", async (page) => {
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
/** Its gallery searches until the time limit. */
const ENDLESS = "#explore?n=24&where=knight_pairs+%3D+47&order=listed";

visit(
  "leaving a slow question stops its search",
  ENDLESS,
  async (page) => {
    await has(page, "#count .error", 1);
    await becomes(async () => (await searches(page)) >= 1, true);
    const ended = page.waitForEvent("requestfailed", (request) => request.url().includes("api/boards"));
    await follow(page, "Play");
    await ended;
    await becomes(() => searches(page), 0);
  },
  { only: "server", refusals: [422] },
);

visit(
  "a tab that must wait for others says so",
  "#explore",
  async (page) => {
    await settles(page);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await settles(other);
    await other.evaluate(() =>
      Promise.all(
        [1, 2, 3, 4].map(
          (lane) => new Promise((taken) => navigator.locks.request(`lane ${lane}`, () => new Promise(taken))),
        ),
      ),
    );
    await page.getByLabel("corner queen").check();
    await shows(page, "#count", "Waiting for other searches to end, in this tab or another…");
    await other.close();
    await shows(page, "#count .figure", "16 solutions in 2 classes");
  },
  { only: "server" },
);

visit(
  "past the time limit it names the command",
  ENDLESS,
  async (page) => {
    await shows(
      page,
      "#shelf span",
      "This takes over 5 seconds, the limit of a request: narrow it, or use the command.",
    );
    await shows(page, "#shelf code", "queens list 24 --where 'knight_pairs = 47'");
  },
  { refusals: [422] },
);

visit(
  "a question that was lost can be tried again",
  "#explore",
  async (page) => {
    await settles(page);
    await page.evaluate(() => (globalThis.hold = () => Promise.reject(new Error("lost"))));
    await page.getByLabel("corner queen").check();
    await has(page, "#explore [data-state=failed]", 4);
    await page.evaluate(() => (globalThis.hold = null));
    await press(page, "Try again");
    await shows(page, "#count .figure", "16 solutions in 2 classes");
    await has(page, "#gallery li", 16);
  },
  { isHeld: true },
);

visit("the notice about an address goes with the next question", "#explore?n=99", async (page) => {
  await has(page, "#notice .error", 1);
  await page.locator("#explore-size").selectOption("10");
  await has(page, "#notice .error", 0);
});
