// Questions to the library. A view reads figures only from a Question, which forgets them when it changes.

import { SILENCE, send } from "./transport.js";

/** @import { Answers, OnWait, Query, Trouble } from "./types.d.ts" */

/** The library said no. */
class Refusal extends Error {
  /** @param {Trouble} trouble */
  constructor(trouble) {
    super(trouble.error);
    this.trouble = trouble;
  }
}

/**
 * @param {unknown} error
 * @returns {Trouble}
 */
export const troubleOf = (error) =>
  error instanceof Refusal ? error.trouble : { error: SILENCE, kind: "unreachable" };

/** @param {ArrayBuffer} bytes */
const parsed = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/**
 * @param {string} route
 * @param {Query} query
 */
function textOf(route, query) {
  const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().map((one) => [name, String(one)]));
  return `${route}?${new URLSearchParams(pairs)}`;
}

/**
 * @param {string} route
 * @param {Query} query
 * @param {AbortSignal | null} signal
 * @param {OnWait | null} onWait For a question that may be slow, and so may have to wait for its turn.
 */
export async function request(route, query, signal, onWait) {
  const reply = await send(textOf(route, query), signal, onWait);
  if (!reply.isAnswer) throw new Refusal(parsed(reply.bytes));
  return reply;
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Query} query
 * @param {AbortSignal | null} signal
 * @param {OnWait | null} onWait
 * @returns {Promise<Answers[Route]>}
 */
export const ask = async (route, query, signal = null, onWait = null) =>
  parsed((await request(route, query, signal, onWait)).bytes);

/** The kinds of trouble that the same question would only meet again. */
const LASTING = ["invalid", "too_large", "too_slow"];

/**
 * One question at a time, with its answer or its trouble. A new one stops the work on the one before.
 * @template {keyof Answers} Route
 */
export class Question {
  /** @type {Answers[Route] | null} */
  answer = null;
  /** @type {Trouble | null} */
  trouble = null;
  isQueuing = false;
  /** @type {Query} */
  #query = {};
  #text = "";
  /** From the moment that it is sent. @type {AbortController | null} */
  #controller = null;
  #changed;
  #mayBeSlow;

  /**
   * @param {Route} route
   * @param {() => void} changed Called whenever its state changes.
   */
  constructor(route, changed, { mayBeSlow = false } = {}) {
    this.route = route;
    this.#changed = changed;
    this.#mayBeSlow = mayBeSlow;
  }

  get state() {
    if (this.answer) return "answered";
    if (this.trouble) return "failed";
    return this.#text ? "working" : "idle";
  }

  /** Makes this the question, but does not send it yet. The same again changes nothing. @param {Query} query */
  pose(query) {
    const text = textOf(this.route, query);
    if (text === this.#text && (!this.trouble || LASTING.includes(this.trouble.kind))) return;
    this.#query = query;
    this.#start(text);
  }

  /** Sends the question, unless that has been done. */
  async send() {
    if (this.state !== "working" || this.#controller) return;
    const { signal } = (this.#controller = new AbortController());
    /** @param {Partial<Pick<Question<Route>, "answer" | "trouble" | "isQueuing">>} news */
    const learn = (news) => {
      if (signal.aborted) return;
      Object.assign(this, news);
      this.#changed();
    };
    const onWait = (/** @type {boolean} */ isQueuing) => isQueuing !== this.isQueuing && learn({ isQueuing });
    await ask(this.route, this.#query, signal, this.#mayBeSlow ? onWait : null).then(
      (answer) => learn({ answer }),
      (error) => learn({ trouble: troubleOf(error) }),
    );
  }

  /** @param {Query} query */
  ask(query = this.#query) {
    this.pose(query);
    this.send();
  }

  /** Says why a question that has not been sent will not be. @param {Trouble} trouble */
  refuse(trouble) {
    if (this.state !== "working" || this.#controller) return;
    this.trouble = trouble;
    this.#changed();
  }

  cancel() {
    if (this.#text) this.#start("");
  }

  /** @param {string} text */
  #start(text) {
    this.#controller?.abort();
    this.#controller = this.answer = this.trouble = null;
    [this.#text, this.isQueuing] = [text, false];
    this.#changed();
  }
}
