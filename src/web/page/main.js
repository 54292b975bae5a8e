// Shows the view that the address names.

import { split } from "./address.js";
import { ask, troubleOf } from "./ask.js";
import { byId, showTrouble } from "./dom.js";
import { exploreView } from "./explore.js";
import { playView } from "./play.js";
import { watchView } from "./watch.js";

/** @import { About } from "./types.d.ts" */

/** @param {About} about */
function start(about) {
  const views = new Map([
    ["play", playView(about)],
    ["watch", watchView(about)],
    ["explore", exploreView(about)],
  ]);
  const follow = () => {
    const { view, state } = split(location.hash);
    const shown = views.has(view) ? view : "play";
    showTrouble(byId("notice"), null);
    for (const [name, other] of views) {
      other.leave();
      byId(name).hidden = name !== shown;
      byId(`to-${name}`).ariaCurrent = name === shown ? "page" : null;
    }
    document.title = `${byId(`to-${shown}`).textContent} · queens`;
    views.get(shown)?.enter(state);
  };
  addEventListener("hashchange", follow);
  follow();
}

ask("about", {}).then(start, (error) => showTrouble(byId("notice"), troubleOf(error)));
