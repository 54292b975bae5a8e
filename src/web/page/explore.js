// The Explore view: a selection, and its counts, boards, heat map and chart.

import { choiceIn, listIn, numberIn, remember } from "./address.js";
import { Question, request, troubleOf } from "./ask.js";
import { chart } from "./chart.js";
import { byId, counted, enable, grouped, html, onClick, showTrouble, sizeMenu, toggle, typed } from "./dom.js";
import { gallery } from "./gallery.js";
import { heatmap } from "./heatmap.js";

/** @import { About, Answers, Trouble, View } from "./types.d.ts" */

/** The pause in typing after which an expression is tried, in milliseconds. */
const TYPING_PAUSE = 350;
/** The chart goes at least so far. */
const CHARTED_SIZE = 12;
const MOST_PAGES = 1_000_000;

/**
 * @param {About} about
 * @returns {View}
 */
export function exploreView(about) {
  /** @type {import("./heatmap.js").Squares} */
  let squares = { queen: [], block: [] };
  let [page, opened, typing] = [1, "", 0];
  /** @type {Answers["count"] | null} */
  let counts = null;
  let downloads = new AbortController();

  const size = sizeMenu("explore-size", about.limits.explored_size, () => select({ queen: [], block: [] }));
  const where = typed("where", HTMLInputElement);
  const [solutions, classes] = [toggle("show-solutions", () => select()), toggle("show-classes", () => select())];
  const properties = about.fields
    .filter(({ type }) => type === "boolean")
    .map(({ name, meaning }) => {
      const box = html("input", { type: "checkbox", name });
      box.addEventListener("change", () => select());
      byId("properties").append(html("label", { title: meaning }, box, name.replaceAll("_", " ")));
      return box;
    });
  for (const { name, meaning } of about.fields) {
    byId("field-meanings").append(html("dt", {}, name === "q" ? "q1 … qN" : name), html("dd", {}, meaning));
  }

  const ticked = () => properties.filter((box) => box.checked).map((box) => box.name);
  const expressions = () => [...ticked(), where.value.trim()].filter(Boolean);
  const selection = () => ({ n: Number(size.value), where: expressions(), ...squares });
  const listing = () => ({ ...selection(), fundamental: classes.checked });

  const heat = heatmap(select);
  const shelf = gallery((board) => {
    // So that Back closes it.
    if (board) history.pushState(null, "");
    opened = board;
    update();
  });
  const check = new Question("selection", null, showCheck, (mistake) => showCheck({ mistake, command: null }));
  const count = new Question("count", byId("counts"), showCounts, (trouble) => {
    showCounts(null);
    showTrouble(byId("counts"), trouble);
  });
  const sizes = new Question("sizes", byId("chart"), showSizes, (trouble) => showTrouble(byId("chart"), trouble));
  const searches = [count, heat.question, shelf.boards, sizes];

  function select(chosen = squares) {
    [squares, page] = [chosen, 1];
    update();
  }

  /** @param {number} to */
  function turnTo(to) {
    page = Math.max(1, Math.min(to, pages() ?? to));
    update();
  }

  /** The number of pages, if that is known. */
  function pages() {
    const boards = classes.checked ? counts?.fundamental : counts?.total;
    return boards === undefined ? null : Math.max(1, Math.ceil(boards / about.limits.boards_a_page));
  }

  function save() {
    const shown = { classes: classes.checked, page: page > 1 && page, open: opened };
    remember("explore", { n: size.value, properties: ticked(), where: where.value, ...squares, ...shown });
  }

  /** Drops the typing and the download that are under way. */
  function interrupt() {
    clearTimeout(typing);
    downloads.abort();
    downloads = new AbortController();
    showTrouble(byId("download-error"), null);
    byId("copied").textContent = "";
  }

  function update() {
    interrupt();
    save();
    heat.mark(selection());
    shelf.showClass(opened);
    enable("free-squares", squares.queen.length + squares.block.length > 0);
    drawPager();
    check.cancel();
    check.ask(listing());
  }

  /** Nothing is searched for until the selection is known to make sense. @param {Answers["selection"]} answer */
  function showCheck({ mistake, command }) {
    showTrouble(byId("mistake"), mistake);
    where.ariaInvalid = String(Boolean(mistake?.place));
    byId("results").classList.toggle("stale", Boolean(mistake));
    byId("command").textContent = command;
    for (const id of ["download-csv", "download-grid", "copy"]) enable(id, !mistake);
    if (mistake) return searches.forEach((search) => search.cancel());
    count.ask(selection());
    heat.question.ask(selection());
    shelf.boards.ask({ ...listing(), page });
    sizes.ask({ n: Math.max(Number(size.value), CHARTED_SIZE), where: expressions() });
  }

  /** @param {typeof counts} answer */
  function showCounts(answer) {
    counts = answer;
    const { total = 0, fundamental = 0 } = answer ?? {};
    byId("counts").textContent = `${counted(total, "solution")} in ${counted(fundamental, "class", "classes")}`;
    if (page > (pages() ?? page)) turnTo(page);
    drawPager();
  }

  function drawPager() {
    const of = pages() ? ` of ${grouped(pages() ?? 0)}` : "";
    byId("page").textContent = `Page ${grouped(page)}${of}`;
    enable("previous", page > 1);
  }

  /** @param {Answers["sizes"]} answer */
  function showSizes({ sizes, stopped_at }) {
    const late = stopped_at ? ` Size ${stopped_at} would take too long here.` : "";
    const note = `With the properties and the expression, but not the squares of the heat map.${late}`;
    byId("chart").replaceChildren(...chart(sizes), html("p", { class: "faint" }, note));
  }

  /** @param {string} format */
  async function download(format) {
    downloads.abort();
    downloads = new AbortController();
    const { signal } = downloads;
    byId("copied").textContent = "Making the file…";
    /** @type {Trouble | null} */
    let trouble = null;
    try {
      const response = await request("download", { ...listing(), format }, signal);
      const name = /filename="(.*)"/.exec(response.headers.get("content-disposition") ?? "")?.[1] ?? "";
      const href = URL.createObjectURL(await response.blob());
      html("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      trouble = troubleOf(error);
    }
    if (signal.aborted) return;
    byId("copied").textContent = "";
    showTrouble(byId("download-error"), trouble);
  }

  where.addEventListener("input", () => {
    clearTimeout(typing);
    check.cancel();
    enable("copy", false);
    typing = setTimeout(() => select(), TYPING_PAUSE);
  });
  where.addEventListener("keydown", ({ key }) => key === "Enter" && select());
  onClick("previous", () => turnTo(page - 1));
  onClick("next", () => turnTo(page + 1));
  onClick("free-squares", () => select({ queen: [], block: [] }));
  onClick("download-csv", () => download("csv"));
  onClick("download-grid", () => download("grid"));
  onClick("copy", async () => {
    const copying = navigator.clipboard.writeText(byId("command").textContent);
    byId("copied").textContent = await copying.then(
      () => "Copied.",
      () => "The browser would not copy it: select it below.",
    );
  });

  return {
    enter(address) {
      size.value = choiceIn(address, "n", "8", size);
      const named = listIn(address, "properties");
      for (const box of properties) box.checked = named.includes(box.name);
      // A property with no box still counts, as part of the expression.
      const others = named.filter((name) => !ticked().includes(name));
      const typed = address.get("where") ?? "";
      where.value = others.length > 0 ? [...others, typed && `(${typed})`].filter(Boolean).join(" and ") : typed;
      (address.get("classes") === "true" ? classes : solutions).checked = true;
      squares = { queen: listIn(address, "queen"), block: listIn(address, "block") };
      page = numberIn(address, "page", 1, MOST_PAGES);
      opened = address.get("open") ?? "";
      update();
    },
    leave() {
      interrupt();
      save();
      for (const question of [check, ...searches]) question.cancel();
      shelf.showClass("");
    },
  };
}
