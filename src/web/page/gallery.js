// The gallery of the Explore view, and the class that is opened from it.

import { Question } from "./ask.js";
import { tile } from "./board.js";
import { classPanel } from "./class.js";
import { byId, enable, onClick, showTrouble, typed } from "./dom.js";

/** @param {(board: string) => void} open Takes a board like 2-4-1-3, or nothing to close it. */
export function gallery(open) {
  const [list, note, panel] = [byId("gallery"), byId("gallery-note"), byId("opened-class")];
  const dialog = typed("opened", HTMLDialogElement);

  const boards = new Question(
    "boards",
    list,
    ({ boards, has_more }) => {
      const tiles = boards.map(({ solution, orbit_size }) => {
        const columns = solution.join(" ");
        return tile(solution, columns, `${columns}, in a class of ${orbit_size}`, () => open(solution.join("-")));
      });
      list.style.setProperty("--tile", (boards[0]?.solution.length ?? 0) > 9 ? "8.5rem" : "");
      list.replaceChildren(...tiles);
      note.textContent = tiles.length > 0 ? "" : "There is nothing to show here.";
      enable("next", has_more);
    },
    (trouble) => {
      list.replaceChildren();
      showTrouble(note, trouble);
      enable("next", false);
    },
  );
  const opened = new Question(
    "class",
    null,
    (found) => panel.replaceChildren(classPanel(found)),
    (trouble) => showTrouble(panel, trouble),
  );

  onClick("close", () => open(""));
  dialog.addEventListener("cancel", () => open(""));
  dialog.addEventListener("click", ({ clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) open("");
  });

  return {
    boards,
    /** @param {string} board */
    showClass(board) {
      if (board) {
        opened.ask({ board: board.replaceAll("-", " ") });
        if (!dialog.open) dialog.showModal();
      } else {
        opened.cancel();
        dialog.close();
        panel.replaceChildren();
      }
    },
  };
}
