"""Version 2 of freeform: what looks like a score or a roll is taken as one, or refused."""

from fractions import Fraction

import pytest
from helpers import Game, new_at_version

from tablelog.events import Refusal
from tablelog.replay.notation.sentences import sentences

PLAYERS = ["Ann", "Bob", "Cy"]


def sheet(**options):
    return Game("freeform", PLAYERS, **options)


def says(game):
    return " ".join(sentences(game.draft.added[-1].consequences, game.referee.rules))


def reads_back(game, **options):
    assert sheet(**options).play(*game.entries).draft.added == game.draft.added
    return game


@pytest.mark.parametrize(
    ("typed", "kept", "points"),
    [
        *[("87 + 77", "87+77", 164), ("87+77-4", "87+77-4", 160), ("3x8", "3x8", 24), ("3*8", "3*8", 24)],
        *[("12+", "12+", 12), ("9.+4", "9.+4", 13), ("12--3", "12--3", 15), ("2 + 3 × 4", "2+3x4", 14)],
    ],
)
def test_a_sum_is_added_up_and_keeps_its_terms(typed, kept, points):
    game = reads_back(sheet().play(f"Ann: score {typed}"))
    assert (game.entries, game.scores[0]) == ([f"Ann: score {kept}"], points)


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("13.5", "27/2"),
        ("13,5", "27/2"),
        ("2 1/2", "5/2"),
        ("2½", "5/2"),
        ("-2 ½", "-5/2"),
        ("1,250", "1250"),
        ("⅓", "1/3"),
    ],
)
def test_decimals_fractions_and_thousands(typed, points):
    assert reads_back(sheet().play(f"Ann: score {typed}")).scores[0] == Fraction(points)


def test_scores_are_exact_and_a_whole_one_is_an_int():
    game = sheet().play("Ann: score 0.1 / Ann: score 0.2 / Bob: score 0.5 / Bob: score =2")
    assert (game.scores, type(game.scores[1]), "Cy" in game.table.scores) == ([Fraction(3, 10), 2, 0], int, False)


@pytest.mark.parametrize(
    ("typed", "points"), [("25 full house", 25), ("30 3 of a kind", 30), ("5 for Bob", 5), ("5 round 2", 5)]
)
def test_a_label_may_follow_and_hold_digits(typed, points):
    game = reads_back(sheet().play(f"Ann: score {typed}"))
    assert (game.entries, game.scores[0]) == ([f"Ann: score {typed}"], points)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("Ann: score 1 500", "could be 1500, or 1 with a label"),
        ("Ann: score 1 500 bonus", "could be 1500, or 1 with a label"),
        ("Ann: score 4 13 9", "table: scores 4 13 9"),
        ("Ann: sco 4 13 9", "score 4+13+9"),
        ("Ann: score 4 Bob 13", "looks like a score for Bob"),
        ("Ann: score 4 Zed: score 13", "looks like another entry"),
        ("Ann: score 10 /2 laps", "more of the sum"),
        ("Ann: score 0,250", "more than one way"),
        ("Ann: score 4,13,9", "more than one way"),
        ("Ann: score 1/0", "not a fraction"),
        ("Ann: score 2²", "as points"),
        ("Ann: scores well", "as points"),
        ("Ann: score 1234567890", "9 digits"),
        ("Ann: score 0.1234567", "6 decimal places"),
        ("Ann: score " + "1+" * 300, "200 terms"),
        ("Ann: score 999999999x999999999", "points a score"),
        ("Ann, Bob score 5", "looks like a score"),
        ("table: Ann 4 Bob 13", "looks like a score"),
        ("Ann, Bob: roll 3", "takes one name"),
        ("Ann, Ann: score 3", "a name twice"),
        ("Ann, Zed: score 3", "Nobody here is called"),
        ("table: scores 4 13", "2 scores, for 3 players"),
        ("table: scores 4 13 9 1", "4 scores, for 3 players"),
        ("table: scores 4 + 1 13", "1 score, for 3 players"),
        ("table: scores 4,13,9", "1 score, for 3 players"),
        ("table: scores 4,13,9", "Separate scores with spaces"),
        ("table: scores Cy 4 Ann 3 Bob 1", "numbers in seat order"),
        ("table: scores - - -", "all blanks"),
        ("table: leave Ann", "Only a player can leave"),
        ("table: end won", "wins=together"),
        ("table: join ann", "already at this table"),
        ("table: join table", "has a meaning in the notation"),
        ("table: team Red", "team NAME = PLAYERS"),
        ("table: team Red =", "has no players"),
        ("table: team Bob = Ann", "already at this table"),
        ("Ann: roll 2d6=13", "cannot total 13"),
        ("Ann: roll 3d6 4 5", "a total or 3 faces"),
        ("Ann: roll 4dF + 2 0 +", "as Fudge dice"),
        ("Ann: roll d8 9 d6 ?", "A d8 has no 9"),
        ("Ann: roll 2d6+3", "as dice"),
        ("Ann: roll 2d0=0", "cannot be rolled"),
        ("Ann: 13.5", "For points: score 25"),
    ],
)
def test_what_could_be_misread_is_refused(line, saying):
    sheet().refuses(line, saying)


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        *[("Ann: score 87 + 77", [87, 0, 0]), ("Ann: score 2 1/2", [2, 0, 0]), ("Ann, Bob: score 5", [0, 0, 0])],
        *[("Ann: score 4 Bob: score 13", [4, 0, 0]), ("Ann: scores 25", [0, 0, 0]), ("table: join Dee", [0, 0, 0])],
        *[("table: score 4 13 9", [0, 0, 0]), ("Ann: score 20 minus 5", [20, 0, 0])],
    ],
)
def test_version_1_keeps_its_reading(line, scores):
    assert sheet(version=1).play(line).scores == scores


def test_version_1_has_no_options():
    with pytest.raises(Refusal, match="Version 3 has it"):
        sheet(version=1, wins="lowest")


@pytest.mark.parametrize(("typed", "points"), [("scores 25", 25), ("scored 25", 25), ("+25", 25), ("-5", -5)])
def test_scores_scored_and_a_sign_are_the_same_as_score(typed, points):
    assert sheet().play(f"Ann: {typed}").scores == [points, 0, 0]


@pytest.mark.parametrize("names", ["Ann, Bob", "ann and bob", "Ann & Bob"])
def test_several_players_each_get_the_score(names):
    assert sheet().play(f"{names}: score 5").entries == ["Ann: score 5", "Bob: score 5"]


def test_two_entries_on_one_line_are_whole_or_not_at_all():
    game = sheet().play("Ann: score 4 Bob: score 13", "Ann: +1, Bob, Cy: -1", "Cy: leave")
    game.refuses("Ann: score 4 Cy: score 13", "Cy has left")
    assert game.scores == [5, 12, -1]


@pytest.mark.parametrize("verb", ["scores", "score"])
def test_a_row_has_a_score_for_each_player_still_there(verb):
    game = sheet().play(f"table: {verb} 4 - 9+1 3 of a kind / Bob: leave / table: {verb} -1 2½")
    assert reads_back(game).scores == [3, 0, Fraction(25, 2)]


def test_other_verbs_stay_choices():
    lines = ["Bob: keep 1 1 5", "Bob: l", "Bob: say Ann: hello", "Bob: end turn"]
    assert (sheet().play(*lines).entries, sheet().play(*lines).scores) == (lines, [0, 0, 0])


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("Ann: give 2 from supply to Bbo", '"Bbo" is a new pool. Did you mean Bob?'),
        ("Ann: give 2 wood from supply to Anne", "Did you mean Ann?"),
        ("Ann: socre 5", 'Did you mean "score"?'),
        ("Ann: join Dee", 'Only "table: join"'),
        ("table: end", '"table: end NAME"'),
    ],
)
def test_a_likely_slip_is_pointed_out(line, saying):
    assert saying in says(sheet().play(line))


@pytest.mark.parametrize(
    ("line", "suggested"),
    [
        ("Ann: score 20 minus 5", ["score 20-5"]),
        ("Ann: score 20 minus 2 1/2", ["score 20-2 1/2"]),
        ("Ann: score 20 minus (2+3)", []),
        ("Ann: score 7 and 3", ["score 7+3"]),
        ("Ann: score 7 Times 3 plus 1", ["score 7x3+1"]),
        ("Ann: score 10 (+5)", ["score 10+5"]),
        ("Ann: score 10 (2+3)x4", []),
        ("Ann: score 4 13", ["score 4+13"]),
        ("Ann: score 4 13 9", ["score 4+13+9", "table: scores 4 13 9"]),
        ("table: scores 4 13 9 minus 5", ["table: scores 4 13 9-5"]),
    ],
)
def test_an_ambiguous_score_suggests_only_lines_that_work(line, suggested):
    refusal = sheet().refuses(line, "could be")
    assert refusal.code == "ambiguous"
    assert [way.partition("type: ")[2] for way in refusal.advice if "type: " in way] == suggested
    for way in suggested:
        sheet().play(way if way.startswith("table") else f"Ann: {way}")


def answer(log, *lines, version=None, **settings):
    new_at_version(log, "g", version, PLAYERS, **settings)
    return " ".join(log.record("g", *lines).entries[-1].says)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        *[("Ann: points 25", "Ann: score 25"), ("Ann: gets 25", "Ann: score 25"), ("Ann: total 40", "Ann: score =40")],
        *[("Ann: loses 5 points", "Ann: score -5"), ("Ann: left", "Ann: leave"), ("Ann: 25", "Ann: score 25")],
        *[(line, "table: end Ann") for line in ("Ann: wins", "table: winner Ann", "table: Ann wins")],
    ],
)
def test_a_hint_names_a_line_that_works_and_is_not_stored(log, line, meant):
    assert f'"{meant}"' in answer(log, line)
    assert sheet().play(line).draft.added[-1].consequences == ()
    log.record("g", meant)


@pytest.mark.parametrize(
    ("lines", "saying"),
    [
        (["table: 4 13 6"], 'read as dice, and scores nothing. For points, type "table: scores"'),
        (["Cy: +1", "Bob: 13", "Ann: 25"], "read as dice"),
        (["Ann: score 12 bonus +5"], '"bonus +5" is kept as a label'),
        (["Ann: score 20 minus 5 penalty"], "not counted"),
    ],
)
def test_dice_or_a_label_that_could_be_points_get_a_hint(log, lines, saying):
    assert saying in answer(log, *lines)


@pytest.mark.parametrize(
    ("lines", "settings"),
    [
        (["Ann: 11"], {"options": {"dice": "2d6"}}),
        (["Bob: 13", "Ann: 25"], {}),
        (["Bob: 1 1 5 2 3 6", "Bob: +250", "Ann: 25"], {}),
        *[([line], {}) for line in ("Ann: d20 5", "Ann: gets 2 wood", "Ann: wins trick", "Ann: left 3")],
        *[([line], {}) for line in ("Ann: score 30 3 of a kind", "Ann: score 5 round 2", "Ann: score 5 holes 1-9")],
        *[([line], {"version": 1}) for line in ("Ann: 25", "Ann: wins")],
    ],
)
def test_no_hint_where_there_is_no_doubt(log, lines, settings):
    said = answer(log, *lines, **settings)
    assert "kept" not in said
    assert "read as" not in said


def test_a_question_has_no_full_stop():
    assert says(sheet().play("Ann: socre 25")).endswith('"score"?')


def test_a_pool_is_pointed_out_only_when_it_is_new():
    assert "mean" not in says(sheet().play("Ann: give 2 from supply to Bbo / Ann: give 2 from supply to Bbo"))


def test_a_late_player_sits_last_with_0():
    game = sheet().play("table: join Dee / table: scores 1 2 3 4 / dee: give 1 from supply to DEE")
    assert (reads_back(game).scores, game.pools) == ([1, 2, 3, 4], {"Dee": 1})


def test_a_leaver_keeps_her_score_and_cannot_win():
    game = sheet(wins="highest").play("table: scores 9 2 1 / Ann: leave")
    game.refuses("table: end Ann", "has left, and cannot win")
    assert (game.play("table: end").winners, game.scores) == (["Bob"], [9, 2, 1])


def test_a_teams_total_is_its_own_points_and_its_players():
    game = sheet(wins="highest").play("table: team Red = Ann, Cy / red: score 5 / table: scores 3 9 2")
    game.refuses("table: team Blue = Bob, Cy", "Cy is already in the team Red")
    assert game.referee.rules.total(game.table, "Red") == 10
    assert reads_back(game.play("table: end"), wins="highest").winners == ["Ann", "Cy"]


@pytest.mark.parametrize(("named", "winners"), [("Ann", ["Ann"]), ("Red", ["Ann", "Cy"])])
def test_named_winners_stand_whatever_the_scores(named, winners):
    assert sheet(wins="highest").play(f"table: team Red = Ann, Cy / Bob: +9 / table: end {named}").winners == winners


@pytest.mark.parametrize(("wins", "winners"), [("highest", ["Ann", "Cy"]), ("lowest", ["Bob"]), ("named", [])])
def test_the_option_decides_a_bare_end_and_ties_share(wins, winners):
    assert sheet(wins=wins).play("table: scores 9 2 9 / table: end").winners == winners


@pytest.mark.parametrize(("result", "winners"), [("won", PLAYERS), ("lost", [])])
def test_together_all_win_or_nobody_does(result, winners):
    game = sheet(wins="together")
    game.refuses("table: end", "must say which")
    assert reads_back(game.play(f"table: end {result}"), wins="together").winners == winners


@pytest.mark.parametrize(
    ("usual", "typed", "kept"),
    [
        *[("none", "roll 2d6=8", "2d6=8"), ("none", "roll 2d6 8", "2d6=8"), ("none", "d20=17", "d20 17")],
        *[("2d6", "roll 11", "2d6=11"), ("2d6", "11", "2d6=11"), ("2d6", "3 5", "3 5"), ("2d6", "d6 5", "d6 5")],
        *[("d20", "17", "d20 17"), ("2d10", "7 0", "d10 7 10"), ("none", "11", "1 1"), ("none", "rolled 3 5", "3 5")],
        *[("none", "roll 2d6 3 5", "3 5"), ("none", "roll d20 17 d6 3 4", "1d20 17 2d6 3 4")],
        *[("none", "roll d10 0", "d10 10"), ("none", "roll d% 00", "d100 100")],
        *[("none", "roll 4dF + - 0 +", "4dF + - 0 +"), ("4dF", "roll -2", "4dF=-2"), ("none", "roll 6 ?", "2d6 6 ?")],
    ],
)
def test_totals_faces_mixed_printed_fudge_and_unseen_dice(usual, typed, kept):
    assert reads_back(sheet(dice=usual).play(f"Ann: {typed}"), dice=usual).entries == [f"Ann: roll {kept}"]


@pytest.mark.parametrize(
    ("option", "saying"), [({"wins": "most"}, "highest, lowest"), ({"dice": "two"}, "such as 2d6")]
)
def test_a_word_option_says_what_it_takes(option, saying):
    with pytest.raises(Refusal, match=saying):
        sheet(**option)
