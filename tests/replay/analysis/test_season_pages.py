"""A player's season and a game's: streaks, records, rivals, partners and money."""

import json
import random
from collections import Counter
from html.parser import HTMLParser

import pytest
from helpers import ROOT
from test_season import by_player, play

from tablelog.replay import Refusal, player_season, season_html, standings

FOUR = "Ann, Bob, Cy, Dee"


def test_a_game_is_one_thing_whatever_its_case_and_whether_it_was_refereed(log):
    play(log, "yahtzee", "table: scores 100 500", "table: end", players="Ann, Bob")
    log.import_file(ROOT / "samples/yahtzee.tlog")
    refereed = log.show("yahtzee").scores["Ann"]
    for filters in ({}, {"game": "YAHTZEE"}):
        found = standings(log, **filters)
        assert [(each.playing, each.games, each.record.score) for each in found.by_game] == [("Yahtzee", 2, 500)]
        assert [(each.playing, each.total) for each in by_player(log)["Ann"].scores] == [("Yahtzee", 100 + refereed)]


@pytest.mark.parametrize("typed", ["goblin-tribe", "Goblin Tribe", "goblin tribe: factions"])
def test_a_rule_set_s_name_and_its_title_are_one_game_in_filters(log, typed):
    log.import_file(ROOT / "samples/goblin-tribe.tlog")
    play(log, "Goblin tribe", "table: end Ann")
    play(log, "Uno", "table: end Ann")
    assert (len(log.games(game=typed)), [each.games for each in standings(log, game=typed).by_game]) == (2, [2])


def test_a_random_season_agrees_with_a_separate_count(log):
    luck, nights = random.Random(7), []
    for day in luck.sample(range(84), 60):
        date, title = f"2026-{1 + day // 28:02}-{1 + day % 28:02}", luck.choice(["Hearts", "Catan"])
        points = {name: luck.randrange(9) for name in luck.sample(FOUR.split(", "), 3)}
        line = f"table: scores {' '.join(map(str, points.values()))}"
        wins, typed = "lowest" if title == "Hearts" else "highest", luck.choice([title, title.lower()])
        play(log, typed, line, "table: end", players=list(points), date=date, wins=wins)
        nights.append((date, title, {name: -n if title == "Hearts" else n for name, n in points.items()}))
    nights.sort()
    for name in FOUR.split(", "):
        found, own = player_season(log, name.upper()), [night for night in nights if name in night[2]]
        won = "".join("W" if merit[name] == max(merit.values()) else " " for _, _, merit in own)
        assert (found.streak.longest, found.streak.current) == (max(map(len, won.split())), len(won.split(" ")[-1]))
        assert {each.month: each.games for each in found.by_month} == Counter(date[:7] for date, _, _ in own)
        assert {each.playing for each in found.by_game} == {"Hearts", "Catan"}
        for each in found.by_game:
            plays = [(merit[name], date, merit) for date, title, merit in own if title == each.playing]
            best, date, _ = max(plays, key=lambda one: one[0])
            assert (each.games, each.record.score, each.record.date) == (len(plays), abs(best), date)
            assert each.wins == sum(mine == max(merit.values()) for mine, _, merit in plays)
        assert len(found.rivals) == 3
        for rival in found.rivals:
            gaps = [merit[name] - merit[rival.player] for _, _, merit in own if rival.player in merit]
            counted = (sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps), gaps.count(0))
            assert (rival.ahead, rival.behind, rival.level) == counted
    for each in standings(log).by_game:
        bests = [(max(merit.values()), date) for date, title, merit in nights if title == each.playing]
        best, date = max(bests, key=lambda one: one[0])
        assert (each.record.score, each.record.date) == (abs(best), date)


def test_one_who_left_early_sets_no_record_where_the_lowest_wins(log):
    play(log, "Hearts", "table: scores 2 13 11", "Ann: leave", "Bob: score 20", "table: end", wins="lowest")
    play(log, "Hearts", "table: scores 30 40 50", "table: end", wins="lowest")
    record = standings(log).by_game[0].record
    assert (record.score, record.players, by_player(log)["Ann"].scores[0].best) == (11, ("Cy",), 30)


def test_one_play_that_was_won_the_wrong_way_does_not_turn_the_record_over(log):
    for scores, wins in (("4 9 9", "lowest"), ("5 8 8", "lowest"), ("70 80 90", "highest")):
        play(log, "Hearts", f"table: scores {scores}", "table: end", wins=wins)
    assert (standings(log).by_game[0].record.score, by_player(log)["Ann"].scores[0].best) == (4, 4)


def test_partners_are_those_in_the_same_team_with_most_wins_first(log):
    for partner, others, winner in (("Bob", "Cy, Dee", "Blue"), ("Cy", "Bob, Dee", "Red"), ("Cy", "Bob, Dee", "Blue")):
        teams = (f"table: team Red = Ann, {partner}", f"table: team Blue = {others}")
        play(log, "Bridge", *teams, f"table: end {winner}", players=FOUR)
    play(log, "Uno", "table: end Ann", players=FOUR)
    partners = player_season(log, "Ann").partners
    assert [(each.player, each.games, each.wins) for each in partners] == [("Cy", 2, 1), ("Bob", 1, 0)]


def test_money_is_added_up_apart_from_points(log, cli):
    for cash in ("62.50 7.50 50", "10 30.10 79.90"):
        outs = [f"{name}: cash-out {amount}" for name, amount in zip(("Ann", "Bob", "Cy"), cash.split(), strict=True)]
        play(log, "Poker", "Ann: buy-in 40", "Bob: buy-in 40", "Cy: buy-in 40", *outs, "table: end", money=True)
    play(log, "Poker", "table: scores 3 2 1 0", "table: end", players=FOUR)
    rows = by_player(log)
    assert {name: row.money for name, row in rows.items()} == {"Ann": -7.5, "Bob": -42.4, "Cy": 49.9, "Dee": None}
    assert [(each.games, each.total) for each in rows["Cy"].scores] == [(1, 1)]
    assert standings(log).by_game[0].record.score == 3
    assert "Money: +49.90" in cli("standings", "--player", "Cy").stdout


def test_a_team_s_money_is_shared_among_its_players(log):
    teams = "table: team Red = Ann, Cy", "table: team Blue = Bob, Dee"
    play(log, "Bridge", *teams, "Red: score 15", "Blue: score -15", "table: end", players=FOUR, money=True)
    assert {name: row.money for name, row in by_player(log).items()} == {
        "Ann": 7.5,
        "Cy": 7.5,
        "Bob": -7.5,
        "Dee": -7.5,
    }


def test_the_command_gives_a_player_s_streak_at_the_top_and_a_rating_in_points(log, cli):
    for winner in ("Ann", "Ann", "Ann", "Bob"):
        play(log, "Uno", f"table: end {winner}")
    found = json.loads(cli("standings", "--player", "ann", "--json").stdout)
    assert (found["player"], found["streak"]) == ("Ann", {"longest": 3, "current": 0})
    assert (found["rating"], found["rating_points"]) == (
        by_player(log)["Ann"].rating,
        round(1000 + 30 * found["rating"]),
    )
    assert "Head to head" in cli("standings", "--player", "Ann").stdout
    assert "Head to head" in cli("standings").stdout


def test_a_player_with_no_game_and_a_filter_that_does_not_exist_are_refused(log):
    play(log, "Uno", "table: end Ann")
    with pytest.raises(Refusal, match=r'(?s)"Anne" has no finished game.*Ann, Bob or Cy'):
        player_season(log, "Anne")
    with pytest.raises(TypeError, match="playing"):
        player_season(log, "Ann", playing="Uno")


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_the_season_in_one_file_has_no_script_and_keeps_text_as_text(log, cli):
    title = "<script>alert(1)</script>"
    play(log, title, "table: scores 12 3", "table: end", players=["<b>Zoë", "Bob"])
    text = cli("standings", "--format", "html", "--game", title).stdout
    page = Page(text)
    assert text == season_html(log, game=title)
    assert page.tags & {"script", "b", "link", "img", "a"} == set()
    assert f"{title}|1|12|<b>Zoë|2026-03-06" in "|".join(page.texts)


def test_among_many_games_the_command_lists_scores_only_for_the_one_that_is_asked_for(log, cli):
    for number in range(11):
        play(log, f"Game {number}", "table: scores 3 2 1", "table: end")
    every, one = cli("standings").stdout, cli("standings", "--game", "game 4").stdout
    assert ("total" in every, "add --game NAME" in every, "total" in one) == (False, True, True)


def test_a_merged_player_takes_the_spelling_that_is_in_use(log):
    log.new("a", rules="freeform", players="Ann, Bob")
    log.new("b", rules="freeform", players="Ann, Bobby")
    log.rename_everywhere("Bobby", "bob")
    assert {game.players for game in log.games()} == {("Ann", "Bob")}
