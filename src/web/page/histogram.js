// The counts by a key, in the Explore view. A click on a bar selects its solutions in the other panels.

import { Question } from "./ask.js";
import { byId, enable, grouped, html, onClick, withSeparators } from "./dom.js";
import { present } from "./panel.js";

/** @import { Answers, Choices, Inquiry } from "./types.d.ts" */

/** @param {(changes: Partial<Choices>) => void} choose */
export function histogramPanel(choose) {
  const place = byId("histogram");
  /** The condition of the bar that is selected. */
  let selected = "";
  /** @type {Question<"groups">} */
  const question = new Question("groups", () => (present(place, question, bars), mark()), { mayBeSlow: true });

  /** @param {Answers["groups"]} answer */
  function bars({ keys, groups }) {
    if (groups.every(({ total }) => total === 0)) return ["No solution matches."];
    const most = Math.max(...groups.map(({ total }) => total));
    const items = groups.map(({ values, total, where }) => {
      const bar = html("span", { class: "bar" });
      bar.style.setProperty("--share", String(total / most));
      const button = html(
        "button",
        { value: where },
        html("span", { class: "value" }, withSeparators(values.join(" · "))),
        html("span", { class: "unseen" }, ": "),
        bar,
        html("span", { class: "total" }, grouped(total)),
      );
      button.addEventListener("click", () => choose({ bar: where === selected ? "" : where }));
      return html("li", {}, button);
    });
    return [html("ul", { class: "bars", "aria-label": `Solutions by ${keys.join(" and ")}` }, ...items)];
  }

  function mark() {
    for (const button of place.querySelectorAll("button[value]")) {
      button.ariaPressed = String(button.getAttribute("value") === selected);
    }
  }

  onClick("to-histogram", () => (byId("by-card").scrollIntoView(), place.focus({ preventScroll: true })));
  onClick("all-bars", () => choose({ bar: "" }));

  return {
    question,
    /** The bar is no part of its question, so that the other bars stay. @param {Inquiry} inquiry */
    pose({ unbarred, by, bar }) {
      selected = bar;
      byId("by-card").hidden = !by && !bar;
      byId("by-heading").textContent = by ? `Solutions by ${by}` : "Only one bar is selected";
      byId("to-histogram").hidden = !by;
      byId("all-bars").title = bar && `Drop the condition ${bar}`;
      enable("all-bars", bar !== "");
      if (by) question.pose({ ...unbarred, by });
      else question.cancel();
      mark();
    },
  };
}
