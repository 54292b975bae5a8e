// The Play view: a board to put queens on.

import { addressOf, choiceIn, listIn, remember, remembered } from "./address.js";
import { Question } from "./ask.js";
import { Board, nameOf } from "./board.js";
import { classPanel } from "./class.js";
import { brief, byId, counted, enable, grouped, holdHeight, html, onClick, sentence, sizeMenu, toggle } from "./dom.js";
import { foundPanel } from "./found.js";
import { present, showTrouble, working } from "./panel.js";
import { puzzlePanel } from "./puzzle.js";

/** @import { About, View } from "./types.d.ts" */
/** @typedef {{ n: number, given: string[], queens: string[] }} Game */

const MOST_FAULTS = 4;
const NO_COMPLETION = "The given queens cannot be completed: leave this puzzle, or deal another.";

/**
 * The letter of a shortcut. A layout without Latin letters has it where the American one does.
 * @param {KeyboardEvent} event
 */
const letterOf = ({ key, code }) => (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();

/**
 * @param {About} about
 * @returns {View}
 */
export function playView(about) {
  /** @type {Game} */
  let game = { n: 8, given: [], queens: [] };
  /** @type {{ undo: Game[], redo: Game[] }} */
  let moves = { undo: [], redo: [] };
  /** Whether the reader has put the last queen there, and so has found any solution that it makes. */
  let isOwnWork = false;

  const allQueens = () => [...game.given, ...game.queens];
  const board = new Board("Board", (name) => {
    if (game.given.includes(name)) return;
    const others = game.queens.filter((queen) => queen !== name);
    move({ ...game, queens: others.length < game.queens.length ? others : [...others, name] }, true);
  });
  byId("play-board").append(board.element);
  const size = sizeMenu("play-size", about.limits.played_size, (n) => move({ n, given: [], queens: [] }));
  const perSquare = toggle("per-square", update);
  const puzzle = puzzlePanel((given) => move({ n: game.n, given, queens: [] }));
  const found = foundPanel(
    about,
    (columns) => {
      const queens = columns.map((column, row) => nameOf(columns.length, row, column - 1));
      move({ n: columns.length, given: [], queens });
    },
    save,
  );

  const position = new Question("position", takePosition);
  const [completions, heat, hint] = [
    new Question("count", draw),
    new Question("heatmap", draw),
    new Question("hint", draw),
  ];

  /** @param {Game} next */
  function move(next, isClick = false) {
    moves = { undo: [...moves.undo, game], redo: [] };
    show(next, isClick);
  }

  /**
   * @param {Game[]} from
   * @param {Game[]} to
   */
  function travel(from, to) {
    const next = from.pop();
    if (!next) return;
    to.push(game);
    show(next);
  }

  /** @param {Game} next */
  function show({ n, given = [], queens }, isClick = false) {
    [game, isOwnWork] = [{ n, given, queens: queens.filter((queen) => !given.includes(queen)) }, isClick];
    hint.cancel();
    update();
  }

  function update() {
    const query = { n: game.n, queen: allQueens() };
    position.ask(query);
    completions.ask({ ...query, total_only: true });
    if (perSquare.checked) heat.ask(query);
    else heat.cancel();
    puzzle.show(game);
    found.show(game.n);

    size.value = String(game.n);
    enable("undo", moves.undo.length > 0);
    enable("redo", moves.redo.length > 0);
    enable("clear", game.queens.length > 0);
    byId("queens").replaceChildren(...allQueens().map((queen) => html("li", {}, queen)));
    byId("no-queens").hidden = allQueens().length > 0;
    const watched = { ...Object.fromEntries(remembered("watch")), n: game.n, queens: allQueens(), step: "" };
    byId("watch-from-here").setAttribute("href", addressOf("watch", watched));
    draw();
    save();
  }

  function save() {
    remember("play", { ...game, counts: perSquare.checked, found: found.claims() }, { extra: moves });
  }

  function takePosition() {
    const { queens = allQueens(), solution = null } = position.answer ?? {};
    // An address may have spelt them otherwise.
    if (queens.join() !== allQueens().join()) {
      return show({ n: game.n, given: queens.slice(0, game.given.length), queens });
    }
    if (solution && isOwnWork) found.add([solution.fields.canonical]);
    if (!byId("solved").hidden) holdHeight(byId("play"));
    byId("solved").hidden = !solution;
    byId("solved").replaceChildren(solution ? classPanel(solution) : "");
    draw();
  }

  function draw() {
    drawBoard();
    const { attacks = [], lost_rows = [], solution = null } = position.answer ?? {};
    const faults = attacks.slice(0, MOST_FAULTS).map(({ words }) => sentence(words));
    if (attacks.length > MOST_FAULTS) faults.push(`And ${grouped(attacks.length - MOST_FAULTS)} more.`);
    const lost = lost_rows.map((row) => game.n + 1 - row).join(", ");
    if (lost) faults.push(`No free square is left in the ${lost_rows.length > 1 ? "rows" : "row"} labelled ${lost}.`);
    byId("faults").replaceChildren(...faults.map((fault) => html("li", {}, fault)));
    const members = solution && counted(solution.members.length, "solution");
    byId("its-class").textContent = members && `It is one of a class of ${members}, which is shown below.`;

    present(byId("completions"), completions, ({ total }) => {
      const open = `${total === 0 ? "No solution" : counted(total, "solution")} ${total > 1 ? "extend" : "extends"}`;
      const isSolved = total > 0 && allQueens().length === game.n;
      return [html("p", { class: "figure" }, isSolved ? "Solved!" : `${open} this position`)];
    });
    present(byId("hint-words"), hint, ({ square, words }) => [
      game.given.includes(square ?? "") ? NO_COMPLETION : words,
    ]);
    // The count has told of any trouble that they share.
    showTrouble(byId("play-error"), completions.trouble ? null : (position.trouble ?? heat.trouble));
    if (heat.state === "working") byId("play-error").append(working("Counting the solutions per square…"));
  }

  function drawBoard() {
    const { attacked = [], attacks = [], lost_rows = [], solution = null } = position.answer ?? {};
    const lookOf = (/** @type {string} */ name, /** @type {number} */ row, /** @type {number} */ column) => {
      const [isGiven, isAttacked] = [game.given.includes(name), attacked.includes(name)];
      const crown = isGiven || game.queens.includes(name);
      const count = crown || isAttacked || !position.answer ? undefined : heat.answer?.counts[row]?.[column];
      const action = !isGiven && name === hint.answer?.square && hint.answer.action;
      return {
        crown,
        text: count === undefined ? "" : brief(count),
        classes: [
          isAttacked && !solution && (crown ? "clash" : "shaded"),
          solution !== null && "fresh",
          isGiven && "given",
          action ? `hint-${action}` : false,
        ],
        words: [
          crown && (isGiven ? "given queen" : "queen"),
          position.answer !== null && (isAttacked ? "attacked" : !crown && "free"),
          count !== undefined && counted(count, "solution"),
          action ? `hint: ${action}` : false,
        ],
      };
    };
    board.draw(game.n, lookOf, { lines: attacks.map(({ queens }) => queens), lostRows: lost_rows });
  }

  const undo = () => travel(moves.undo, moves.redo);
  const redo = () => travel(moves.redo, moves.undo);
  onClick("undo", undo);
  onClick("redo", redo);
  onClick("clear", () => move({ ...game, queens: [] }));
  onClick("hint", () => hint.ask({ n: game.n, queen: allQueens() }));
  addEventListener("keydown", (event) => {
    const letter = letterOf(event);
    if (byId("play").hidden || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(letter)) return;
    event.preventDefault();
    (letter === "y" || event.shiftKey ? redo : undo)();
  });

  return {
    enter(address) {
      const n = Number(choiceIn(address, "n", "8", size));
      const next = { n, given: listIn(address, "given"), queens: listIn(address, "queens") };
      // A reload keeps the moves in the history, and a change of view keeps them here.
      const isSame = JSON.stringify(next) === JSON.stringify(game);
      moves = history.state ?? (isSame ? moves : { undo: [], redo: [] });
      perSquare.checked = address.get("counts") === "true";
      found.claim(listIn(address, "found"));
      show(next);
      byId("play").style.minHeight = "";
    },
    leave() {
      for (const question of [position, completions, heat, hint, ...puzzle.questions]) question.cancel();
    },
  };
}
