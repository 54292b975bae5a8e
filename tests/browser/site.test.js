// What only the static site must show.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE, startServer } from "./hosts.js";
import { firstOfClasses, range, seeded, solutions } from "./plain.js";
import { becomes, box, has, shows, visit } from "./session.js";

const only = "site";

const answerOf = (page, question) =>
  page.evaluate(async (question) => {
    const { send } = await import("./transport.js");
    return new TextDecoder().decode((await send(question, null, null)).bytes);
  }, question);

visit(
  "the site is under a megabyte, compressed, and is the page itself",
  "",
  async () => {
    const bytesOf = (folder, name) => readFileSync(join(folder, name));
    const compressed = readdirSync(SITE).reduce((sum, name) => sum + gzipSync(bytesOf(SITE, name)).length, 0);
    assert.ok(compressed < 1e6, `${compressed} bytes`);
    const differing = readdirSync("src/web/page").filter(
      (name) => !name.endsWith(".ts") && !bytesOf("src/web/page", name).equals(bytesOf(SITE, name)),
    );
    assert.deepEqual(differing, ["transport.js"]);
  },
  { only },
);

visit(
  "its vector kernels agree with the plain search",
  "",
  async (page) => {
    for (const n of range(10).map((index) => index + 1)) {
      const all = solutions(n);
      const rows = (await answerOf(page, `download?n=${n}`)).trim().split("\n").slice(1);
      assert.deepEqual(
        rows.map((row) => row.split(",")[1]),
        all.map((board) => board.join(" ")),
      );
      assert.deepEqual(JSON.parse(await answerOf(page, `count?n=${n}`)), {
        total: all.length,
        fundamental: firstOfClasses(all).length,
      });
    }
  },
  { only },
);

/** Each takes a fraction of the time limit. Between them they reach the join, its scan, the symmetric searches, the walk, and numbers past 32 bits. */
const LARGE = [
  "count?n=17",
  "count?n=16&queen=c7&block=a1",
  "count?n=24&where=central_symmetry",
  "count?n=17&where=toroidal",
  "count?n=14&where=id > 300000",
  "heatmap?n=17",
  "groups?n=16&by=q3",
  "groups?n=17&by=knight_pairs&queen=a17",
  "groups?n=16&by=sum(abs(q[i]-i) for i in 1..n)",
  "groups?n=9&by=q1*10**12-q2*2**33",
  "boards?n=15&page=90000",
  "boards?n=24&fundamental=true&page=3",
  "sample?n=16&seed=18446744073709551615",
  "sample?n=24&where=knight_pairs < 3&fundamental=true",
  "steps?n=16&skip=200000&strategy=forward&all=true",
  "sizes?n=13&where=q[q1] > q5",
  "count?n=24",
  "count?n=8&where=q1 < 3 and torodal",
  "count?n=4&where=sum(q1*i for i in 1..100000) > 1",
  `count?n=6&where=${"(".repeat(90)}q1 = 2${")".repeat(90)}`,
  "nothing",
];
const CONDITIONS = [
  "true",
  "superqueens",
  "q1 > q2",
  "not corner_queen",
  "cycles() = 2",
  "no_three_in_line",
  "all(q[i] != i for i in 1..n)",
];

visit(
  "it answers as the server does, byte for byte",
  "",
  async (page) => {
    const random = seeded(21);
    const drawn = range(120).map(() => {
      const n = 4 + random(11);
      const square = () => `${String.fromCharCode(97 + random(n))}${1 + random(n)}`;
      const squares = range(random(3))
        .map(() => `&${random(2) ? "queen" : "block"}=${square()}`)
        .join("");
      const select = `n=${n}&where=${CONDITIONS[random(CONDITIONS.length)]}${squares}`;
      const routes = [
        `count?${select}`,
        `heatmap?${select}`,
        `groups?${select}&by=from_canonical,center_queens`,
        `boards?${select}&fundamental=true`,
        `sample?${select}&seed=${random(1e9)}`,
        `download?${select}&queen=${square()}&format=grid`,
        `puzzle?n=${n}&seed=${random(1e9)}`,
        `hint?n=${n}&queen=${square()}&queen=${square()}`,
      ];
      return routes[random(routes.length)];
    });
    const server = await startServer();
    try {
      for (const question of [...LARGE, ...drawn].map((text) => encodeURI(text).replaceAll("+", "%2B"))) {
        assert.equal(
          await answerOf(page, question),
          await (await fetch(`${server.url}api/${question}`)).text(),
          question,
        );
      }
    } finally {
      server.stop();
    }
  },
  { only },
);

visit(
  "the page answers while it searches, and a newer question ends that worker",
  "#explore?n=24&order=listed",
  async (page) => {
    await has(page, "#gallery li", 24);
    await box(page, "Where").fill("knight_pairs = 47");
    await shows(page, "#command", "queens list 24 --where 'knight_pairs = 47'");
    await has(page, "#heat-key .error", 1);
    await has(page, "#shelf .working", 1);
    await page.evaluate(() => {
      const { terminate } = Worker.prototype;
      globalThis.ended = 0;
      Worker.prototype.terminate = function () {
        globalThis.ended += 1;
        terminate.call(this);
      };
    });
    await page.locator("#explore-size").selectOption("8");
    await shows(page, "#count .figure", "0 solutions in 0 classes");
    await becomes(() => page.evaluate(() => globalThis.ended > 0), true);
  },
  { only },
);
