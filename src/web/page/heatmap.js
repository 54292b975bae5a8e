// The heat map of the Explore view. A click on a square requires it, blocks it, and frees it again.

import { Question } from "./ask.js";
import { Board } from "./board.js";
import { brief, byId, counted, grouped, showTrouble } from "./dom.js";

/** @typedef {{ queen: string[], block: string[] }} Squares */
/** @typedef {Squares & { n: number, where: string[] }} Selection */

/** Past this size the figures would be too small to read. */
const LARGEST_WITH_FIGURES = 12;

/** @param {(squares: Squares) => void} change */
export function heatmap(change) {
  /** @type {Selection} */
  let shown = { n: 0, where: [], queen: [], block: [] };
  /** @type {number[][]} */
  let counts = [];

  const board = new Board("Heat map", (name) => {
    const without = (/** @type {string[]} */ names) => names.filter((other) => other !== name);
    const { queen, block } = shown;
    if (queen.includes(name)) change({ queen: without(queen), block: [...without(block), name] });
    else if (block.includes(name)) change({ queen, block: without(block) });
    else change({ queen: [...queen, name], block });
  });
  byId("heatmap").append(board.element);

  function draw() {
    const most = Math.max(0, ...counts.flat());
    board.draw(shown.n, (name, row, column) => {
      const [crown, isBlocked] = [shown.queen.includes(name), shown.block.includes(name)];
      const count = counts[row]?.[column];
      return {
        crown,
        text: count === undefined || isBlocked || shown.n > LARGEST_WITH_FIGURES ? "" : brief(count),
        heat: (count ?? 0) / Math.max(most, 1),
        classes: [isBlocked && "crossed"],
        words: [count !== undefined && counted(count, "solution"), crown && "required", isBlocked && "blocked"],
      };
    });
    const scale = counts.length > 0 ? `, up to ${grouped(most)}` : "";
    byId("heat-key").textContent =
      `The solutions with a queen on each square${scale}. Click a square once to require it, and twice to block it.`;
  }

  /** @type {(answer: number[][], trouble: import("./types.d.ts").Trouble | null) => void} */
  const settle = (answer, trouble) => {
    counts = answer;
    showTrouble(byId("heat-error"), trouble);
    draw();
  };
  const question = new Question(
    "heatmap",
    byId("heatmap"),
    (answer) => settle(answer.counts, null),
    (trouble) => settle([], trouble),
  );

  return {
    question,
    /** The marks show at once, and the counts when they come. @param {Selection} selection */
    mark(selection) {
      if (selection.n !== shown.n) counts = [];
      shown = selection;
      draw();
    },
  };
}
