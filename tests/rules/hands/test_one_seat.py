"""Verdicts and bots use only what one seat could see."""

from pathlib import Path
from random import Random

import pytest

from tablelog.events import Chose
from tablelog.replay import balance, chances, review, whatif
from tablelog.replay.analysis.bots.seating import seated
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import decide
from tablelog.replay.analysis.verdicts import weighing
from tablelog.replay.analysis.verdicts.choices import is_a_choice
from tablelog.replay.notation.canonical import entry_text
from tablelog.replay.rulebooks.lookup import find_rules, rules_of
from tablelog.rules.analysis import filled
from tablelog.rules.hands.worlds import whole_hands, world_from
from tablelog.rules.referee import Position, Referee
from tablelog.rules.registry import make_header

LETTERS, CUPS = (Path(__file__).with_name(name) for name in ("letters.py", "cups.py"))
PLAYERS = ["Ann", "Bob", "Cy"]
FOUR = [*PLAYERS, "Dee"]
GAMES = [(LETTERS, PLAYERS), (CUPS, PLAYERS), ("hearts", FOUR), ("spades", FOUR), ("oh-hell", PLAYERS)]


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(weighing, "_BUDGET", 3)
    monkeypatch.setattr("tablelog.replay.analysis.verdicts.whatif._PLAYED_BUDGET", 1)
    monkeypatch.setattr("tablelog.replay.analysis.verdicts.whatif._OTHERS_BUDGET", 0)


def choice_points(rules, players, seed):
    """Each choice of a random game whose hands are all known, with the entries up to it and the choice itself."""
    rules = rules_of(make_header(find_rules(rules), players, {}))
    referee, luck, entries = Referee(Position(rules)), KeyedLuck(seed, 0), []
    bots = seated(rules, ["random"] * len(players))
    while referee.offers and referee.table.turns.round < (2 if rules.has_sheet_notes else 3):
        entry = filled(decide(referee, bots, luck), referee.table.turns.round, luck)
        if entry.verb != "holds" and is_a_choice(referee, entry):
            yield referee, [*entries], entry
        entries.append(entry)
        referee.take_up(entry)


def another_world(referee, who, seed):
    """The other hands, dealt again to fit what one player knows."""
    stock, known = referee.rules.secret_stock, referee.table.hands.seen_by(who)
    return known, whole_hands(known, stock, stock.drawn(referee.table), Random(seed).random)


@pytest.mark.parametrize(
    ("rules", "players", "bot"),
    [
        (*game, bot)
        for game in GAMES
        for bot in ("default", "simple" if isinstance(game[0], str) else "learned", "random")
    ],
)
def test_a_bot_makes_the_same_move_whatever_it_cannot_see(rules, players, bot):
    differed = 0
    for seed in range(2 if isinstance(rules, str) else 8):
        for referee, _, entry in choice_points(rules, players, seed):
            bots, other = seated(referee.rules, [bot] * len(players)), Referee(referee.position())
            other.suppose(world_from(*another_world(referee, entry.actor, seed)))
            differed += any(other.table.hands.cards(who) != referee.table.hands.cards(who) for who in players)
            assert decide(other, bots, KeyedLuck(seed, 1)) == decide(referee, bots, KeyedLuck(seed, 1))
    assert differed > 10


@pytest.mark.parametrize(("rules", "players"), GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_two_games_that_differ_only_in_unseen_cards_give_the_same_verdict(log, rules, players, seed):
    points = [
        (entries, entry, [another_world(referee, entry.actor, n)[1] for n in (1, 2)], referee.rules)
        for referee, entries, entry in choice_points(rules, players, seed)
    ]
    entries, entry, worlds, made = Random(seed).choice([point for point in points if point[2][0] != point[2][1]])
    found = []
    for name, world in zip("ab", worlds, strict=True):
        told = [each for each in entries if each.verb != "holds" or each.actor == entry.actor]
        told += [*(Chose(who, "holds", tuple(cards)) for who, cards in world.items() if cards), entry]
        log.new(name, rules=rules, players=players)
        log.record(name, *(entry_text(each, made) for each in told))
        found.append((whatif(log, f"{name}@{len(told)}").lines, review(log, name, player=entry.actor).choices[-1]))
    assert found[0] == found[1]
    assert (len(found[0][0]) > 1, any(line.exact for line in found[0][0])) == (True, False)


def test_a_users_bot_is_shown_its_own_hand_and_no_other():
    seen = []

    def choose(view):
        hands = view.table.hands
        seen.append((len(view.hand), [hands.cards(who) for who in view.players if who != view.me]))
        return view.choices[0]

    balance(CUPS, 2, bot=choose, games=3)
    assert seen == [(2, [[]])] * len(seen) != []


def test_a_blind_guess_is_no_blunder_and_a_choice_with_an_unknown_hand_has_no_verdict(log):
    log.new("g", rules=CUPS, players="Ann, Bob")
    log.record("g", "guess 2")
    unknown = whatif(log, "g@1")
    assert (len(unknown.lines), unknown.hand) == (
        1,
        "Too little is known of the hand that Ann held, so this choice has no verdict.",
    )
    assert review(log, "g").choices[0].verdict == "hand unknown"
    log.record("g", "Ann: reveal 1 6", "Bob: reveal 6 6")
    found = whatif(log, "g@1", bot=lambda view: "guess 2", games=300)
    assert (found.hand, found.exact, "bluff" in found.basis) == ("Ann held 1 6.", False, True)
    assert [line.gain.high < 0 for line in found.lines[1:]] == [True] * 4
    assert not chances(log, "g@0", games=20).exact


def test_a_result_has_a_what_if_even_where_no_trump_was_named(log):
    log.new("g", rules="oh-hell", players="Ann, Bob, Cy", options={"hands": "2"})
    log.record("g", "table: bids 1 0 0", "table: tricks 1 0 1")
    [line] = whatif(log, "g@2", games=2).lines
    assert (line.verdict, line.worth["Ann"].p) == (None, 11)
