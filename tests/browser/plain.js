// The tests' own search and random numbers, which share nothing with the library.

/** A function that gives whole numbers below its argument. It also runs in the page, so it names nothing outside. */
export function seeded(seed) {
  return (below) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * below);
  };
}

export const range = (length) => Array.from({ length }, (_, index) => index);

function extended(n, top) {
  if (top.length === n) return [top];
  const isSafe = (column) =>
    top.every((other, row) => other !== column && Math.abs(other - column) !== top.length - row);
  return range(n).flatMap((index) => (isSafe(index + 1) ? extended(n, [...top, index + 1]) : []));
}

const known = [];

/** In order, each as its columns from 1. */
export const solutions = (n) => (known[n] ??= extended(n, []));

export const squaresOf = (board) =>
  board.map((column, row) => `${String.fromCharCode(96 + column)}${board.length - row}`);

/** The same for all members of a class. */
export function classOf(board) {
  const transposed = board.map((_, index) => board.indexOf(index + 1) + 1);
  const upright = [board, transposed].flatMap((one) => [one, one.toReversed()]);
  const images = upright.flatMap((one) => [one, one.map((column) => board.length + 1 - column)]);
  return images.map(String).sort()[0];
}

/** The first of each class. */
export function firstOfClasses(boards) {
  const seen = new Set();
  return boards.filter((board) => !seen.has(classOf(board)) && seen.add(classOf(board)));
}
