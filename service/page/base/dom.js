// Building elements. Text only ever goes in as text nodes, so a name or a note cannot become markup.

import { afterTyping } from "./typing.js";

/** @param {Child[]} children @returns {(Node | string)[]} */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    if (child === false || child === null || child === undefined || child === "") return [];
    return [child instanceof Node ? child : String(child)];
  });
}

/** @template {Element} E @param {E} node @param {Record<string, unknown>} attributes @param {Child[]} children */
function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("aria-") && value !== undefined) node.setAttribute(name, String(value));
    else if (value !== false && value !== undefined) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...flatten(children));
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, unknown>} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Record<string, unknown>} more */
export function button(label, onclick, more = {}) {
  return h("button", { type: "button", onclick, ...more }, label);
}

/** @param {Element} node */
export const nameOf = (node) => node.getAttribute("aria-label") ?? node.textContent;

/** Replace an element's content. A field that is being typed in is never redrawn: if it is part of the new content,
 * the rest changes around it, and otherwise the change waits.
 * @param {HTMLElement} node @param {Child[]} children */
export function fill(node, ...children) {
  const parts = flatten(children);
  const focused = node.contains(document.activeElement) ? document.activeElement : null;
  const kept = [...node.children].find((child) => child.contains(focused) && parts.includes(child));
  const redraw = () => (kept?.parentNode === node ? replaceAround(kept, parts) : replaceContent(node, parts));
  afterTyping(node, kept ? null : focused, redraw);
}

/** A node that leaves the page loses the focus, even if it is put straight back.
 * @param {Element} kept @param {(Node | string)[]} parts */
function replaceAround(kept, parts) {
  while (kept.previousSibling) kept.previousSibling.remove();
  while (kept.nextSibling) kept.nextSibling.remove();
  kept.before(...parts.slice(0, parts.indexOf(kept)));
  kept.after(...parts.slice(parts.indexOf(kept) + 1));
}

/** The keyboard's focus goes to the control of the same name. @param {HTMLElement} node @param {(Node | string)[]} parts */
function replaceContent(node, parts) {
  const focused = node.contains(document.activeElement) ? document.activeElement : null;
  node.replaceChildren(...parts);
  if (!focused || focused === document.activeElement) return;
  const controls = [...node.querySelectorAll("button:enabled, a, select")];
  const same = controls.find((control) => nameOf(control) === nameOf(focused)) ?? controls[0];
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

/** @param {string} title @param {Child[]} children */
export function section(title, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title), ...children);
}

/** @param {string} label @param {HTMLElement} control @param {string} hint */
export function field(label, control, hint = "") {
  return h("label", { class: "field" }, h("span", {}, label), control, hint && h("small", {}, hint));
}

/** @param {unknown} error */
export function problem(error) {
  return h("p", { class: "problem", role: "alert" }, error instanceof Error ? error.message : String(error));
}

/** @param {() => unknown} action @param {Child[]} children */
export function form(action, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    action();
  };
  return h("form", { onsubmit }, ...children);
}

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {string} word */
export const titled = (word) => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("-", " ");

/** As "Ann, Bob and Cy". @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @param {{ over: boolean, winners: string[] }} result */
export function resultText({ over, winners }) {
  if (!over) return "In play";
  return winners.length ? `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}` : "Nobody wins";
}

/** @param {string[]} comments */
export const leftOutText = (comments) => `Left out as a comment: “${comments.join("”, “")}”. For a plain #, type \\#.`;
