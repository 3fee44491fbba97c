"""A scribe in a hurry, who taps whatever keys are showing and never waits for "Saved".

Taps are clicks of iOS's shape on a clock of their own, so a busy machine changes no gap between them.
"""

import re
from collections import Counter

SUITS = dict(zip("SHDC", "♠♥♦♣", strict=True))

_LOOK = """() => {
  const pad = document.querySelector("dialog") ?? document.querySelector(".record");
  const name = (key) => key.getAttribute("aria-label") ?? key.textContent;
  const names = (query) => [...(pad?.querySelectorAll(query) ?? [])].map(name);
  return {
    sight: pad?.querySelector(".choices")?.dataset.sight,
    keys: names(":is(.choices, .score-card) button:enabled:not(.who *)"),
    who: names(".who button:enabled"),
    picked: names(".who [aria-pressed=true]"),
    asks: names(".ask").join(" "),
    pressed: names(".choices [aria-pressed=true]"),
    held: names(".trouble button"),
    markup: pad?.querySelector(".choices")?.innerHTML,
  };
}"""

_PRESS = """([name, within, markup, gap, again]) => {
  const pad = document.querySelector("dialog") ?? document.querySelector(".record");
  if (markup && pad?.querySelector(".choices")?.innerHTML !== markup) return false;
  const keys = [...(pad?.querySelectorAll(`${within} button:enabled`) ?? [])];
  const key = keys.find((each) => (each.getAttribute("aria-label") ?? each.textContent) === name);
  if (!key) return false;
  key.scrollIntoView({ block: "nearest" });
  const box = key.getBoundingClientRect();
  const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
  for (const wait of again ? [gap, again] : [gap]) {
    const event = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
    window.lastTap = (window.lastTap ?? 0) + wait;
    Object.defineProperty(event, "timeStamp", { value: window.lastTap });
    document.elementFromPoint(clientX, clientY).dispatchEvent(event);
  }
  return true;
}"""


def titled(verb):
    return verb.capitalize().replace("-", " ")


class Hurried:
    def __init__(self, page, rng):
        self.page = page
        self.rng = rng
        self.slips = 0
        self.roller = None
        self._last = None
        self._has_last_dice = False  # Among those, a die counts again sooner.

    def press(self, name, within="", seen=None):
        """Now and then the finger bounces. With `seen`, only if the keys are still those that were looked at."""
        gap = 300 if name == self._last and name.startswith("Die ") else 450
        bounces = [60] if within == ".number-pad" else [60, 130] if self._has_last_dice else [60, 130, 190]
        again = self.rng.choice(bounces) if self.rng.random() < 0.15 else 0
        if done := self.page.evaluate(_PRESS, [name, within, seen and seen["markup"], gap, again]):
            self._last = name
            self.slips += bool(again)
        return done

    def looks(self):
        """The keys, again and again, with any question about the last roll answered."""
        for _ in range(1500):
            seen = self.page.evaluate(_LOOK)
            if "Whose dice?" in seen["asks"]:
                self.press(self.roller, ".who", seen)
            elif seen["sight"]:
                yield seen
            else:
                self.press("Other", ".pad-tabs")
            self.page.wait_for_timeout(5)
        raise AssertionError(f"the key never came: {seen}\n{self.page.locator('body').inner_text()}")

    def push(self, name, within=""):
        next(seen for seen in self.looks() if self.press(name, within))

    def roll(self, actor, faces, has_rivals):
        """Where several may roll, the scribe looks up before each roll."""
        for seen in self.looks():
            if seen["sight"] == "waiting" and has_rivals:
                continue
            if "Done" in seen["keys"]:
                self.press("Done", ".choices", seen)
            elif "whom?" not in seen["asks"] and actor in seen["who"] and actor not in seen["picked"]:
                self.press(actor, ".who", seen)
            elif self.press(f"Die {faces[0]}", ".die-keys", seen):
                break
        self.roller = actor
        for face in faces[1:]:
            self.push(f"Die {face}", ".die-keys")
        next(seen for seen in self.looks() if "Done" not in seen["keys"] or self.press("Done", ".choices", seen))

    def choose(self, actor, verb, finishing, opening):
        """Tap one of `finishing`, by way of the first of `opening` that is there, and of the name if it is asked."""
        for seen in self.looks():
            keys, asks = seen["keys"], seen["asks"]
            is_open = asks.startswith("Card" if verb == "draw" else titled(verb)) and "whom?" not in asks
            is_theirs = is_open and (not re.search(" (for|by) ", asks) or f" {actor}:" in asks)
            last = next((key for key, is_inside in finishing if key in keys and (is_theirs or not is_inside)), None)
            way = next((key for key in opening if key in keys), None)
            if last:
                if self.press(last, ".choices", seen):
                    return
            elif way and (is_theirs or way.endswith("…")):
                self.press(way, ".choices", seen)
            elif seen["sight"] != "waiting" and actor in seen["who"] and actor not in seen["picked"]:
                self.press(actor, ".who", seen)

    def take(self, verb, faces):
        next(s for s in self.looks() if s["sight"] != "waiting" and self.press(f"{titled(verb)} some…", ".choices", s))
        for face in faces:
            for seen in self.looks():
                free = self.page.locator(f'.counts [aria-label$=" {face}"]:not([aria-pressed="true"])')
                names = free.evaluate_all("keys => keys.map(key => key.ariaLabel)")
                if names and self.press(names[0], ".choices", seen):
                    break
        self.push(titled(f"{verb} {' '.join(faces)}"), ".choices")

    def keep(self, faces):
        """The dice on the table if the page knows them, and any faces if it is cut off. That may change midway."""
        for seen in self.looks():
            keys = seen["keys"]
            said = next((key for key in keys if re.fullmatch(r"Keep( \d)+", key)), "")
            picked = said.split()[1:] or [key[-1] for key in seen["pressed"] if "showing" in key]
            face = next(iter(Counter(faces) - Counter(picked)), None)
            if face is None:
                if self.press(said or "Keep", ".choices", seen):
                    return
                continue
            ways = (key for key in keys if re.fullmatch(rf"(Die \d, showing|One more) {face}|Keep some…", key))
            if seen["sight"] != "waiting" and (way := next((key for key in ways if key not in seen["pressed"]), None)):
                self.press(way, ".choices", seen)

    def show(self, faces):
        """The setting stays on, so no roll may follow."""
        if not self._has_last_dice:
            self.push("Last dice only", ".choices")
            self._has_last_dice = True
        for face in faces:
            self.push(f"Die {face}", ".die-keys")

    def fill(self, box):
        """A box's key has its score too, if the page knows it."""
        for seen in self.looks():
            key = next((key for key in seen["keys"] if key.split(":")[0] == titled(box)), None)
            if key and self.press(key, ":is(.boxes, .score-card)", seen):
                return

    def score(self, actor, points):
        self.page.locator(".pad-tabs").wait_for()
        assert self.press("Scores", ".pad-tabs")
        if f"{actor}:" not in self.page.locator(".prompt").inner_text():
            assert self.press(f"Score for {actor}")
        for key in (*points, "Next"):
            assert self.press(key, ".number-pad")

    def type(self, key, text):
        self.push(key)
        self.page.locator("dialog input").last.fill(text)
        self.page.keyboard.press("Enter")
        self.page.locator("dialog").wait_for(state="detached")

    def enter(self, entry, rules):
        actor, verb, *words = entry.replace(":", "", 1).split()
        if verb == "note":
            self.type("Note", " ".join(words))
        elif verb == "roll":
            self.roll(actor, words, rules == "goblin-tribe")
        elif verb == "score" and " ".join(words).isdigit():
            self.score(actor, words[0])
        elif rules == "freeform":
            self.type("Type a line", entry)
        elif verb == "loot":
            self.take(verb, words)
        elif verb == "keep":
            self.keep(words)
        elif verb == "shows":
            self.show(words)
        elif verb == "fill":
            self.fill(words[0])
        elif verb == "draw":
            rank, suit = re.fullmatch("(.*?)([SHDC]?)", words[0]).groups()
            self.choose(actor, verb, [(rank + SUITS[suit] if suit else "Joker", True)], [rank, "Cards…"])
        else:
            whole = [(entry, False), (" ".join([titled(verb), *words]), False), *((word, True) for word in words)]
            self.choose(actor, verb, whole, [f"{titled(verb)}…"])
