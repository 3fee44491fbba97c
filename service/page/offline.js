// The viewer as an exported file has it, reading the game from the file itself.

import { route } from "./base/places.js";
import { filmedView } from "./replay/filmed.js";

/** @type {Exported} */
const exported = JSON.parse(document.getElementById("game")?.textContent ?? "");

route((place, signal) => filmedView(exported, { ...place, game: exported.game }, { hasHome: false }, signal));
