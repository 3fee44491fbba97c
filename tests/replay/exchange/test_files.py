import io
import random
import re
import unicodedata

import pytest
from helpers import SAMPLES
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tablelog.events import chain
from tablelog.replay import Refusal
from tablelog.replay.notation.text import decode

CLEAN = "rules: kirkbuzzer\nplayers: Zoë, Bob, Cy\noptions: rounds=1\n\nZoë: roll 3\ntable: note café – ok\nZoë: stop\n"
HEADER = "rules: kirkbuzzer\nplayers: Ann, Bob, Cy\n"

SAVED = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode() + b"\x1a",
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "pasted line ends": lambda text: text.replace("\n", "\u2028").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "blank lines in odd places": lambda text: ("\n \n" + text.replace("\n", "\n\t\n\n")).encode(),
    "indents and no last line end": lambda text: text.replace("\n", "  \n\t").rstrip().encode(),
    "capitals in the header": lambda text: re.sub(
        "^(rules|options).*", lambda m: m[0].upper(), text, flags=re.M
    ).encode(),
}


def imported(log, data, name="g", **settings):
    return log.import_file(io.BytesIO(data.encode() if isinstance(data, str) else data), name=name, **settings)


def refusal_of(log, data, saying):
    with pytest.raises(Refusal, match=saying) as caught:
        imported(log, data)
    return caught.value


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_files_game(log, way):
    for index, text in enumerate([CLEAN, *(sample.read_text("utf-8") for sample in SAMPLES)]):
        imported(log, text, f"clean{index}")
        imported(log, SAVED[way](text), f"saved{index}")
        assert log.export(f"saved{index}") == log.export(f"clean{index}")


@settings(derandomize=True, max_examples=300)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
@example("rules: freeform\nplayers: €5")
@example("table: note encoding: cp1252 é")
def test_unicode_text_is_never_taken_for_another_encoding(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert decode(text.encode(encoding)) == text


def test_export_writes_the_canonical_form(log):
    imported(log, "Friday #3\nPlayers: Ann; Bob; Cy\nRULES: Kirkbuzzer # the original\nDate: 6 March 2026\n\n3 5 bank")
    assert log.export("g") == (
        "rules: kirkbuzzer\nversion: 1\nplayers: Ann, Bob, Cy\n"
        "options: rounds=12, forgiven=0, debt=no, strict-hide=no\n"
        "title: Friday #3\ndate: 2026-03-06\n\n# Round 1\nAnn: roll 3\nAnn: roll 5\nAnn: stop\n"
    )


def test_comments_are_counted_and_not_stored(log):
    assert imported(log, f"# one\n{HEADER}# two\nAnn: 3 # three\nnote # not one").comments == 3
    assert "three" not in log.export("g", "jsonl")


@pytest.mark.parametrize(
    "date",
    ["2026-03-13", "2026/3/13", "13/03/2026", "3/13/2026", "13.03.2026", "Friday 13th March 2026", "Mar 13, 2026"],
)
def test_a_date_in_a_common_spelling(log, date):
    imported(log, f"{HEADER}date: {date}")
    assert "date: 2026-03-13" in log.export("g")


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        (f"{HEADER}date: 06/03/2026", "line 3: .*2026-03-06 or 2026-06-03"),
        (f"{HEADER}date: March 2026", "line 3: .*part of a date"),
        (f"{HEADER}date: 2026-02-30", "line 3: .*not a date"),
        (f"{HEADER}\n\nAnn: 3\nAnn: sotp", 'line 6: Cannot read "sotp"'),
        (f"{HEADER}options: speed=3", "line 3: .*\nExpected rounds, forgiven, debt, strict-hide, "),
        (f"{HEADER}options: debt=maybe", "line 3: .*\nExpected yes or no"),
        (f"{HEADER}options: rounds=1001", "line 3: .*\n.*limit of 1,000"),
        (f"{HEADER}options: rounds=0", "line 3: "),
        (f"{HEADER}options: debt", "line 3: .*no value"),
        (f"{HEADER}options: rounds=2, rounds=3", "line 3: .*two values"),
        (f"{HEADER}version: 9", "line 3: .*\n.*upgrade tablelog"),
        (f"{HEADER}players: A, B, C", "line 3: .*twice"),
        ("rules: chess\nplayers: A, B", "line 1: .*\nExpected kirkbuzzer, "),
        ("rules: goblin-tribe\nplayers: A, B", "line 2: .*4 to 6 players, not 2"),
        ("rules: freeform\nplayers: " + ",".join(f"P{n}" for n in range(101)), "line 2: .*100 players"),
        ("rules: kirkbuzzer\nAnn: 3", 'line 2: .*comes before "players:"'),
        (f"Ann: 3\n{HEADER}", "line 1: .*comes before"),
        ("", 'line 1: .*no "rules:"'),
        (b"PK\x03\x04...", "Word or Excel"),
        (b"{\\rtf1 rules", "rich text"),
        (HEADER.encode() + b"Ann: \x00\x81", "not text"),
        (HEADER.encode("utf-16")[:-1], "not text"),
        (HEADER.encode("utf-16-le"), "not text"),
        (HEADER + "#" * 9 * 2**20, "8 MB"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_a_bad_file_names_the_line_and_leaves_no_game_or_log_behind(log, text, saying):
    refusal_of(log, text, saying)
    assert not log.path.exists()


def test_a_branch_holds_at_most_50000_entries(log, monkeypatch):
    monkeypatch.setattr("tablelog.events.limits.ENTRIES", 3)
    refusal_of(log, f"{HEADER}1 2\n3 stop", "line 4: That is over the limit of 3 entries")


def test_a_partial_import_keeps_whole_lines_up_to_the_first_bad_one(log):
    done = imported(log, f"{HEADER}Ann: 3 5\nBob: 2 9\nBob: 4", partial=True)
    assert (done.entries, done.state.turn, done.stopped[:7]) == (2, "Ann", "line 4:")


@pytest.mark.parametrize("form", ["tlog", "jsonl"])
def test_a_longer_copy_extends_a_game_and_one_that_diverged_is_refused(log, form):
    imported(log, f"{HEADER}3 5 stop", "phone")
    short = log.export("phone", form)
    imported(log, short)
    log.record("phone", "2 4")
    assert [imported(log, text).outcome for text in (log.export("phone", form), short)] == ["extended", "unchanged"]
    assert log.export("g", form) == log.export("phone", form)
    log.record("g", "stop")
    log.record("phone", "6")
    refusal = refusal_of(log, log.export("phone", form), "another name")
    assert (refusal.code, log.show("g").at) == ("conflict", 6)


def test_a_file_under_other_rules_is_no_copy(log):
    imported(log, HEADER)
    refusal_of(log, f"{HEADER}options: debt=yes\n3", "debt=yes")


@pytest.mark.parametrize("way", ["a byte-order mark", "UTF-16", "Windows line ends"])
def test_json_lines_survive_being_saved_again(friday, way):
    saved = SAVED[way](friday.export("friday", "jsonl")).rstrip(b"\x1a")
    assert imported(friday, saved).seal == friday.audit("friday").seal


@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: [line.replace('"faces":[3]', '"faces":[4]') for line in lines], "seal does not match"),
        (lambda lines: lines[:2] + lines[3:], "line 3"),
        (lambda lines: lines * 2, "more after the seal"),
        (lambda lines: [line.replace('"format":2', '"format":3') for line in lines], "upgrade tablelog"),
        (lambda lines: [line.replace('"rolled"', '"spun"') for line in lines], "upgrade tablelog"),
        (lambda lines: [line.replace('"head"', '"tag"') for line in lines], "upgrade tablelog"),
        (lambda lines: [line.replace('"faces":[3]', '"faces":["3"]') for line in lines], "line 3: It is not a row"),
        (lambda lines: [line.replace('"faces":[3]', '"faces":[true]') for line in lines], "line 3: It is not a row"),
        (lambda lines: [line.replace('"sides"', '"x":1,"sides"') for line in lines], "line 3: It is not a row"),
        (lambda lines: [line.replace("Ann", "\\ud800") for line in lines], "line 1: It is not a row"),
        (lambda lines: ['{"a":' + "[" * 100_000], "line 1"),
        (lambda lines: ['{"a":"' + "x" * 2**20], "1 MB"),
    ],
)
def test_spoiled_json_lines_are_refused(friday, spoil, saying):
    refusal_of(friday, "\n".join(spoil(friday.export("friday", "jsonl").splitlines())), re.escape(saying))
    assert len(friday.games()) == 1


PIECES = [
    *'0123456789 ,:#!-.?\n"{}[]',
    "...",
    "roll",
    "table",
    "give 1 from",
    " to ",
    "\x00",
    "é",
    "⚅",
    "²",
    "٣",
    "null",
    "-1",
    "9" * 30,
    "order",
    "end",
    "d0",
]


def mutated(text, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text))
        other = rng.randrange(len(text))
        piece = rng.choice([rng.choice(PIECES), text[other : other + rng.randint(0, 25)], ""])
        text = text[:at] + piece + text[at + rng.choice([0, 1, 1, 6]) :]
    return text


def resealed(text):
    rows, last = [row for row in text.split("\n")[:-2] if row.strip()], ""
    for row in rows:
        last = chain.link(last, row)
    return "\n".join([*rows, f'{{"seal": "{chain.seal(len(rows), last)}"}}'])


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("form", ["tlog", "jsonl"])
def test_fuzzed_input_gives_a_game_or_a_refusal_and_never_another_exception(log, sample, form, pytestconfig):
    rng, outcomes = random.Random(sample.stem), set()
    text = log.export(log.import_file(sample).game, form)
    for run in range(pytestconfig.getoption("fuzz")):
        try:
            imported(log, resealed(mutated(text, rng)) if form == "jsonl" else mutated(text, rng), name := f"g{run}")
        except Refusal:
            outcomes.add("refused")
            continue
        outcomes.add("game")
        assert log.audit(name).ok or form == "jsonl"
        assert log.show(name).at == sum(len(turn.entries) for turn in log.replay(name).turns)
        assert log.export(name, "csv")
        if form == "tlog":
            imported(log, log.export(name), f"again{run}")
            assert log.export(f"again{run}") == log.export(name)
    assert outcomes == {"game", "refused"}


def test_windows_1252_pairs_that_are_utf_8_by_chance_stay_windows_1252(log):
    text = "rules: freeform\nplayers: JOSÉ, Zoë\nJOSÉ\xa0note JOSÉ’s go\n"
    assert imported(log, text.encode("cp1252")).state.last.entry == "JOSÉ: note JOSÉ’s go"


def test_a_date_that_may_start_with_a_short_year_is_refused(log):
    refusal_of(log, f"{HEADER}date: 26-03-13", "2013-03-26 or 2026-03-13")
