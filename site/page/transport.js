// Takes questions to the library in workers. In the static site this replaces the page's own transport.js.

/** @import { Send } from "../../src/web/page/types.d.ts" */
/** @import { Job, Outcome } from "./types.d.ts" */

/** Starting a worker takes longer than most answers, so a cancelled one has so many milliseconds to finish. */
const GRACE = 60;
const MOST_IDLE = 6;
/** A worker that holds more is not kept. */
const MOST_HELD_BYTES = 64 * 2 ** 20;

export const SILENCE =
  "the library did not load, or ran out of memory: reload this page, or try a smaller board or a newer browser";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker[]} */
const idle = [];

/** Streaming would need a host that knows the module's media type. */
const compile = async () => WebAssembly.compile(await (await fetch("queens.wasm")).arrayBuffer());

/**
 * Each question has a worker to itself. A busy worker reads no message, so to cancel it is to end it.
 * @type {Send}
 */
export async function send(question, signal) {
  const module = await (compiled ??= compile());
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new Worker("worker.js", { type: "module" });
  const done = new AbortController();
  let ending = 0;
  return new Promise((resolve, reject) => {
    const end = (/** @type {unknown} */ reason) => {
      done.abort();
      worker.terminate();
      reject(reason);
    };
    const receive = (/** @type {MessageEvent<Outcome>} */ { data: { heldBytes, ...reply } }) => {
      clearTimeout(ending);
      done.abort();
      if (heldBytes <= MOST_HELD_BYTES && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
      resolve(reply);
    };
    worker.addEventListener("message", receive, { signal: done.signal });
    worker.addEventListener("error", end, { signal: done.signal });
    signal?.addEventListener("abort", () => (ending = setTimeout(end, GRACE, signal.reason)), { signal: done.signal });
    worker.postMessage(/** @satisfies {Job} */ ({ module, question }));
  });
}
