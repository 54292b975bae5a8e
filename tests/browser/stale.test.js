// Random quick changes, with late replies. After every change of the page, each figure must fit the controls beside it.

import assert from "node:assert/strict";
import { shell } from "./hosts.js";
import { firstOfClasses, range, seeded, solutions, squaresOf } from "./plain.js";
import { settles, visit } from "./session.js";

const CHANGES = 70;
const LONGEST_DELAY = 120;

/** A test in which `change` acts, `read` runs in the page, and `check` gives the names of the figures that it has seen. */
function shaken(view, seed, { change, read, check, figures }) {
  visit(
    `every figure of ${view} belongs to the question on screen, with seed ${seed}`,
    view,
    async (page) => {
      await page.evaluate(`{
      const random = (${seeded})(${seed});
      globalThis.hold = () => new Promise((resolve) => setTimeout(resolve, random(${LONGEST_DELAY})));
      globalThis.screens = new Set();
      const look = () => screens.add(JSON.stringify((${read})((selector) => [...document.querySelectorAll(selector)])));
      new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
      for (const event of ["input", "change"]) addEventListener(event, ({ target }) => (event === "input") === /text/.test(target.type) && look());
    }`);
      const random = seeded(seed);
      const pick = (choices) => choices[random(choices.length)];
      // A click by script does not wait for the page to be still, as Playwright's does.
      const click = (selector) =>
        page.evaluate(
          ([selector, number]) => {
            const all = document.querySelectorAll(selector);
            all[number % all.length]?.click();
          },
          [selector, random(1000)],
        );
      for (let made = 0; made < CHANGES; made++) {
        await pick(change({ page, pick, click }))();
        if (random(6) === 0) await settles(page);
        else await page.waitForTimeout(random(2 * LONGEST_DELAY));
      }
      await settles(page);
      const seen = (await page.evaluate(() => [...globalThis.screens])).map((screen) => check(JSON.parse(screen)));
      for (const figure of figures) {
        const times = seen.filter((names) => names.includes(figure)).length;
        assert.ok(times >= 3 && times < seen.length, `${figure} was on ${times} of ${seen.length} screens`);
      }
    },
    { isHeld: true, refusals: [400] },
  );
}

/** Compares each figure that is shown with what it should be. */
function compared(screen, expected) {
  const shown = Object.keys(expected).filter((name) => screen[name].length > 0);
  for (const name of shown) assert.deepEqual(screen[name], expected[name](), `${name} of ${JSON.stringify(screen)}`);
  return shown;
}

const numbers = (...all) => all.map((number) => number.toLocaleString("en"));

const PROPERTIES = {
  corner_queen: (board) => [board[0], board.at(-1)].some((column) => column === 1 || column === board.length),
  central_symmetry: (board) => board.every((column, row) => column + board.at(-1 - row) === board.length + 1),
};
const WHERE = {
  "": () => true,
  "q1 < 4": ([first]) => first < 4,
  "q1 > q2": ([first, second]) => first > second,
  "q1 <": null,
};
const BY = { "": null, "q1 + q2": ([first, second]) => first + second, "q2 - q3": (board) => board[1] - board[2] };

const EXPLORE = {
  figures: ["count", "heat", "gallery", "chart", "bars", "pages", "command"],
  change: ({ page, pick, click }) => [
    () => page.locator("#explore-size").selectOption(pick(["5", "7", "8", "9"])),
    () => page.locator("#explore-size").selectOption(pick(["8", "9"])),
    () => click("#properties :is([name=corner_queen], [name=central_symmetry])"),
    () => click("#properties :checked"),
    () => page.locator("#where").fill(pick(Object.keys(WHERE))),
    () => page.locator("#by").fill(pick(Object.keys(BY))),
    () => click("#heatmap .square"),
    () => click("#free-squares, #heatmap [aria-label$=required]"),
    () => click(".bars button"),
    () => click("[name=shown]"),
    () => click("#next, #previous"),
    () => page.evaluate(() => globalThis.navigation.canGoBack && history.back()),
  ],
  read: (all) => {
    const texts = (selector) => all(selector).map((element) => element.textContent);
    const marked = (word) => all(`#heatmap [aria-label$=${word}]`).map((square) => square.dataset.square);
    const bar = all("#all-bars")[0].title;
    return {
      n: Number(all("#explore-size")[0].value),
      properties: all("#properties :checked").map((box) => box.name),
      where: all("#where")[0].value,
      by: all("#by")[0].value,
      bar: bar ? Number(bar.split("=")[1]) : null,
      queen: marked("required"),
      block: marked("blocked"),
      classes: all("#show-classes")[0].checked,
      page: Number(texts("#page")[0].match(/\d+/)),
      count:
        texts("#count .figure")
          .join()
          .match(/[\d,]+/g) ?? [],
      heat: all("#heatmap [aria-label*=solution]").map((square) => square.ariaLabel.split(" ")[1]),
      gallery: texts("#gallery li"),
      chart: texts("#chart-table tr:nth-child(-n+10) td"),
      bars: texts(".bars :is(.value, .total)"),
      pages: texts("#page")[0].match(/(?<=of )\d+/g) ?? [],
      command: texts("#command:not(:empty)").flatMap((text) => [text.split(" ")[2], text.split("--").length - 1]),
    };
  },
  check(screen) {
    const { n, properties, where, by, bar, queen, block, classes, page } = screen;
    const meets = (board) => properties.every((name) => PROPERTIES[name](board)) && WHERE[where](board);
    const hasSquares = (board) =>
      queen.every((own) => squaresOf(board).includes(own)) && !block.some((own) => squaresOf(board).includes(own));
    const isOfBar = (board) => bar === null || BY[by](board) === bar;
    const unbarred = () => solutions(n).filter(meets).filter(hasSquares);
    const matches = () => unbarred().filter(isOfBar);
    const listed = () => (classes ? firstOfClasses(matches()) : matches());
    const counts = (boards) => numbers(boards.length, firstOfClasses(boards).length);
    const least = Math.max(...`q1 ${where} ${bar === null ? "" : by}`.match(/(?<=q)\d/g));
    // With the mistake, which has no test, any figure at all throws.
    return compared(screen, {
      count: () => counts(matches()),
      heat: () =>
        range(n * n).map((at) =>
          String(matches().filter((board) => board[Math.floor(at / n)] === (at % n) + 1).length),
        ),
      gallery: () =>
        listed()
          .slice(24 * (page - 1), 24 * page)
          .map((board) => board.join(" ")),
      chart: () =>
        range(screen.chart.length / 3).flatMap((at) =>
          at + least > 9
            ? screen.chart.slice(3 * at, 3 * at + 3)
            : [
                String(at + least),
                ...counts(
                  solutions(at + least)
                    .filter(meets)
                    .filter(isOfBar),
                ),
              ],
        ),
      bars() {
        const values = unbarred()
          .map(BY[by])
          .sort((a, b) => a - b);
        return [...new Set(values)].flatMap((value) => numbers(value, values.filter((own) => own === value).length));
      },
      pages: () => numbers(Math.max(1, Math.ceil(listed().length / 24))),
      command: () => [
        String(n),
        [...properties, ...queen, ...block, where, bar !== null, classes].filter(Boolean).length,
      ],
    });
  },
};

const placeOf = (name) => [name.charCodeAt(0), Number(name.slice(1))];
function attacks(queen, square) {
  const [across, down] = placeOf(queen).map((own, axis) => Math.abs(own - placeOf(square)[axis]));
  return queen !== square && (across === 0 || down === 0 || across === down);
}

const PLAY = {
  figures: ["completions", "attacked", "counts"],
  change: ({ page, pick, click }) => [
    () => page.locator("#play-size").selectOption(pick(["5", "6", "8"])),
    () => click("#play-board .square"),
    () => click("#play-board .square"),
    () => click("#undo, #redo, #clear"),
    () => click("#per-square:not(:checked), #deal, #leave-puzzle"),
    () => click("#per-square:not(:checked)"),
  ],
  read: (all) => ({
    n: Number(all("#play-size")[0].value),
    queens: all("#queens li").map((item) => item.textContent),
    squares: all("#play-board .square").map((square) => square.dataset.square),
    completions: all("#completions .figure").map((figure) => figure.textContent.split(" ")[0]),
    attacked: all("#play-board [aria-label*=attacked]").map((square) => square.dataset.square),
    counts: all("#play-board [aria-label*=solution]").map((square) => square.textContent),
  }),
  check(screen) {
    const { n, queens, squares } = screen;
    const having = (given) =>
      solutions(n).filter((board) => given.every((own) => squaresOf(board).includes(own))).length;
    const isAttacked = (square) => queens.some((queen) => attacks(queen, square));
    return compared(screen, {
      completions: () => [having(queens) === 0 ? "No" : queens.length === n ? "Solved!" : String(having(queens))],
      attacked: () => squares.filter(isAttacked),
      counts: () =>
        squares
          .filter((own) => !isAttacked(own) && !queens.includes(own))
          .map((own) => String(having([...queens, own]))),
    });
  },
};

const traces = {};
const WATCH = {
  figures: ["queens"],
  change: ({ page, pick, click }) => [
    () => page.locator("#watch-size").selectOption(pick(["6", "8"])),
    () => page.locator("#strategy").selectOption(pick(["rows", "fewest", "squares"])),
    () => click("#run"),
    () => click("#forward, #back"),
    () => click("#forward"),
  ],
  read: (all) => ({
    n: all("#watch-size")[0].value,
    strategy: all("#strategy")[0].value,
    step: Number(all("[data-counter=step]")[0].textContent.replace(",", "")),
    queens: all(".racer .squares")[0].ariaLabel.match(/[a-h]\d/g) ?? [],
  }),
  check(screen) {
    const command = `queens trace ${screen.n} --strategy ${screen.strategy} --limit 100000 --format jsonl -q`;
    traces[command] ??= shell(command).split("\n");
    return compared(screen, { queens: () => JSON.parse(traces[command][screen.step - 1]).queens });
  },
};

for (const seed of [1, 2]) shaken("#explore?n=8&by=q1+%2B+q2", seed, EXPLORE);
shaken("#play", 3, PLAY);
shaken("#watch?n=8&speed=1000", 4, WATCH);
