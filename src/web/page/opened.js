// The dialog in which Explore shows the class of a board.

import { Question } from "./ask.js";
import { classPanel } from "./class.js";
import { byId, onClick, typed } from "./dom.js";
import { present } from "./panel.js";

/** Marks the entry in the history that opening a class has made. */
const OPENED = "opened";

/** @param {() => void} save Writes the address. */
export function classDialog(save) {
  const dialog = typed("opened", HTMLDialogElement);
  let [board, isClosing] = ["", false];
  /** @type {Question<"class">} */
  const found = new Question("class", () => present(byId("opened-class"), found, (answer) => [classPanel(answer)]));

  /** @param {string} name A board like 2-4-1-3, or nothing. */
  function show(name) {
    [board, isClosing] = [name, false];
    if (board) {
      found.ask({ board: board.replaceAll("-", " ") });
      if (!dialog.open) dialog.showModal();
    } else {
      const wasOpen = dialog.open;
      dialog.close();
      // A class that came by its address has no tile for the focus to go back to.
      if (wasOpen && !document.activeElement?.closest("#results")) byId("shelf").focus({ preventScroll: true });
      found.cancel();
    }
  }

  /** Back closes the dialog, so closing it must take that entry away again. */
  function close() {
    if (isClosing) return;
    isClosing = true;
    if (history.state === OPENED) return history.back();
    show("");
    save();
  }

  onClick("close", close);
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    close();
  });
  dialog.addEventListener("click", ({ clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) close();
  });

  return {
    get board() {
      return board;
    },
    show,
    /** @param {string} name */
    open(name) {
      history.pushState(OPENED, "");
      show(name);
      save();
    },
  };
}
