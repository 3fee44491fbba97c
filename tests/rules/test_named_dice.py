"""Dice with named faces: typing them, their chances, and all that works with any other entry."""

import io
from collections import Counter
from itertools import combinations, product
from math import exp

import pytest
from helpers import documented_rules, entries, rules_file

from tablelog.replay import Logbook, Refusal, balance, check_rules, dice, play, review, whatif
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.prompting import completions
from tablelog.replay.rulebooks.lookup import find_rules, rules_under
from tablelog.rules import NamedDice, Throw
from tablelog.rules.offers import kinds_of
from tablelog.rules.registry import make_header
from tablelog.rules.search.columns import Columns
from tablelog.rules.search.features import Features
from tablelog.rules.search.node import start_of

SIDES = {"a": "x x y", "b": "x y z z", "c": "y z"}
MIXED = """
await play.roll(player)
dice = await play.throw(player, ["red", "red", "blue"])
kept = await play.offer(Take(player, "keep", dice))
await play.offer(Choose(player, "go"), Choose(player, "heal"))
play.score(player, kept.faces.count(1) + 10 * kept.faces.count("blue"))
"""
MIXED_DICE = 'named_dice = {"red": [1, 10, "Gold", "heal"], "blue": ["Gold", "death-ray"]}'


@pytest.fixture
def start(log, tmp_path):
    def start_a_game(name, *lines, players="Ann, Bob"):
        path = rules_file(tmp_path / "m.py", MIXED, MIXED_DICE) if name == "mixed" else documented_rules(tmp_path, name)
        log.new("g", rules=path, players=players)
        for line in lines:
            log.record("g", line)

    return start_a_game


def test_dice_are_counted_by_face_by_kind_or_by_both():
    thrown = NamedDice(["reef weed", "deep pearl", "reef pearl"])
    assert [thrown.count(name) for name in ("pearl", "reef", "reef pearl", "eel", "pea")] == [2, 2, 1, 0, 0]
    assert ("weed" in thrown, "eel" in thrown) == (True, False)
    assert thrown.only("weed", "deep") == ("deep pearl", "reef weed")
    assert NamedDice({"reef": 3, "deep": 1}) - thrown.kinds() == ("reef",)
    assert (thrown + NamedDice(["reef eel"])).count("reef") == 3


def test_the_outcomes_are_those_of_every_draw_and_every_side():
    kinds, cup = kinds_of(SIDES), ["a", "a", "b", "b", "b", "c"]
    expected = Counter()
    for drawn in (draws := list(combinations(cup, 2))):
        for faces in (falls := list(product(*(kinds.sides[kind] for kind in ("b", *drawn))))):
            expected[tuple(sorted(faces))] += 1 / len(draws) / len(falls)
    throw = Throw("Ann", ["b"], 2, cup).among(kinds)
    assert {entry.faces: chance for entry, chance in throw.outcomes()} == pytest.approx(dict(expected))
    assert throw.outcome_count() == len(throw.outcomes()) == len(expected)
    luck = KeyedLuck(1, 1)
    seen = Counter(tuple(sorted(throw.sample(1, luck).faces)) for _ in range(5_000))
    assert {faces: seen[faces] / 5_000 for faces in expected} == pytest.approx(dict(expected), abs=0.012)


@pytest.mark.parametrize(
    ("name", "lines", "last"),
    [
        ("farm", ["ann COW, f h"], ["Ann: roll cow fox hen"]),
        ("farm", ["roll cow hen hen keep h h roll fox"], ["Ann: keep hen hen", "Ann: roll fox"]),
        ("farm", ["cow hen hen st"], ["Ann: roll cow hen hen", "Ann: stop"]),
        ("pearls", ["r w d p"], ["Ann: roll reef weed, deep pearl"]),
        ("pearls", ["reef weed, deep weed", "eel, reef pearl"], ["Ann: roll deep eel, reef pearl"]),
        ("pearls", ["reef weed, deep weed", "pearl pearl"], ["Ann: roll deep pearl, reef pearl"]),
        ("pearls", ["d p d p", "d p d p ! found one"], ["Ann: roll deep pearl, deep pearl ! found one"]),
        ("mixed", ["4", "10 1 death ray"], ["Ann: roll red 10, red 1, blue death-ray"]),
        ("mixed", ["4", "1 heal gold keep gold heal"], ["Ann: keep blue Gold red heal"]),
        ("mixed", ["4", "1 heal gold keep 1 go"], ["Ann: keep red 1", "Ann: go"]),
    ],
)
def test_a_throw_is_typed_freely_and_its_export_reads_back(log, start, name, lines, last):
    start(name, *lines)
    assert entries(log)[-len(last) :] == last
    log.import_file(io.BytesIO(log.export("g").encode()), name="copy")
    assert entries(log, "copy") == entries(log)


@pytest.mark.parametrize(
    ("name", "lines", "saying"),
    [
        ("farm", ["roll cow hen"], "Ann rolls 3 dice here, not 2."),
        ("farm", ["roll cow hen stop"], "Ann rolls 3 dice here, not 2."),
        ("farm", ["roll cow hen hen fox"], "Ann rolls 3 dice here, not 4."),
        ("farm", ["roll cow pig hen"], '"pig" is not a face of these dice. Expected cow, hen or fox.'),
        ("farm", ["roll 1 2 3"], '"1" is not a face of these dice.'),
        ("farm", ["cow hen hen", "keep cow fox"], "Expected some of cow, hen, hen, or none, but not all."),
        ("pearls", ["roll pearl pearl"], "More than one kind of die could show"),
        ("pearls", ["roll reef pearl, deep"], "The face of the deep die is missing."),
        ("pearls", ["r w r p", "deep eel, deep eel"], "That roll lacks one reef die."),
        ("pearls", ["d p d p", "d p d p"], "The cup has 1 deep left, not 2."),
        ("mixed", ["4", "blue heal"], '"heal" is not a face of the blue die. Expected Gold or death-ray.'),
        ("mixed", ["4", "death-ray death-ray gold"], "These dice cannot show those faces."),
        ("mixed", ["4", "1 gold gold", "keep gold"], 'as in "blue Gold"'),
        ("mixed", ["4 1 1"], "Ann rolls 1 die here, not 3."),
    ],
)
def test_a_wrong_throw_is_refused_with_its_reason(log, start, name, lines, saying):
    start(name, *lines[:-1])
    with pytest.raises(Refusal) as caught:
        log.record("g", lines[-1])
    assert saying in " ".join(str(caught.value).split())
    assert len(entries(log)) == len(lines) - 1


def test_a_player_may_be_named_like_a_kind(log, start):
    start("pearls", "reef pearl, deep eel", "Reef stop", players="Reef, Bob")
    assert entries(log) == ["Reef: roll reef pearl, deep eel", "Reef: stop"]


@pytest.mark.parametrize(
    ("name", "typed", "found"),
    [
        ("farm", "Ann: roll cow ", ("", ["cow", "hen", "fox"])),
        ("farm", "cow h", ("h", ["hen"])),
        ("pearls", "roll ", ("", ["reef", "deep"])),
        ("pearls", "Ann: roll deep pearl, reef w", ("w", ["weed"])),
        ("mixed", "4 roll 1 heal gold keep red ", ("", ["1", "heal"])),
    ],
)
def test_the_prompt_completes_a_word_of_a_throw(log, start, name, typed, found):
    start(name)
    assert completions(log, "g", typed) == found


def test_a_throw_is_corrected_renamed_and_audited_and_shows_without_its_rules(log, start, tmp_path, monkeypatch):
    start("pearls", "reef pearl, deep weed", "deep pearl, reef pearl", "stop", "deep eel, reef weed")
    log.amend("g@1", "reef eel, deep weed")
    log.rename("g", "Anna", player="Ann")
    assert (entries(log)[0], log.show("g").scores) == ("Anna: roll reef eel, deep weed", {"Anna": 2, "Bob": 0})
    assert log.audit("g").ok
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "a-stranger"))
    with Logbook(tmp_path / "other.db") as other:
        other.import_file(io.BytesIO(log.export("g", "jsonl").encode()), name="g")
        assert other.show("g").panels[0].lines[0].faces == ("deep eel", "reef weed")
        assert entries(other) == entries(log)


def test_kept_dice_are_shown_by_name_and_count_by_kind(log, start, cli):
    start("mixed", "4", "1 heal gold")
    assert "[blue Gold] [red 1] [red heal]" in cli("show", "g").output
    assert log.record("g", "keep all", "go").state.scores["Ann"] == 11


def test_the_fairness_test_keeps_each_kind_apart_from_the_others_and_from_numbered_dice(log, start):
    start("mixed", "4", "1 1 gold")
    found = dice(log, "g")
    assert {(test.sides, test.rolls) for test in found.dice} == {(6, 1)}
    assert [(test.who, test.die, test.counts) for test in found.named] == [
        ("all", "blue", (1, 0)),
        ("Ann", "blue", (1, 0)),
        ("all", "red", (2, 0, 0, 0)),
        ("Ann", "red", (2, 0, 0, 0)),
    ]


def test_the_fairness_test_expects_a_face_as_often_as_it_has_sides(log, start, cli):
    start("farm", *["hen hen hen stop", "cow cow fox stop"] * 3)
    everyone, ann, bob = dice(log, "g").named
    assert (everyone.faces, everyone.counts, everyone.expected) == (("cow", "hen", "fox"), (6, 9, 3), (6, 9, 3))
    assert (everyone.chi_square, everyone.verdict) == (0, "too few rolls to tell")
    assert (ann.chi_square, ann.p) == pytest.approx((9, exp(-9 / 2)))
    assert (bob.who, bob.counts) == ("Bob", (6, 0, 3))
    assert "Ann farm cow 0 3.0 0.033 too few rolls to tell hen 9 4.5 fox 0 1.5" in " ".join(cli("dice").output.split())


def test_the_fairness_test_says_whose_dice_it_cannot_know(log, start, cli, tmp_path, monkeypatch):
    start("farm", "cow hen fox")
    assert dice(log).untrusted == ()
    monkeypatch.setenv("TABLELOG_HOME", str(tmp_path / "a stranger"))
    said = cli("dice").output
    assert 'left out until you trust its rules: tablelog rules trust "g"' in said
    assert "No dice" not in said


def test_a_named_die_that_favours_a_face_looks_biased(log, tmp_path):
    for name in ("g", "h"):
        log.new(name, rules=documented_rules(tmp_path, "farm"), players="Ann, Bob")
        log.record(name, *["fox fox hen stop"] * 6)
    assert [(test.who, test.rolls, test.verdict) for test in dice(log).named] == [
        ("all", 36, "looks biased"),
        ("Ann", 18, "too few rolls to tell"),
        ("Bob", 18, "too few rolls to tell"),
    ]


def test_a_choice_is_solved_exactly_whatever_order_the_dice_were_typed_in(log, start):
    start("farm", "hen fox cow", "stop", players="Ann")
    lines = {line.entry: line for line in whatif(log, "g@2").lines}
    assert all(line.exact for line in lines.values())
    worth = {entry: line.worth["Ann"].p for entry, line in lines.items()}
    assert worth["Ann: keep cow hen"] - worth["Ann: stop"] == pytest.approx(2 / 6 * 7 + 3 / 6 * 5, abs=1e-3)
    assert [choice.exact for choice in review(log, "g").choices] == [True]


def test_a_learned_bot_sees_how_many_dice_of_each_kind_there_are(tmp_path):
    book = find_rules(documented_rules(tmp_path, "pearls"))
    rules = rules_under(make_header(book, ["Ann", "Bob"], {}), book)
    features, node = Features(rules, Columns(room=500)), start_of(rules)
    features.of(node, features.places(node.referee.table, "Ann"))
    assert {"offer/dice cup of reef=4", "key.3 of deep=3"} <= set(features.columns.numbers)


def test_a_playtest_keeps_whole_games_and_bots_finish_one(log, start, tmp_path):
    start("pearls", "reef pearl, deep weed")
    log.branch("g@1", "sim")
    play(log, "g/sim", bot="random")
    assert log.show("g/sim").over
    balance(tmp_path / "pearls.py", 2, games=10, bots=["random", "random"], keep=1, log=log)
    assert [log.show(game.name).over for game in log.games() if game.simulated] == [True]


@pytest.mark.parametrize(
    ("members", "turn", "saying"),
    [
        ("", "await play.throw(player, ['coin'])", "needs the rule set to have named_dice"),
        ("named_dice = {'coin': 'a b'}", "await play.throw(player, ['con'])", 'no die "con"'),
        ("named_dice = {'coin': 'a b'}", "await play.throw(player, 3)", "dice must be a list of names"),
        ("named_dice = {'coin': 'a b'}", "await play.throw(player, [], 2, ['coin'])", "draw 2 from a cup of 1 die"),
        ("named_dice = {'coin': 'a b'}", "await play.throw(player)", "a throw takes 1 to 1,000 dice, not 0"),
        ("named_dice = {'coin': 'a b'}", "await play.offer(Take(player, 'keep', ['c']))", "none of the named_dice"),
        ("named_dice = {'coin': ['a', 'b c']}", "pass", "expected one word"),
        ("named_dice = {'coin': 'a none'}", "pass", '"none" cannot name'),
        ("named_dice = {'red': 'red b', 'blue': 'b c'}", "pass", "would be typed alike"),
        ("named_dice = ['a', 'b']", "pass", "named_dice must be a dict"),
    ],
)
def test_a_designers_mistake_is_named_with_its_line(tmp_path, members, turn, saying):
    (problem,) = check_rules(rules_file(tmp_path / "mine.py", turn, members)).problems
    assert saying in problem.why
    assert problem.line
