import assert from "node:assert/strict";
import axe from "axe-core";
import { open, settles, visit } from "./session.js";

/** Each address, and what shows that it has been drawn. */
const VIEWS = [
  ["#play?n=8&given=e5&queens=a8,c7,c3&counts=true&found=2-4-1-3", "[aria-label='h6, free, 0 solutions']"],
  ["#play?n=4&queens=b4,d3,a2,c1", "#solved .members"],
  ["#watch?n=16&rival=fewest&step=9", ".pseudocode [aria-current]"],
  ["#watch?n=8&queens=a8,b7", "#watch-error .error"],
  ["#explore?n=8&queen=d5&block=a1&by=q1&bar=q1+%3D+2", ".bars [aria-pressed=true]"],
  ["#explore?n=8&where=torodal", "#count .error"],
  ["#explore?n=24&where=q24+>+3", "#left-out code"],
  ["#explore?n=8&open=1-5-8-6-3-7-2-4", "dialog .members"],
];

for (const [width, height] of [
  [1280, 800],
  [720, 390],
  [390, 720],
  [320, 640],
]) {
  visit(
    `every view is accessible at ${width}×${height}, in light and dark`,
    "",
    async (page) => {
      await page.evaluate(axe.source);
      for (const [address, drawn] of VIEWS) {
        await open(page, address);
        await page.locator(drawn).first().waitFor();
        await settles(page);
        for (const colorScheme of ["light", "dark"]) {
          await page.emulateMedia({ colorScheme });
          // The colours of the squares fade into each other.
          await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
          const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
          const found = violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary]);
          assert.deepEqual(found, [], `${address} in ${colorScheme}: ${found}`);
        }
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), address);
      }
    },
    { viewport: { width, height }, refusals: [400, 422] },
  );
}
