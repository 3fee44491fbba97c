// The app: the page, with Python in workers in place of a server.

import { button, fill, h, problem } from "../base/dom.js";
import { host } from "../base/host.js";
import { takeOverDownloads } from "./downloads.js";
import { keepLastScreen, showLastScreen } from "./lastscreen.js";
import { parts } from "./parts.js";
import { isWorking, send, started } from "./transport.js";
import { keepForOffline, reloadOnUpdate } from "./updates.js";

const QUIET_MS = 20;
const LONGEST_COVER_MS = 1000;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const screen = /** @type {HTMLElement} */ (cover.firstElementChild);

/** @param {unknown} error */
function explain(error) {
  const advice =
    "Any games on this device are untouched. The first visit needs a connection, and storage must be allowed.";
  const again = button("Try again", () => location.reload(), { class: "primary" });
  fill(
    cover,
    h("div", { class: "splash" }, h("h1", {}, "tablelog could not start"), h("p", {}, advice), problem(error), again),
  );
}

/** Keep the cover on until the real screen has what it asked for, so that nothing flickers. */
async function uncover() {
  const began = performance.now();
  do await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  while (isWorking() && performance.now() - began < LONGEST_COVER_MS);
  cover.remove();
}

reloadOnUpdate();
if (showLastScreen(screen)) {
  screen.className = "last-screen";
  performance.mark("last screen");
}
Object.assign(host, { isApp: true, parts, send });
takeOverDownloads();
try {
  await started;
  performance.mark("python");
  await import("../main.js");
  await uncover();
  performance.mark("ready");
  keepLastScreen(app);
  keepForOffline(true);
} catch (error) {
  explain(error);
  keepForOffline(false);
}
