import assert from "node:assert/strict";
import axe from "axe-core";
import { visit } from "./session.js";

/** Each address, and what shows that it has been drawn. */
const VIEWS = [
  ["#play?n=8&queens=a8,c7,c3&counts=true", "[aria-label='h6, free, 0 solutions']"],
  ["#play?n=4&queens=b4,d3,a2,c1", "#solved .members"],
  ["#watch?n=16&rival=fewest&step=9", ".pseudocode [aria-current]"],
  ["#explore?n=8&queen=d5&block=a1", "#chart svg"],
  ["#explore?n=8&open=1-5-8-6-3-7-2-4", "dialog .members"],
];

for (const [width, colorScheme] of [
  [1280, "light"],
  [340, "dark"],
]) {
  for (const [address, drawn] of VIEWS) {
    visit(
      `${address} is accessible at ${width} pixels, in ${colorScheme}`,
      address,
      async (page) => {
        await page.locator(drawn).first().waitFor();
        await page.waitForLoadState("networkidle");
        await page.evaluate(axe.source);
        const { violations } = await page.evaluate(() => globalThis.axe.run());
        assert.deepEqual(
          violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary]),
          [],
        );
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      },
      { viewport: { width, height: 800 }, colorScheme },
    );
  }
}
