// Redraws wait while a finger is down, because a key that is replaced or moved between press and release loses its tap.

const CLICK_FOLLOWS_MS = 150;
const LONGEST_PRESS_MS = 2000;

/** The actions that wait for the finger to lift, or null if no finger is down. @type {(() => void)[] | null} */
let waiting = null;

addEventListener("pointerdown", watchPress, true);

function watchPress() {
  const actions = waiting?.splice(0) ?? [];
  const listeners = new AbortController();
  const during = { capture: true, signal: listeners.signal };
  function lift() {
    listeners.abort();
    if (waiting === actions) waiting = null;
    for (const action of actions.splice(0)) setTimeout(whenLifted, 0, action); // After the click has reached its key.
  }
  waiting = actions;
  addEventListener("click", lift, during);
  addEventListener("pointercancel", lift, during);
  addEventListener("pointerup", () => setTimeout(lift, CLICK_FOLLOWS_MS), during);
  setTimeout(lift, LONGEST_PRESS_MS);
}

/** Do something at once, or as soon as no finger is down. @param {() => void} action */
export function whenLifted(action) {
  if (waiting) waiting.push(action);
  else action();
}
