import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";

/** Waits until a function gives the value. The limit only turns a hang into a failure. */
export async function becomes(read, expected) {
  const deadline = Date.now() + 30_000;
  let value = await read();
  while (!isDeepStrictEqual(value, expected) && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    value = await read();
  }
  assert.deepEqual(value, expected);
}
