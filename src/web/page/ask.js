// Questions to the server.

/** @import { Answers, Query, Trouble } from "./types.d.ts" */

/** The server said no, or could not be reached. */
class Refusal extends Error {
  /** @param {Trouble} trouble */
  constructor(trouble) {
    super(trouble.error);
    this.trouble = trouble;
  }
}

const UNREACHABLE = {
  error: "the server does not answer: start queens serve again, and reload this page",
  kind: "unreachable",
};

/**
 * A browser has six connections to a server, for all its tabs together. The questions of Explore can
 * be slow, so they take turns in four lanes, and two are always left for Play and Watch.
 * @type {Record<string, string>}
 */
const LANES = { count: "count", boards: "boards", heatmap: "aside", sizes: "aside", download: "download" };

/**
 * @param {unknown} error
 * @returns {Trouble}
 */
export const troubleOf = (error) => (error instanceof Refusal ? error.trouble : UNREACHABLE);

/**
 * @param {string} route
 * @param {Query} query
 */
function urlOf(route, query) {
  const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().map((one) => [name, String(one)]));
  return `api/${route}?${new URLSearchParams(pairs)}`;
}

/**
 * @param {string} route
 * @param {Query} query
 * @param {AbortSignal | null} signal
 */
export async function request(route, query, signal = null) {
  const send = () => fetch(urlOf(route, query), { signal });
  const lane = location.hash.startsWith("#explore") && LANES[route];
  const response = await (lane ? navigator.locks.request(lane, signal ? { signal } : {}, send) : send());
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Query} query
 * @param {AbortSignal | null} signal
 * @returns {Promise<Answers[Route]>}
 */
export const ask = async (route, query, signal = null) => (await request(route, query, signal)).json();

/**
 * A question that is asked again and again. A new one cancels the one before, which also stops the
 * server's work on it, so a late answer is never shown.
 * @template {keyof Answers} Route
 */
export class Question {
  #controller = new AbortController();
  #url = "";

  /**
   * @param {Route} route
   * @param {HTMLElement | null} place It is dimmed while it waits.
   * @param {(answer: Answers[Route]) => void} show
   * @param {(trouble: Trouble) => void} fail
   */
  constructor(route, place, show, fail) {
    this.route = route;
    this.place = place;
    this.show = show;
    this.fail = fail;
  }

  /** Asking the same twice running does nothing. @param {Query} query */
  async ask(query) {
    const url = urlOf(this.route, query);
    if (url === this.#url) return;
    this.cancel();
    this.#url = url;
    const { signal } = this.#controller;
    this.place?.setAttribute("aria-busy", "true");
    const deliver = await ask(this.route, query, signal).then(
      (answer) => () => this.show(answer),
      (error) => () => {
        // A limit would only be met again, but a server may come back.
        if (troubleOf(error).kind !== "too_slow") this.#url = "";
        this.fail(troubleOf(error));
      },
    );
    if (signal.aborted) return;
    this.place?.removeAttribute("aria-busy");
    deliver();
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#url = "";
    this.place?.removeAttribute("aria-busy");
  }
}
