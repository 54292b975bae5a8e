// A view's state, as it stands in the address: #play?n=8&queens=a8,c7

import { byId, copy, html, refill } from "./dom.js";
import { showTrouble } from "./panel.js";

/** @import { Query } from "./types.d.ts" */

/**
 * What is empty or false is left out.
 * @param {string} view
 * @param {Query} state
 */
export function addressOf(view, state) {
  const pairs = Object.entries(state)
    .map(([name, value]) => [name, value === false ? "" : String(value)])
    .filter(([, value]) => value);
  return `#${view}?${new URLSearchParams(pairs)}`.replaceAll("%2C", ",");
}

/**
 * Copies a link to Play, and shows it in a place.
 * @param {HTMLElement} place
 * @param {Query} state
 */
export async function shareGame(place, state) {
  const link = new URL(addressOf("play", state), location.href).href;
  refill(place, [await copy(link), html("code", { class: "command" }, link)]);
}

/**
 * Writes the address, and points the view's tab at it, so that it comes back as it was left.
 * @param {string} view
 * @param {Query} state
 * @param {{ isNew?: boolean, extra?: unknown }} entry A new one is a step for Back. A reload keeps the extra,
 *   but a bookmark does not.
 */
export function remember(view, state, { isNew = false, extra = null } = {}) {
  const address = addressOf(view, state);
  byId(`to-${view}`).setAttribute("href", address);
  try {
    if (isNew && address !== location.hash) history.pushState(null, "", address);
    else if (split(location.hash).view === view) history.replaceState(extra, "", address);
    sessionStorage.setItem(view, address);
  } catch {
    // Safari limits how often the address may change, and storage may be switched off.
  }
}

/** After a reload, points a view's tab at the state that it was left in. @param {string} view */
export function recall(view) {
  try {
    byId(`to-${view}`).setAttribute("href", sessionStorage.getItem(view) ?? `#${view}`);
  } catch {
    // Without storage, only the view in the address is kept.
  }
}

/** The state that a view was left in. @param {string} view */
export const remembered = (view) => split(byId(`to-${view}`).getAttribute("href") ?? "").state;

/** @param {string} hash */
export function split(hash) {
  const [, view = "", query = ""] = /^#([^?]*)\??(.*)$/s.exec(hash) ?? [];
  return { view: ["watch", "explore"].includes(view) ? view : "play", state: new URLSearchParams(query) };
}

/**
 * @param {URLSearchParams} address
 * @param {string} name
 */
export const listIn = (address, name) => [...new Set(address.get(name)?.toLowerCase().split(",").filter(Boolean))];

/**
 * A value that is not allowed gives way to the usual one, with a notice.
 * @param {URLSearchParams} address
 * @param {string} name
 * @param {string} usual
 * @param {(text: string) => boolean} isAllowed
 */
function valueIn(address, name, usual, isAllowed) {
  const text = address.get(name) ?? usual;
  if (isAllowed(text)) return text;
  const error = `the address has “${text}” for ${name}, which this view does not offer, so it uses ${usual || "none"}`;
  showTrouble(byId("notice"), { error, kind: "invalid" });
  return usual;
}

/**
 * @param {URLSearchParams} address
 * @param {string} name
 * @param {string} usual
 * @param {HTMLSelectElement} menu
 */
export const choiceIn = (address, name, usual, menu) =>
  valueIn(address, name, usual, (text) => [...menu.options].some((option) => option.value === text));

/**
 * @param {URLSearchParams} address
 * @param {string} name
 * @param {number} least Also the usual one.
 * @param {number} most
 */
export const numberIn = (address, name, least, most) =>
  Number(valueIn(address, name, String(least), (text) => /^\d+$/.test(text) && +text >= least && +text <= most));
