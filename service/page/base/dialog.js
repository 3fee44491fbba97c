// A dialog that rises from the bottom of a phone.

import { button, fill, h, problem } from "./dom.js";
import { slipNotice } from "./doubletaps.js";

/** Open a dialog. `show` fills it, and puts the cursor in a field that has `autofocus`. `attempt` runs an action
 * and, if it fails, says why under the title, where it stays in sight. `signal` aborts the dialog's requests when it
 * closes.
 * @param {string} title */
export function openDialog(title) {
  const body = h("div", { class: "dialog-body" });
  const trouble = h("div", { class: "dialog-trouble" });
  const life = new AbortController();
  let isBusy = false;

  function close() {
    life.abort();
    dialog.close();
    dialog.remove();
  }

  /** @param {unknown} error */
  const complain = (error) => fill(trouble, problem(error));

  /** @param {Child[]} children */
  function show(...children) {
    fill(body, children);
    const first = body.querySelector("[autofocus]");
    if (first instanceof HTMLElement) first.focus();
  }

  /** @param {() => Promise<unknown>} action */
  async function attempt(action) {
    if (isBusy) return;
    isBusy = true;
    body.setAttribute("aria-busy", "true");
    fill(trouble);
    await action().then(() => fill(trouble), complain);
    body.removeAttribute("aria-busy");
    isBusy = false;
  }

  /** @param {Event} event */
  const onslip = (event) => fill(trouble, slipNotice(event));
  const heading = h(
    "header",
    {},
    h("h2", { tabindex: -1 }, title),
    button("Close", close, { class: "quiet" }),
    trouble,
  );
  const dialog = h("dialog", { "aria-label": title, onclose: close, onslip }, heading, body);
  document.body.append(dialog);
  dialog.showModal();
  heading.querySelector("h2")?.focus(); // With the focus on Close, a hurried Enter would press it.
  return { show, close, attempt, complain, signal: life.signal };
}
