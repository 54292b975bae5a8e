// Times the static site's count of size 16 in Chromium beside one native thread, by turns. It needs QUEENS_SITE.

import assert from "node:assert/strict";
import { cpus } from "node:os";
import { chromium } from "playwright-core";
import { browserPath, shell, startStaticHost } from "./hosts.js";

const ROUNDS = 9;
const TARGET = 5;

/** In the page: the milliseconds of a count, its total, and the longest wait for a frame meanwhile. */
async function timed() {
  const { ask } = await import("./ask.js");
  let [frame, longestFrame, isDone] = [performance.now(), 0, false];
  const onFrame = () => {
    [frame, longestFrame] = [performance.now(), Math.max(longestFrame, performance.now() - frame)];
    if (!isDone) requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
  const start = performance.now();
  const { total } = await ask("count", { n: 16 });
  isDone = true;
  return { time: performance.now() - start, total, longestFrame };
}

const host = await startStaticHost();
const times = { native: [], first: [], again: [], longestFrame: [] };
for (let round = 0; round < ROUNDS; round++) {
  const start = performance.now();
  const printed = shell("queens count 16 --threads 1 --simd avx2");
  times.native.push(performance.now() - start);
  // A new browser has compiled nothing yet.
  const browser = await chromium.launch({ executablePath: browserPath("CHROMIUM", "chromium") });
  const page = await browser.newPage();
  await page.goto(host.url);
  await page.locator("#completions .figure").waitFor();
  for (const name of ["first", "again"]) {
    await page.waitForTimeout(1000);
    const { time, total, longestFrame } = await page.evaluate(timed);
    assert.ok(printed.includes(` ${total} `));
    times[name].push(time);
    times.longestFrame.push(longestFrame);
  }
  await browser.close();
}
host.stop();

const median = (all) => all.toSorted((a, b) => a - b)[all.length >> 1];
console.log(`${cpus()[0].model}: medians of ${ROUNDS} rounds, with a target of ${TARGET} times native`);
for (const name of ["native", "first", "again"]) {
  console.log(
    `${name}: ${median(times[name]).toFixed(0)} ms, ${(median(times[name]) / median(times.native)).toFixed(1)} times`,
  );
}
console.log(`the longest frame of all: ${Math.max(...times.longestFrame).toFixed(0)} ms`);
