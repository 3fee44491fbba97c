import io

import pytest

from tablelog.replay import Refusal, standings

ANN_WINS = '<player name="Ann" score="10" win="1"/><player name="Bob" score="7" win="0"/>'


def play(players=ANN_WINS, inside="", **fields):
    given = " ".join(f'{key}="{value}"' for key, value in ({"id": 1, "date": "2026-01-09"} | fields).items())
    return f'<play {given}><item name="Catan" objectid="13"/>{inside}<players>{players}</players></play>'


def page(*plays, total=0):
    return f'<?xml version="1.0" encoding="utf-8"?>\n<plays username="ann" total="{total}">{"".join(plays)}</plays>'


def bring(log, text, encoding="utf-8", **settings):
    return log.import_file(io.BytesIO(text.encode(encoding)), **settings)


def shown(log):
    return log.show(log.games()[0].name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_play_keeps_its_result_and_its_details(log, encoding):
    bring(log, page(play(inside="<comments>Ore &amp; wheat</comments>", length=30, location="Zoë's")), encoding)
    state = log.show("Catan 2026-01-09")
    assert (state.scores, state.winners) == ({"Ann": 10, "Bob": 7}, ("Ann",))
    assert (state.location, state.minutes, state.bgg_id) == ("Zoë's", 30, 13)
    assert "table: note Ore & wheat" in log.export(state.game)


def test_a_play_is_known_by_its_id(log):
    bring(log, page(play(), play(id=2)))
    done = bring(log, page(play(id=2), play(date="2026-01-10")))
    assert (done.new, done.updated, done.unchanged) == (0, 1, 1)


@pytest.mark.parametrize("fields", [{"incomplete": 1}, {"nowinstats": 1}, {"quantity": 0}])
def test_a_play_that_the_site_does_not_count_stays_out_of_the_standings(log, fields):
    bring(log, page(play(**fields)))
    assert (standings(log).games, standings(log).left_out) == (0, 1)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (page(play(quantity=3)), "count once: see play 1 (Catan, 2026-01-09)."),
        (page(play(), play("", id=2), play("", id=3)), "no players is left out: see play 2 (Catan, 2026-01-09), and 1"),
        (page(play(ANN_WINS.replace("10", "lots"))), "not a number is kept as a note"),
        (page(play(ANN_WINS.replace('win="1"', ""))), "nobody wins"),
        (page(play(date="0000-00-00"), total=250), "has 1 of 250 plays"),
    ],
)
def test_what_does_not_come_in_as_it_was_logged_is_reported(log, text, remark):
    done = bring(log, text)
    assert (done.new, [remark in each for each in done.adapted]) == (1, [True])


def test_players_who_all_win_with_no_scores_won_together(log):
    bring(log, page(play('<player username="ann" win="1"/><player name="Anonymous player" win="1"/>')))
    assert (shown(log).winners, shown(log).options["wins"]) == (("ann", "Anonymous"), "together")


def test_a_shared_colour_is_a_team(log):
    seats = [("Ann", "Red", 10, 1), ("Bob", "Blue", 7, 0), ("Cy", "red", 10, 1), ("Di", "Blue", 7, 0)]
    bring(log, page(play("".join('<player name="{}" color="{}" score="{}" win="{}"/>'.format(*s) for s in seats))))
    assert {name: team["score"] for name, team in shown(log).teams.items()} == {"Red": 10, "Blue": 7}


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ('<!DOCTYPE plays [<!ENTITY a "Ann">]><plays>&a;</plays>', "has a DOCTYPE"),
        (page(play())[:-20], "line 2, column .* cut short"),
        (page(play(date="soon")), "play 1 .* not a date"),
        (page(play("")), "no play with players"),
        (page("<a>" * 30), "20 levels"),
        (page("<play />" * 20_001), "20,000 plays"),
        (page("<a/>" * 1_000_000), "1,000,000 tags"),
        ('<?xml version="1.0"?><items/>', "The only XML that is read"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_cannot_be_read_is_refused(log, text, saying):
    with pytest.raises(Refusal, match=saying):
        bring(log, text)
    assert not log.path.exists()


@pytest.mark.parametrize("kind", ["html", "csv"])
def test_an_export_that_is_only_for_reading_points_to_jsonl(friday, cli, kind):
    exported = cli("export", "friday", "--format", kind).stdout
    assert "export it as .jsonl" in " ".join(cli("import", "-", "--name", "g", input=exported, status=1).output.split())
