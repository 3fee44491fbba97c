"""Looking through a workbook's XML before calamine does.

It makes room for every cell up to the furthest, whatever that costs, and gives a broken formula as an empty cell.
"""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from ....events import Refusal, limits
from ...notation.header import located
from ..limits import CELLS, MB, PARTS, SHEET_ROWS, TAGS, UNPACKED_BYTES
from ..tables.grid import check_extent, place

_REFERENCE = re.compile(r"([A-Z]{1,7})([0-9]{1,12})")
_MOST_TEXT = 256 * MB
_DEEPEST = 200
_FILLED_ROW_END = re.compile(rb"</(?:v|t></is)></c></row>(?<!></v></c></row>)(?<!></t></is></c></row>)")
_TOP_ROWS = 100


def not_a_workbook() -> Refusal:
    why = "The file is a zip, Word or Excel file that cannot be read as a spreadsheet."
    return Refusal("unreadable", why, "Expected a whole .xlsx or .ods file, with no password.")


class _Survey:
    """Follows the rows and cells of both formats, and refuses at the first that is too far out."""

    def __init__(self) -> None:
        self._row = self._column = self._depth = 0
        self._height = self._width = self._earlier_cells = 0
        self._text = self._longest_text = 0
        self._has_value = self._has_formula = self._is_error = self._needs_text = False

    def read(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = self._characters, self._doctype
        parser.Parse(xml, True)
        cells = self._earlier_cells + self._height * self._width
        limits.within(cells * self._longest_text, _MOST_TEXT, "for its cells times the length of its longest text")

    def _doctype(self, _name: str, _system: str | None, _public: str | None, has_entities: bool) -> None:
        if has_entities:
            raise not_a_workbook()

    def _characters(self, text: str) -> None:
        self._text += len(text)

    def _start(self, tag: str, given: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise not_a_workbook()
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self._earlier_cells += self._height * self._width
                self._row = self._height = self._width = 0
            case "row":
                self._row, self._column = int(given.get("r", self._row + 1)), 0
            case "table-row":
                repeated = max(1, int(given.get("table:number-rows-repeated", 1)))
                self._row, self._column = self._row + repeated, 0
            case "c":
                self._begin_cell(1, False, given.get("t") == "e")
                self._needs_text = given.get("t", "n") == "n"
                self._move_to(given.get("r", ""))
            case "table-cell" | "covered-table-cell":
                has_value = any(key.startswith("office:") and "value" in key for key in given)
                repeated = max(1, int(given.get("table:number-columns-repeated", 1)))
                self._begin_cell(repeated, has_value, given.get("calcext:value-type") == "error")
                self._has_formula = "table:formula" in given
            case "v" | "is":
                self._has_value, self._text = True, 0
            case "f":
                self._has_formula = True
            case "si":
                self._text = 0
            case "s":
                self._text += max(0, int(given.get("text:c", 1)))
            case "sst":
                limits.within(int(given.get("uniqueCount", 0)), CELLS, "cells a file")
            case _:
                pass

    def _begin_cell(self, repeated: int, has_value: bool, is_error: bool) -> None:
        self._column, self._text = self._column + repeated, 0
        self._has_value, self._has_formula, self._is_error = has_value, False, is_error
        self._needs_text = False

    def _move_to(self, reference: str) -> None:
        if not reference:
            return
        if not (found := _REFERENCE.fullmatch(reference.upper())):
            raise not_a_workbook()
        self._row, self._column = int(found[2]), 0
        for letter in found[1]:
            self._column = self._column * 26 + ord(letter) - ord("A") + 1

    def _end(self, tag: str) -> None:
        self._depth -= 1
        name = tag.rpartition(":")[2]
        if name == "si":
            self._longest_text = max(self._longest_text, self._text)
        elif name in ("c", "table-cell", "covered-table-cell") and (self._has_value or self._has_formula):
            self._longest_text = max(self._longest_text, self._text)
            self._height, self._width = max(self._height, self._row), max(self._width, self._column)
            try:
                self._check_cell()
            except Refusal:
                with located(place("", self._row, self._column)):
                    raise

    def _check_cell(self) -> None:
        check_extent(self._height, self._width, self._earlier_cells + self._height * self._width)
        if self._is_error:
            raise Refusal("unreadable", "The cell holds a formula's error, and no value.", "Mend or clear it.")
        if not self._has_value or (self._has_formula and self._needs_text and not self._text):
            advice = "Open the file in a spreadsheet program, and save it again."
            raise Refusal("unreadable", "The cell holds a formula that was never worked out.", advice)


def unpack(raw: bytes) -> dict[str, bytes]:
    """The XML parts by name, within every limit that mere counting can check."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as package:
            listed, parts = package.infolist(), dict[str, bytes]()
            limits.within(len(listed), PARTS, "parts a workbook")
            size = sum(part.file_size for part in listed)
            limits.within(size, UNPACKED_BYTES, f"bytes ({UNPACKED_BYTES // MB} MB) a workbook when unpacked")
            names = set(package.namelist())
            if len(names) < len(listed) or not {"xl/workbook.xml", "content.xml"} & names:
                raise not_a_workbook()
            for part in listed:
                with package.open(part) as stream:  # One that is larger than it says fails its checksum here.
                    xml = stream.read(part.file_size + 1)
                if b"<" in xml[:8] or (xml and part.filename.endswith(".xml")):
                    parts[part.filename] = xml
    except (zipfile.BadZipFile, zlib.error, ValueError, LookupError, EOFError, RuntimeError) as error:
        raise not_a_workbook() from error
    limits.within(sum(xml.count(b"</v></c>") for xml in parts.values()), CELLS, "cells a file")
    limits.within(sum(xml.count(b"<") - xml.count(b"</") for xml in parts.values()), TAGS, "XML tags a workbook")
    return parts


def top_of(parts: dict[str, bytes]) -> tuple[bytes, int] | None:
    """Of an `.xlsx` with one long sheet: a workbook with only its first rows, and the least number that it has."""
    sheets = [name for name, xml in parts.items() if b"</sheetData>" in xml]
    if len(sheets) != 1:
        return None
    xml = parts[sheets[0]]
    ends = [found.end() for found in _FILLED_ROW_END.finditer(xml)]
    if len(ends) <= SHEET_ROWS:
        return None
    file, top = io.BytesIO(), xml[: ends[_TOP_ROWS]] + xml[xml.index(b"</sheetData>") :]
    with zipfile.ZipFile(file, "w") as package:
        for name, part in (parts | {sheets[0]: top}).items():
            package.writestr(name, part)
    return file.getvalue(), len(ends)


def survey(parts: dict[str, bytes]) -> None:
    surveying = _Survey()
    try:
        for xml in parts.values():
            surveying.read(xml)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise not_a_workbook() from error
