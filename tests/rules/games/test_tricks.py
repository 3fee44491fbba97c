"""Hearts, Spades, Oh Hell and Wizard, from bids and results."""

import random

import pytest
from helpers import NAMES, ROOT, Game

from tablelog.events import Refusal
from tablelog.replay import standings

FOUR = NAMES[:4]


def spades(*hands, **options):
    return Game("spades", FOUR, **options).play(*(f"bids {bids} tricks {tricks}" for bids, tricks in hands))


@pytest.mark.parametrize(("moon", "scores"), [("add", [26, 0, 26, 26]), ("subtract", [0, -26, 0, 0])])
def test_shooting_the_moon(moon, scores):
    assert Game("hearts", FOUR, moon=moon).play("table: points 0 26 0 0").scores == scores


def test_hearts_ends_at_the_goal_and_the_lowest_share_the_win():
    game = Game("hearts", FOUR).play(*["points 0 0 1 25"] * 3, "points 0 0 2 24")
    assert game.winners is None
    assert game.play("points 0 0 25 1").winners == ["Ann", "Bob"]


def test_the_moon_is_every_point_of_a_house_deck():
    assert Game("hearts", heart=2, queen=0).play("points 26 0 0").scores == [0, 26, 26]


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("points 4 13 9 1", "must add up to 26, but 4 + 13 + 9 + 1 is 27"),
        ("points 4 13 9", "needs 4 numbers, not 3"),
        ("points 4 13 9 0 0", "needs 4 numbers, not 5"),
        ("points 27 -1 0 0", "cannot be 27 for Ann"),
        ("points", "for each of Ann, Bob, Cy and Dee"),
        ("Ann: points 4 13 9 0", "the table enters the points"),
    ],
)
def test_figures_that_cannot_be_are_refused(line, saying):
    Game("hearts", FOUR).refuses(line, saying)


@pytest.mark.parametrize(
    ("bids", "tricks", "points", "bags"),
    [
        ("3 4 2 3", "4 4 2 3", 51, 1),
        ("3 4 4 3", "4 4 2 3", -70, 0),
        ("0 4 5 3", "0 4 6 3", 151, 1),
        ("0 4 4 3", "2 4 4 3", -58, 2),
        ("0 4 5 3", "2 4 4 3", -148, 2),
        ("0 4 5 3", "0 5 4 4", 50, 0),
        ("0 6 0 6", "0 6 1 6", 1, 1),
    ],
    ids=["made", "failed", "nil", "failed nil", "nil's tricks do not help", "nil beside a failure", "two nils"],
)
def test_a_hand_of_spades(bids, tricks, points, bags):
    game = spades((bids, tricks))
    assert (game.scores[0::2], game.summary["bags"]["Cy"]) == ([points, points], bags)


def test_each_tenth_bag_costs_100_and_the_rest_carry_over():
    game = spades(("1 1 1 1", "6 1 5 1"))
    assert (game.scores[0], game.summary["bags"]["Ann"]) == (29, 9)
    game.play("bids 1 1 1 1 tricks 7 0 6 0")
    assert (game.scores[0], game.summary["bags"]["Ann"]) == (29 + 31 - 200, 0)


def test_a_tie_at_the_goal_plays_on():
    game = spades(("3 3 3 3", "4 3 3 3"), ("3 3 3 3", "3 4 3 3"), goal=100)
    assert (game.scores, game.winners) == ([121] * 4, None)
    assert game.play("bids 3 3 3 3 tricks 3 4 3 3").winners == ["Bob", "Dee"]


def test_a_ruling_changes_the_score_of_the_side_and_a_side_that_loses_a_player_loses():
    game = spades(("3 4 2 3", "4 4 2 3")).play("Cy: score +30 !", "Bob: score =5 !")
    assert game.scores == [81, 5, 81, 5]
    assert game.play("Ann: leave !").winners == ["Bob", "Dee"]


def test_a_side_is_counted_once_on_the_sheet_and_in_the_standings(log):
    log.import_file(ROOT / "samples/spades.tlog", name="g")
    state = log.show("g")
    totals = {"Ann & Cy": state.scores["Ann"], "Bob & Dee": state.scores["Dee"]}
    assert state.sheet.totals == totals == {name: team["score"] for name, team in state.teams.items()}
    assert {side: sum(row.scores[side] for row in state.sheet.rows) for side in totals} == totals
    assert state.sheet.rows[0].notes == {"Ann & Cy": "bid 3+2, took 4+2, 1 bag", "Bob & Dee": "bid 4+3, took 4+3"}
    assert {each.player: each.win_share for each in standings(log).standings} == {"Ann": 1, "Cy": 1, "Bob": 0, "Dee": 0}
    assert log.rematch("g").teams.keys() == totals.keys()


def test_the_deal_moves_on_and_the_hand_just_ended_is_shown_until_the_next_bid():
    game = spades(("3 4 2 3", "4 4 2 3"))
    assert (game.summary["dealer"], game.summary["tricks"]["Ann"], game.summary["bids"]["Ann"]) == ("Ann", 4, 3)
    game.refuses("Ann: bid 3", "Bob bids")
    game.play("bid 5").refuses("bids 1 5 1 1", "Cy bids")
    game.refuses("tricks 4 4 2 3", "Cy bids")
    assert (game.summary["bids"], game.summary["tricks"]) == ({"Bob": 5}, {})


@pytest.mark.parametrize(
    ("seats", "hands", "expected"),
    [
        (5, "10..1..10", [*range(10, 0, -1), *range(2, 11)]),
        (6, "10..1..10", [*range(8, 0, -1), *range(2, 9)]),
        (7, "10..1..10", [*range(7, 0, -1), *range(2, 8)]),
        (4, 13, [13]),
        (3, "1..3", [1, 2, 3]),
        (3, "1..3..1", [1, 2, 3, 2, 1]),
    ],
)
def test_the_hands_of_oh_hell(seats, hands, expected):
    game, dealt = Game("oh-hell", [*NAMES, "Gus"][:seats], hands=hands), []
    while game.winners is None:
        dealt.append(game.summary["cards"])
        game.play(f"bids {'0 ' * seats} tricks {dealt[-1]} {'0 ' * (seats - 1)}")
    assert dealt == expected


@pytest.mark.parametrize(("hands", "saying"), [("11", "too small"), ("0..3", "like 1..7"), ("1-7", "like 1..7")])
def test_hands_that_cannot_be_dealt_start_no_game(log, hands, saying):
    with pytest.raises(Refusal, match=saying):
        log.new("g", rules="oh-hell", players=NAMES[:5], options={"hands": hands})
    assert not log.games()


def test_the_dealer_may_not_make_the_bids_add_up():
    Game("oh-hell", hands=3).refuses("bids 1 1 1", "may not add up to 3")
    game = Game("oh-hell", hands=3).play("trump h", "bid 1", "bid 1")
    assert (game.summary["barred_bid"], game.summary["trump"]) == (1, "H")
    game.refuses("bid 1", "0, 2 or 3")
    assert Game("oh-hell", hands=3).play("bid 3", "bid 1").summary["barred_bid"] is None
    Game("wizard", hook=True).refuses("bids 1 0 0", "may not add up to 1")
    for game in (
        Game("oh-hell", hands=3, hook=False).play("bids 1 1 1"),
        Game("oh-hell", hands=3).play("bids 1 1 1 !"),
    ):
        assert game.play("tricks 1 1 1").winners == NAMES[:3]


@pytest.mark.parametrize(
    ("rules", "options", "bids"), [("oh-hell", {}, (3, 4, 3)), ("wizard", {"hook": True}, (0, 0, 1))]
)
def test_the_barred_bid_stands_as_a_ruling(rules, options, bids):
    game = Game(rules, **options).play(f"bid {bids[0]}", f"bid {bids[1]}")
    refusal = game.refuses(f"Cy: bid {bids[2]}", f"Cy deals, and may not bid {bids[2]}: the bids would add up to")
    game.refuses("bid 11 !", 'cannot enter "bid 11"')
    assert game.play(refusal.ruling).summary["bids"]["Cy"] == bids[2]


def test_a_correction_that_bars_the_dealers_bid_can_keep_it(log):
    log.new("g", rules="oh-hell", players=NAMES[:3])
    log.record("g", "bid 2", "bid 4", "bid 3", "tricks 3 4 3")
    with pytest.raises(Refusal, match="may not bid 3"):
        log.amend("g@1", "bid 3")
    assert log.amend("g@1", "bid 3", anyway=True).state.scores == {"Ann": 13, "Bob": 14, "Cy": 13}


@pytest.mark.parametrize(
    ("options", "points", "hint"),
    [
        ({}, "7 7 6 6", "whoever took the queen of spades has at least 13"),
        ({}, "13 7 6 0", None),
        ({"queen": 0}, "4 3 3 3", None),
        ({"heart": 2}, "15 20 4 0", None),
        ({"heart": 2}, "11 24 4 0", "they cannot be made of hearts at 2 each and one queen at 13"),
        ({"heart": 2}, "15 21 3 0", "they cannot be made of hearts at 2 each and one queen at 13"),
    ],
)
def test_points_that_no_cards_could_give_are_scored_with_a_hint(log, options, points, hint):
    log.new("g", rules="hearts", players=FOUR, options=options)
    log.record("g", f"points {points}")
    state = log.show("g")
    assert list(state.scores.values()) == list(map(int, points.split()))
    assert [each for each in state.last.says if "Check" in each] == ([f"Check these points: {hint}."] if hint else [])


def test_nil_may_be_typed_for_a_bid_of_0():
    assert Game("spades", FOUR).play("bid nil bid 3").entries == ["Ann: bid 0", "Bob: bid 3"]
    assert Game("spades", FOUR).play("bids 3 Nil 2 nil").entries == ["table: bids 3 0 2 0"]


def test_a_cell_of_spades_names_its_bag_penalty(log):
    log.new("g", rules="spades", players=FOUR)
    for bids, tricks in (
        ("1 2 1 2", "4 3 4 2"),
        ("2 2 2 2", "4 3 4 2"),
        ("1 1 1 1", "6 0 5 2"),
        ("1 1 0 1", "7 0 6 0"),
    ):
        log.record("g", f"bids {bids}", f"tricks {tricks}")
    assert [row.notes["Ann & Cy"] for row in log.show("g").sheet.rows[:4]] == [
        "bid 1+1, took 4+4, 6 bags",
        "bid 2+2, took 4+4, bag penalty 100",
        "bid 1+1, took 6+5, 9 bags",
        "bid 1+0, took 7+6, bag penalty 200, 1 bag",
    ]


def test_the_others_play_on_when_the_dealer_leaves():
    game = Game("wizard", FOUR).play("Ann: bid 1", "Dee: leave !", "Bob: bid 0", "Cy: bid 0", "tricks 1 0 0")
    assert (game.scores, game.summary["dealer"]) == ([30, 20, 20, 0], "Bob")
    assert game.play("Ann: leave !", "Cy: leave !").winners == ["Bob"]


def test_a_corrected_bid_is_carried_through_the_later_bags(log):
    log.new("g", rules="spades", players=FOUR)
    log.record("g", "bids 2 1 1 1", "tricks 6 1 5 1", "bids 3 3 3 3", "tricks 4 3 3 3")
    assert log.show("g").scores["Cy"] == 38 + 61
    assert log.amend("g@1", "bids 1 1 1 1").state.scores["Cy"] == 29 + 61 - 100


def count_hearts(hands, seats):
    totals = [0] * seats
    for _, points in hands:
        totals = [total + (26 - own if 26 in points else own) for total, own in zip(totals, points, strict=True)]
    return totals, max(totals) >= 100


def count_spades(hands, _):
    totals = []
    for side in (0, 1):
        total = bags = 0
        for bids, tricks in hands:
            pairs = list(zip(bids[side::2], tricks[side::2], strict=True))
            contract, taken = sum(bids[side::2]), sum(took for bid, took in pairs if bid)
            total += 10 * contract if taken >= contract else -10 * contract
            total += sum(-100 if took else 100 for bid, took in pairs if not bid)
            bags += max(0, taken - contract) + sum(took for bid, took in pairs if not bid)
        totals.append(total + bags - 100 * (bags // 10))
    return totals * 2, max(totals) >= 500 and totals[0] != totals[1]


def count_exact(worth, length):
    def count(hands, seats):
        totals = [sum(worth(bids[seat], tricks[seat]) for bids, tricks in hands) for seat in range(seats)]
        return totals, len(hands) == length(seats)

    return count


COUNTS = [
    ("hearts", {}, count_hearts),
    ("spades", {}, count_spades),
    ("oh-hell", {"hook": False}, count_exact(lambda b, t: t + 10 * (b == t), lambda n: 15 if n == 6 else 19)),
    (
        "oh-hell",
        {"hook": False, "scoring": "exact", "hands": "1..7"},
        count_exact(lambda b, t: (t + 10) * (b == t), lambda _: 7),
    ),
    ("wizard", {}, count_exact(lambda b, t: 20 + 10 * t if b == t else -10 * abs(b - t), lambda n: 60 // n)),
]


@pytest.mark.parametrize(("rules", "options", "count"), COUNTS, ids=[each[0] for each in COUNTS])
def test_whole_games_agree_with_a_separate_count(rules, options, count):
    for seed in range(20):
        rng = random.Random(seed)
        seats = 4 if rules == "spades" else rng.randint(3, 6)
        game, hands = Game(rules, NAMES[:seats], **options), []
        while game.winners is None:
            cards = 26 if rules == "hearts" else game.summary.get("cards", 13)
            takers = rng.choices(range(seats), [rng.random() ** 3 for _ in range(seats)], k=cards)
            tricks = [takers.count(seat) for seat in range(seats)]
            bids = [min(cards, max(0, took + rng.choice([0, 0, 0, 0, -1, -1, 1]))) for took in tricks]
            result = " ".join(map(str, tricks))
            if rules == "hearts":
                game.play(f"points {result}")
            else:
                turns = [(len(hands) + step) % seats for step in range(seats)]
                game.play(*(f"{NAMES[seat]}: bid {bids[seat]}" for seat in turns), f"tricks {result}")
            hands.append((bids, tricks))
            assert (game.scores, game.winners is not None) == count(hands, seats)
        best = (min if rules == "hearts" else max)(game.scores)
        assert game.winners == [NAMES[seat] for seat in range(seats) if game.scores[seat] == best]
