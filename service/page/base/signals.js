// Nothing on the page has a method to close it. Every request, timer and listener is ended by an AbortSignal.

/** For things that replace one another: each call ends the last one's signal and gives a new one.
 * All of them end with `signal`. @param {AbortSignal} signal */
export function succession(signal) {
  let life = new AbortController();
  return () => {
    life.abort();
    life = new AbortController();
    return AbortSignal.any([signal, life.signal]);
  };
}

/** @param {number} ms @param {() => unknown} action @param {AbortSignal} signal */
export function every(ms, action, signal) {
  const timer = setInterval(action, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}
