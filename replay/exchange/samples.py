"""A few of the built-in samples, as games to look at in a log that has none yet."""

from importlib.resources import files
from itertools import count

from attrs import evolve

from ...events import MAIN
from ..edits.recording import draft_of
from ..edits.rename_and_archive import archive
from ..store.journal import Batch
from ..store.store import Store

_SAMPLES = {"spades.tlog": "Sample Spades", "kirkbuzzer.tlog": "Sample Kirkbuzzer", "yahtzee.tlog": "Sample Yahtzee"}


def add_samples(store: Store) -> list[str]:
    """Return the samples' names. They are marked as simulated, so no standings and no test of dice count them."""
    return [_add(store, file, name) for file, name in _SAMPLES.items()]


def _add(store: Store, file: str, stem: str) -> str:
    """A sample that is there already is not added again. A real game keeps its name."""
    numbers = count(2)
    name = stem
    while store.log.find(name):
        journal = store.journal(name)
        if journal.timeline(journal.head_seq(MAIN)).header.simulated:
            archive(store, name, False)
            return journal.name
        name = f"{stem} {next(numbers)}"
    draft, _ = draft_of(files("tablelog.samples").joinpath(file).read_text("utf-8"), "import")
    draft.header = evolve(draft.header, title="An invented game", simulated=True)
    batch = Batch(0, "")
    draft.write(batch, MAIN, "import")
    return store.add(name, batch).name
