"""A file that is past a limit is refused before its cost is paid."""

import io
import tracemalloc

import pytest
from helpers import ROOT
from workbooks import xlsx, zipped

from tablelog.replay import Refusal

NAMES = [f"Player {letter}" for letter in "ABCDEFGHIJ"]
SHEET = [NAMES, *[[1] * 10] * 12_000]
REPEATED = (
    '<office:document-content><office:body><office:spreadsheet><table:table table:name="S">'
    '<table:table-row table:number-rows-repeated="12000">'
    '<table:table-cell table:number-columns-repeated="10" office:value-type="float" office:value="1"/>'
    "</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"
)


def csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


def ods(content):
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def blank_lines():
    return (ROOT / "tests/fixtures/format-1/freeform.jsonl").read_bytes().partition(b"\n")[0] + b"\n" * 20_000


FILES = {
    "long xlsx": (lambda: xlsx(Sheet=SHEET), "10,000 rows a score sheet"),
    "long ods": (lambda: ods(REPEATED), "10,000 rows a score sheet"),
    "long csv": (lambda: csv(SHEET), "10,000 rows a score sheet"),
    "long season": (lambda: csv([["Date", *NAMES[:3]], *[["2026-03-06", 1, 2, 3]] * 26_000]), "20,000 plays"),
    "deep xml": (lambda: ods("<a>" * 200_000 + "</a>" * 200_000), "cannot be read as a spreadsheet"),
    "padded json": (lambda: b'{"plays":[],"x":[' + b"{}," * 1_000_000 + b"{}]}", "1,000,000 objects"),
    "blank jsonl": (blank_lines, "10,000 blank lines"),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_past_a_limit_is_refused_in_little_memory(log, kind):
    make, why = FILES[kind]
    log.import_file(ROOT / "samples/season.xlsx")  # So that the readers are loaded.
    file = io.BytesIO(make())
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=why):
            log.import_file(file, name="big")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < (48 if kind == "padded json" else 11) * 2**20


def test_a_long_workbook_within_the_limits_is_read_to_its_end(log):
    rows = [["2026-03-06", "Hearts", name, 20, f"evening {n // 10}"] for n, name in enumerate(NAMES * 102)]
    file = xlsx(Season=[["Date", "Playing", "Player", "Score", "Game"], *rows])
    assert log.import_file(io.BytesIO(file)).new == 102
