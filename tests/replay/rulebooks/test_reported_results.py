"""A game that waits for the table to report a result is scored, but never simulated or judged."""

import pytest
from helpers import NAMES, ROOT, new_at_version, rules_file

from tablelog.replay import check_rules

PADS = {
    "figures": ('Figures("table", "took", self.players, range(3), total=2)', "took 1 1"),
    "fact": ('Fact(player, "took", range(3))', "took 1"),
}
STUDIES = [["chances", "g@1"], ["review", "g"], ["whatif", "g@2"], ["play", "g/b"]]


def pad(tmp_path, offer):
    turn = f"""
        bid = await play.offer(Choose(player, "bid", range(3)))
        took = await play.offer({offer})
        play.score(player, 10 * (bid.number == took.numbers[0]))
    """
    return rules_file(tmp_path / "pad.py", turn)


def assert_no_study(log, cli, rules):
    log.branch("g@1", "b")
    for words in [*STUDIES, ["balance", str(rules)]]:
        assert "bots cannot play it or judge its choices" in cli(*words, status=1).output


@pytest.mark.parametrize(("offer", "line"), PADS.values(), ids=PADS)
def test_a_designers_pad_is_scored_and_gets_no_verdict(log, cli, tmp_path, offer, line):
    rules = pad(tmp_path, offer)
    assert check_rules(rules).ok
    log.new("g", rules=rules, players="Ann, Bob")
    assert log.record("g", "bid 1").state.awaiting.endswith('chooses "took"')
    assert log.record("g", line).state.scores == {"Ann": 10, "Bob": 0}
    assert_no_study(log, cli, rules)


def test_wizard_gets_no_verdict(log, cli):
    log.import_file(ROOT / "samples/wizard.tlog", name="g")
    assert_no_study(log, cli, "wizard")


@pytest.mark.parametrize(("version", "seats", "why"), [(1, 4, "Version 1"), (2, 3, "Only four")])
def test_hearts_with_no_cards_says_why_it_has_no_bots(log, cli, version, seats, why):
    new_at_version(log, "g", version, NAMES[:seats], "hearts")
    assert why in cli("chances", "g", status=1).output


@pytest.mark.parametrize(
    ("offer", "saying"),
    [
        ('Figures("table", "took", self.players, 3)', "bounds such as range(14)"),
        ('Figures("table", "took", self.players, range(3), total=9)', "never to 9"),
        ('Figures("table", "took", self.players, range(1), not_total=0)', "cannot avoid a total of 0"),
        ('Figures("table", "took", ["Zed"], range(3))', "different players of this game"),
    ],
)
def test_figures_that_nobody_could_give_are_a_mistake_in_the_rules(tmp_path, offer, saying):
    assert saying in check_rules(pad(tmp_path, offer)).problems[0].why
