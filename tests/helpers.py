"""Short ways for tests to set a table up, and a random player that knows only the offers."""

import io
import itertools
import os
import random
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from tablelog.events import Chose, Drew, Noted, Refusal, Rolled
from tablelog.replay.edits.draft import Draft
from tablelog.replay.notation.canonical import entry_text, header_lines
from tablelog.replay.rulebooks.sampling import random_entry
from tablelog.rules import Choose, Draw, Figures, Roll, Take
from tablelog.rules.registry import make_header, rule_set

ROOT = Path(__file__).parent.parent
SAMPLES = sorted((ROOT / "samples").glob("*.tlog"))
TABLELOG = [sys.executable, "-c", "from tablelog.cli.start import main; main()"]
NAMES = ["Ann", "Bob", "Cy", "Dee", "Eli", "Flo"]
GOBLINS = ["Snag", "Grub", "Mog", "Zit"]


def run(db, *words, **settings):
    """The real command, in a process of its own."""
    settings.setdefault("input", "")
    if "preexec_fn" in settings:  # A limit on the size of files would leave bytecode cut short.
        settings["env"] = settings.get("env", os.environ) | {"PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.run([*TABLELOG, "--db", str(db), *words], capture_output=True, encoding="utf-8", **settings)


def new_at_version(log, game, version, players, rules="freeform", options=None):
    """Start a game under any version of its rules. Only a file's header can ask for an old one."""
    names = players.split(", ") if isinstance(players, str) else players
    text = "\n".join(header_lines(make_header(rules, names, options or {}, version)))
    return log.import_file(io.BytesIO(text.encode()), name=game).state


class Game:
    """A game in memory. Lines may be joined with " / "."""

    def __init__(self, rules, players=NAMES[:3], version=None, **options):
        self.draft = Draft.fresh(make_header(rules, players, options, version))
        self.referee = self.draft.referee

    def play(self, *texts):
        for text in texts:
            for line in text.split(" / "):
                self.draft.type(line)
        return self

    def refuses(self, line, saying):
        assert saying, "a refusal is tested with its reason"
        before = self.entries
        with pytest.raises(Refusal) as caught:
            self.draft.type(line)
        assert saying in str(caught.value)
        assert self.entries == before
        return caught.value

    @property
    def table(self):
        return self.referee.table

    @property
    def entries(self):
        return [entry_text(added.entry, self.referee.rules) for added in self.draft.added]

    @property
    def scores(self):
        return [self.table.scores[player] for player in self.referee.rules.seated(self.table)]

    @property
    def pools(self):
        return {pool: self.table.pools.size(pool) for pool in self.referee.rules.pools()} | self.table.pools.held

    @property
    def summary(self):
        return self.referee.rules.summary(self.table)

    @property
    def next(self):
        return self.referee.offers[0].actor

    @property
    def winners(self):
        return list(self.table.turns.winners) if self.table.turns.over else None


def random_value(option, rng):
    if isinstance(option.default, str):
        return rng.choice(option.choices or (option.default, option.example))
    if isinstance(option.default, bool):
        return rng.random() < 0.5
    if not option.tacit:
        return rng.randint(option.least, 3)
    # Near the default, since the far ends make long games. They have tests of their own.
    return rng.choice([option.default, rng.randint(option.least, min(option.most, option.default + 2))])


def random_game(rules, rng):
    cls = rule_set(rules)
    options = {option.name: random_value(option, rng) for option in cls.options}
    return Game(rules, NAMES[: rng.randint(cls.seats[0], min(6, cls.seats[-1]))], **options)


def random_offered(referee, rng):
    offer = rng.choice(referee.offers)
    match offer:
        case Roll():
            sides = offer.sides if offer.count else rng.choice([6, 3, 20])
            faces = [rng.choice([sides, rng.randint(1, sides), rng.randint(1, sides)]) for _ in range(offer.count or 2)]
            short = offer.pool and rng.random() < 0.1
            actor = offer.actor or rng.choice(referee.rules.players)
            return Rolled(actor, tuple(face for face in faces if face > 3 or not short), sides, short)
        case Draw():
            return Drew(offer.actor, offer.deck, offer.stock.pick(rng.random()))
        case Choose() if not isinstance(offer, Figures):
            return rng.choice(offer.moves())
        case Take() if not offer.legal:
            return offer.move(face for face in offer.faces if rng.random() < 0.7)
        case _:
            return random_entry([offer], rng)


def random_form(referee, rng):
    """An entry that may be made at any time. It is not always legal."""
    rules = referee.rules
    form = rng.choice(referee.forms)
    actor = "table" if form.by == "table" else rng.choice(rules.players)
    ruling = "why not" if form.ruling else None
    if form.lists_players:
        if form.verb == "team":
            return Chose(actor, "team", (rng.choice(["Red", "Blue"]),), (rng.choice(rules.seated(referee.table)),))
        ends = rng.random() < 0.15
        ruling = "the money is out" if rules.header.options.get("money") else ruling
        winners = rules.players[:1] if rules.refereed else tuple(rules.playing(referee.table)[:1])
        if ends and not winners and form.slots:
            return Chose(actor, form.verb, ("lost",))
        return Chose(actor, form.verb, (), winners, ruling) if ends else Noted(actor, "nearly: over! # 1")
    if form.verb == "scores":
        return Chose(actor, "scores", (" ".join(rng.choice(["4", "-", "2½", "3x8"]) for _ in form.present),))
    blanks = {"count": ["1", "2"], "points": ["+5", "-3", "=7"], "text": ["full house"], "name": ["gate", "Pit Trap"]}
    slots = [slot for slot in form.slots if not slot.optional or rng.random() < 0.5]
    values = {slot.name: rng.choice(slot.among or blanks[slot.kind]) for slot in slots}
    words = form.words(values) if form.verb else ("1", "5")
    return Chose(actor, form.verb or "keep", words, ruling=ruling)


def random_out_of_turn(referee, rng):
    offers = referee.offers_out_of_turn(rng.choice(referee.rules.players))
    match offers[:1]:
        case [Roll(actor=actor)]:
            return Rolled(actor, (rng.randint(1, 6),), ruling="out of turn")
        case [Choose() as offer]:
            return Chose(offer.actor, offer.verb, offer.choices[:1], ruling="")
    return Noted("table", "nobody cut in")


def play_randomly(game, seed, rulings=0.0):
    """Play to the end, and yield after each entry. A game with no referee is played through its forms."""
    rng, referee = random.Random(seed), game.referee
    rulings = rulings if referee.rules.refereed else 0.8
    while not referee.table.turns.over:
        assert game.draft.end < 5000, "the game does not end"
        if referee.rules.title == "Spades" and referee.table.turns.round > 8:  # Random bids only ever lose points.
            game.draft.enter(Chose("table", "end", ruling="bedtime"), "table")
        elif rng.random() >= rulings:
            game.draft.enter(random_offered(referee, rng), "table")
        else:
            try:
                game.draft.enter(rng.choice([random_form, random_out_of_turn])(referee, rng), "table")
            except Refusal:
                continue
        yield


class Served:
    """`tablelog serve` in a process of its own. It is only ever reached on loopback."""

    def __init__(self, db, *flags):
        self.command = [*TABLELOG, "--db", str(db), "serve", *flags]
        self.port = 0
        self.start()

    def start(self):
        words = [*self.command, "--port", str(self.port)]
        self.process = subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8")
        self.printed = "".join(itertools.takewhile(lambda line: "Ctrl-C" not in line, self.process.stdout))
        self.port = int(re.search(r":(\d+)/", self.printed)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def stop(self, crash=False):
        self.process.kill() if crash else self.process.terminate()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def rules_file(path, turn, members="", top=""):
    """A two-round game for two or three, whose `turn` starts on line 9 if there is nothing at the `top`."""
    lines = [
        "from tablelog.rules import *",
        top,
        "class Mine(RuleSet):",
        "    seats = range(2, 4)",
        "    def is_over(self, table):",
        "        return self.rounds_played(table) >= 2",
        "    async def turn(self, play):",
        "        player = play.player",
        textwrap.indent(textwrap.dedent(turn).strip(), 8 * " "),
        textwrap.indent(textwrap.dedent(members).strip(), 4 * " "),
    ]
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return path


def entries(log, ref="g"):
    """A line's entries, without its notes."""
    return [told.entry for turn in log.replay(ref).turns for told in turn.entries if ": note" not in told.entry]


def documented_rules(folder, name):
    """Save one of the example files of docs/rules-api.md."""
    found = re.search(rf"```python\n(# {name}\.py\n.*?)```", (ROOT / "docs/rules-api.md").read_text("utf-8"), re.DOTALL)
    (path := folder / f"{name}.py").write_text(found[1], "utf-8")
    return path
