"""Where a play was, how long it took, and which seats no person played."""

import io

import pytest

from tablelog.replay import Refusal, standings

HEADER = "rules: freeform\nplayers: Ann, Automa, Bob\n"
DETAILS = "location: Flat #3\nminutes: 45\nbgg-id: 13\nautomata: automa\n"
KEYS = ("location", "minutes", "bgg_id", "automata")


def bring(log, text, name="g"):
    return log.import_file(io.BytesIO(text.encode()), name=name).state


def details(state):
    return [state.json()[key] for key in KEYS]


def test_the_details_outlast_a_rename_and_an_export(log):
    bring(log, HEADER + DETAILS + "Ann: score 4")
    log.rename("g", "The bot", player="Automa")
    assert details(bring(log, log.export("g"), "copy")) == ["Flat #3", 45, 13, ["The bot"]]


def test_a_rematch_has_the_same_game_and_automata(log):
    bring(log, HEADER + DETAILS + "table: end Ann")
    assert details(log.rematch("g")) == [None, None, 13, ["Automa"]]


@pytest.mark.parametrize("name", ["Location", "minutes", "BGG-id", "Automata"])
@pytest.mark.parametrize("above", ["", "location: Home\nminutes: 5\nbgg-id: 1\nautomata: Ann\n"])
def test_a_player_may_be_named_like_a_detail(log, name, above):
    state = bring(log, f"rules: freeform\n{above}players: {name}, Ann\n{name}: score 7")
    copy = bring(log, log.export("g"), "copy")
    assert (copy.scores, details(copy), copy.minutes) == ({name: 7, "Ann": 0}, details(state), 5 if above else None)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("minutes: long", "not a number of minutes"),
        ("bgg-id: -1", "not a BoardGameGeek id"),
        ("automata: Z", "not a player"),
    ],
)
def test_a_bad_detail_is_refused_with_its_line(log, line, saying):
    with pytest.raises(Refusal, match=f"line 3: .*{saying}"):
        bring(log, HEADER + line)


def test_an_automaton_has_no_rating_and_moves_none(log):
    bring(log, HEADER + DETAILS + "table: end Automa > Bob > Ann")
    with type(log)(":memory:") as other:
        bring(other, "rules: freeform\nplayers: Ann, Bob\ntable: end Bob")
        without = {row.player: row.rating for row in standings(other).standings}
    rows = standings(log).standings
    assert {row.player: row.rating for row in rows} == without | {"Automa": None}
    assert (rows[0].player, rows[0].wins) == ("Automa", 1)
