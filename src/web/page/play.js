// The Play view: a board to put queens on.

import { addressOf, choiceIn, listIn, remember, remembered } from "./address.js";
import { Question } from "./ask.js";
import { Board, nameOf, tile } from "./board.js";
import { classPanel } from "./class.js";
import {
  brief,
  byId,
  counted,
  enable,
  grouped,
  html,
  onClick,
  sentence,
  showTrouble,
  sizeMenu,
  toggle,
} from "./dom.js";

/** @import { About, Position, Trouble, View } from "./types.d.ts" */
/** @typedef {{ n: number, queens: string[] }} Game */

const MOST_FAULTS = 4;

/**
 * @param {About} about
 * @returns {View}
 */
export function playView(about) {
  /** @type {Game} */
  let game = { n: 8, queens: [] };
  /** @type {{ undo: Game[], redo: Game[] }} */
  let moves = { undo: [], redo: [] };
  /** The canonical forms found at any size, each like 2-4-1-3. @type {string[]} */
  let found = [];
  /** The server's answers about this game. @type {{ position?: Position, heat?: number[][], hint?: string | null }} */
  let known = {};
  /** @type {number | undefined} */
  let classes;

  const board = new Board("Board", (name) => {
    const others = game.queens.filter((queen) => queen !== name);
    move({ n: game.n, queens: others.length < game.queens.length ? others : [...others, name] });
  });
  byId("play-board").append(board.element);
  const size = sizeMenu("play-size", about.limits.played_size, (n) => move({ n, queens: [] }));
  const perSquare = toggle("per-square", () => {
    delete known.heat;
    update();
  });

  /** Only an address can name a square that is not on the board. @param {Trouble} trouble */
  function fail(trouble) {
    const error = trouble.kind === "invalid" ? `${trouble.error}. Clear starts afresh` : trouble.error;
    showTrouble(byId("play-error"), { ...trouble, error });
  }
  const position = new Question("position", null, showPosition, (trouble) => {
    delete known.position;
    drawPosition();
    fail(trouble);
  });
  const completions = new Question(
    "count",
    byId("completions"),
    ({ total }) => {
      const words = total === 0 ? "No solution" : counted(total, "solution");
      const open = `${words} ${total > 1 ? "extend" : "extends"} this position`;
      byId("completions").textContent = total > 0 && game.queens.length === game.n ? "Solved!" : open;
    },
    (trouble) => {
      byId("completions").textContent = "Not counted";
      fail(trouble);
    },
  );
  const heat = new Question("heatmap", null, ({ counts }) => learn({ heat: counts }), fail);
  const hint = new Question(
    "hint",
    null,
    ({ square, words }) => {
      byId("hint-words").textContent = words;
      learn({ hint: square });
    },
    fail,
  );
  const census = new Question(
    "count",
    byId("found-count"),
    ({ fundamental }) => {
      classes = fundamental;
      drawFound();
    },
    fail,
  );

  /** @param {Game} next */
  function move(next) {
    moves = { undo: [...moves.undo, game], redo: [] };
    show(next);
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
  function show(next) {
    if (next.n !== game.n) [known, classes] = [{}, undefined];
    game = next;
    // The old shading stays for the moment that the new takes to come, so that the board does not flash.
    known = known.position ? { position: known.position } : {};
    for (const question of [position, heat, hint]) question.cancel();
    byId("hint-words").textContent = "";
    showTrouble(byId("play-error"), null);
    update();
  }

  function update() {
    const query = { n: game.n, queen: game.queens };
    position.ask(query);
    completions.ask({ ...query, total_only: true });
    census.ask({ n: game.n });
    if (perSquare.checked) heat.ask(query);
    else heat.cancel();

    size.value = String(game.n);
    enable("undo", moves.undo.length > 0);
    enable("redo", moves.redo.length > 0);
    enable("clear", game.queens.length > 0);
    byId("queens").replaceChildren(...game.queens.map((queen) => html("li", {}, queen)));
    byId("no-queens").hidden = game.queens.length > 0;
    byId("watch-from-here").setAttribute("href", addressOf("watch", game));
    drawBoard();
    drawFound();
    save();
  }

  const save = () => remember("play", { ...game, counts: perSquare.checked, found }, moves);

  /** @param {typeof known} more */
  function learn(more) {
    Object.assign(known, more);
    drawBoard();
  }

  /** @param {Position} answer */
  function showPosition(answer) {
    known.position = answer;
    // An address may have spelt them otherwise.
    game = { n: game.n, queens: answer.queens };
    const canonical = answer.solution?.fields.canonical.join("-");
    if (canonical && !found.includes(canonical)) found.push(canonical);
    drawPosition();
    drawFound();
    save();
  }

  function drawPosition() {
    const { attacks = [], lost_rows = [], solution = null } = known.position ?? {};
    const faults = attacks.slice(0, MOST_FAULTS).map(({ words }) => sentence(words));
    if (attacks.length > MOST_FAULTS) faults.push(`And ${grouped(attacks.length - MOST_FAULTS)} more.`);
    const lost = lost_rows.map((row) => game.n + 1 - row).join(", ");
    if (lost) faults.push(`No free square is left in the ${lost_rows.length > 1 ? "rows" : "row"} labelled ${lost}.`);
    byId("faults").replaceChildren(...faults.map((fault) => html("li", {}, fault)));
    const members = solution && counted(solution.members.length, "solution");
    byId("its-class").textContent = members && `It is one of a class of ${members}, which is shown below.`;
    byId("solved").hidden = !solution;
    byId("solved").replaceChildren(solution ? classPanel(solution) : "");
    drawBoard();
  }

  function drawBoard() {
    const { attacked = [], attacks = [], lost_rows = [], solution = null } = known.position ?? {};
    const lookOf = (/** @type {string} */ name, /** @type {number} */ row, /** @type {number} */ column) => {
      const [crown, isAttacked] = [game.queens.includes(name), attacked.includes(name)];
      const count = crown || isAttacked ? undefined : known.heat?.[row]?.[column];
      return {
        crown,
        text: count === undefined ? "" : brief(count),
        classes: [
          isAttacked && !solution && (crown ? "clash" : "shaded"),
          solution ? "fresh" : undefined,
          name === known.hint && "hinted",
        ],
        words: [
          crown && "queen",
          isAttacked ? "attacked" : !crown && "free",
          count !== undefined && counted(count, "solution"),
          name === known.hint && "hint",
        ],
      };
    };
    board.draw(game.n, lookOf, { lines: attacks.map(({ queens }) => queens), lostRows: lost_rows });
  }

  let foundShown = "";

  function drawFound() {
    const boards = found.map((key) => key.split("-").map(Number)).filter((columns) => columns.length === game.n);
    const of = classes === undefined ? "" : ` of ${grouped(classes)}`;
    byId("found-count").textContent = `${boards.length}${of} on the ${game.n}×${game.n} board`;
    // Making the tiles anew would take the focus from the one that was just chosen.
    if (foundShown === boards.join(";")) return;
    foundShown = boards.join(";");
    const tiles = boards.map((columns) => {
      const queens = columns.map((column, row) => nameOf(columns.length, row, column - 1));
      return tile(columns, "", `Set up ${columns.join(" ")}`, () => move({ n: columns.length, queens }));
    });
    byId("found").replaceChildren(...tiles);
  }

  const undo = () => travel(moves.undo, moves.redo);
  const redo = () => travel(moves.redo, moves.undo);
  onClick("undo", undo);
  onClick("redo", redo);
  onClick("clear", () => move({ n: game.n, queens: [] }));
  onClick("hint", () => hint.ask({ n: game.n, queen: game.queens }));
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (byId("play").hidden || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });

  return {
    enter(address) {
      const next = { n: Number(choiceIn(address, "n", "8", size)), queens: listIn(address, "queens") };
      // A reload keeps the moves in the history, and a change of view keeps them here.
      const isSame = JSON.stringify(next) === JSON.stringify(game);
      moves = history.state ?? (isSame ? moves : { undo: [], redo: [] });
      // Going back to an older address does not lose what was found since.
      const keys = [address, remembered("play")].flatMap((state) => listIn(state, "found"));
      found = [...new Set(keys)].filter((key) => /^\d\d?(-\d\d?)*$/.test(key));
      perSquare.checked = address.get("counts") === "true";
      known = {};
      show(next);
    },
    leave() {
      for (const question of [position, completions, heat, hint, census]) question.cancel();
    },
  };
}
