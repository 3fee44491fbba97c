// Passing a result on: through the phone's share sheet, as a saved picture, or to BG Stats.

import { gamePath, get } from "../base/api.js";
import { openDialog } from "../base/dialog.js";
import { button, h } from "../base/dom.js";
import { pictureOf } from "./picture.js";

/** A key that opens the share sheet. There is none where the browser has no sheet, as on plain HTTP.
 * @param {string} label @param {ShareData} data @param {(error: unknown) => void} complain */
export function shareKey(label, data, complain) {
  const share = () => navigator.share(data).catch((error) => error.name !== "AbortError" && complain(error));
  return Boolean(navigator.canShare?.(data)) && button(label, share, { class: "primary" });
}

/** `toBlob` waits until the browser is idle, which can take seconds.
 * @param {HTMLCanvasElement} canvas @param {string} name */
function pngOf(canvas, name) {
  const bytes = Uint8Array.from(atob(canvas.toDataURL().split(",")[1] ?? ""), (letter) => letter.charCodeAt(0));
  return new File([bytes], name, { type: "image/png" });
}

/** The picture is made before the tap, since a browser shares only straight after one. @param {string} game */
export function shareDialog(game) {
  const { show, attempt, complain, signal } = openDialog("Share the result");
  attempt(async () => {
    /** @type {Outcome} */
    const outcome = await get(gamePath(game, "outcome"), {}, { signal });
    const picture = pictureOf(outcome);
    const file = pngOf(picture, `${outcome.game}.png`);
    const href = URL.createObjectURL(file);
    signal.addEventListener("abort", () => URL.revokeObjectURL(href));
    const keys = [
      shareKey("Share the picture", { files: [file] }, complain) ||
        h("a", { class: "button primary", href, download: file.name }, "Save the picture"),
      outcome.bgstats &&
        h("a", { class: "button", href: outcome.bgstats, target: "_blank", rel: "noreferrer" }, "Send to BG Stats"),
    ];
    show(h("div", { class: "stack" }, keys), picture);
  });
}
