"""The bots of Hearts, Spades and Oh Hell, their shortcut, and what is built on them."""

from random import Random

import pytest
from helpers import NAMES, ROOT, Game, random_value

from tablelog.events import Chose
from tablelog.replay import balance, chances, dilemma, hint, play, review, whatif
from tablelog.replay.analysis.bots.seating import analyst_of, seated
from tablelog.replay.analysis.intervals import difference
from tablelog.replay.analysis.luck import KeyedLuck
from tablelog.replay.analysis.playout import Playouts, StartingPoint, decide, play_out
from tablelog.rules.analysis import filled, shares
from tablelog.rules.games.tricks.analysts import dealt
from tablelog.rules.games.tricks.sight import BITS
from tablelog.rules.offers import Look
from tablelog.rules.registry import rule_set

FOUR = NAMES[:4]
GAMES = ["hearts", "spades", "oh-hell"]
SHORT = {"hearts": {"goal": 30}, "spades": {"goal": 120, "bag-limit": 3}, "oh-hell": {"hands": "4..1..2"}}


def played_on(game, bot, luck, moves):
    referee, bots = game.referee, seated(game.referee.rules, [bot] * len(game.referee.rules.players))
    for _ in range(moves):
        if referee.offers:
            game.draft.enter(filled(decide(referee, bots, luck), referee.table.turns.round, luck), "simulated")
    return game


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("bot", ["default", "simple"])
def test_the_shortcut_scores_a_hand_as_the_referee_does_from_any_position(rules, bot):
    for seed in range(12):
        rng, luck = Random(seed), KeyedLuck(seed, 0)
        options = {
            option.name: random_value(option, rng) for option in rule_set(rules).options if option.name != "goal"
        }
        game = Game(rules, NAMES[: rng.randint(3, 6) if rules == "oh-hell" else 4], **options)
        played_on(game, "random", luck, rng.randrange(70) * (seed > 0))
        if rules == "oh-hell" and seed % 3 == 1:
            game.play("Bob: leave !")
        if seed % 4 == 2 and (early := [o for who in FOUR for o in game.referee.offers_out_of_turn(who)]):
            game.play(f"{early[0].actor}: play {early[0].picks()[0][0]} !")
        referee, seats = game.referee, len(game.referee.rules.players)
        starts = [StartingPoint(referee.position())]
        if not referee.next_look():
            seen = game.table.hands.seen_by(game.next)
            starts.append(StartingPoint(referee.position(), None, seen, rng.choice(referee.offers[0].moves())))
        job = Playouts(starts, [bot] * seats, "", range(2), unit="points")
        assert analyst_of(referee.rules).finish_hand(game.table, None, (), bot, "points") == []
        assert play_out(job) == play_out(job._replace(shortcut=False))


@pytest.mark.parametrize("rules", GAMES)
def test_the_shortcut_ends_a_game_as_the_referee_does_with_the_same_deals(rules):
    for seed in range(8):
        game = played_on(Game(rules, FOUR, **SHORT[rules]), "default", KeyedLuck(seed, 0), 12)
        hands, luck = {who: game.table.hands.cards(who) for who in FOUR}, KeyedLuck(seed, 1)
        [quick] = analyst_of(game.referee.rules).finish_hand(
            game.table, None, [(hands, KeyedLuck(seed, 1))], "default", "win"
        )
        while game.winners is None:
            if isinstance(look := game.referee.next_look(), Look):
                cards = dealt(luck, game.table.turns.round, range(4), game.table.hands.count(look.actor))
                own = tuple(card for card, bit in BITS.items() if bit & cards[FOUR.index(look.actor)])
                game.draft.enter(Chose(look.actor, "holds", own), "simulated")
            else:
                played_on(game, "default", luck, 1)
        assert quick == shares([FOUR.index(who) for who in game.winners], 4)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("baseline", ["simple", "random"])
def test_the_default_bot_scores_clearly_better_than_each_baseline(rules, baseline):
    game = Game(rules, FOUR)
    seats = ["default", baseline, "default" if rules == "spades" else baseline, baseline]
    ours, theirs = (
        play_out(Playouts([StartingPoint(game.referee.position())], bots, "", range(60), unit="points"))[0][0]
        for bots in (seats, [baseline] * 4)
    )
    lead = difference(ours, theirs, of_shares=False)
    assert (-lead if rules == "hearts" else lead).low > 0


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("bot", ["default", "random"])
def test_bots_finish_a_game_of_results_and_break_no_rule(log, rules, bot):
    log.new("g", rules=rules, players=FOUR, options=SHORT[rules])
    log.record("g", "points 4 13 9 0" if rules == "hearts" else "bids 2 1 1 1")
    log.branch("g", "b")
    assert play(log, "g/b", seed=1, bot=bot).state.over
    assert (log.audit("g").ok, log.audit("g").findings, "revoke" in str(log.replay("g/b").json())) == (True, (), False)


def test_a_card_is_judged_in_the_points_of_its_hand(log):
    log.new("g", rules="hearts", players=FOUR)
    log.record("g", "Dee: holds KS 2S AH KH QH AD KD 5D 4D AC KC 4C 3C", "Ann: 2C", "QC 5C 4C", "3S QS")
    log.record("g", "KS")
    found = whatif(log, "g@8", games=200)
    assert (found.unit, [(line.entry, line.verdict) for line in found.lines[1:]]) == (
        "points",
        [("Dee: play 2S", "better")],
    )
    assert dilemma(log, "g@8").choice.lines == ("play KS", "play 2S")
    verdicts = {choice.at: choice.verdict for choice in review(log, "g", games=200).choices}
    assert (verdicts[8], verdicts[7]) == ("blunder", "hand unknown")


def test_a_bid_is_judged_by_the_hand_that_play_reveals_if_the_trump_was_named(log):
    for name, lines in (("g", ["trump H", "bid 0 bid 0 bid 0"]), ("late", ["bid 0 bid 0 bid 0", "trump H"])):
        log.new(name, rules="oh-hell", players=NAMES[:3], options={"hands": "1"})
        log.record(name, *lines, "AH 2C 3C")
    first = review(log, "g").choices[0]
    assert (first.better, first.cost) == ("Ann: bid 1", 10)
    assert {choice.verdict for choice in review(log, "late").choices} == {"hand unknown"}


@pytest.mark.parametrize(("rules", "line"), [("hearts", "points 4 13 9 0"), ("spades", "bid 3 bid 4 bid 2 bid 3")])
def test_a_review_of_results_says_only_that_no_hand_is_known(log, cli, monkeypatch, rules, line):
    log.new("g", rules=rules, players=FOUR)
    log.record("g", line)
    monkeypatch.setattr("tablelog.replay.analysis.playout._Games.results", None)
    [said] = cli("review", "g").stdout.splitlines()
    assert said.startswith("No hand is known")


def test_chances_follow_the_score(log):
    log.import_file(ROOT / "samples/spades.tlog", name="g")
    found = chances(log, f"g@{log.show('g').at - 1}", games=50)
    assert found.win["Ann"] == found.win["Cy"]
    assert found.win["Ann"].low > found.win["Bob"].high


def test_a_seat_is_shown_its_own_hand_and_no_other(log):
    log.new("p", rules="spades", players=FOUR, practice=True)
    played = play(log, "p", seat="Ann", seed=1)
    assert [told.entry for told in played.entries] == [f"Ann: holds {' '.join(played.choice.hand)}"]
    assert (len(played.choice.hand), hint(log, "p", seat="Ann").line in played.choice.lines) == (13, True)


def test_the_lab_counts_bids_as_choices_and_nothing_else():
    found = balance("oh-hell", 3, options={"hands": "2"}, games=20)
    assert {figure.name for figure in found.figures if "Choices" in figure.section} == {"bid 0", "bid 1", "bid 2"}


def test_the_lab_counts_partners_as_one_winner():
    figures = {figure.name: figure.value for figure in balance("spades", 4, options={"goal": 120}, games=10).figures}
    assert figures["The win is shared"].p == 0
    assert figures["Winning margin"].p > 10
    assert figures["The halfway leader wins"].p > 0


@pytest.mark.parametrize("before", [[], ["Ann: 2C", "3C AC 2H"]])
def test_a_result_is_worth_its_own_points_and_has_no_verdict(log, before):
    log.new("g", rules="hearts", players=FOUR)
    at = log.record("g", *before, "points 4 13 9 0").state.at
    [line] = whatif(log, f"g@{at}", games=10).lines
    assert ([worth.p for worth in line.worth.values()], line.verdict) == ([4, 13, 9, 0], None)


def test_the_result_that_ends_the_game_is_worth_its_own_points(log):
    log.new("g", rules="spades", players=NAMES[:4], options={"goal": 100})
    log.record("g", "table: bids 5 1 5 2", "table: tricks 5 1 5 2")
    [line] = whatif(log, "g@2", games=4).lines
    assert (line.worth["Ann"].p, line.worth["Bob"].p) == (100, 30)


def test_a_revoke_is_set_beside_the_legal_cards_and_has_no_verdict(log):
    log.new("g", rules="oh-hell", players=NAMES[:3], options={"hands": "3"})
    log.record("g", "table: trump H", "table: bids 2 0 0", "Bob: holds 3S 9D 5C", "Ann: play AS", "Bob: play 9D")
    found = whatif(log, "g@5", games=20)
    assert [line.entry for line in found.lines] == ["Bob: play 9D", "Bob: play 3S"]
    assert found.advice == "That card was against the rules, so it has no verdict."
