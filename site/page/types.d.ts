// What the page and a worker send each other.

export interface Job {
  module: WebAssembly.Module;
  question: string;
}

export interface Outcome {
  isAnswer: boolean;
  fileName: string;
  bytes: ArrayBuffer;
  /** The worker's memory, which never shrinks. */
  heldBytes: number;
}
