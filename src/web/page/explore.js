// The Explore view: one question, and a panel for each of its answers.

import { addressOf, choiceIn, listIn, numberIn, remember } from "./address.js";
import { Question } from "./ask.js";
import { chartPanel } from "./chart.js";
import { byId, counted, html, sentence, sizeMenu, typed } from "./dom.js";
import { downloadPanel } from "./download.js";
import { galleryPanel, MOST_PAGES } from "./gallery.js";
import { heatmapPanel } from "./heatmap.js";
import { histogramPanel } from "./histogram.js";
import { classDialog } from "./opened.js";
import { explained, present } from "./panel.js";

/** @import { About, Choices, Inquiry, View } from "./types.d.ts" */

/** The pause in typing after which an expression is tried, in milliseconds. */
const TYPING_PAUSE = 350;
/** Of the box for definitions, which grows with them. */
const MOST_LINES = 6;
const UNASKED = { error: "no answer: see the message above the heat map", kind: "unasked" };
/** @type {Choices} */
const FRESH = { queen: [], block: [], bar: "", order: "", page: 1 };

/**
 * @param {About} about
 * @returns {View}
 */
export function exploreView(about) {
  /** What has been chosen by clicks in the panels. */
  let choices = FRESH;
  let timer = 0;
  /** The field whose typing made the latest entry in the history. @type {HTMLElement | null} */
  let typedIn = null;
  /** The address of the entry before that one, and whether the page itself is going back to it. */
  let [untyped, isReturning] = ["", false];

  const size = sizeMenu("explore-size", about.limits.explored_size, () => choose(FRESH));
  const [where, by] = [typed("where", HTMLInputElement), typed("by", HTMLInputElement)];
  const define = typed("define", HTMLTextAreaElement);
  const properties = about.fields
    .filter(({ type }) => type === "boolean")
    .map(({ name, meaning }) => {
      const box = html("input", { type: "checkbox", name });
      box.addEventListener("change", () => choose({}));
      byId("properties").append(html("label", { title: meaning }, box, name.replaceAll("_", " ")));
      return box;
    });
  for (const { name, meaning } of about.fields) {
    byId("field-meanings").append(html("dt", {}, name === "q" ? "q1 … qN" : name), html("dd", {}, meaning));
  }
  const ticked = () => properties.filter((box) => box.checked).map((box) => box.name);

  const check = new Question("selection", proceed);
  const count = new Question("count", () => (drawCount(), gallery.fitPage()), { mayBeSlow: true });
  const opened = classDialog(() => save());
  const gallery = galleryPanel(about, count, choose, turnTo, opened.open);
  const download = downloadPanel(check, () => update(false));
  const panels = [heatmapPanel(choose), histogramPanel(choose), gallery, chartPanel()];
  const searches = [count, ...panels.map(({ question }) => question)];

  /** @returns {Inquiry} */
  function inquiry() {
    const { queen, block, bar } = choices;
    const unbarred = {
      n: Number(size.value),
      define: define.value.split("\n").flatMap((line) => line.trim() || []),
      where: [...ticked(), where.value.trim()].filter(Boolean),
      queen,
      block,
    };
    const selection = { ...unbarred, where: [...unbarred.where, bar].filter(Boolean) };
    return { ...choices, unbarred, selection, by: by.value.trim(), fundamental: gallery.classes.checked };
  }

  function state() {
    const { queen, block, bar, order, page } = choices;
    const texts = { define: define.value, where: where.value, by: by.value };
    const shown = { classes: gallery.classes.checked, order, page: page > 1 && page, format: download.unusualFormat() };
    return { n: size.value, properties: ticked(), ...texts, bar, queen, block, ...shown, open: opened.board };
  }

  /** A new entry is one from which Back leads to what was there before. */
  const save = (isNew = false) => remember("explore", state(), { isNew, extra: history.state });

  /** Every panel drops at once what is no answer to the question as it now stands. */
  function pose() {
    clearTimeout(timer);
    define.rows = Math.min(define.value.split("\n").length, MOST_LINES);
    const now = inquiry();
    download.pose({ ...now.selection, fundamental: now.fundamental });
    count.pose(now.selection);
    for (const panel of panels) panel.pose(now);
  }

  /** @param {boolean} isNew */
  function update(isNew) {
    save(isNew);
    pose();
    check.send();
    proceed();
    gallery.fitPage();
  }

  /** @param {Partial<Choices>} changes */
  function choose(changes) {
    [choices, typedIn] = [{ ...choices, page: 1, ...changes }, null];
    update(true);
  }

  /** @param {number} page */
  function turnTo(page) {
    choices = { ...choices, page };
    update(false);
  }

  const mistake = () => check.trouble ?? check.answer?.mistake;

  /** Nothing is searched for until the selection is known to make sense. */
  function proceed() {
    const text = mistake()?.place?.join("");
    where.ariaInvalid = String(text === where.value.trim());
    define.ariaInvalid = String(text !== undefined && text !== where.value.trim() && define.value.includes(text));
    if (mistake()) for (const search of searches) search.refuse(UNASKED);
    else if (check.answer) for (const search of searches) search.send();
    download.draw();
    drawCount();
  }

  function drawCount() {
    const place = byId("count");
    if (mistake()) {
      present(
        place,
        check,
        ({ mistake }) => (mistake ? [explained(mistake)] : []),
        () => update(false),
      );
      place.dataset.state = "failed";
      return;
    }
    present(place, count, ({ total, fundamental = 0 }) => {
      const figure = `${counted(total, "solution")} in ${counted(fundamental, "class", "classes")}`;
      const note = check.answer?.note ? sentence(check.answer.note) : choices.bar && `Only those with ${choices.bar}`;
      return [html("p", { class: "figure" }, figure), html("p", { class: "note" }, note)];
    });
  }

  /** All that is typed in one go is one step for Back. @param {HTMLElement} field */
  function takeTyping(field) {
    if (typedIn !== field) untyped = location.hash;
    update(typedIn !== field);
    typedIn = location.hash === untyped ? null : field;
  }

  for (const field of [define, by, where]) {
    const pause = () => {
      // Typing that has been erased again is no step at all.
      isReturning = typedIn === field && addressOf("explore", state()) === untyped;
      if (isReturning) history.back();
      else takeTyping(field);
    };
    field.addEventListener("input", () => {
      choices = { ...choices, page: 1, bar: field === where ? choices.bar : "" };
      pose();
      timer = setTimeout(pause, TYPING_PAUSE);
    });
    field.addEventListener("change", () => (takeTyping(field), (typedIn = null)));
  }

  return {
    enter(address) {
      const hasReturned = isReturning && location.hash === untyped;
      [isReturning, typedIn] = [false, null];
      // The boxes may be a key ahead of the address by now.
      if (hasReturned) return update(true);
      size.value = choiceIn(address, "n", "8", size);
      const named = listIn(address, "properties");
      for (const box of properties) box.checked = named.includes(box.name);
      // A property with no box still counts, as part of the expression.
      const others = named.filter((name) => !ticked().includes(name));
      const typed = address.get("where") ?? "";
      where.value = others.length > 0 ? [...others, typed && `(${typed})`].filter(Boolean).join(" and ") : typed;
      [define.value, by.value] = [address.getAll("define").join("\n"), address.get("by") ?? ""];
      (address.get("classes") === "true" ? gallery.classes : gallery.solutions).checked = true;
      choices = {
        queen: listIn(address, "queen"),
        block: listIn(address, "block"),
        bar: address.get("bar") ?? "",
        order: address.get("order") ?? "",
        page: numberIn(address, "page", 1, MOST_PAGES),
      };
      download.enter(address);
      opened.show(address.get("open") ?? "");
      update(false);
    },
    leave() {
      clearTimeout(timer);
      opened.show("");
      save();
      for (const question of [check, ...searches]) question.cancel();
    },
  };
}
