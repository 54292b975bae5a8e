// Shows the view that the address names.

import { recall, split } from "./address.js";
import { ask, troubleOf } from "./ask.js";
import { byId } from "./dom.js";
import { exploreView } from "./explore.js";
import { showTrouble } from "./panel.js";
import { playView } from "./play.js";
import { watchView } from "./watch.js";

/** @import { About, View } from "./types.d.ts" */

const clearNotice = () => showTrouble(byId("notice"), null);

/** @param {About} about */
function start(about) {
  const views = new Map([
    ["play", playView(about)],
    ["watch", watchView(about)],
    ["explore", exploreView(about)],
  ]);
  /** @type {View | undefined} */
  let shown;
  const follow = () => {
    const { view, state } = split(location.hash);
    const isOther = shown !== undefined && shown !== views.get(view);
    if (isOther) shown?.leave();
    clearNotice();
    for (const name of views.keys()) {
      byId(name).hidden = name !== view;
      byId(`to-${name}`).ariaCurrent = name === view ? "page" : null;
    }
    document.title = `${byId(`to-${view}`).textContent} · queens`;
    shown = views.get(view);
    shown?.enter(state);
    if (!isOther) return;
    scrollTo(0, 0);
    byId(`to-${view}`).focus();
  };
  // A notice is about the address that was opened, which any act replaces.
  for (const act of ["click", "input"]) addEventListener(act, clearNotice, { capture: true });
  for (const name of views.keys()) recall(name);
  addEventListener("hashchange", follow);
  follow();
}

byId("notice").textContent = "Loading…";
ask("about", {}).then(start, (error) => showTrouble(byId("notice"), troubleOf(error)));
