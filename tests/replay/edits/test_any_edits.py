"""Any sequence of edits leaves the log saying what a model of plain lists says."""

import io
from copy import deepcopy
from itertools import count
from typing import NamedTuple

import pytest
from helpers import entries, new_at_version
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tablelog.replay import Logbook, Refusal

scorings = st.tuples(st.integers(0, 1), st.integers(1, 3))
picks = st.integers(0, 59)


class Version(NamedTuple):
    """A branch after one write. Each scoring is a seat and its points."""

    players: list[str]
    scorings: list[tuple[int, int]]

    def lines(self, scorings):
        return [f"{self.players[seat]}: score +{points}" for seat, points in scorings]


class AnyEdits(RuleBasedStateMachine):
    """The model is `games[game][branch]`: a list of versions, oldest first, which only ever grows."""

    def __init__(self):
        super().__init__()
        self.log = Logbook(":memory:")
        new_at_version(self.log, "g", 2, "Ann, Bob")  # In version 3, a deleted score can leave a blank.
        self.games = {"g": {"main": [Version(["Ann", "Bob"], [])]}}
        self.names = (f"n{number}" for number in count())

    def teardown(self):
        self.log.close()

    def branches(self):
        return [(game, branch) for game, branches in self.games.items() for branch in branches]

    def pick(self, number):
        game, branch = self.branches()[number % len(self.branches())]
        return game, branch, self.games[game][branch]

    @initialize(first=st.lists(scorings, min_size=1, max_size=5))
    def begin(self, first):
        self.record(0, first)

    @rule(which=picks, more=st.lists(scorings, min_size=1, max_size=3))
    def record(self, which, more):
        game, branch, versions = self.pick(which)
        now = versions[-1]
        self.log.record(f"{game}/{branch}", *now.lines(more))
        versions.append(Version(now.players, now.scorings + more))

    @rule(which=picks)
    def undo(self, which):
        game, branch, versions = self.pick(which)
        now = versions[-1]
        if now.scorings:
            self.log.undo(f"{game}/{branch}")
            versions.append(Version(now.players, now.scorings[:-1]))
        else:
            with pytest.raises(Refusal, match="no entry to take back"):
                self.log.undo(f"{game}/{branch}")

    @rule(which=picks, where=picks, new=scorings, how=st.sampled_from(["replace", "insert", "delete"]))
    def amend(self, which, where, new, how):
        game, branch, versions = self.pick(which)
        now = versions[-1]
        (line,), changed = now.lines([new]), list(now.scorings)
        if how == "insert" or not changed:
            at = where % (len(changed) + 1)
            self.log.amend(f"{game}/{branch}@{at}", line, insert=True)
            changed.insert(at, new)
        elif how == "replace":
            index = where % len(changed)
            self.log.amend(f"{game}/{branch}@{index + 1}", line)
            changed[index] = new
        else:
            index = where % len(changed)
            self.log.amend(f"{game}/{branch}@{index + 1}", delete=True)
            del changed[index]
        versions.append(Version(now.players, changed))

    @rule(which=picks, back=picks)
    def restore(self, which, back):
        game, branch, versions = self.pick(which)
        ago = 1 + back % len(versions)
        if ago < len(versions):
            self.log.restore(f"{game}/{branch}~{ago}")
            versions.append(versions[-1 - ago])
            for old, new in zip(versions[-2].players, versions[-1].players, strict=True):
                if old != new:  # Going back past a rename takes it back on every branch.
                    self.rename_in_the_model(game, old, new)
        else:
            with pytest.raises(Refusal, match=f"~0 to ~{ago - 1}"):
                self.log.restore(f"{game}/{branch}~{ago}")

    @rule(which=picks, back=picks, where=picks, instead=st.none() | scorings)
    def branch(self, which, back, where, instead):
        game, branch, versions = self.pick(which)
        ago, name = back % len(versions), next(self.names)
        then = versions[-1 - ago]
        kept = then.scorings[: where % (len(then.scorings) + 1)]
        ref = f"{game}/{branch}~{ago}@{len(kept)}"
        if instead and kept:
            self.log.branch(ref, name, instead=then.lines([instead])[0])
            kept[-1] = instead
        else:
            self.log.branch(ref, name)
        self.games[game][name] = [Version(then.players, kept)]

    @rule(which=picks)
    def rename_a_game_or_a_branch(self, which):
        game, branch, versions = self.pick(which)
        name = next(self.names)
        if branch == "main":
            self.log.rename(game, name)
            self.games[name] = self.games.pop(game)
        else:
            self.log.rename(f"{game}/{branch}", name)
            del self.games[game][branch]
            self.games[game][name] = [*versions, versions[-1]]

    @rule(which=picks, seat=st.integers(0, 1))
    def rename_a_player(self, which, seat):
        game, _, versions = self.pick(which)
        old, new = versions[-1].players[seat], next(self.names)
        self.log.rename(game, new, player=old)
        self.rename_in_the_model(game, old, new)

    def rename_in_the_model(self, game, old, new):
        for versions in self.games[game].values():
            now = versions[-1]
            if old in now.players:
                versions.append(Version([new if player == old else player for player in now.players], now.scorings))

    @rule(which=picks, form=st.sampled_from(["tlog", "jsonl"]))
    def export_and_import(self, which, form):
        game, branch, versions = self.pick(which)
        text, name = self.log.export(f"{game}/{branch}", form), next(self.names)
        self.log.import_file(io.BytesIO(text.encode()), name=name)
        self.games[name] = deepcopy(self.games[game]) if form == "jsonl" else {"main": [versions[-1]]}

    @invariant()
    def the_log_says_what_the_model_says(self):
        listed = [(game.name, branch.name) for game in self.log.games() for branch in self.log.branches(game.name)]
        assert sorted(listed) == sorted(self.branches())
        for game, branch in self.branches():
            ref, versions = f"{game}/{branch}", self.games[game][branch]
            now = versions[-1]
            scores = dict.fromkeys(now.players, 0)
            for seat, points in now.scorings:
                scores[now.players[seat]] += points
            assert entries(self.log, ref) == now.lines(now.scorings)
            assert self.log.show(ref).scores == scores
            assert [write.at for write in self.log.history(ref)] == [len(version.scorings) for version in versions]

    @invariant()
    def every_game_passes_its_audit(self):
        assert [game for game in self.games if not self.log.audit(game).ok] == []


TestAnyEdits = AnyEdits.TestCase
TestAnyEdits.settings = settings(
    max_examples=40,
    stateful_step_count=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
