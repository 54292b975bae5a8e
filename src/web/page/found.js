// The classes that the reader has found in Play, and apart from them those that a link brings.

import { linkTo } from "./address.js";
import { Question } from "./ask.js";
import { tile } from "./board.js";
import { byId, copy, counted, enable, grouped, html, onClick, refill } from "./dom.js";
import { present } from "./panel.js";

/** @import { Columns } from "./types.d.ts" */

/** Its number is the version of what it holds: canonical forms like 2-4-1-3, between commas. */
const STORED = "queens.found.1";

/** @param {string} key */
const columnsOf = (key) => key.split("-").map(Number);

/**
 * @param {(columns: Columns) => void} setUp Puts a solution on the board.
 * @param {() => void} save Writes the address.
 */
export function foundPanel(setUp, save) {
  let n = 0;
  /** Of every size. @type {string[]} */
  let own = [];
  /** What the address says that someone found. @type {string[]} */
  let claims = [];
  const census = new Question("count", draw);
  const checked = new Question("classes", drawLinked);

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
    for (const id of ["share-found", "forget-found"]) enable(id, length > 0);
  }

  function drawLinked() {
    byId("linked-card").hidden = claims.length === 0;
    enable("adopt", Boolean(checked.answer?.classes.length));
    present(byId("linked"), checked, ({ classes, invalid }) => {
      const wrong =
        invalid > 0 ? ` It also has ${counted(invalid, "board")} that ${invalid > 1 ? "are" : "is"} no solution.` : "";
      const words = `It has ${counted(classes.length, "class", "classes")}.${wrong}`;
      return [html("p", {}, words), html("ul", { class: "tiles small" }, ...classes.map(tileOf))];
    });
  }

  /** @param {string[]} boards */
  function claim(boards) {
    claims = boards;
    if (claims.length > 0) checked.ask({ found: claims.map((key) => key.replaceAll("-", " ")) });
    else checked.cancel();
    drawLinked();
  }

  function dismiss() {
    claim([]);
    save();
    byId("share-found").focus();
  }

  onClick("forget-found", () => revise((keys) => keys.filter((key) => columnsOf(key).length !== n)));
  onClick("share-found", async () => {
    const link = linkTo("play", { n, found: ofThisSize() });
    refill(byId("found-link"), [await copy(link), html("code", { class: "command" }, link)]);
  });
  onClick("dismiss", dismiss);
  onClick("adopt", () => {
    revise((keys) => [...keys, ...(checked.answer?.classes ?? []).map((columns) => columns.join("-"))]);
    dismiss();
  });
  addEventListener("storage", () => revise());

  return {
    claim,
    claims: () => claims,
    /** @param {Columns} canonical */
    add: (canonical) => revise((keys) => [...keys, canonical.join("-")]),
    /** @param {number} size */
    show(size) {
      const isOther = size !== n;
      n = size;
      census.ask({ n });
      if (isOther) revise();
    },
  };
}
