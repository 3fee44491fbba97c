"""A pad keeps each score in its cell, and knows its rows, its end, its dealer and its money."""

import random
from fractions import Fraction

import pytest

from tablelog.events import Refusal
from tablelog.replay import Logbook
from tablelog.replay.logbook import store_of
from tablelog.replay.views.results import result_of

THREE = ["Ann", "Bob", "Cy"]


def pad(log, *lines, players=THREE, **options):
    options = {"wins": "highest"} | {name.replace("_", "-"): value for name, value in options.items()}
    log.new("g", rules="freeform", players=players, options=options)
    if lines:
        log.record("g", *lines)
    return shown(log)


def shown(log):
    return log.show("g").json()


def rows(log):
    return [(row.label, row.scores) for row in log.show("g").sheet.rows]


def refused(log, line):
    before = shown(log)
    with pytest.raises(Refusal) as caught:
        log.record("g", line)
    assert shown(log) == before
    return caught.value.why


def ranks(log):

    return {place.player: place.rank for place in result_of(store_of(log).journal("g")).places}


def assert_reads_back(log, tmp_path):
    (tmp_path / "g.tlog").write_text(log.export("g", "tlog"), "utf-8")
    with Logbook(tmp_path / "other.db") as other:
        other.import_file(tmp_path / "g.tlog")
        assert (rows(other), shown(other)["options"]) == (rows(log), shown(log)["options"])
    assert log.audit("g").ok


def test_a_player_who_is_passed_by_has_a_blank_that_can_be_filled_later(log, tmp_path):
    lines = ["Ann: score 4", "Bob: score -", "Cy: score - 6", "Bob: score 2", "Cy: score 7 eggs"]
    pad(log, *lines, rows="Birds / Bonus cards/Eggs")
    assert rows(log) == [("Birds", {"Ann": 4, "Cy": -6}), ("Bonus cards", {"Bob": 2}), ("Eggs", {"Cy": 7})]
    log.record("g", "Bob: score 9 row 1", "Cy: score 1", "Cy: score 3")
    assert [scores.get("Cy") for _, scores in rows(log)] == [-6, 1, 7, 3]
    assert rows(log)[0] == ("Birds", {"Ann": 4, "Bob": 9, "Cy": -6})
    assert refused(log, "Ann: score 1 Birds") == "Ann already has 4 in Birds."
    assert refused(log, "Ann: score 1 row 99") == "There is no row 99 yet."
    assert_reads_back(log, tmp_path)


def test_a_label_costs_no_row_its_number_and_merges_no_scores(log):
    pad(log, "table: scores 0 26 26 shot the moon", "Ann: score 2 fifteen", "Bob: score 3 run", "Ann: score 2 fifteen")
    assert rows(log) == [
        ("Row 1: shot the moon", {"Ann": 0, "Bob": 26, "Cy": 26}),
        ("Row 2", {"Ann": 2, "Bob": 3}),
        ("Row 3: fifteen", {"Ann": 2}),
    ]
    assert log.show("g").sheet.rows[1].cells["Bob"].label == "run"


def test_a_round_starts_a_new_line_for_everyone(log):
    pad(log, "table: round", "Ann: score 1", "table: round", "Bob: score 2")
    assert rows(log) == [("Round 1", {"Ann": 1}), ("Round 2", {"Bob": 2})]


def test_deleting_a_score_leaves_a_blank_and_deleting_the_blank_closes_the_gap(log):
    pad(log, "Ann: score 1", "Ann: score 2")
    log.amend("g@1", delete=True)
    assert rows(log) == [("Row 1", {}), ("Row 2", {"Ann": 2})]
    log.amend("g@1", delete=True)
    assert rows(log) == [("Row 1", {"Ann": 2})]


@pytest.mark.parametrize(("names", "left"), [("", [("Row 1", {"Ann": 4})]), ("A/B", [("A", {}), ("B", {"Ann": 4})])])
def test_a_deleted_row_goes_unless_it_has_a_name(log, names, left):
    pad(log, "table: scores 1 2 3", "table: scores 4 - -", rows=names)
    log.amend("g@1", delete=True)
    assert rows(log) == left


@pytest.mark.parametrize("seed", range(8))
def test_any_scores_and_corrections_agree_with_a_list_for_each_column(log, tmp_path, seed):
    chance, columns, order = random.Random(seed), {who: [] for who in THREE}, []
    pad(log, rows="A/B/C")
    for points in range(1, 40):
        who, at = chance.choice(THREE), chance.randint(0, len(order))
        move = chance.choice(["score", "score", "blank", "insert", "delete", "replace"]) if at else "score"
        if move in ("score", "blank"):
            log.record("g", f"{who}: score {points} pair" if move == "score" else f"{who}: score -")
            columns[who].append(points if move == "score" else None)
            order.append(who)
        elif move == "insert":
            log.amend(f"g@{at}", f"{who}: score {points}", insert=True)
            columns[who].insert(order[:at].count(who), points)
            order.insert(at, who)
        else:
            who = order[at - 1]
            column, row = columns[who], order[:at].count(who) - 1
            log.amend(f"g@{at}", *([f"{who}: score {points}"] if move == "replace" else []), delete=move == "delete")
            if move == "delete" and (column[row] is None or row == len(column) - 1):
                del column[row], order[at - 1]
            else:
                column[row] = points if move == "replace" else None
        cells = {(who, row): points for row, (_, scores) in enumerate(rows(log)) for who, points in scores.items()}
        assert cells == {(who, row): n for who in THREE for row, n in enumerate(columns[who]) if n}
    assert_reads_back(log, tmp_path)


def test_the_end_is_due_once_a_whole_row_reaches_the_target(log):
    assert not pad(log, "table: scores 90 1 1", "Ann: score 10", "Bob: score 1", to=100)["end_due"]
    log.record("g", "Cy: score -")
    assert shown(log)["end_due"]
    assert not shown(log)["over"]
    assert shown(log)["last"]["says"][-1] == "A total has reached 100. The game can end."


def test_the_end_is_due_after_the_last_row(log):
    assert not pad(log, "table: scores 1 2 3", "Ann, Bob: score 1", rounds=2)["end_due"]
    log.record("g", "Cy: leave")
    assert shown(log)["end_due"]


def test_a_row_with_the_wrong_sum_needs_a_ruling(log):
    pad(log, "table: scores 26 26 26", "Ann: score 4", "Bob: score 13", row_sum="26/78")
    assert refused(log, "Cy: score 8") == "The scores in row 2 add up to 25, not 26 or 78."
    log.record("g", "Cy: score 8 ! a card was lost")
    assert refused(log, "table: scores 1 2 -") == "The scores in row 3 add up to 3, not 26 or 78."
    log.record("g", "table: scores 26 - -")


def test_the_deal_moves_on_with_each_row_and_passes_those_who_left(log):
    dealers = [pad(log, dealer=True)["dealer"]]
    for line in ["Ann, Bob: score 1", "Cy: score 1", "table: join Dee", "table: scores 1 1 1 1", "Bob: leave"]:
        log.record("g", line)
        dealers.append(shown(log)["dealer"])
    assert dealers == ["Cy", "Cy", "Ann", "Ann", "Bob", "Cy"]


def test_a_row_can_have_a_figure_for_each_team(log):
    teams = ["table: team Red = Ann, Cy", "table: team Blue = Bob, Dee"]
    state = pad(log, *teams, "table: scores 151 70", "table: scores 1 2 3 4", players=[*THREE, "Dee"], to=155)
    assert ({team: state["teams"][team]["score"] for team in state["teams"]}) == {"Red": 155, "Blue": 76}
    assert state["end_due"]
    assert "3 scores" in refused(log, "table: scores 1 2 3")


def test_those_who_go_out_later_rank_higher_and_the_last_one_in_wins(log):
    state = pad(log, "Bob: score 50", "Bob: out", "Dee: out", "Ann: out", players=[*THREE, "Dee"], wins="named")
    assert state["end_due"]
    assert refused(log, "Cy: out") == "Cy is the last one in, and wins."
    assert refused(log, "table: end Bob") == "Bob is out, and cannot win."
    log.record("g", "table: end")
    assert shown(log)["winners"] == ["Cy"]
    assert ranks(log) == shown(log)["places"] == {"Cy": 1, "Ann": 2, "Dee": 3, "Bob": 4}


def test_a_tie_is_broken_by_naming_the_winner_with_the_reason(log):
    state = pad(log, "table: scores 5 5 1", "table: end Bob ! leftover food")
    assert (state["winners"], state["last"]["ruling"]) == (["Bob"], "leftover food")
    assert ranks(log) == {"Bob": 1, "Ann": 2, "Cy": 3}


def test_money_is_kept_by_a_player_who_leaves_and_must_add_up(log, tmp_path):
    lines = ["Ann, Bob, Cy: buy-in $20", "Bob: buy-in 22.50 €", "Ann: leave", "Ann: cash-out £62.50", "Bob: cash-out 0"]
    assert pad(log, *lines, money=True, wins="named")["payments"] == []
    assert "20 less has been taken out" in refused(log, "table: end")
    for line in ("Cy: cash out 20", "Cy: cash-out -20", "Cy: rebuy 20", "table: buy-in 5"):
        refused(log, line)
    log.record("g", "Cy: +$20", "table: end")
    assert shown(log)["payments"] == [{"from": "Bob", "to": "Ann", "amount": 42.5}]
    assert ranks(log) == {"Ann": 1, "Cy": 2, "Bob": 3}
    assert_reads_back(log, tmp_path)


def test_a_buy_in_is_refused_where_there_is_no_money(log):
    pad(log)
    assert "money=yes" in refused(log, "Ann: buy-in 20")
    refused(log, "Ann: score $20")


@pytest.mark.parametrize("seed", range(10))
def test_payments_settle_every_cent_and_are_fewer_than_the_players(log, seed):
    chance, players = random.Random(seed), [f"P{seat}" for seat in range(2 + seed)]
    cents = [chance.randint(-5000, 5000) for _ in players[1:]]
    owed = {who: Fraction(amount, 100) for who, amount in zip(players, [*cents, -sum(cents)], strict=True)}
    line = "table: scores " + " ".join(f"{float(amount):.2f}" for amount in owed.values())
    payments = pad(log, line, "table: end", players=players, money=True)["payments"]
    for payment in payments:
        owed[payment["from"]] += Fraction(str(payment["amount"]))
        owed[payment["to"]] -= Fraction(str(payment["amount"]))
    assert set(owed.values()) == {0}
    assert len(payments) < len(players)


def test_options_are_corrected_in_one_write_that_can_be_taken_back(log):
    pad(log, "Ann: score 5 Eggs", "table: scores 1 2 3", rows="Birds/Eggs")
    before = rows(log)
    log.set_options("g", {"rows": "Birds/Nests", "wins": "lowest"})
    assert rows(log) == [(label.replace("Eggs", "Nests"), scores) for label, scores in before]
    assert (shown(log)["sheet"]["leaders"], len(log.audit("g").corrections)) == (["Bob"], 1)
    with pytest.raises(Refusal, match="no longer fits"):
        log.set_options("g", {"row-sum": "26"})
    log.revert("g")
    assert (rows(log), shown(log)["options"]["wins"]) == (before, "highest")


@pytest.mark.parametrize("option", [{"rows": "a,b"}, {"rows": "Eggs/eggs"}, {"rows": "a#"}, {"row_sum": "many"}])
def test_an_option_that_would_not_read_back_is_refused(log, option):
    with pytest.raises(Refusal):
        pad(log, **option)


@pytest.mark.parametrize(
    ("lines", "ranks"),
    [
        (["Cy: cash-out 50", "Cy: leave", "Ann: cash-out 10", "Bob: out"], [2, 3, 1]),
        (["Bob: out", "Bob: buy-in 20", "Bob: cash-out 70", "Cy: cash-out 5", "Ann: cash-out 5"], [2, 1, 2]),
        (["Ann: out", "Bob: out", "Cy: cash-out 60"], [3, 2, 1]),
    ],
)
def test_money_ranks_the_players_and_going_out_only_breaks_its_ties(log, lines, ranks):
    pad(log, "Ann, Bob, Cy: buy-in 20", *lines, "table: end", money=True)
    assert [place.rank for place in result_of(store_of(log).journal("g")).places] == ranks


def test_the_players_of_a_team_that_scored_as_one_all_have_its_total(log):
    pad(log, "table: scores 5 7 3", "table: team Red = Ann, Cy", "Red: score 4", "table: end")
    assert [place.score for place in result_of(store_of(log).journal("g")).places] == [12, 7, 12]


def test_a_word_of_a_rows_name_finds_that_row_and_a_correction_stays_in_it(log):
    rows = "Birds/Eggs/Cached food"
    pad(log, "Ann: score 5 food", "Ann: score 3 egg", "Ann: score 40", rows=rows)
    log.amend("g@1", "Ann: score 6")
    assert [row["cells"]["Ann"]["text"] for row in shown(log)["sheet"]["rows"]] == ["40", "3", "6"]
    with pytest.raises(Refusal, match="Expected: score 9 eggs"):
        log.record("g", "Bob: eggs 9")


def test_a_row_of_scores_is_refused_when_nobody_is_left(log):
    pad(log, "Ann: out", players=["Ann"])
    with pytest.raises(Refusal, match="Nobody is left"):
        log.record("g", "table: scores bonus")
