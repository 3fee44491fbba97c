"""The score sheet as it is shown, filled in by fields, and corrected a cell at a time."""

import io

import pytest
from helpers import SAMPLES, entries, new_at_version, run

from tablelog.events import Refusal
from tablelog.replay import dice
from tablelog.replay.edits.fields import Filled, NewPoints
from tablelog.service.film import film
from tablelog.service.operations import correcting, recording


def start(log, *lines, **options):
    log.new("g", rules="freeform", players="Ann, Bob", options=options)
    return log.record("g", *lines).state


def rows(state):
    return [(row.label, row.scores) for row in state.sheet.rows]


def fill(log, actor, verb, players=(), ruling=None, **fields):
    return recording.record(log, recording.Entries(game="g", form=Filled(actor, verb, fields, players, ruling)))


def rescore(log, at, who, points):
    return correcting.amend(log, correcting.Amend(game="g", at=at, cell=NewPoints(who, points)))


def test_in_version_2_a_row_is_a_round_or_a_label_within_it(log):
    new_at_version(log, "g", 2, "Ann, Bob", options={"wins": "lowest"})
    state = log.record("g", "table: round", "Ann: +1", "Ann: score 87 + 77", "Bob: +2 Bonus", "Ann: +0.5 bonus").state
    assert rows(state) == [("Round 1", {"Ann": 165}), ("Round 1: Bonus", {"Bob": 2, "Ann": 0.5})]
    assert state.json()["sheet"]["rows"][0]["cells"] == {"Ann": {"at": 3, "text": "87+77", "entries": 2, "label": ""}}
    assert (state.sheet.totals, state.sheet.leaders) == ({"Ann": 165.5, "Bob": 2}, ("Bob",))


def test_with_neither_the_nth_score_stands_in_row_n_and_a_blank_keeps_its_place(log):
    state = start(log, "Ann: +1", "Ann: +2", "Bob: +3", "table: scores 4 -", "Bob: +5")
    assert [scores for _, scores in rows(state)] == [{"Ann": 1, "Bob": 3}, {"Ann": 2}, {"Ann": 4}, {"Bob": 5}]


@pytest.mark.parametrize(
    ("before", "row"),
    [
        ([], 1),
        (["Ann: +1"], 1),
        (["Ann: +1", "Bob: +1"] * 3, 4),
        (["Ann: +1", "Bob: +1"] * 3 + ["Ann: +1"], 4),
        (["table: scores 1 -"] * 2 + ["table: join Cy"], 3),
        (["Ann: +1", "Bob: leave", "Ann: +1"], 3),
        (["table: team Red = Ann, Bob", "Red: +1", "Red: +1"], 3),
    ],
)
def test_a_late_player_starts_in_the_row_being_played(log, before, row):
    state = start(log, *before, "table: join Dee", "Dee: +7")
    assert [label for label, scores in rows(state) if "Dee" in scores] == [f"Row {row}"]


def test_a_refereed_game_shows_a_sheet_that_adds_up_but_a_write_leaves_it_out(log):
    game = log.import_file(next(path for path in SAMPLES if path.stem == "kirkbuzzer")).game
    state = log.show(game)
    assert {who: sum(row.scores.get(who, 0) for row in state.sheet.rows) for who in state.players} == state.scores
    assert log.record(game, "note done").state.sheet is None


def test_a_write_to_a_long_game_leaves_the_sheet_out(log):
    assert start(log, *["Ann: +1"] * 2001).sheet is None
    assert len(log.show("g").sheet.rows) == 2001


def test_late_players_teams_and_decimals_reach_every_view(log, db):
    state = start(log, "Ann: +13.5", "table: join Dee", "table: team Red = Ann, Dee", "Red: +1", "Dee: roll 2d6=8")
    assert (state.teams, log.show("g@1").players) == (
        {"Red": {"players": ["Ann", "Dee"], "score": 14.5}},
        ("Ann", "Bob"),
    )
    assert log.replay("g").turns[-1].table == "Ann 13.5, Bob 0, Dee 0; teams: Red 14.5"
    assert ("Ann's score", "0", "13.5") in [found.words for found in log.diff("g@0", "g").differences]
    assert "supply,Ann,13.5" in log.export("g", "csv")
    assert "Dee" in [seat.name for seat in film(log, "g", log.branches("g")).stills[2].seats]
    assert run(db, "show", "g").stdout.split("Total")[1].split()[:3] == ["13.5", "0", "14.5"]


def test_a_late_player_is_renamed(log):
    start(log, "table: join Dee", "table: team Red = Dee", "Dee: give 1 wood from supply to dee", "table: end Red")
    log.rename("g", "Di", player="dee")
    state = log.show("g")
    assert (state.players, state.winners, state.pools) == (("Ann", "Bob", "Di"), ("Di",), {"Di/wood": 1})
    with pytest.raises(Refusal, match="Red is already at this table"):
        log.rename("g", "Red", player="Bob")


def test_a_header_chooses_the_version_and_counts_is_written_only_when_it_is_no(log):
    for name, header, points in (("old", "version: 1\n", 87), ("new", "", 164)):
        text = f"rules: freeform\n{header}players: Ann\nAnn: score 87 + 77"
        assert log.import_file(io.BytesIO(text.encode()), name=name).state.scores == {"Ann": points}
    assert (log.show("old").options, log.show("new").options) == ({}, {"wins": "named", "dice": "none"})
    assert start(log, counts=False).options["counts"] is False


def test_a_text_log_that_names_no_version_extends_a_game_under_that_game_s_version(log):
    new_at_version(log, "old", 1, "Ann")
    text = b"rules: freeform\nplayers: Ann\nAnn: score 87 + 77"
    state = log.import_file(io.BytesIO(text), name="old").state
    assert (state.version, state.scores) == (1, {"Ann": 87})


def test_dice_totals_are_tested_and_an_unseen_die_keeps_its_roll_out(log):
    start(log, "Ann: 2", "Ann: 3 4", "Bob: 7", "Bob: roll 6 ?", "Bob: roll d20 17 d6 1", dice="2d6")
    found = dice(log)
    assert [test.who for test in found.totals] == ["all", "Ann", "Bob"]
    assert (found.totals[0].dice, found.totals[0].counts) == ("2d6", (1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0))
    assert (found.totals[0].chi_square, found.dice[0].counts) == (pytest.approx(17), (1, 0, 1, 1, 0, 0))


@pytest.mark.parametrize("label", ["#3 ! wow!", "21!", "\\! x", "3 of a kind"])
def test_a_labels_marks_stay_text(log, label):
    start(log)
    assert rows(fill(log, "Ann", "score", points="2 1/2", label=label).state) == [(f"Row 1: {label}", {"Ann": 2.5})]
    assert log.import_file(io.BytesIO(log.export("g").encode()), name="g").outcome == "unchanged"


@pytest.mark.parametrize(
    ("verb", "fields", "saying"),
    [
        ("score", {"points": "1 500", "label": "bonus"}, "the field points: .* could be 1500"),
        ("score", {"points": "5 bonus"}, "the field points: Cannot read"),
        ("score", {"label": "5"}, "the field points: It is empty"),
        ("score", {"points": "5", "label": "+3 bonus"}, "the field label: .* would not read back"),
        ("score", {"points": "5", "label": "x Bob: leave"}, "the field label: .* would not read back"),
        ("score", {"points": "5", "label": "a\nBob: +1"}, "the field label: It has more than one line"),
        ("score", {"points": "5", "lable": "a"}, 'no field "lable"'),
        ("draw", {"card": "Escape from Colditz"}, "the field card: .* would not read back"),
        ("join", {"name": "Dee"}, 'Ann has no form "join"'),
    ],
)
def test_each_field_is_read_by_itself(log, verb, fields, saying):
    start(log, "Bob: +1")
    with pytest.raises(Refusal, match=saying):
        fill(log, "Ann", verb, **fields)
    assert log.record("g", "Bob: +1").state.scores == {"Ann": 0, "Bob": 2}


def test_any_form_takes_fields(log):
    start(log, wins="together")
    fill(log, "table", "join", name="Dee")
    fill(log, "table", "team", ("ann", "Dee"), name="Red")
    recording.record(log, recording.Entries(game="g", form=Filled("Bob", "", {"verb": "Keep", "words": "1 5"})))
    fill(log, "table", "end", result="won")
    assert entries(log) == ["table: join Dee", "table: team Red = Ann, Dee", "Bob: keep 1 5", "table: end won"]


def test_a_refereed_games_ruling_takes_fields(log):
    log.new("g", rules="kirkbuzzer", players="Ann, Bob, Cy")
    assert fill(log, "Bob", "score", ruling="#1 fan!", points="+ 5").entries[0].entry == "Bob: score +5 ! \\#1 fan!"
    assert rescore(log, 1, "Bob", "7").state.scores["Bob"] == 7


def test_a_cell_is_corrected_and_the_rest_of_its_entry_stays(log):
    start(log, "table: scores 4 13 hearts", "Ann: score 5 bonus", "table: round")
    rescore(log, 1, "Bob", "2 1/2")
    rescore(log, 2, "Ann", "1 + 1")
    rescore(log, 1, "Ann", "")
    assert entries(log) == ["table: scores - 5/2 hearts", "Ann: score 1+1 bonus", "table: round"]
    with pytest.raises(Refusal, match="does not give points to Bob"):
        rescore(log, 2, "Bob", "1")
    rescore(log, 2, "Ann", "")
    rescore(log, 1, "Bob", "")
    assert entries(log) == ["table: scores - - hearts ! nobody scored", "Ann: score - bonus", "table: round"]
