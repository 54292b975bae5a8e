// Takes questions to the server. The static site has a file of its own in place of this one.

/** @import { Send } from "./types.d.ts" */

export const SILENCE = "the server does not answer: start queens serve again, and reload this page";

/** A browser has six connections to a server, for all its tabs together. Slow questions leave two for the others. */
const LANES = ["lane 1", "lane 2", "lane 3", "lane 4"];
/** A shorter wait is not worth a word, in milliseconds. */
const BRIEF_WAIT = 300;

/** @type {Send} */
export function send(question, signal, onWait) {
  const exchange = async () => {
    // Through its cache, Chromium would hold this back while another tab asks the same.
    const response = await fetch(`api/${question}`, { signal, cache: "no-store" });
    const fileName = /filename="(.*)"/.exec(response.headers.get("content-disposition") ?? "")?.[1] ?? "";
    return { isAnswer: response.ok, fileName, bytes: await response.arrayBuffer() };
  };
  if (!onWait) return exchange();

  // It queues in every lane, and leaves the others when one is free.
  const queuing = new AbortController();
  const notice = setTimeout(onWait, BRIEF_WAIT, true);
  queuing.signal.addEventListener("abort", () => clearTimeout(notice));
  signal?.addEventListener("abort", () => queuing.abort());
  const inLane = () => {
    queuing.signal.throwIfAborted();
    queuing.abort();
    onWait(false);
    return exchange();
  };
  return Promise.any(LANES.map((lane) => navigator.locks.request(lane, { signal: queuing.signal }, inLane)));
}
