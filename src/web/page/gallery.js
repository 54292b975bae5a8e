// The gallery of the Explore view: a page of the listing, or a sample.

import { Question } from "./ask.js";
import { tile } from "./board.js";
import { byId, counted, enable, grouped, html, onClick, toggle } from "./dom.js";
import { present } from "./panel.js";

/** @import { About, Answers, Choices, Inquiry } from "./types.d.ts" */

export const MOST_PAGES = 1_000_000;
/** The pages of a larger size cannot hold its solutions, and the first of them are all alike. */
const LARGEST_LISTED = 16;
const DRAWN = { exact: "each with the same chance", walk: "by a walk, which is approximate" };

/**
 * @param {About} about
 * @param {Question<"count">} count Of the same selection.
 * @param {(changes: Partial<Choices>) => void} choose
 * @param {(page: number) => void} turnTo
 * @param {(board: string) => void} open Takes a board like 2-4-1-3.
 */
export function galleryPanel(about, count, choose, turnTo, open) {
  const shelf = byId("shelf");
  let page = 1;

  const [solutions, classes] = [toggle("show-solutions", () => choose({})), toggle("show-classes", () => choose({}))];
  const listed = toggle("in-order", () => choose({ order: "listed" }));
  const random = toggle("at-random", () => choose({ order: "random" }));
  /** @type {Question<"boards" | "sample">} */
  const question = new Question("boards", draw, { mayBeSlow: true });

  /** The number of pages, if that is known. */
  function pages() {
    const boards = classes.checked ? count.answer?.fundamental : count.answer?.total;
    if (boards === undefined || random.checked) return null;
    return Math.max(1, Math.ceil(boards / about.limits.boards_a_page));
  }

  /** @param {Answers["boards" | "sample"]} answer */
  function noteOn(answer) {
    const { length } = answer.boards;
    const things = classes.checked ? counted(length, "class", "classes") : counted(length, "solution");
    if (length === 0) return "There is nothing to show here.";
    if (!("method" in answer)) return "";
    return answer.method
      ? `A random sample of ${things}, drawn ${DRAWN[answer.method]}.`
      : `Too few for a sample, so here is everything: ${things}.`;
  }

  function draw() {
    present(shelf, question, (answer) => {
      const tiles = answer.boards.map(({ solution, orbit_size }) => {
        const columns = solution.join(" ");
        return tile(solution, columns, `${columns}, in a class of ${orbit_size}`, () => open(solution.join("-")));
      });
      const list = html("ul", { id: "gallery", class: "tiles", "aria-label": "Gallery" }, ...tiles);
      return [html("p", { class: "note" }, noteOn(answer)), list];
    });
    drawPager();
  }

  function drawPager() {
    const [{ answer, trouble }, last] = [question, pages()];
    const isAsked = trouble?.kind !== "unasked";
    const hasMore = answer && ("has_more" in answer ? answer.has_more : answer.method !== null);
    const words = `${random.checked ? "Sample" : "Page"} ${grouped(page)}${last ? ` of ${grouped(last)}` : ""}`;
    byId("page").textContent = isAsked ? words : "";
    enable("previous", isAsked && page > 1);
    enable("next", isAsked && page < MOST_PAGES && (last ? page < last : Boolean(hasMore)));
  }

  onClick("previous", () => turnTo(page - 1));
  onClick("next", () => turnTo(page + 1));

  return {
    question,
    solutions,
    classes,
    /** @param {Inquiry} inquiry */
    pose({ selection, fundamental, order, page: wanted }) {
      page = wanted;
      const isRandom = order === "random" || (order !== "listed" && selection.n > LARGEST_LISTED);
      (isRandom ? random : listed).checked = true;
      shelf.style.setProperty("--n", String(selection.n));
      shelf.classList.toggle("large", selection.n > 10);
      question.route = isRandom ? "sample" : "boards";
      question.pose({ ...selection, fundamental, ...(isRandom ? { seed: page - 1 } : { page }) });
      drawPager();
    },
    /** A page past the last gives way to the last, once the count is known. */
    fitPage() {
      const last = pages();
      if (last && page > last) turnTo(last);
      drawPager();
    },
  };
}
