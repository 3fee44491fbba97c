// Keeping the screen on. A page on plain HTTP has no Wake Lock, and a phone that is saving power may refuse one.

/** The browser lets go of the lock whenever the page is hidden, so it is taken again on each return.
 * @param {AbortSignal} signal */
export function keepAwake(signal) {
  async function take() {
    if (document.hidden) return;
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  document.addEventListener("visibilitychange", take, { signal });
  take();
}
