"""Whole games tapped in a hurry over a bad connection. The log is what the scribe meant, or the taps show as held."""

import io
import random
import re

import pytest
from helpers import SAMPLES, entries
from hurried import Hurried

MISHAPS = ["outage", "lost replies", "recovery", "reload", "note", "second scribe", "look away", "wrong die"]


class Evening:
    def __init__(self, log, scribe, rng, meant):
        self.log, self.scribe, self.rng, self.meant = log, scribe, rng, meant
        self.page, self.fingers = scribe.page, Hurried(scribe.page, rng)
        self.rules = log.show("g").rules
        self.trouble = None
        self.page.route("**/api/**", self._carry)

    def _carry(self, route):
        is_a_write = route.request.method == "POST"
        if is_a_write and self.trouble == "lost replies":
            route.fetch()
        if self.trouble == "outage" or (is_a_write and self.trouble):
            return route.abort()
        return route.continue_()

    def settle(self, done):
        self.trouble = None
        self.page.evaluate("dispatchEvent(new Event('online'))")
        self.scribe.shows("✓ Saved", ".saved")
        assert entries(self.log) == self.meant[:done]

    def both_record(self, done):
        """Another device records the same entry first. The scribe's own is held, and dropping it leaves one."""
        self.settle(done)
        self.trouble = "outage"
        self.log.record("g", self.meant[done])
        self.fingers.enter(self.meant[done], self.rules)
        self.trouble = None
        self.scribe.shows(re.compile(r"\d+ held"), ".saved")
        self.scribe.shows("Not recorded", ".trouble")
        self.fingers.push("Drop mine", ".trouble")
        self.settle(done + 1)

    def enter(self, done, mishap):
        entry = self.meant[done]
        if mishap == "second scribe":
            return self.both_record(done)
        if mishap in ("outage", "lost replies"):
            self.trouble = mishap
        elif mishap == "recovery":
            self.settle(done)
        elif mishap == "reload":
            self.trouble = self.trouble and "lost replies"  # The page itself must be able to load.
            self.page.reload()
        elif mishap == "note":
            self.log.record("g", "note from another phone")
        elif mishap == "look away":
            for view in ("audit", "record"):
                self.page.evaluate(f"location.hash = 'game=g&view={view}'")
                self.page.locator(f".page-{view}").wait_for()
        elif mishap == "wrong die" and re.fullmatch(r"\w+: roll \d", entry) and self.rules.startswith("kirkbuzzer"):
            self.fingers.push(f"Die {self.rng.randint(1, 6)}", ".die-keys")
            self.fingers.push("Undo", ".tools")
        return self.fingers.enter(entry, self.rules)


GAMES = {path.stem: path.read_text("utf-8") for path in SAMPLES if path.stem != "yatzy"}  # It has yahtzee's keys.
MOST_ENTRIES = dict.fromkeys(["pig", "farkle", "yahtzee"], 45)
GAMES["grid"] = "rules: freeform\nplayers: Ann, Bob, Cy\n" + "".join(
    f"{name}: score {number * 11 % 27}\n" for number, name in enumerate(["Ann", "Bob", "Cy"] * 10)
)


@pytest.mark.parametrize("sample", GAMES)
def test_the_log_is_what_a_hurried_scribe_meant(sample, log, served, phone, request):
    start = log.show(f"{log.import_file(io.BytesIO(GAMES[sample].encode()), name='meant').game}@0")
    meant = entries(log, start.game)[: MOST_ENTRIES.get(sample)]
    for seed in range(request.config.getoption("--evenings")):
        rng = random.Random(f"{sample} {seed}")
        log.new("g", rules=start.rules, players=start.players, options=start.options, version=start.version)
        evening = Evening(log, phone(f"{served.url}/#game=g&view=record", 375, 553), rng, meant)
        evening.scribe.shows("Saved", ".saved")
        mishaps = [*MISHAPS * 2, "outage", "outage"][: len(meant)]
        plan = dict(zip(rng.sample(range(len(meant)), len(mishaps)), mishaps, strict=True))
        for done in range(len(meant)):
            evening.enter(done, plan.get(done))
        evening.settle(len(meant))
        assert (evening.fingers.slips > 0, log.audit("g").ok) == (True, True)
        evening.page.close()
        log.rename("g", f"evening {seed}")
