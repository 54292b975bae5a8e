// Drawing boards. What stands where, and what is attacked, is for the library to say.

import { html, range, svg } from "./dom.js";

/** @import { Columns } from "./types.d.ts" */

/**
 * How one square looks.
 * @typedef {object} Look
 * @property {boolean} [crown]
 * @property {string} [text]
 * @property {(string | boolean)[]} [classes]
 * @property {(string | boolean)[]} [words] What a screen reader says after its name.
 * @property {number} [heat] From 0 to 1.
 */

/** @param {number} column From 0. */
const fileOf = (column) => String.fromCharCode(97 + column);

/**
 * Rows and columns are from 0 at the top left.
 * @param {number} n
 * @param {number} row
 * @param {number} column
 */
export const nameOf = (n, row, column) => `${fileOf(column)}${n - row}`;

/** @type {Record<string, (row: number, column: number, last: number) => [number, number]>} */
const KEYS = {
  ArrowUp: (row, column) => [row - 1, column],
  ArrowDown: (row, column) => [row + 1, column],
  ArrowLeft: (row, column) => [row, column - 1],
  ArrowRight: (row, column) => [row, column + 1],
  Home: (row) => [row, 0],
  End: (row, _, last) => [row, last],
};

/** A board with its ranks and files. With `choose` it is one stop for Tab, and the arrow keys move within it. */
export class Board {
  element = html("div", { class: "board" });
  /** @type {HTMLElement[][]} */
  #squares = [];
  #grid = html("div", { class: "squares" });
  #lines = svg("svg", { class: "lines", "aria-hidden": "true" });
  #choose;

  /**
   * @param {string} label
   * @param {((name: string) => void) | null} choose
   */
  constructor(label, choose = null) {
    this.#choose = choose;
    this.#grid.role = choose ? "grid" : "img";
    this.label = label;
  }

  /** @param {string} label */
  set label(label) {
    this.#grid.ariaLabel = label;
  }

  /**
   * @param {number} n
   * @param {(name: string, row: number, column: number) => Look} lookOf
   * @param {{ lines?: [string, string][], lostRows?: number[] }} marks Lost rows are from 1.
   */
  draw(n, lookOf, { lines = [], lostRows = [] } = {}) {
    if (n !== this.#squares.length) this.#build(n);
    /** @type {Map<string, [number, number]>} */
    const centers = new Map();
    let letters = 1;
    this.#squares.forEach((squares, row) => {
      this.#grid.children[row]?.classList.toggle("lost", lostRows.includes(row + 1));
      squares.forEach((square, column) => {
        const name = nameOf(n, row, column);
        const { crown, text = "", classes = [], words = [], heat } = lookOf(name, row, column);
        letters = Math.max(letters, text.length);
        centers.set(name, [column + 0.5, row + 0.5]);
        const ground = heat === undefined ? (row + column) % 2 === 1 && "dark" : "heated";
        square.className = ["square", ground, ...classes].filter(Boolean).join(" ");
        square.style.setProperty("--heat", `${100 * (heat ?? 0)}%`);
        if (this.#choose) square.ariaLabel = [name, ...words].filter(Boolean).join(", ");
        // Replacing what the pointer has just pressed would lose its click.
        if (crown ? square.firstElementChild : !square.firstElementChild && square.textContent === text) return;
        square.replaceChildren(crown ? svg("svg", { "aria-hidden": "true" }, svg("use", { href: "#crown" })) : text);
      });
    });
    this.element.style.setProperty("--letters", String(letters));
    const line = (/** @type {[string, string]} */ ends) => {
      const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = ends.flatMap((end) => centers.get(end) ?? []);
      return svg("line", { x1, y1, x2, y2 });
    };
    this.#lines.replaceChildren(...lines.map(line));
  }

  /** @param {number} n */
  #build(n) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#squares = range(n).map((row) => range(n).map((column) => this.#square(n, row, column)));
    const rows = this.#squares.map((squares) => html("div", { class: "row" }, ...squares));
    if (this.#choose) for (const row of rows) row.role = "row";
    this.#grid.replaceChildren(...rows);
    this.#lines.setAttribute("viewBox", `0 0 ${n} ${n}`);
    this.element.style.setProperty("--n", String(n));
    /** @type {(kind: string, labelOf: (line: number) => string) => HTMLElement} */
    const labels = (kind, labelOf) =>
      html("div", { class: kind, "aria-hidden": "true" }, ...range(n).map((line) => html("span", {}, labelOf(line))));
    this.element.replaceChildren(
      labels("ranks", (row) => String(n - row)),
      html("div", { class: "field" }, this.#grid, this.#lines),
      labels("files", fileOf),
    );
    if (hadFocus) this.#squares[0]?.[0]?.focus();
  }

  /**
   * @param {number} n
   * @param {number} row
   * @param {number} column
   */
  #square(n, row, column) {
    const [choose, name] = [this.#choose, nameOf(n, row, column)];
    if (!choose) return html("div", { "data-square": name });
    const square = html("div", { "data-square": name, role: "gridcell", tabindex: row + column === 0 ? 0 : -1 });
    square.addEventListener("click", () => choose(name));
    square.addEventListener("focus", () => {
      for (const other of this.#squares.flat()) other.tabIndex = other === square ? 0 : -1;
    });
    square.addEventListener("keydown", (event) => {
      const to = KEYS[event.key]?.(row, column, n - 1);
      if (event.altKey || !(to || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      if (to) this.#squares[to[0]]?.[to[1]]?.focus();
      else choose(name);
    });
    return square;
  }
}

/** A small picture of a solution. @param {Columns} columns */
export function miniature(columns) {
  const n = columns.length;
  const dark = range(n).flatMap((y) => range(n).map((x) => ((x + y) % 2 ? `M${x} ${y}h1v1h-1z` : "")));
  const queen = (/** @type {number} */ column, /** @type {number} */ y) =>
    n > 12
      ? svg("circle", { cx: column - 0.5, cy: y + 0.5, r: 0.42 })
      : svg("g", { transform: `translate(${column - 1} ${y})` }, svg("use", { href: "#crown", width: 1, height: 1 }));
  return svg(
    "svg",
    { class: "mini", viewBox: `0 0 ${n} ${n}`, "aria-hidden": "true" },
    svg("rect", { class: "light", width: n, height: n }),
    svg("path", { class: "dark", d: dark.join("") }),
    ...columns.map(queen),
  );
}

/**
 * An item for a list of tiles.
 * @param {Columns} columns
 * @param {string} caption
 * @param {string} label For a screen reader.
 * @param {() => void} choose
 */
export function tile(columns, caption, label, choose) {
  const button = html("button", { class: "tile", "aria-label": label }, miniature(columns), caption);
  button.addEventListener("click", choose);
  return html("li", {}, button);
}
