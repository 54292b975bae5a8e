import assert from "node:assert/strict";
import { clickSquares, has, press, shows, visit } from "./session.js";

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
