// The file of a selection in the Explore view, and the command that writes the same bytes.

import { choiceIn } from "./address.js";
import { request, troubleOf } from "./ask.js";
import { byId, copy, enable, html, menu, onClick, refill } from "./dom.js";
import { explained, QUEUING, working } from "./panel.js";

/** @import { Question } from "./ask.js" */
/** @import { Query } from "./types.d.ts" */

/** A browser may read the file some time after the click, in milliseconds. */
const KEPT = 60_000;

/**
 * @param {Question<"selection">} check
 * @param {() => void} changed
 */
export function downloadPanel(check, changed) {
  /** @type {Query} */
  let listing = {};
  /** A download outlasts its question, and ends only by its button. @type {AbortController | null} */
  let making = null;
  /** How the download stands, or how the last thing that was done for this question ended. @type {HTMLElement | null} */
  let news = null;

  const formats = /** @type {[string, string][]} */ ([
    ["csv", "CSV"],
    ["grid", "Grids"],
  ]);
  const format = menu("format", formats, changed);
  const unusualFormat = () => format.value !== "csv" && format.value;

  function draw() {
    const command = check.answer?.command ?? "";
    byId("download").textContent = making ? "Cancel" : "Download";
    enable("download", Boolean(making || command));
    enable("copy", Boolean(command));
    byId("command").textContent = command;
    refill(byId("download-news"), news ? [news] : []);
  }

  /** @param {HTMLElement} element */
  function tell(element) {
    news = element;
    draw();
  }

  async function download() {
    const { signal } = (making = new AbortController());
    const command = check.answer?.command ?? "";
    const onWait = (/** @type {boolean} */ isQueuing) =>
      tell(working(isQueuing ? QUEUING : `Making the file of ${command}…`));
    onWait(false);
    const outcome = await request("download", listing, signal, onWait).catch(troubleOf);
    if (signal.aborted) return;
    making = null;
    if ("error" in outcome) return tell(explained({ error: `there is no file of ${command}, since ${outcome.error}` }));
    const href = URL.createObjectURL(new Blob([outcome.bytes]));
    html("a", { href, download: outcome.fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT);
    tell(html("p", {}, `Made ${outcome.fileName}, the file of ${command}`));
  }

  onClick("download", () => {
    if (!making) return download();
    making.abort();
    making = null;
    tell(html("p", {}, "The download was cancelled."));
  });
  onClick("copy", async () => {
    const words = await copy(check.answer?.command ?? "");
    if (!making) tell(html("p", {}, words));
  });

  return {
    draw,
    unusualFormat,
    /** @param {URLSearchParams} address */
    enter(address) {
      format.value = choiceIn(address, "format", "csv", format);
    },
    /** @param {Query} selection */
    pose(selection) {
      const next = unusualFormat() ? { ...selection, format: format.value } : selection;
      if (!making && JSON.stringify(next) !== JSON.stringify(listing)) news = null;
      listing = next;
      check.pose(listing);
    },
  };
}
