// The main paths in Firefox, with the server and with the static site. Playwright drives only a Firefox of its own.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { browserPath, shell, startServer, startStaticHost } from "./hosts.js";
import { becomes } from "./waiting.js";

async function mainPaths(page, url, downloads) {
  const texts = (selector) => page.$$eval(selector, (all) => all.map((element) => element.textContent));
  const shows = (selector, ...expected) => becomes(() => texts(selector), expected);

  await page.goto(`${url}#play?n=4`);
  await shows("#completions", "2 solutions extend this position");
  for (const name of ["b4", "d3", "a2", "c1"]) await page.click(`#play-board [data-square=${name}]`);
  await shows("#completions", "Solved!");
  await shows("#found-count", "1 of 1 on the 4×4 board");
  await page.click("#deal");
  await shows("#puzzle-words", "This puzzle gives 1 queen, and has exactly one completion.");

  await page.click("#to-watch");
  await shows(".words", "Ready. Press Play, or go step by step.");
  await page.select("#watch-size", "8");
  await page.select("#rival", "fewest");
  await page.select("#speed", "1000");
  await page.click("#run");
  await shows(".racer:first-child [data-counter=step]", "982");
  await shows("[data-counter=placements]", "113", "75");

  await page.click("#to-explore");
  await shows("#count .figure", "92 solutions in 12 classes");
  await page.type("#where", "central symmetry");
  await shows("#count mark", "central symmetry");
  await shows("#gallery li, .chart");
  await page.click("#examples a[href$=knight_pairs]");
  await shows(".bars li:first-child :is(.value, .total)", "0", "4");
  await page.click(".bars button");
  await shows("#count .figure", "4 solutions in 1 class");
  await shows("#gallery li:first-child", "3 6 9 1 4 7 10 2 5 8");
  await page.click("#gallery button");
  await shows("dialog h2", "3 6 9 1 4 7 10 2 5 8", "Its class has 4 solutions", "Fields");
  await page.keyboard.press("Escape");
  await shows("dialog[open]");
  await page.click("#download");
  const file = join(downloads, "queens-10.csv");
  await becomes(() => existsSync(file) && readFileSync(file, "utf8"), shell((await texts("#command"))[0]));
  await page.evaluate(() => history.back());
  await shows("#count .figure", "724 solutions in 92 classes");
  await page.select("#explore-size", "16");
  await shows("#count .figure", "14,772,512 solutions in 1,846,955 classes");
  await page.select("#explore-size", "24");
  await shows("#shelf .note", "A random sample of 24 solutions, drawn by a walk, which is approximate.");
}

for (const [name, start] of [
  ["the server", startServer],
  ["the static site", startStaticHost],
]) {
  test(`the main paths work in Firefox with ${name}`, async (context) => {
    const [host, downloads, errors] = [await start(), mkdtempSync(join(tmpdir(), "queens-")), []];
    context.after(() => (host.stop(), rmSync(downloads, { recursive: true })));
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: browserPath("FIREFOX", "firefox-esr", "firefox"),
      defaultViewport: { width: 1280, height: 800 },
      extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloads },
    });
    try {
      const page = await browser.newPage();
      page.on("pageerror", (error) => errors.push(error.message));
      await mainPaths(page, host.url, downloads);
    } finally {
      await browser.close();
    }
    assert.deepEqual(errors, []);
  });
}
