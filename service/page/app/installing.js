// Keeping the browser from deleting the log: by asking it not to, and by installing the app.

import { button, fill, h } from "../base/dom.js";

/** An iPad says that it is a Mac. Every browser on an iPhone or an iPad stores as Safari does. */
const isIos =
  /iPhone|iPad/.test(navigator.userAgent) || (/Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
const isSafari = isIos || /Macintosh.*Version\/.*Safari/.test(navigator.userAgent);

const isInstalled = () => matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone");

/** Safari's storage is apart from that of the app which it installs. */
export const isApartFromTheApp = () => isSafari && !isInstalled();

/** @type {(Event & { prompt(): Promise<unknown> }) | null} */
let installOffer = null;
let wasJustInstalled = false;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installOffer = /** @type {any} */ (event);
});
addEventListener("appinstalled", () => {
  wasJustInstalled = true;
  navigator.storage.persist(); // Chrome grants to an installed app what it refused before.
});

let hasAsked = false;

/** Firefox puts this question to the user, so it is asked only once there is a game to keep. */
export function askToPersist() {
  if (!hasAsked) navigator.storage?.persist(); // A page on plain HTTP cannot ask.
  hasAsked = true;
}

/** @param {boolean} hasGames */
function safariAdvice(hasGames) {
  const steps = [
    hasGames && "Tap Back up below, and save the file. The installed app cannot see the games that are here.",
    isIos ? "Tap the browser's Share button. It may be in the ⋯ menu." : "Open Safari's File menu.",
    isIos ? "Choose Add to Home Screen, and then Add." : "Choose Add to Dock.",
    hasGames
      ? "Open tablelog from its new icon, tap Import, and choose the backup."
      : "Open tablelog from its new icon.",
  ];
  const list = h(
    "ol",
    {},
    steps.map((step) => step && h("li", {}, step)),
  );
  return h(
    "div",
    {},
    h("b", {}, hasGames ? "Install tablelog to keep your games" : "Install tablelog before your first game"),
    h("small", {}, "Otherwise this browser may delete your games after a week without a visit."),
    h(
      "details",
      {},
      h("summary", {}, hasGames ? "How to install it, and bring them along" : "How to install it"),
      list,
    ),
  );
}

/** @param {() => void} redraw */
function otherAdvice(redraw) {
  const offer = installOffer;
  function install() {
    installOffer = null; // An offer can be taken up only once.
    offer?.prompt();
    redraw();
  }
  const why = "Otherwise this browser may delete your games if it runs short of space.";
  const how = offer ? "" : " Look for Install or Add to Home screen in its menu, and keep a backup.";
  const title = h("summary", {}, h("b", {}, "Install the app to keep your games"));
  return [h("details", {}, title, h("small", {}, why, how)), offer && button("Install", install)];
}

/** @param {boolean} hasGames */
async function adviceNeeded(hasGames) {
  if (isInstalled() || wasJustInstalled) return isSafari && !hasGames ? "carry" : "";
  if (await navigator.storage?.persisted()) return "";
  return isSafari ? "safari" : "other";
}

/** A card for the list of games, which is empty while the log is safe. `show` brings it up to date. */
export function installCard() {
  const node = h("section", { class: "card keeping install" });
  let shown = "";
  /** @param {boolean} hasGames */
  async function show(hasGames) {
    if (hasGames || isInstalled()) askToPersist();
    const advice = await adviceNeeded(hasGames);
    const wanted = `${advice} ${hasGames} ${Boolean(installOffer)}`;
    if (wanted === shown) return;
    shown = wanted;
    fill(
      node,
      advice === "safari" && safariAdvice(hasGames),
      advice === "other" && otherAdvice(() => show(hasGames)),
      advice === "carry" && h("small", {}, "Did you record games in the browser? Tap Back up there, and Import here."),
    );
  }
  return { node, show };
}
