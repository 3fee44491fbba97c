"""The page gets the library's own answers. In the app they come from a 32-bit Python, with another numpy."""

import pytest
from helpers import ROOT

from tablelog.replay import balance, chances, review, whatif
from tablelog.rules.registry import ANALYSTS, rule_set
from tablelog.rules.search import learning

ASK = """async ([path, query]) => {
  const { get } = await import("./base/api.js");
  return get(path, query, { patience: 300_000 });
}"""
PLAYTEST = """async (trial) => {
  const { get, pause, post } = await import("./base/api.js");
  let { run } = await post("lab", trial);
  while (run.state === "running") ({ run } = await pause(100).then(() => get("lab")));
  return run.result ?? run;
}"""


@pytest.fixture
def page(served, phone, monkeypatch):
    monkeypatch.setattr(learning, "EFFORT", 1.0)  # That of the shipped bots.
    return phone(served.url).page


def test_verdicts_are_the_same_whether_shipped_solved_or_played_out(log, page):
    for sample in ("pig", "yahtzee", "kirkbuzzer"):
        log.import_file(ROOT / f"samples/{sample}.tlog", name=sample)
    for game in ("pig", "yahtzee"):
        assert page.evaluate(ASK, [f"games/{game}/review", {}]) == review(log, game).json()
    played = chances(log, "kirkbuzzer@21", games=50)
    assert page.evaluate(ASK, ["games/kirkbuzzer/chances", {"at": 21, "games": 50}]) == played.json()

    log.new("short", rules="kirkbuzzer", players="Ann, Bob, Cy", options={"rounds": 1})
    log.record("short", "Ann: 3 5 stop", "Bob: 2 4 stop", "Cy: 6 1 stop")
    solved = whatif(log, "short@6")
    assert page.evaluate(ASK, ["games/short/whatif", {"at": 6}]) == solved.json()
    assert (played.exact, solved.exact) == (False, True)


def test_a_playtest_of_every_game_with_bots_is_the_same(page):
    for rules in ANALYSTS:
        trial = {
            "rules": rules,
            "players": 4 if rule_set(rules).secret_deck else max(3, rule_set(rules).seats[0]),
            "games": 4,
            "seed": 10**15 - 1,
        }
        assert page.evaluate(PLAYTEST, trial) == balance(**trial).json()
