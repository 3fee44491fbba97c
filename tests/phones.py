"""A page that is tapped as a phone is."""

import math
import re
import shutil
import time

from playwright.sync_api import expect

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # The first is much the lightest.
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)
PATIENCE_MS = 120_000  # Only a test that fails waits this long, and a slow machine must not fail one.
expect.set_options(timeout=PATIENCE_MS)

# A click as iOS sends it: `detail` is always 1, and there is no `pointerType`. It comes `gap` ms after the last one.
IOS_CLICK = """([x, y, gap]) => {
  const event = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y });
  window.lastTap = (window.lastTap ?? performance.now() + 1000) + gap;
  Object.defineProperty(event, "timeStamp", { value: window.lastTap });
  document.elementFromPoint(x, y).dispatchEvent(event);
}"""
# When a key is redrawn just before the press, Playwright swallows that press and makes another. The page's guard
# listens earlier than Playwright does, and would take the two for a double tap. So it is shown only the second.
HIDE_SWALLOWED_CLICKS = """{
  let isSwallowed = false;
  addEventListener("pointerdown", () => (isSwallowed = true), true);
  document.addEventListener("pointerdown", () => (isSwallowed = false), true);
  addEventListener("click", (event) => {
    if (!isSwallowed || !event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
}"""
BOX = "key => (key.scrollIntoView({ block: 'nearest' }), key.getBoundingClientRect().toJSON())"
SLIP_SECONDS, SLIP_PIXELS = 0.42, 35


def centre(key):
    key.wait_for()
    while not (box := key.evaluate(BOX))["width"]:  # It was redrawn just then.
        pass
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def held(page, pattern, **times):
    """Leave matching requests unanswered. Gives the list that they gather in."""
    requests = []
    page.route(pattern, lambda route: requests.append(route), **times)
    return requests


def until(page, happened):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not happened():
        assert time.monotonic() < deadline, "it never happened"
        page.wait_for_timeout(50)


class Phone:
    def __init__(self, page):
        self.page = page
        self.taps = 0
        self._last = (0.0, (0, 0))

    def key(self, name, within="body"):
        """A number is a die key."""
        name = f"Die {name}" if isinstance(name, int) else name
        return self.page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, *names, within="body", wait=True):
        """Never so quickly as to be a double tap. Unless told not to, wait until each tap is saved."""
        for name in names:
            key = self.key(name, within)
            spot = centre(key)
            if math.dist(spot, self._last[1]) < SLIP_PIXELS:
                time.sleep(max(0, self._last[0] + SLIP_SECONDS - time.monotonic()))
            key.click()
            self._last = (time.monotonic(), spot)
            self.taps += 1
            if wait and self.page.locator(".saved").count():
                self.shows(re.compile("Saved|Mid-roll"), ".saved")

    def tap_twice(self, name, gap, within="body"):
        """Two taps on one spot, whatever is there by the second."""
        spot = centre(self.key(name, within))
        self.page.evaluate(f"spot => [1000, {gap}].forEach(gap => ({IOS_CLICK})([...spot, gap]))", spot)
        self.pause()

    def hurry(self, *names, gap=170):
        """Taps `gap` ms apart that wait for no answer. A word is the start of a key's name."""
        for name in names:
            key = self.key(name if isinstance(name, int) else re.compile(f"^{name}"))
            expect(key).to_be_enabled()
            self.page.evaluate(IOS_CLICK, [*centre(key), gap])

    def pause(self):
        """The next tap is no double tap, wherever the keys have moved to."""
        self.page.locator("h1").dispatch_event("click", {"clientX": 1})

    def shows(self, text, within="#app"):
        expect(self.page.locator(within)).to_contain_text(text)


def once_started(page, navigate):
    """The app is covered until its Python has started, and the cover may hold a copy of the last screen."""

    def navigate_and_wait(*arguments):
        navigate(*arguments)
        expect(page.locator("#cover")).to_have_count(0)

    return navigate_and_wait


def open_phone(context, url, faults, waits_for_the_app=False):
    """Open a tab. Its errors, and any breach of its content security policy, are added to `faults`."""
    page = context.new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.add_init_script(HIDE_SWALLOWED_CLICKS)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message))
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    if waits_for_the_app:
        page.goto, page.reload = once_started(page, page.goto), once_started(page, page.reload)
    page.goto(url)
    return Phone(page)
