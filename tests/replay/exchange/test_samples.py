"""The samples that the first screen offers."""

from tablelog.replay import dice, standings
from tablelog.replay.exchange.samples import add_samples
from tablelog.replay.logbook import store_of


def test_samples_pass_the_audit_and_count_for_neither_the_season_nor_the_dice(log):
    log.new("real", rules="pig", players="Ann, Bob")
    log.record("real", "3 4")
    before = standings(log), dice(log)
    names = add_samples(store_of(log))
    assert [(log.audit(name).ok, log.show(name).over) for name in names] == [(True, True)] * 3
    assert (standings(log), dice(log)) == before


def test_samples_are_added_once_come_back_if_archived_and_leave_a_real_game_its_name(log):
    log.new("Sample Spades", rules="pig", players="Ann, Bob")
    names = add_samples(store_of(log))
    log.archive("Sample Yahtzee")
    assert add_samples(store_of(log)) == names == ["Sample Spades 2", "Sample Kirkbuzzer", "Sample Yahtzee"]
    assert [game.name for game in log.games()] == ["Sample Spades", *names]
