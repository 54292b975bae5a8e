// Answers one question after another with the library. site/src/bindings.rs is the other side.

/** @import { Job, Outcome } from "./types.d.ts" */

/** A request's time limit, as on the server. */
const SECONDS = 5;

/** @type {WebAssembly.Exports | undefined} */
let library;
let question = new Uint8Array();
let deadline = 0;

function memory() {
  if (!(library?.memory instanceof WebAssembly.Memory)) throw new Error("the module has no memory");
  return library.memory.buffer;
}

/** A pointer comes with a sign. @type {(start: number, length: number) => Uint8Array<ArrayBuffer>} */
const bytesAt = (start, length) => new Uint8Array(memory(), start >>> 0, length);

const worker = {
  is_time_up: () => performance.now() > deadline,
  /** @type {(start: number, length: number) => void} */
  read_question: (start, length) => bytesAt(start, length).set(question),
  /** @type {(status: number, name: number, nameLength: number, body: number, bodyLength: number) => void} */
  reply(status, name, nameLength, body, bodyLength) {
    /** @type {Outcome} */
    const outcome = {
      isAnswer: status === 200,
      fileName: new TextDecoder().decode(bytesAt(name, nameLength)),
      bytes: bytesAt(body, bodyLength).slice().buffer,
      heldBytes: memory().byteLength,
    };
    postMessage(outcome, { transfer: [outcome.bytes] });
  },
};

addEventListener("message", (/** @type {MessageEvent<Job>} */ { data }) => {
  library ??= new WebAssembly.Instance(data.module, { worker }).exports;
  if (typeof library.answer !== "function") throw new Error("the module does not answer");
  [question, deadline] = [new TextEncoder().encode(data.question), performance.now() + 1000 * SECONDS];
  library.answer(question.length, SECONDS);
});
