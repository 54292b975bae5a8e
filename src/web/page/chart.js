// Total against fundamental counts over sizes, on a logarithmic scale.

import { Question } from "./ask.js";
import { byId, grouped, html, range, svg } from "./dom.js";
import { explained, present } from "./panel.js";

/** @import { Inquiry, SizeCounts } from "./types.d.ts" */

/** The chart goes at least so far. */
const CHARTED_SIZE = 12;
const [WIDTH, HEIGHT] = [360, 240];
const [LEFT, TOP, RIGHT] = [40, 30, 352];
/** A logarithm has no place for zero, so that has a line of its own under the one for 1. */
const [ONE, ZERO] = [180, 202];
const SERIES = /** @type {const} */ (["total", "fundamental"]);
const NAMES = { total: "solutions", fundamental: "classes" };
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * @param {string} series
 * @param {number} x
 * @param {number} y
 */
const marker = (series, x, y) =>
  series === "total"
    ? svg("circle", { cx: x, cy: y, r: 4.5 })
    : svg("rect", { x: x - 3, y: y - 3, width: 6, height: 6 });

/** @param {SizeCounts[]} sizes Smallest first. */
function picture(sizes) {
  const [first, last] = [sizes[0]?.n ?? 1, sizes.at(-1)?.n ?? 1];
  const powers = Math.ceil(Math.log10(Math.max(10, ...sizes.map(({ total }) => total))));
  const x = (/** @type {number} */ n) => LEFT + ((RIGHT - LEFT) * (n - first + 0.5)) / (last - first + 1);
  const y = (/** @type {number} */ count) => (count === 0 ? ZERO : ONE - ((ONE - TOP) * Math.log10(count)) / powers);

  const ruled = range(powers + 1).filter((power) => power % Math.ceil(powers / 7) === 0);
  const rules = [0, ...ruled.map((power) => 10 ** power)].flatMap((count) => [
    svg("line", { x1: LEFT, x2: RIGHT, y1: y(count), y2: y(count), "stroke-dasharray": count === 0 ? 3 : 0 }),
    svg("text", { x: LEFT - 5, y: y(count) + 4, "text-anchor": "end" }, COMPACT.format(count)),
  ]);
  const labels = sizes
    .filter(({ n }) => last - first < 16 || n % 2 === 0)
    .map(({ n }) => svg("text", { x: x(n), y: ZERO + 18, "text-anchor": "middle" }, String(n)));
  const curves = SERIES.map((series, place) => {
    const joints = sizes.slice(1).flatMap((to, index) => {
      const ends = [sizes[index] ?? to, to];
      const points = ends.map((end) => `${x(end.n)},${y(end[series])}`).join(" ");
      return ends.every((end) => end[series] > 0) ? [svg("polyline", { points })] : [];
    });
    const key = LEFT + 8 + 90 * place;
    return svg(
      "g",
      { class: series },
      ...joints,
      ...sizes.map((size) => marker(series, x(size.n), y(size[series]))),
      marker(series, key, 11),
      svg("text", { x: key + 9, y: 15 }, NAMES[series]),
    );
  });
  const label = `Solutions and classes for sizes ${first} to ${last}. A table of them follows.`;
  const axis = svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, "board size");
  const attributes = { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label };
  return svg("svg", attributes, ...rules, ...labels, axis, ...curves);
}

/** @param {SizeCounts[]} sizes */
function table(sizes) {
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const rows = sizes.map(({ n, total, fundamental }) => row("td", [n, total, fundamental].map(grouped)));
  return html("table", {}, row("th", ["size", ...Object.values(NAMES)]), ...rows);
}

export function chartPanel() {
  const question = new Question("sizes", draw, { mayBeSlow: true });

  function draw() {
    const { sizes = [], left_out = [] } = question.answer ?? {};
    present(byId("chart"), question, () => [sizes.length > 0 ? picture(sizes) : "No size could be counted."]);
    byId("left-out").replaceChildren(...left_out.map((reason) => explained(reason, "note")));
    byId("chart-table").replaceChildren(sizes.length > 0 ? table(sizes) : "");
  }

  return {
    question,
    /** A square is of one size alone. @param {Inquiry} inquiry */
    pose: ({ selection: { n, define, where } }) => question.pose({ n: Math.max(n, CHARTED_SIZE), define, where }),
  };
}
