"""What many games say together."""

from attrs import asdict, frozen

from ... import replay
from ...replay import Logbook
from .requests import Filters
from .table import File, operation


@operation("GET /standings")
def standings(log: Logbook, asked: Filters) -> object:
    return replay.standings(log, **asdict(asked))


@frozen(kw_only=True)
class Results(Filters):
    bom: bool = False


@operation("GET /results")
def results(log: Logbook, asked: Results) -> File:
    filters = asdict(asked)
    encoding = "utf-8-sig" if filters.pop("bom") else "utf-8"
    return File("results.csv", "text/csv", replay.results_csv(log, **filters).encode(encoding))
