// Which field is being typed in, and the redraws that wait for it.

import { whenLifted } from "./finger.js";

/** The field that is being typed in: from its first letter until it is left or sent, or a button or a menu is used.
 * @type {EventTarget | null} */
let typedIn = null;
/** The latest redraw of each element that holds that field. @type {Map<Element, () => void>} */
const putOff = new Map();

function endTyping() {
  typedIn = null;
  const catchUp = () => {
    for (const [node, redraw] of [...putOff]) afterTyping(node, typedIn, redraw);
  };
  if (putOff.size) setTimeout(whenLifted, 0, catchUp);
}

/** @param {Event} event */
function beginTyping({ target }) {
  const isText =
    target instanceof Element &&
    target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])");
  if (isText) typedIn = target;
  else endTyping();
}

addEventListener("input", beginTyping, true);
for (const type of ["focusout", "submit", "hashchange"]) addEventListener(type, endTyping, true);
addEventListener("click", ({ target }) => target !== typedIn && endTyping(), true); // On iOS, a button takes no focus.

/** Redraw `node` at once, unless that would drop the field that is being typed in.
 * @param {Element} node @param {EventTarget | null} dropped @param {() => void} redraw */
export function afterTyping(node, dropped, redraw) {
  putOff.delete(node);
  if (dropped instanceof Node && dropped === typedIn && node.contains(dropped)) putOff.set(node, redraw);
  else redraw();
}
