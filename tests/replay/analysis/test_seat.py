"""Playing against bots from a seat, and practice games."""

import json
import random
from collections import Counter
from itertools import pairwise

import pytest
from helpers import GOBLINS, NAMES, SAMPLES, entries, rules_file

from tablelog.replay import Refusal, dice, dilemma, hint, play, recap, standings
from tablelog.replay.exchange.samples import add_samples
from tablelog.replay.logbook import store_of
from tablelog.replay.views.catalogue import describe

WITH_BOTS = [path.stem for path in SAMPLES if describe(path.stem).has_bots]
SHORT = {"pig": {"goal": 20}, "farkle": {"goal": 1500}, "goblin-tribe": {}, "yahtzee": {}, "yatzy": {}}
SHORT |= {"hearts": {"goal": 1}, "spades": {"goal": 1, "trick": 1}, "oh-hell": {"hands": "3..1"}}


def practice(log, rules="kirkbuzzer", players="Ann, Bob, Cy", name="p", **options):
    log.new(name, rules=rules, players=players, options=options, practice=True)


def play_through(log, ref, seat, choose, **settings):
    """Every choice that the seat was given."""
    asked, played = [], play(log, ref, seat=seat, **settings)
    while played.choice:
        asked.append(played.choice)
        played = play(log, ref, choose(played.choice), seat=seat, **settings)
    assert played.state.over
    return asked


@pytest.fixture
def scratcher(log):
    """Mog may lend a die for the roll of Snag, who has chosen to brag."""
    log.new("g", rules="goblin-tribe", players=GOBLINS)
    log.record("g", "ability sleazy ability connected ability back ability trap", "order Snag Grub Mog Zit", "brag")
    log.branch("g", "b")
    return log


@pytest.mark.parametrize("rules", WITH_BOTS)
def test_a_seat_is_asked_only_for_real_choices_and_each_listed_line_is_taken(log, rules):
    players = GOBLINS if rules in ("goblin-tribe", "hearts", "spades") else NAMES[:3]
    practice(log, rules, players, **SHORT.get(rules, {"rounds": 3}))
    rng = random.Random(1)
    asked = play_through(log, "p", players[1], lambda choice: rng.choice(choice.lines), seed=2, bot="random")
    assert asked
    assert all(len(choice.lines) > 1 for choice in asked)
    assert {offer["actor"] for choice in asked for offer in choice.offers} == {players[1]}
    assert all(told.simulated for turn in log.replay("p").turns for told in turn.entries)
    assert log.audit("p").ok


def test_a_line_is_the_seats_choice_and_the_real_game_is_untouched(friday):
    real = friday.export("friday")
    friday.branch("friday@5", "b")
    played = play(friday, "friday/b", "stop", seat="bob", seed=1)
    assert [played.entries[0].entry, played.state.scores["Bob"], played.state.over] == ["Bob: stop", 6, True]
    assert friday.export("friday") == real
    friday.undo("friday")
    with pytest.raises(Refusal, match="main is what happened"):
        play(friday, "friday", "stop", seat="Cy")


def test_a_roll_that_is_owed_is_made_for_the_seat(friday):
    friday.branch("friday@9", "b", instead="Cy: roll")
    with pytest.raises(Refusal, match="owed"):
        play(friday, "friday/b", "stop", seat="Cy")
    assert play(friday, "friday/b", seat="Cy", seed=1).entries[0].entry.startswith("Cy: roll ")


def test_the_same_seed_and_choices_give_the_same_game_however_the_calls_fall(log):
    for name, seed in (("a", 5), ("b", 5), ("c", 6)):
        practice(log, name=name, rounds=3)
        if name == "b":  # Her first die is rolled on request, and then a call adds nothing.
            play(log, name, "roll", seat="Ann", seed=seed)
        play_through(log, name, "Ann", lambda _: "stop", seed=seed)
    assert entries(log, "a") == entries(log, "b") != entries(log, "c")


def test_one_seed_gives_fair_and_fresh_dice_from_call_to_call(log, tmp_path):
    turn = "while (await play.offer(Roll(player), Choose(player, 'stop'))).verb == 'roll':\n    pass"
    practice(log, rules_file(tmp_path / "mine.py", turn), "Ann, Bob")
    faces = [play(log, "p", "roll", seat="Ann", seed=7).entries[0].entry[-1] for _ in range(180)]
    assert all(15 <= Counter(faces)[face] <= 45 for face in "123456")
    assert 15 <= sum(one == other for one, other in pairwise(faces)) <= 45


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("6", "rolled and the cards are drawn for Ann"),
        ("roll 6 6", "rolled and the cards are drawn for Ann"),
        ("keep none roll 6 6 6 6 6", "rolled and the cards are drawn for Ann"),
        ("Bob: fill chance", "Ann's seat"),
        ("note hello", "not a move"),
        ("fill chance ! because", "not a move"),
        ("Ann: score 50 ! gift", "Ann"),
        ("keep 7", "cannot keep"),
        ("roll", 'cannot enter "roll"'),
        ("pass", "Expected one of Ann's choices"),
        ("dance", "Cannot read"),
        ("", "no choice in it"),
        ("# nothing", "no entry in it"),
    ],
)
def test_a_line_that_is_not_the_seats_own_choice_is_refused_and_changes_nothing(log, line, saying):
    practice(log, "yahtzee", "Ann, Bob")
    head = play(log, "p", seat="Ann", seed=1).state.head
    with pytest.raises(Refusal, match=saying) as caught:
        play(log, "p", line, seat="Ann", seed=1)
    assert (caught.value.remedy, log.show("p").head) == (None, head)


@pytest.mark.parametrize("line", ["shows 6 6 6 6 6", "fill yahtzee 50"])
def test_a_seat_cannot_report_a_result_in_place_of_rolling(log, line):
    practice(log, "yahtzee", "Ann")
    with pytest.raises(Refusal, match="not a move"):
        play(log, "p", line, seat="Ann")


def test_a_seat_cannot_draw_a_card_of_its_choosing_or_choose_out_of_turn(log):
    practice(log, "goblin-tribe", GOBLINS)
    with pytest.raises(Refusal, match="cards are drawn for Snag"):
        play(log, "p", "draw AS", seat="Snag")
    assert play(log, "p", "ability sleazy", seat="Mog", seed=1).entries[0].entry == "Mog: ability sleazy"
    practice(log, name="q")
    with pytest.raises(Refusal, match="Bob has no choice to make here"):
        play(log, "q", "stop", seat="Bob")
    with pytest.raises(Refusal, match="Expected Ann, Bob or Cy"):
        play(log, "q", seat="priest")


def test_an_optional_offer_waits_for_the_seat_which_may_take_it_or_let_it_go_by(scratcher):
    waiting = play(scratcher, "g/b", seat="Mog", seed=1)
    assert (waiting.entries, waiting.choice.lines) == ((), ("lend Snag", "pass"))
    assert hint(scratcher, "g/b", seat="Mog", bot="simple").line == "pass"
    assert play(scratcher, "g/b", "pass", seat="Mog", seed=1).entries[0].entry.startswith("Snag: roll")
    scratcher.undo("g/b", line=True)
    assert play(scratcher, "g/b", "lend Snag", seat="Mog", seed=1).entries[0].entry == "Mog: lend Snag"


def test_a_rival_may_still_lend_before_the_roll_that_the_seat_asks_for(scratcher):
    firsts = set()
    for seed in range(8):
        firsts.add(play(scratcher, "g/b", "roll", seat="Snag", seed=seed, bot="random").entries[0].entry[:9])
        scratcher.undo("g/b", line=True)
    assert firsts == {"Mog: lend", "Snag: rol"}


def test_a_designers_own_pass_is_their_move_and_another_word_lets_it_go_by(log, tmp_path):
    turn = """
    other = next(name for name in self.players if name != player)
    await play.offer(Roll(player), Choose(other, "pass", optional=True))
    """
    practice(log, rules_file(tmp_path / "mine.py", turn), "Ann, Bob")
    assert play(log, "p", seat="Bob", bot="random").choice.lines == ("pass", "wait")
    assert play(log, "p", "pass", seat="Bob", bot="random").entries[0].entry == "Bob: pass"


def test_a_hint_is_the_best_move_in_a_solved_game_and_writes_nothing(friday):
    seal = friday.audit("friday").seal
    assert hint(friday, "friday@8", seat="Cy").line == "roll"
    with pytest.raises(Refusal, match="Ann has no choice"):
        hint(friday, "friday@8", seat="Ann")
    assert friday.audit("friday").seal == seal


def test_a_dilemma_has_every_choice_even_where_the_branch_chose_to_roll(friday):
    friday.branch("friday@9", "b", instead="Cy: roll")
    play(friday, "friday/b", seed=1)
    found = dilemma(friday, "friday/b@9")
    assert (found.state.at, found.state.owed, found.choice.lines) == (8, None, ("roll", "stop"))
    with pytest.raises(Refusal, match="no choice"):
        dilemma(friday, "friday@1")


def test_a_repeated_request_gets_its_first_answer(log):
    practice(log)
    first, again = (play(log, "p", seat="Bob", key="k") for _ in range(2))
    assert first == again


def test_practice_games_and_their_rematches_stay_out_of_the_season_and_the_dice_tests(friday):
    def figures():
        return [standings(friday).json(), recap(friday).json(), dice(friday).json()]

    before = figures()
    friday.new("p", rules="kirkbuzzer", players="Ann, Bob, Cy", options={"rounds": 1}, practice=True, seat="Bob")
    play(friday, "p", seed=1)
    assert friday.rematch("p").automata == ("Ann", "Cy")
    friday.record("p 2", "3 5 stop")
    assert figures() == before
    add_samples(store_of(friday))
    assert {game.name for game in friday.games() if game.practice} == {"p", "p 2"}


@pytest.mark.parametrize("rules", ["freeform", "wizard"])
def test_there_is_no_practice_game_where_bots_cannot_play(log, rules):
    with pytest.raises(Refusal, match="Bots cannot play"):
        practice(log, rules, NAMES[:4])


def test_the_command_plays_up_to_the_seats_choice_and_says_what_it_may_type(cli):
    assert "--as" in cli("new", "p", "--rules", "kirkbuzzer", "--players", "Ann, Bob, Cy", "--practice").stdout
    told = cli("play", "p", "--as", "Cy", "--seed", 1).stdout
    assert ("Search: " in told, "Cy may type: roll, stop" in told) == (True, True)
    assert "bot would choose" in cli("play", "p", "--as", "Cy", "--hint").stdout
    played = json.loads(cli("play", "p", "--as", "Cy", "stop", "--seed", 1, "--json").stdout)
    assert (played["entries"][0]["entry"], played["choice"]["seat"]) == ("Cy: stop", "Cy")
    assert "--as" in cli("play", "p", "stop", status=2).output
    assert "practice" in cli("games").stdout
