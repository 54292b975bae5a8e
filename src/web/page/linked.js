// The classes that a link to Play brings. They are checked, and stand apart from the reader's own.

import { Question } from "./ask.js";
import { byId, counted, enable, holdHeight, html, onClick, range, SMALLEST_SIZE } from "./dom.js";
import { present } from "./panel.js";

/** @import { About, Columns } from "./types.d.ts" */

/** The boards that are sure to fit in one question. */
const AT_ONCE = 100;

/**
 * @param {About} about
 * @param {(columns: Columns) => HTMLElement} tileOf
 * @param {(classes: Columns[]) => void} adopt
 * @param {() => void} save Writes the address.
 */
export function linkedPanel(about, tileOf, adopt, save) {
  /** Boards like 2-4-1-3. @type {string[]} */
  let claims = [];
  /** @type {Question<"classes">[]} */
  let checks = [];

  const isPlayed = (/** @type {Columns} */ { length }) => length >= SMALLEST_SIZE && length <= about.limits.played_size;

  /** The classes, and the number of the other boards. */
  function verdict() {
    const answers = checks.flatMap(({ answer }) => answer ?? []);
    const all = [...new Map(answers.flatMap(({ classes }) => classes).map((one) => [one.join(), one])).values()];
    const classes = all.filter(isPlayed);
    return { classes, others: answers.reduce((sum, { invalid }) => sum + invalid, all.length - classes.length) };
  }

  function draw() {
    const [slowest, { classes, others }] = [checks.find(({ answer }) => !answer) ?? checks[0], verdict()];
    enable("adopt", Boolean(slowest?.answer) && classes.length > 0);
    if (!slowest) return;
    const wrong = others > 0 ? ` It also has ${counted(others, "board")} that Play cannot take for a solution.` : "";
    present(byId("linked"), slowest, () => [
      html("p", {}, `It has ${counted(classes.length, "class", "classes")}.${wrong}`),
      html("ul", { class: "tiles small" }, ...classes.map(tileOf)),
    ]);
  }

  /** @param {string[]} boards */
  function claim(boards) {
    for (const check of checks.splice(0)) check.cancel();
    claims = boards;
    checks = range(Math.ceil(claims.length / AT_ONCE)).map(() => new Question("classes", draw));
    const spelt = claims.map((key) => key.replaceAll("-", " "));
    checks.forEach((check, part) => check.ask({ found: spelt.slice(part * AT_ONCE, (part + 1) * AT_ONCE) }));
    byId("linked-card").hidden = claims.length === 0;
  }

  function dismiss() {
    holdHeight(byId("play"));
    claim([]);
    save();
    byId("found-slot").focus({ preventScroll: true });
  }

  onClick("dismiss", dismiss);
  onClick("adopt", () => (adopt(verdict().classes), dismiss()));

  return { claim, claims: () => claims };
}
