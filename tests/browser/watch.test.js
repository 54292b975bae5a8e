import assert from "node:assert/strict";
import { becomes, clickSquares, follow, has, press, shows, visit } from "./session.js";

visit("the search of size 4 is stepped to its solution, and back", "#watch", async (page) => {
  await press(page, "Step forward");
  await shows(page, ".words", "Place a queen on a4.");
  await shows(page, ".pseudocode [aria-current]", "place a queen there");
  for (let step = 2; step <= 31; step++) {
    await press(page, "Step forward");
    await shows(page, "[data-counter=step]", String(step));
  }
  await shows(page, ".words", "Solution: 2 4 1 3");
  await shows(page, ".counters dd", "31", "8", "18", "4", "1", "0");
  await has(page, "[aria-label='Board with queens on b4, d3, a2, c1']", 1);
  await has(page, "#forward[aria-disabled=true]", 1);
  await press(page, "Step back");
  await page.reload();
  await shows(page, ".words", "Place a queen on c1.");
});

visit("a race plays to the end of the slower strategy", "#watch?n=8&speed=1000", async (page) => {
  await page.getByLabel("Race against").selectOption("fewest");
  await press(page, "Play");
  await shows(page, ".racer:first-child [data-counter=step]", "982");
  await shows(page, "[data-counter=placements]", "113", "75");
  await shows(page, "#run", "Play");
});

visit("a pause holds", "#watch?n=16&speed=100", async (page) => {
  await press(page, "Play");
  await page.locator("[data-counter=step]", { hasText: /\d\d/ }).waitFor();
  await press(page, "Pause");
  const step = new URLSearchParams(page.url()).get("step");
  await page.waitForTimeout(300);
  await shows(page, "[data-counter=step]", Number(step).toLocaleString("en"));
});

visit("it starts from the position in Play", "#play?n=6", async (page) => {
  await clickSquares(page, "b6");
  await page.getByRole("link", { name: "Watch", exact: true }).click();
  await press(page, "Start from the position in Play");
  await has(page, "[aria-label='Board with queens on b6']", 1);
  await press(page, "Step forward");
  await shows(page, ".words", "Reject a5: the queen on b6 attacks it along a diagonal.");
});

visit("a step past the end is the end", "#watch?n=4&step=9999", async (page) => {
  await shows(page, ".words", "Solution: 2 4 1 3");
  assert.match(page.url(), /step=31$/);
});

visit(
  "the link from Play keeps the chosen strategies",
  "#watch?n=4&strategy=forward&rival=fewest&step=5",
  async (page) => {
    await follow(page, "Play");
    await clickSquares(page, "b8");
    await follow(page, "Watch a search from here");
    await has(page, "[aria-label='Board with queens on b8']", 2);
    await becomes(
      () => page.locator(".racer h2").evaluateAll((all) => all.map((one) => one.firstChild.data)),
      ["forward", "fewest"],
    );
    await shows(page, "[data-counter=step]", "0", "0");
  },
);

visit(
  "given queens that attack each other are shown with the reason, and nothing runs",
  "#watch?n=8&queens=a8,b7",
  async (page) => {
    await shows(
      page,
      "#watch-error",
      "The queens on a8 and b7 share a diagonal, so no search can start from them: drop one of the two.",
    );
    await has(page, "[aria-label='Board with queens on a8, b7'] svg", 2);
    await has(page, ".transport button[aria-disabled=true]", 4);
    await press(page, "Start from an empty board");
    await press(page, "Step forward");
    await shows(page, ".words", "Place a queen on a8.");
  },
  { refusals: [400] },
);

visit("a row is named as it is labelled", "#watch?n=4&step=9", async (page) => {
  await shows(page, ".words", "The row labelled 2 has no safe square: backtrack, and lift the queen from c3.");
  await has(page, ".row.lost [data-square=a2]", 1);
});

visit("a number is written alike in words and in counters", "#watch?n=8&all=true&step=99999", async (page) => {
  await shows(page, "[data-counter=rejections]", "13,664");
  await page.locator(".racer .hint", { hasText: "2,056 placements, 13,664 rejections" }).waitFor();
});
