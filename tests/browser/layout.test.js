// Where things lie on the screen.

import assert from "node:assert/strict";
import { has, hold, open, PHONE, settles, shows, visit } from "./session.js";

const SIDEWAYS = { ...PHONE, viewport: { width: 720, height: 390 } };

/** The place of each control that outlasts an answer, and the height of the page, whose end would move a scrolled one. */
function places() {
  const controls =
    "main :is(button, input, select, textarea, summary, a, .slot, [role=gridcell]):not(.slot *, #solved *)";
  const boxes = [...document.querySelectorAll(controls)].map((control) => control.getBoundingClientRect());
  return [document.documentElement.scrollHeight, ...boxes.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`)];
}

/** Taps the middle of an element some times, and checks that nothing moves, before or after the answers come. */
async function tapInPlace(page, selector, times) {
  await settles(page);
  await page.locator(selector).evaluate((element) => element.scrollIntoView({ block: "center" }));
  const [before, { x, y, width, height }] = [await page.evaluate(places), await page.locator(selector).boundingBox()];
  for (let tap = 0; tap < times; tap++) {
    const release = await hold(page, /./);
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await page.locator("[data-state=working]").first().waitFor({ state: "attached" });
    assert.deepEqual(await page.evaluate(places), before);
    await release();
    await settles(page);
    assert.deepEqual(await page.evaluate(places), before);
  }
}

for (const screen of [PHONE, SIDEWAYS, { viewport: { width: 1280, height: 800 }, hasTouch: true }]) {
  const [at, options] = [`at ${screen.viewport.width} pixels`, { ...screen, isHeld: true }];

  visit(
    `nothing in Explore moves under a finger ${at}`,
    "#explore?n=10&queen=c7&by=q1",
    async (page) => {
      await tapInPlace(page, "#heatmap [data-square=e4]", 2);
      await has(page, "#heatmap .crossed[data-square=e4]", 1);
      await tapInPlace(page, "#heatmap [data-square=d6]", 3);
      await tapInPlace(page, "#next", 1);
      await tapInPlace(page, ".bars li:nth-child(2) button", 2);
      await tapInPlace(page, "[name=toroidal]", 2);
      const [count, map] = await Promise.all(["#count", "#heatmap"].map((id) => page.locator(id).boundingBox()));
      assert.ok(map.y + map.height - count.y < 530);
    },
    options,
  );

  visit(
    `nothing in Play moves under a finger ${at}`,
    "#play?n=8&queens=a8,b8,c8",
    async (page) => {
      await tapInPlace(page, "#play-board [data-square=d8]", 2);
      await tapInPlace(page, "#hint", 1);
      await tapInPlace(page, "#deal", 2);
      await open(page, "#play?n=5&queens=a5,c4,e3,b2,d1&found=2-5-3-1-4");
      await has(page, "#solved .members", 1);
      await tapInPlace(page, "#linked button", 1);
    },
    options,
  );
}

/** For each board, the side of a square, the size of its labels, and how far a rank lies from the middle of its row. */
function measures() {
  const middle = (element) => element.getBoundingClientRect().y + element.getBoundingClientRect().height / 2;
  return [...document.querySelectorAll(".racer .board")].map((board) => {
    const [ranks, rows] = [".ranks span", ".row"].map((selector) => [...board.querySelectorAll(selector)]);
    return {
      square: rows[0].getBoundingClientRect().height,
      type: parseFloat(getComputedStyle(ranks[0]).fontSize),
      drift: Math.max(...ranks.map((rank, row) => Math.abs(middle(rank) - middle(rows[row])))),
      bottom: board.getBoundingClientRect().bottom,
    };
  });
}

for (const screen of [PHONE, SIDEWAYS, { viewport: { width: 1024, height: 768 } }]) {
  visit(
    `the boards of Watch can be read at ${screen.viewport.width} pixels`,
    "#watch",
    async (page) => {
      for (const race of ["n=8&rival=fewest&step=982", "n=16&rival=fewest&step=9", "n=16&step=12"]) {
        await open(page, `#watch?${race}`);
        await shows(page, ".racer:first-child [data-counter=step]", race.split("=").at(-1));
        for (const { square, type, drift, bottom } of await page.evaluate(measures)) {
          assert.ok(drift < 1 && square >= 13 && type >= 10 && type < square, `${race}: ${[square, type, drift]}`);
          if (screen === SIDEWAYS) assert.ok(bottom <= screen.viewport.height, `${race}: ${bottom}`);
        }
      }
    },
    screen,
  );
}
