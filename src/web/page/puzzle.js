// Dealing a puzzle in Play, and sharing it. A link holds the given queens, so what it promises is counted again.

import { shareGame } from "./address.js";
import { Question } from "./ask.js";
import { byId, counted, enable, onClick, refill } from "./dom.js";
import { present } from "./panel.js";

/** @param {(given: string[]) => void} start Sets up those queens, or with none leaves the puzzle. */
export function puzzlePanel(start) {
  /** @type {{ n: number, given: string[] }} */
  let puzzle = { n: 0, given: [] };
  const place = byId("puzzle-words");
  const completions = new Question("count", draw);
  /** @type {Question<"puzzle">} */
  const dealt = new Question("puzzle", () => (dealt.answer ? start(dealt.answer.queens) : draw()));

  function draw() {
    if (dealt.state !== "idle") return present(place, dealt, () => []);
    present(place, completions, ({ total }) => [
      total === 1
        ? `This puzzle gives ${counted(puzzle.given.length, "queen")}, and has exactly one completion.`
        : `These given queens have ${counted(total, "completion")}, so they are no puzzle with one answer.`,
    ]);
    if (puzzle.given.length === 0) refill(place, ["A puzzle gives some queens, and has exactly one completion."]);
  }

  onClick("deal", () => dealt.ask({ n: puzzle.n, seed: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER) }));
  onClick("leave-puzzle", () => start([]));
  onClick("share-puzzle", () => shareGame(place, puzzle));

  return {
    questions: [dealt, completions],
    /** @param {typeof puzzle} game */
    show({ n, given }) {
      puzzle = { n, given };
      dealt.cancel();
      if (given.length > 0) completions.ask({ n, queen: given, total_only: true });
      else completions.cancel();
      for (const id of ["share-puzzle", "leave-puzzle"]) enable(id, given.length > 0);
      draw();
    },
  };
}
