import csv
import io

import pytest
from helpers import NAMES, Game

from tablelog.replay import results_csv


def places(log):
    return {row["player"]: (int(row["rank"]), row["score"]) for row in csv.DictReader(io.StringIO(results_csv(log)))}


@pytest.mark.parametrize(
    ("players", "typed", "written", "winners"),
    [
        (NAMES[:3], "end Ann > Cy > Bob", "end Ann > Cy > Bob", ("Ann",)),
        (NAMES[:4], "end c>an and bob>d!", "end Cy > Ann, Bob > Dee", ("Cy",)),
        (NAMES[:3], "end Bob, Cy > Ann ! on time", "end Bob, Cy > Ann ! on time", ("Bob", "Cy")),
        (["A > B", "Cy"], "end A > B", "end A > B", ("A > B",)),
        (["A > B", "Cy", "D>"], "end Cy > D> > A > B", "end Cy > D> > A > B", ("Cy",)),
    ],
)
def test_an_order_is_read_and_written_back(players, typed, written, winners):
    for line in (typed, written):
        game = Game("freeform", players).play(f"table: {line}")
        assert (game.entries, game.table.turns.winners) == ([f"table: {written}"], winners)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("table: end Ann >", "needs a name on each side"),
        ("table: end Ann > Zed", "is not a player"),
        ("table: end Ann > Red > Ann", "not different players"),
        ("table: end Ann > Cy", "Cy is in the team Red"),
        ("table: end Bob > Ann", "Bob has left, and cannot win"),
        ("table: end 1 2", "is not a player"),
    ],
)
def test_an_order_that_cannot_stand_is_refused(line, saying):
    game = Game("freeform", NAMES[:4]).play("table: team Red = Cy, Dee / Bob: leave")
    game.refuses(line, saying)
    assert not game.table.marks["place"]


def test_the_order_decides_the_ranks_whatever_the_totals(log, cli):
    log.new("g", rules="freeform", players=NAMES[:5], options={"wins": "highest"})
    log.record("g", "table: scores 1 9 2 20 30", "table: end Ann > Cy, Bob")
    assert places(log) == {"Ann": (1, "1"), "Bob": (2, "9"), "Cy": (2, "2"), "Dee": (5, "20"), "Eli": (4, "30")}
    assert log.show("g").json()["places"] == {"Ann": 1, "Cy": 2, "Bob": 2}
    assert "2nd" in cli("show", "g").output


def test_teams_and_those_who_left_take_their_places(log):
    log.new("g", rules="freeform", players=NAMES[:5])
    log.record("g", "table: team Red = Ann, Cy", "Bob: leave", "table: end Dee > Red > Bob > Eli")
    assert places(log) == {"Dee": (1, ""), "Ann": (2, ""), "Cy": (2, ""), "Bob": (3, ""), "Eli": (4, "")}


def test_the_order_follows_a_rename_and_an_export(log):
    log.new("g", rules="freeform", players=NAMES[:3])
    log.record("g", "table: end Ann > Cy > Bob")
    log.rename("g", "Cy Lee", player="Cy")
    copy = log.import_file(io.BytesIO(log.export("g").encode()), name="copy")
    assert copy.state.json()["places"] == {"Ann": 1, "Cy Lee": 2, "Bob": 3}
    assert log.audit_all().ok
