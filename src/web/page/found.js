// The classes that the reader has found in Play.

import { shareGame } from "./address.js";
import { Question } from "./ask.js";
import { tile } from "./board.js";
import { byId, enable, grouped, onClick, refill } from "./dom.js";
import { linkedPanel } from "./linked.js";

/** @import { About, Columns } from "./types.d.ts" */

/** Its number is the version of what it holds: canonical forms like 2-4-1-3, between commas. */
const STORED = "queens.found.1";

/** @param {string} key */
const columnsOf = (key) => key.split("-").map(Number);

/**
 * @param {About} about
 * @param {(columns: Columns) => void} setUp Puts a solution on the board.
 * @param {() => void} save Writes the address.
 */
export function foundPanel(about, setUp, save) {
  let n = 0;
  /** Of every size. @type {string[]} */
  let own = [];
  /** What Reset has just taken, and can give back. @type {string[]} */
  let forgotten = [];
  const census = new Question("count", draw);

  const ofThisSize = () => own.filter((key) => columnsOf(key).length === n);
  const tileOf = (/** @type {Columns} */ columns) =>
    tile(columns, "", `Set up ${columns.join(" ")}`, () => setUp(columns));

  /** Another tab may have found more. @param {(keys: string[]) => string[]} [change] */
  function revise(change) {
    try {
      own = localStorage.getItem(STORED)?.split(",").filter(Boolean) ?? own;
    } catch {
      // Where storage is switched off, the classes last as long as the page.
    }
    if (change) {
      own = [...new Set(change(own))];
      try {
        localStorage.setItem(STORED, own.join(","));
      } catch {
        // As above.
      }
    }
    refill(byId("found"), ofThisSize().map(columnsOf).map(tileOf));
    refill(byId("found-link"), []);
    draw();
  }

  function draw() {
    const { length } = ofThisSize();
    const of = census.answer?.fundamental === undefined ? "" : ` of ${grouped(census.answer.fundamental)}`;
    byId("found-count").textContent = `${grouped(length)}${of} on the ${n}×${n} board`;
    enable("share-found", length > 0);
    enable("forget-found", length + forgotten.length > 0);
    byId("forget-found").textContent = forgotten.length > 0 ? "Restore" : "Reset";
  }

  /** @param {Columns[]} classes */
  const add = (classes) => revise((keys) => [...keys, ...classes.map((columns) => columns.join("-"))]);

  onClick("forget-found", () => {
    const restored = forgotten;
    forgotten = restored.length > 0 ? [] : ofThisSize();
    revise((keys) => [...keys.filter((key) => !forgotten.includes(key)), ...restored]);
  });
  onClick("share-found", () => shareGame(byId("found-link"), { n, found: ofThisSize() }));
  addEventListener("storage", () => revise());

  return {
    ...linkedPanel(about, tileOf, add, save),
    add,
    /** @param {number} size */
    show(size) {
      const isOther = size !== n;
      if (isOther) [n, forgotten] = [size, []];
      census.ask({ n });
      if (isOther) revise();
    },
  };
}
