// A solution with its class: each symmetry in motion, the members, and the fields.

import { miniature } from "./board.js";
import { counted, html, withSeparators } from "./dom.js";

/** @import { Class, Columns, Image } from "./types.d.ts" */

/**
 * The axis and the angle of each symmetry, as a turn in space.
 * @type {Record<string, [string, number]>}
 */
const TURNS = {
  identity: ["0,0,1", 0],
  rotate90: ["0,0,1", 90],
  rotate180: ["0,0,1", 180],
  rotate270: ["0,0,1", 270],
  flip_left_right: ["0,1,0", 180],
  flip_top_bottom: ["1,0,0", 180],
  transpose: ["1,1,0", 180],
  anti_transpose: ["1,-1,0", 180],
};

/** @param {Columns | boolean | number | string} value */
const written = (value) => (Array.isArray(value) ? value.join(" ") : withSeparators(String(value)));

/** @param {Class} found */
export function classPanel(found) {
  const fields = Object.entries(found.fields).flatMap(([name, value]) => [
    html("dt", {}, name),
    html("dd", {}, written(value)),
  ]);
  const member = (/** @type {Image} */ { symmetry, board, is_same }) =>
    html(
      "li",
      { class: "tile", "aria-current": String(is_same) },
      miniature(board),
      html("b", {}, symmetry),
      html("span", {}, written(board)),
    );
  return html(
    "div",
    { class: "class" },
    symmetries(found),
    html(
      "div",
      { class: "stack" },
      html("h2", {}, `Its class has ${counted(found.members.length, "solution")}`),
      html("p", { class: "faint" }, "Each is named by the symmetry that makes it from the canonical form."),
      html("ul", { class: "tiles members", "aria-label": "Members of the class" }, ...found.members.map(member)),
    ),
    html("div", {}, html("h2", {}, "Fields"), html("dl", { class: "fields" }, ...fields)),
  );
}

/** @param {Class} found */
function symmetries({ fields: { solution }, images }) {
  const stage = html("div", { class: "stage" }, miniature(solution));
  const result = html("p", { role: "status" }, "Choose a symmetry to apply to this board.");

  /** @param {Image} image */
  async function apply({ symmetry, board, is_same }) {
    const [axis, angle] = TURNS[symmetry] ?? ["0,0,1", 0];
    const moving = miniature(solution);
    stage.replaceChildren(moving);
    result.textContent = `${symmetry}…`;
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches || angle === 0;
    /** @type {(element: Element, to: number) => Animation} */
    const turn = (element, to) =>
      element.animate(
        { transform: [`rotate3d(${axis},0deg)`, `rotate3d(${axis},${to}deg)`] },
        { duration: isStill ? 0 : 1200, delay: isStill ? 0 : 250, easing: "ease-in-out", fill: "forwards" },
      );
    // The crowns turn the other way, and so end upright.
    for (const crown of moving.querySelectorAll("use")) turn(crown, -angle);
    await turn(moving, angle).finished;
    if (!moving.isConnected) return;
    stage.replaceChildren(miniature(board));
    result.textContent = `${symmetry} ${is_same ? "leaves it unchanged" : `gives ${written(board)}`}.`;
  }

  const buttons = images.map((image) => {
    const button = html("button", {}, image.symmetry);
    button.addEventListener("click", () => apply(image));
    return button;
  });
  return html(
    "div",
    { class: "stack" },
    html("h2", {}, written(solution)),
    stage,
    html("div", { class: "controls symmetries", role: "group", "aria-label": "Symmetries" }, ...buttons),
    result,
  );
}
