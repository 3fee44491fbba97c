import pytest
from helpers import Game


@pytest.fixture(params=[1, 2], ids=["version 1", "version 2"])
def game(request):
    return Game("freeform", ["Ann", "Bob"], request.param)


def test_it_starts_in_round_0_and_the_table_says_when_rounds_and_turns_begin(game):
    assert game.table.turns.round == 0
    turns = game.play("table: round / Bob: turn").table.turns
    assert (turns.round, turns.actor) == (1, "Bob")


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("Ann: roll 35", "Ann: roll 3 5"),
        ("ann 3 5", "Ann: roll 3 5"),
        ("Ann: roll D20 17,4", "Ann: roll d20 17 4"),
        ("Ann: roll d3 2", "Ann: roll d3 2"),
        ("Ann: roll d6 2", "Ann: roll 2"),
        ("Ann: Keep  1 1 5", "Ann: keep 1 1 5"),
        ("Bob: 10♠", "Bob: draw 10S"),
        ("Bob: draw queen of spades FROM market", "Bob: draw QS from market"),
        ("Bob: pass", "Bob: pass"),
        ("Bob: e2e4 Check", "Bob: e2e4 Check"),
        ("Bob: tu²n", "Bob: tu2n"),
        ("table: end bob", "table: end Bob"),
    ],
)
def test_each_line_is_one_entry(game, line, entry):
    assert game.play(line).entries == [entry]


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("roll 3", "does not say who did it"),
        ("Ann: roll 7", "A d6 has no 7"),
        ("Ann: roll d20 21", "A d20 has no 21"),
        ("Ann: roll d20 174", "A d20 has no 174"),
        ("Ann: roll", 'Cannot read "" as dice'),
        ("Ann: roll d0 1", "A d0 has no 1"),
        ("Ann: (5)", "does not start with a verb"),
    ],
)
def test_nonsense_is_still_refused(game, line, saying):
    game.refuses(line, saying)


def test_scores_add_subtract_and_are_set_and_may_be_negative(game):
    assert game.play("Ann: score +25 full house / Ann: score 25 / Bob: score -5").scores == [50, -5]
    assert game.play("Ann: score =40 / Bob: score - 1").scores == [40, -6]


def test_a_pool_exists_once_named_and_cannot_go_below_zero(game):
    game.play("table: give 5 from supply to Bank / Ann: give 2 from bank to ann")
    game.play("Ann: give 2 wood from supply to Ann / Ann: give 1 Wood from Ann to supply")
    assert game.pools == {"Bank": 3, "Ann": 2, "Ann/wood": 1}
    game.refuses("Ann: give 3 from Ann to Bob", "Ann has 2, not 3")


def test_a_name_may_hold_a_keyword():
    game = Game("freeform", ["Back to Front"]).play("table: give 2 from supply to back to front")
    game.play("table: draw Escape from Colditz from market")
    assert (game.pools, game.table.decks["market"].drawn) == ({"Back to Front": 2}, ["Escape from Colditz"])


def test_decks_are_sized_drawn_from_and_shuffled(game):
    decks = game.play("table: deck market 2 / Bob: draw QS from market / Bob: draw The Fool").table.decks
    assert [(name, deck.left, deck.drawn) for name, deck in decks.items()] == [
        ("market", 1, ["QS"]),
        ("deck", None, ["The Fool"]),
    ]
    game.play("Ann: draw 2C from market").refuses("Ann: draw 3C from market", "no cards left")
    assert game.play("table: shuffle market").table.decks["market"].left == 2


def test_a_track_keeps_its_order(game):
    game.play("Ann: put net on gate / Ann: put log on gate / Bob: put pit trap on gate at 1 / Bob: take NET from gate")
    assert game.table.tracks["gate"] == [("Bob", "pit trap"), ("Ann", "log")]
    game.refuses("Bob: take net from gate", "It has pit trap and log")
    game.refuses("Bob: put net on gate at 4", "from 1 to 3")


def test_after_the_end_only_a_note_may_follow(game):
    assert game.play("table: end Ann, Bob / table: note good game").winners == ["Ann", "Bob"]
    game.refuses("Ann: score 1", "The game is over")


@pytest.mark.parametrize("line", ["score+25", "sc 25", "score: 25", "SCORE25", "score 25!", "score 25 Yahtzee!"])
def test_a_score_typed_loosely_is_never_taken_for_a_free_choice_or_a_ruling(game, line):
    assert (game.play(f"Ann: {line}").scores, game.draft.added[0].entry.ruling) == ([25, 0], None)


def test_an_exclamation_is_part_of_a_name_and_a_lone_one_is_harmless(game):
    game.play("Ann: draw Go to jail! from chance / table: give 1 from supply to Ann! / table: end ! late")
    assert (game.table.decks["chance"].drawn, game.pools, game.winners) == (["Go to jail!"], {"Ann": 1}, [])


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("Ann: score 1 500", "could be 1500, or 1 with a label"),
        ("Ann: roll d8 35", "A d8 has no 35"),
        ("Ann: d market 52", "could be draw or deck"),
    ],
)
def test_what_could_be_misread_is_refused(game, line, saying):
    game.refuses(line, saying)
