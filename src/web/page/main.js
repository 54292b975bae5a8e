// Shows the view that the address names.

import { recall, split } from "./address.js";
import { ask, troubleOf } from "./ask.js";
import { byId } from "./dom.js";
import { exploreView } from "./explore.js";
import { showTrouble } from "./panel.js";
import { playView } from "./play.js";
import { watchView } from "./watch.js";

/** @import { About, View } from "./types.d.ts" */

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
    if (shown !== views.get(view)) shown?.leave();
    showTrouble(byId("notice"), null);
    for (const name of views.keys()) {
      byId(name).hidden = name !== view;
      byId(`to-${name}`).ariaCurrent = name === view ? "page" : null;
    }
    document.title = `${byId(`to-${view}`).textContent} · queens`;
    shown = views.get(view);
    shown?.enter(state);
  };
  for (const name of views.keys()) recall(name);
  addEventListener("hashchange", follow);
  follow();
}

byId("notice").textContent = "Loading…";
ask("about", {}).then(start, (error) => showTrouble(byId("notice"), troubleOf(error)));
