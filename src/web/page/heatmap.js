// The heat map of the Explore view. A click on a square requires it, blocks it, and frees it again.

import { Question } from "./ask.js";
import { Board } from "./board.js";
import { brief, byId, counted, enable, grouped, onClick } from "./dom.js";
import { present } from "./panel.js";

/** @import { Choices, Inquiry } from "./types.d.ts" */

/** Past this size the figures would be too small to read. */
const LARGEST_WITH_FIGURES = 12;

/** @param {(changes: Partial<Choices>) => void} choose */
export function heatmapPanel(choose) {
  /** @type {Pick<Inquiry["selection"], "n" | "queen" | "block">} */
  let shown = { n: 0, queen: [], block: [] };
  const question = new Question("heatmap", draw, { mayBeSlow: true });

  const board = new Board("Heat map", (name) => {
    const without = (/** @type {string[]} */ names) => names.filter((other) => other !== name);
    const { queen, block } = shown;
    if (queen.includes(name)) choose({ queen: without(queen), block: [...without(block), name] });
    else if (block.includes(name)) choose({ block: without(block) });
    else choose({ queen: [...queen, name] });
  });
  byId("heatmap").append(board.element);
  onClick("free-squares", () => choose({ queen: [], block: [] }));

  function draw() {
    const counts = question.answer?.counts ?? [];
    const total = counts[0]?.reduce((sum, count) => sum + count) ?? 0;
    // A square that every solution has would leave the others only the foot of the scale.
    const most = Math.max(0, ...counts.flat().filter((count) => count < total));
    board.draw(shown.n, (name, row, column) => {
      const [crown, isBlocked] = [shown.queen.includes(name), shown.block.includes(name)];
      const count = counts[row]?.[column];
      const isCertain = total > 0 && count === total;
      return {
        crown,
        text: count === undefined || isBlocked || shown.n > LARGEST_WITH_FIGURES ? "" : brief(count),
        heat: isCertain ? 0 : (count ?? 0) / Math.max(most, 1),
        classes: [isBlocked && "crossed", isCertain && "certain"],
        words: [count !== undefined && counted(count, "solution"), crown && "required", isBlocked && "blocked"],
      };
    });
    const scale = most > 0 ? `, up to ${grouped(most)} in the strongest blue` : "";
    const certain = total > 0 && counts.flat().includes(total) ? " All have one on the orange squares." : "";
    present(byId("heat-key"), question, () => [`The solutions with a queen on each square${scale}.${certain}`]);
  }

  return {
    question,
    /** @param {Inquiry} inquiry */
    pose({ selection }) {
      shown = selection;
      enable("free-squares", shown.queen.length + shown.block.length > 0);
      question.pose(selection);
    },
  };
}
