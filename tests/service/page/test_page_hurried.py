"""Whole games tapped in a hurry over a bad connection. The log is what the scribe meant, or the taps show as held."""

import io
import random
import re

import pytest
from helpers import SAMPLES, entries, new_at_version
from hurried import Hurried

MISHAPS = ["outage", "lost replies", "recovery", "reload", "note", "second scribe", "look away", "wrong die"]
TWO_PHONES = ["theirs arrives first", "ours arrives first"]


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

    def next_turn(self, done):
        """Where the next player's first roll is, if it and this entry are rolls with the same keys."""
        players, now = self.log.show("g").players, self.meant[done].split()
        at = next((at for at in range(done, len(self.meant)) if not self.meant[at].startswith(now[0])), done)
        then = self.meant[at].split()
        are_alike = now[1] == then[1] == "roll" and len(now) == len(then)
        are_players = now[0] != then[0] and {now[0][:-1], then[0][:-1]} <= set(players)
        return at if are_alike and are_players and self.rules != "goblin-tribe" else None

    def a_turn_each(self, done, at, order):
        """In one outage another phone records this turn, and the scribe begins the next."""
        this, following = (self.meant[index].split(":")[0] for index in (done, at))
        self.settle(done)
        self.trouble = "outage"
        self.fingers.enter(self.meant[at], self.rules)
        self.scribe.shows(f"Not {this}?", ".trouble")
        if order == "ours arrives first":
            self.fingers.push(f"Not {this}?", ".trouble")
            assert self.fingers.press(following)
            self.trouble = None
            self.scribe.shows(f"Send for {this}", ".trouble")
        self.log.record("g", *self.meant[done:at])
        self.trouble = None
        self.scribe.shows("The table has changed", ".trouble")
        self.fingers.push("Send mine" if order == "ours arrives first" else f"Send for {following}", ".trouble")
        self.settle(at + 1)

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


ELSEWHERE = ("yatzy", "hearts", "spades", "oh-hell", "wizard")  # They have yahtzee's keys, or test_page_tricks.py.
GAMES = {path.stem: path.read_text("utf-8") for path in SAMPLES if path.stem not in ELSEWHERE}
MOST_ENTRIES = dict.fromkeys(["pig", "farkle", "yahtzee"], 45)
GAMES["grid"] = "rules: freeform\nplayers: Ann, Bob, Cy\n" + "".join(
    f"{name}: score {number * 11 % 27}\n" for number, name in enumerate(["Ann", "Bob", "Cy"] * 10)
)


@pytest.mark.parametrize("sample", GAMES)
@pytest.mark.needs_a_server
def test_the_log_is_what_a_hurried_scribe_meant(sample, log, served, phone, request):
    start = log.show(f"{log.import_file(io.BytesIO(GAMES[sample].encode()), name='meant').game}@0")
    meant = entries(log, start.game)[: MOST_ENTRIES.get(sample)]
    for seed in range(request.config.getoption("--evenings")):
        rng = random.Random(f"{sample} {seed}")
        new_at_version(log, "g", start.version, start.players, start.rules, start.options)
        evening = Evening(log, phone(f"{served.url}/#game=g&view=record", 375, 553), rng, meant)
        evening.scribe.shows("Saved", ".saved")
        mishaps = [*MISHAPS * 2, "outage", "outage"][: len(meant)]
        plan = dict(zip(rng.sample(range(len(meant)), len(mishaps)), mishaps, strict=True))
        orders, done = rng.sample(TWO_PHONES, 2), 0
        while done < len(meant):
            if orders and done not in plan and (at := evening.next_turn(done)):
                evening.a_turn_each(done, at, orders.pop())
                done = at
            else:
                evening.enter(done, plan.get(done))
            done += 1
        assert not (orders and sample in ("pig", "farkle"))
        evening.settle(len(meant))
        assert (evening.fingers.slips > 0, log.audit("g").ok) == (True, True)
        evening.page.close()
        log.rename("g", f"evening {seed}")
