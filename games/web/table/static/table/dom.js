/** Builds elements and sentences, and brings the page in line with them. A string is only ever text, never markup. */

/** @import {Child} from "./types.js" */

/** @typedef {Record<string, string | number | boolean | null>} Attributes */

/**
 * An attribute that is null or false is left out.
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(attributes: Attributes, onPress: () => void, ...children: Child[]) => HTMLElement} */
export function button(attributes, onPress, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.onclick = onPress;
  return element;
}

/** Give a stylesheet numbers to work with. @param {HTMLElement} element @param {Record<string, number>} values */
export function withVariables(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @param {(string | false)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** An element that the template promises. @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * Make `children` the content of `parent`, keeping the nodes that are already there. Replacing them would
 * lose the focus, and any tap that began just before a state arrived. `data-key` tells siblings apart.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function show(parent, children) {
  const spare = [...parent.childNodes];
  const wanted = [...html("div", {}, ...children).childNodes].map((fresh) => {
    const index = spare.findIndex((old) => identity(old) === identity(fresh));
    const [old] = index < 0 ? [] : spare.splice(index, 1);
    return old ? update(old, fresh) : fresh;
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/** @param {Node} node */
const identity = (node) => `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (old instanceof Element && fresh instanceof Element) {
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) === value) continue;
      // The Content-Security-Policy refuses a style that is set as an attribute.
      if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
      else old.setAttribute(name, value);
    }
    if (old instanceof HTMLElement && fresh instanceof HTMLElement) old.onclick = fresh.onclick;
    show(old, [...fresh.childNodes]);
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}

/** @param {string} sentence @param {Record<string, string | number>} values */
export const fill = (sentence, values) => interpolate(sentence, values, true);

/** Like `fill`, for values that are pictures, which take no full stop. @param {string} sentence @param {Record<string, Child>} parts */
export const woven = (sentence, parts) =>
  sentence
    .replace(/(?<=\)s)\.$/, "")
    .split(/%\((\w+)\)s/)
    .map((piece, index) => (index % 2 ? (parts[piece] ?? null) : piece));

/** "Ana, Luis and Eva" @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(document.documentElement.lang).format(items);

/** @param {number} count */
export const cardCount = (count) => fill(ngettext("%(count)s card", "%(count)s cards", count), { count });

/** Copy a link from its box, and say how that went. @param {HTMLInputElement} link */
export async function copyLink(link) {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    byId("share-status").textContent = gettext("Link copied.");
  } catch {
    // There is no clipboard on plain HTTP, as on a club's own network.
    byId("share-status").textContent = gettext("The link is selected: copy it from the box.");
  }
}

const ERROR_MS = 10_000;
const PATIENCE_MS = 25_000;
let errorTimer = 0;

/** @param {string} message Empty to clear. */
export function showError(message) {
  clearTimeout(errorTimer);
  byId("error").textContent = message;
  if (message) errorTimer = window.setTimeout(() => showError(""), ERROR_MS);
}

/**
 * Asks the site for something without the socket, and shows why if that fails.
 * @param {string} url
 * @param {Record<string, string>} [fields]
 * @returns {Promise<any>} The answer, or null once the player has been told why there is none.
 */
export async function post(url, fields = {}) {
  const body = new URLSearchParams(fields);
  const headers = { "X-CSRFToken": byId("match").dataset.csrf ?? "" };
  try {
    const response = await fetch(url, {
      method: "POST",
      headers,
      body,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const answer = await response.json();
    showError(response.ok ? "" : answer.message);
    return response.ok ? answer : null;
  } catch {
    showError(gettext("That didn't get through. Try again, or reload the page."));
    return null;
  }
}
