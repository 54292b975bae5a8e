// A real Chromium for the tests of one file, with the static site if QUEENS_SITE is set, and otherwise with the server.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { browserPath, SITE, startServer, startStaticHost } from "./hosts.js";
import { becomes } from "./waiting.js";

export { becomes };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

let host, browser;

// The first test starts them, since a file may have none for this host.
async function start() {
  host ??= await (SITE ? startStaticHost() : startServer());
  browser ??= await chromium.launch({ executablePath: browserPath("CHROMIUM", "chromium") });
}

after(async () => {
  host?.stop();
  await browser?.close();
});

/** Wraps the real transport. A reply waits for `globalThis.hold(question)`, and comes even if it was cancelled. */
const HOLDING = `
  import * as real from "./transport.js?real";
  export const SILENCE = real.SILENCE;
  export async function send(question, signal, onWait) {
    const reply = await real.send(question, null, onWait);
    await globalThis.hold?.(question);
    return reply;
  }`;

/**
 * A test that starts at an address. It fails on anything in the console, but for the refusals that
 * it says it will provoke, and on any request to another site.
 */
export function visit(name, address, steps, { refusals = [], isHeld = false, only, ...options } = {}) {
  if (only && only !== (SITE ? "site" : "server")) return;
  test(name, async () => {
    await start();
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const [page, complaints] = [await context.newPage(), []];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
    const own = [host.url, `blob:${new URL(host.url).origin}/`];
    context.on(
      "request",
      (request) => own.some((url) => request.url().startsWith(url)) || complaints.push(request.url()),
    );
    if (isHeld)
      await page.route(/transport\.js$/, (route) => route.fulfill({ contentType: "text/javascript", body: HOLDING }));
    try {
      await page.goto(host.url + address);
      await page.locator("main > section:visible").waitFor();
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

/** In a test that `isHeld`, keeps back the replies to the questions that match, until the result is called. */
export async function hold(page, pattern) {
  await page.evaluate((pattern) => {
    const released = new Promise((resolve) => (globalThis.release = resolve));
    globalThis.hold = (question) => pattern.test(question) && released;
  }, pattern);
  return () => page.evaluate(() => globalThis.release());
}

/** Waits until the elements that a selector finds have these texts. */
export const shows = (page, selector, ...texts) => becomes(() => page.locator(selector).allTextContents(), texts);

export const has = (page, selector, count) => becomes(() => page.locator(selector).count(), count);

export const isAt = (page, address) => becomes(() => page.evaluate(() => decodeURIComponent(location.hash)), address);

/** Waits until no panel is working. */
export const settles = (page) => has(page, "[data-state=working]", 0);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

export const box = (page, name) => page.getByRole("textbox", { name, exact: true });

export const open = (page, address) => page.goto(new URL(address, page.url()).href);

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export async function clickSquares(page, ...names) {
  for (const name of names) await page.locator(`[role=gridcell][data-square=${name}]:visible`).click();
}
