// Small helpers for making elements. Text only ever goes in as text nodes, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function typed(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @param {string} id
 * @param {() => unknown} act
 */
export function onClick(id, act) {
  const button = byId(id);
  button.addEventListener("click", () => button.ariaDisabled !== "true" && act());
}

/**
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  byId(id).ariaDisabled = String(!isEnabled);
}

/**
 * @param {string} id
 * @param {[string | number, string][]} options Each value with its label.
 * @param {(value: string) => void} choose
 */
export function menu(id, options, choose) {
  const select = typed(id, HTMLSelectElement);
  select.append(...options.map(([value, label]) => html("option", { value }, label)));
  select.addEventListener("change", () => choose(select.value));
  return select;
}

/**
 * @param {string} id
 * @param {(isChecked: boolean) => void} toggle
 */
export function toggle(id, toggle) {
  const box = typed(id, HTMLInputElement);
  box.addEventListener("change", () => toggle(box.checked));
  return box;
}

export const SMALLEST_SIZE = 4;

/**
 * @param {string} id
 * @param {number} largest
 * @param {(n: number) => void} choose
 */
export function sizeMenu(id, largest, choose) {
  const sizes = range(largest + 1).slice(SMALLEST_SIZE);
  return menu(
    id,
    sizes.map((n) => [n, `${n}×${n}`]),
    (value) => choose(Number(value)),
  );
}

/** @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** At most four characters. @param {number} number */
export const brief = (number) => (number < 1000 ? String(number) : COMPACT.format(number));

/**
 * @param {number} number
 * @param {string} one
 */
export const counted = (number, one, many = `${one}s`) => `${grouped(number)} ${number === 1 ? one : many}`;

/** The library writes numbers bare. What it quotes of the reader's own text stays as it is. @param {string} words */
export const withSeparators = (words) =>
  words.replace(/'[^']*'|(?<![\w.])\d{4,}\b/g, (part) =>
    part.startsWith("'") ? part : BigInt(part).toLocaleString("en"),
  );

/** A field's name at its start keeps its spelling. @param {string} words */
export function sentence(words) {
  const started = words.replace(/^(?!q\b)[a-z](?=[a-z]*[ ,:])/, (letter) => letter.toUpperCase());
  return withSeparators(/[.?]$/.test(started) ? started : `${started}.`);
}

/** For each place that holds the focus for a while, the number of the button that had it. @type {WeakMap<Element, number>} */
const heldFocus = new WeakMap();

/**
 * Replaces what a place holds. The focus of a button in it waits on the place, until there is one to take it again.
 * @param {HTMLElement} place
 * @param {(Node | string)[]} children
 */
export function refill(place, children) {
  const [active, buttons] = [document.activeElement, () => [...place.querySelectorAll("button")]];
  const number = active === place ? (heldFocus.get(place) ?? -1) : buttons().findIndex((button) => button === active);
  place.replaceChildren(...children);
  heldFocus.set(place, number);
  if (number < 0) return;
  if (!place.hasAttribute("tabindex")) place.tabIndex = -1;
  (buttons()[number] ?? buttons().at(-1) ?? place).focus({ preventScroll: true });
}

/** For a view that is to lose a part, since a shorter page would slide down under a finger. @param {HTMLElement} view */
export function holdHeight(view) {
  view.style.minHeight = `${view.offsetHeight}px`;
}

/** Copies text that is also on the page, and gives words for how that went. @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return "Copied.";
  } catch {
    // A page that comes over plain HTTP from another machine has no clipboard.
    return "The browser would not copy it: select it below.";
  }
}
