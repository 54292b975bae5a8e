// One strategy's search in the Watch view: its steps, fetched a page at a time, and their picture.

import { ask } from "./ask.js";
import { Board } from "./board.js";
import { grouped, html, withSeparators } from "./dom.js";

/** @import { Answers, Stage, Step, Strategy } from "./types.d.ts" */
/** @typedef {{ n: number, queen: string[], all: boolean }} Race */

const COUNTERS = ["placements", "rejections", "backtracks", "solutions", "duplicates"];

export class Racer {
  /** The search's last step, once that is known. @type {Answers["steps"]["end"]} */
  end = null;
  /** @type {Map<number, Promise<Answers["steps"]>>} */
  #pages = new Map();
  #board = new Board("Board");
  #words = html("p", { class: "words", role: "status" });
  #outcome = html("p", { class: "hint" });
  #counters = ["step", ...COUNTERS].map((name) => ({ name, value: html("dd", { "data-counter": name }) }));
  #lines;

  /**
   * @param {Strategy} strategy
   * @param {Race} race
   * @param {number} pageLength
   * @param {AbortSignal} signal
   */
  constructor(strategy, race, pageLength, signal) {
    this.strategy = strategy;
    this.race = race;
    this.pageLength = pageLength;
    this.signal = signal;
    this.#lines = strategy.pseudocode.map((line) => {
      const item = html("li", {}, line.trim());
      item.style.setProperty("--indent", String(line.search(/\S/)));
      return item;
    });
    this.drawNoStep("Working…");
    const counters = this.#counters.map(({ name, value }) => html("div", {}, html("dt", {}, name), value));
    this.element = html(
      "section",
      { class: "card racer" },
      html("h2", {}, strategy.name, html("span", { class: "faint summary" }, ` ${strategy.summary}`)),
      this.#board.element,
      html("div", { class: "story" }, this.#words, html("dl", { class: "counters" }, ...counters), this.#outcome),
      html("ol", { class: "pseudocode", "aria-label": "Pseudocode" }, ...this.#lines),
    );
  }

  /**
   * The board after so many steps, or after the last if there are fewer.
   * @param {number} number
   * @returns {Promise<Stage | Step>}
   */
  async stageAt(number) {
    const wanted = Math.min(number, this.end?.step ?? Infinity);
    const index = Math.floor(Math.max(wanted - 1, 0) / this.pageLength);
    const page = await this.#page(index);
    this.end ??= page.end;
    if (wanted > (this.end?.step ?? Infinity)) return this.stageAt(wanted);
    for (const other of this.#pages.keys()) if (Math.abs(other - index) > 2) this.#pages.delete(other);
    // If fetching ahead fails, that shows when the page is needed.
    if (!page.end) this.#page(index + 1).catch(() => {});
    return page.steps[wanted - 1 - index * this.pageLength] ?? page.start;
  }

  /** @param {number} index */
  #page(index) {
    const query = { ...this.race, strategy: this.strategy.name, skip: index * this.pageLength };
    const page = this.#pages.get(index) ?? ask("steps", query, this.signal);
    this.#pages.set(index, page);
    page.catch(() => this.#pages.delete(index));
    return page;
  }

  /** Only the given queens, while there is no step to show. @param {string} words */
  drawNoStep(words) {
    this.#board.draw(this.race.n, (name) => ({ crown: this.race.queen.includes(name) }));
    this.#label(this.race.queen);
    this.#words.textContent = words;
    this.#outcome.textContent = "";
    for (const { value } of this.#counters) value.textContent = "–";
    for (const line of this.#lines) line.ariaCurrent = null;
  }

  /** @param {string[]} queens */
  #label(queens) {
    this.#board.label = queens.length > 0 ? `Board with queens on ${queens.join(", ")}` : "Empty board";
  }

  /**
   * @param {Stage | Step} stage
   * @param {boolean} isRunning A screen reader could not keep up then.
   */
  draw(stage, isRunning) {
    const step = "kind" in stage ? stage : null;
    const lookOf = (/** @type {string} */ name, /** @type {number} */ row, /** @type {number} */ column) => {
      const kind = name === step?.square ? step.kind : "";
      return {
        crown: stage.queens.includes(name) || kind === "backtrack",
        classes: [
          ((stage.shaded[row] ?? 0) >> column) % 2 === 1 && "shaded",
          (kind === "place" || step?.kind === "solution") && "fresh",
          kind === "reject" && "crossed",
          kind === "backtrack" && "lifted",
        ],
      };
    };
    this.#board.draw(this.race.n, lookOf, {
      lines: step?.attacker && step.square ? [[step.attacker, step.square]] : [],
      lostRows: step?.failed_row ? [step.failed_row] : [],
    });
    this.#label(stage.queens);
    this.#words.ariaLive = isRunning ? "off" : "polite";
    this.#words.textContent = step?.words ?? "Ready. Press Play, or go step by step.";
    this.#outcome.textContent = this.end?.step === (step?.step ?? 0) ? withSeparators(this.end.words) : "";
    for (const { name, value } of this.#counters) value.textContent = grouped(step?.tally[name] ?? step?.step ?? 0);
    this.#lines.forEach((line, index) => (line.ariaCurrent = index === step?.pseudocode_line ? "step" : null));
  }
}
