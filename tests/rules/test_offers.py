"""What the public API offers a game of its own: how each offer is typed, refused and described."""

import pytest
from helpers import rules_file

from tablelog.replay import Refusal


@pytest.fixture
def game(log, tmp_path):
    def start(turn, members=""):
        log.new("g", rules=rules_file(tmp_path / "mine.py", turn, members), players="Ann, Bob")
        return lambda *lines: [told.entry for told in log.record("g", *lines).entries]

    return start


def test_a_number_in_a_range_is_never_the_start_of_another(game, log):
    record = game("play.score(player, (await play.offer(Choose(player, 'bid', range(10, 31)))).number)")
    with pytest.raises(Refusal, match="a number from 10 to 30"):
        record("bid 3")
    assert (record("bid 30 b 12"), log.show("g").scores) == (["Ann: bid 30", "Bob: bid 12"], {"Ann": 30, "Bob": 12})


def test_a_verb_takes_two_arguments_each_of_which_may_be_cut_short(game, log):
    record = game("play.say(str((await play.offer(Choose(player, 'move', [(1, 'left'), (2, 'far right')]))).words))")
    assert log.show("g").offers[0]["parts"] == [["1", "left"], ["2", "far right"]]
    with pytest.raises(Refusal, match='after "move 2": far right'):
        record("move 2 left")
    assert record("move 2 far", "move 1 l") == ["Ann: move 2 far right", "Bob: move 1 left"]
    assert log.show("g").last.says[0] == "('1', 'left')."


def test_only_a_legal_handful_can_be_taken(game, log):
    record = game("await play.offer(Take(player, 'keep', [4, 1, 3], lambda dice: sum(dice) == 4))")
    assert log.show("g").offers[0]["handfuls"] == [[1, 3], [4]]
    with pytest.raises(Refusal, match="Expected 1 3 or 4"):
        record("keep all")
    assert record("keep 31") == ["Ann: keep 3 1"]


def test_a_games_own_score_and_pass_leave_the_rulings_of_those_names_open(game, log):
    record = game("await play.offer(Choose(player, 'score', ['ones', 5]), Choose(player, 'pass'))")
    record("Ann: score +7 !", "Ann: score 5", "Bob: score 2 ! miscounted", "Bob: pass")
    assert (log.show("g").scores, log.show("g").round) == ({"Ann": 7, "Bob": 2}, 2)
    assert log.record("g", "Ann: pass !").entries[0].says == ("Ann's turn ends with no effect.",)


def test_a_games_own_pass_that_is_not_on_offer_is_not_taken_for_the_ruling(game):
    record = game("await play.roll(player)\nawait play.offer(Choose(player, 'pass'))")
    with pytest.raises(Refusal, match='Ann cannot enter "pass" now') as caught:
        record("pass")
    assert caught.value.ruling == ""


def test_a_verb_needs_no_example_even_after_an_unspoken_stop_or_out_of_turn(game):
    record = game("await play.offer(Choose(player, 'bet'))\nawait play.offer(Choose(player, 'stand', implied=True))")
    assert record("Bob: bet !", "Ann: bet") == ["Bob: bet !", "Bob: stand", "Ann: bet"]


def test_a_deck_of_the_games_own_cards_gives_only_what_is_left_in_it(game, log):
    turn = "card = await play.draw(player)\nplay.put(player, 'row', card, 1)\nif card == 'Freeze': play.shuffle()"
    record = game(turn, "decks = {'deck': [7, 12, 12, 'Freeze']}")
    assert record("7") == ["Ann: draw 7"]
    with pytest.raises(Refusal, match="7 is not left in the deck"):
        record("draw 7")
    record("freeze", "draw 7")
    state = log.show("g")
    assert ([item["item"] for item in state.tracks["row"]], state.decks["deck"]["left"]) == (["7", "Freeze", "7"], 3)


def test_with_no_panels_of_its_own_a_game_shows_its_turn_and_its_counters(game, log):
    record = game(
        "play.count(player, 'lives', 3)\nplay.show('Pot', 12, await play.roll(player))\nawait play.roll(player)"
    )
    record("4")
    turn, counters = log.show("g").panels
    assert (turn.lines[1].text, turn.lines[0].faces) == ("12", (4,))
    assert (counters.columns, counters.lines[0].cells) == (("Ann", "Bob"), ("3", ""))
