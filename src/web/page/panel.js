// A panel belongs to one question, and shows its answer, that it is working, or why it cannot answer.

import { html, refill, sentence } from "./dom.js";

/** @import { Question } from "./ask.js" */
/** @import { Answers, Trouble } from "./types.d.ts" */

export const QUEUING = "Waiting for other searches to end, in this tab or another…";

/** @param {string} words */
export const working = (words = "Working…") => html("p", { class: "working faint" }, words);

/** @param {Omit<Trouble, "kind">} trouble */
export function explained({ error, place, command }, kind = "error") {
  const parts = [html("span", {}, sentence(error))];
  if (place) parts.push(html("code", {}, place[0], html("mark", {}, place[1] || " "), place[2]));
  if (command) parts.push(html("code", { class: "command" }, command));
  return html("div", { class: kind }, ...parts);
}

/**
 * @param {HTMLElement} place
 * @param {Trouble | null} trouble None clears the place.
 */
export const showTrouble = (place, trouble) => place.replaceChildren(...(trouble ? [explained(trouble)] : []));

/**
 * @template {keyof Answers} Route
 * @param {HTMLElement} place
 * @param {Question<Route>} question
 * @param {(answer: Answers[Route]) => (Node | string)[]} show
 * @param {() => unknown} retry
 */
export function present(place, question, show, retry = () => question.ask()) {
  const { answer, trouble, state } = question;
  place.dataset.state = state;
  if (answer) return refill(place, show(answer));
  if (!trouble) return refill(place, state === "idle" ? [] : [question.isQueuing ? working(QUEUING) : working()]);
  const again = html("button", {}, "Try again");
  again.addEventListener("click", retry);
  const mayPass = ["busy", "unreachable"].includes(trouble.kind);
  refill(place, [explained(trouble, trouble.kind === "unasked" ? "faint" : "error"), ...(mayPass ? [again] : [])]);
}
