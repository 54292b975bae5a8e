// A server and a real Chromium for the tests of one file. QUEENS names the command, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";

const QUEENS = process.env.QUEENS ?? "queens";
let server, browser, url;

before(async () => {
  server = spawn(QUEENS, ["serve", "--no-open", "--port", "0", "--quiet"], { stdio: ["ignore", "pipe", "inherit"] });
  [url] = await once(createInterface(server.stdout), "line");
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
});

after(async () => {
  server.kill();
  await browser?.close();
});

/** Runs a command that the page gave, through a real shell. */
export const shell = (command) =>
  execFileSync("sh", ["-c", `queens() { "$0" "$@"; }; ${command}`, QUEENS], { encoding: "utf8" });

/**
 * A test that starts at an address. It fails on anything in the console, but for the refusals that
 * it says it will provoke, and on any request to another site.
 */
export function visit(name, address, steps, { refusals = [], ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const [page, complaints] = [await context.newPage(), []];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("request", (request) => request.url().includes(url) || complaints.push(request.url()));
    try {
      await page.goto(url + address);
      await steps(page);
    } finally {
      await context.close();
    }
    const isExpected = (text) => refusals.some((status) => text.includes(`with a status of ${status}`));
    assert.deepEqual(
      complaints.filter((text) => !isExpected(text)),
      [],
    );
  });
}

/** Waits until a function gives the value. The limit only turns a hang into a failure. */
export async function becomes(read, expected) {
  const deadline = Date.now() + 30_000;
  while (!isDeepStrictEqual(await read(), expected) && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  assert.deepEqual(await read(), expected);
}

/** Waits until the elements that a selector finds have these texts. */
export const shows = (page, selector, ...texts) => becomes(() => page.locator(selector).allTextContents(), texts);

export const has = (page, selector, count) => becomes(() => page.locator(selector).count(), count);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function clickSquares(page, ...names) {
  for (const name of names) await page.locator(`[role=gridcell][data-square=${name}]:visible`).click();
}
