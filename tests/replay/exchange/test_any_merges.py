"""Whatever is done to two or three logs, merging each way brings them to the same games."""

import io
import random
from contextlib import ExitStack, suppress
from itertools import permutations

import pytest

from tablelog.replay import Logbook, Refusal, standings

PLAYS = [("2026-03-06", "Hearts"), ("2026-03-06", "Rummy"), ("2026-03-13", "Hearts")]


class Club:
    """Its spreadsheet grows and is corrected, and each log imports it when it likes."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.scores, self.imported, self.started, self.notes = [9], 0, 0, 0

    def import_season(self, book):
        if self.random.random() < 0.4 and len(self.scores) < len(PLAYS):
            self.scores.append(7)
        elif self.random.random() < 0.5:
            self.scores[self.random.randrange(len(self.scores))] = self.random.randrange(1, 10)
        rows = "".join(f"{day},{game},{score},5,4\n" for (day, game), score in zip(PLAYS, self.scores, strict=False))
        book.import_file(io.BytesIO(f"date,game,Ann,Bob,Cy\n{rows}".encode()))
        self.imported = len(self.scores)

    def start(self, book):
        name = self.random.choice(["friday", "final", "late"])
        book.new(name, rules="freeform", players="Ann, Bob", date="2026-03-06", title=f"game {self.started}")
        self.started += 1
        book.record(name, "Ann: score 3", *["table: end"] * self.random.randrange(2))

    def change(self, book):
        choose, number = self.random.choice, self.random.randrange(1, 10)
        if not (games := book.games(archived=True)):
            return
        game = choose(games)
        ref = f"{game.name}/{choose(book.branches(game.name, archived=True)).name}"
        player, word = choose(game.players), choose(["red", "green", "blue"])
        self.notes += 1
        choose(
            [
                lambda: book.record(ref, f"{player}: score {number}"),
                lambda: book.record(ref, "table: end"),
                lambda: book.record(ref, f"table: note number {self.notes}"),
                lambda: book.amend(f"{ref}@1", f"{game.players[0]}: score {number}"),
                lambda: book.undo(ref),
                lambda: book.restore(f"{ref}~1"),
                lambda: book.rename(game.name, choose(["Ann", "Anna", "Di"]), player=player),
                lambda: book.rename(game.name, word),
                lambda: book.rename(ref, word),
                lambda: book.archive(game.name, undo=game.archived),
                lambda: book.archive(ref),
                lambda: book.branch(f"{ref}@1", word),
            ]
        )()


def season(book):
    """The standings, less the names of the records' games: each log settles a clash of names in its own way."""
    found = standings(book).json()
    for game in found["by_game"]:
        (game["record"] or {}).pop("game", None)
    return found


def contents(book):
    """Names are left out: where two clash, each log keeps its own."""
    return sorted(
        (
            game.archived,
            book.export(game.name),
            sorted((b.archived, book.export(f"{game.name}/{b.name}")) for b in book.branches(game.name, archived=True)),
        )
        for game in book.games(archived=True)
    )


def seals(book):
    return [audit.seal for audit in book.audit_all().games]


@pytest.mark.parametrize("seed", [*range(12), 107, 145])
def test_logs_that_merge_each_way_agree(tmp_path, seed):
    club = Club(seed)
    with ExitStack() as stack:
        books = [stack.enter_context(Logbook(tmp_path / f"{n}.db")) for n in range(2 + seed % 2)]
        for book in books:
            club.import_season(book)
        for _ in range(50):
            book, other = club.random.sample(books, 2)
            if club.random.random() < 0.15:
                book.import_file(other.path)
                continue
            with suppress(Refusal):
                club.random.choices([club.import_season, club.start, club.change], [2, 1, 10])[0](book)
        earlier = [seals(book) for book in books]
        first, *others = books
        for other in others:
            first.import_file(other.path)
        for other in others:
            other.import_file(first.path)

        assert len(first.games(archived=True)) == club.imported + club.started
        for other in others:
            assert contents(other) == contents(first)
            assert season(other) == season(first)
        for book, old in zip(books, earlier, strict=True):
            audits = book.audit_all()
            assert audits.ok
            assert all(book.audit(each.game, seal=s).ok for each, s in zip(audits.games, old, strict=False))
        if len(books) > 2:  # A third log can still bring history, or a name that has come free, but no other play.
            agreed = contents(first), season(first)
            for book, other in permutations(books, 2):
                book.import_file(other.path)
                assert (contents(book), season(book)) == agreed
        for book, other in permutations(books, 2):
            before = seals(book), book.games(archived=True)
            again = book.import_file(other.path)
            assert (again.new, again.updated, seals(book), book.games(archived=True)) == (0, 0, *before)
