"""The parts of a workbook that hold its visible sheets. No other part is unpacked, so none can stop an import."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable
from typing import NamedTuple
from xml.parsers import expat

from ....events import Refusal, limits
from ..limits import CELLS, MB, PARTS, SHEET_ROWS, TAGS, UNPACKED_BYTES

Attributes = dict[str, str]

_BOOK, _RELATIONS, _CONTENT = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "content.xml"
_BESIDE_THE_SHEETS = ("_rels/.rels", "xl/sharedStrings.xml", "xl/styles.xml")
_ODS_PARTS = ("mimetype", "META-INF/manifest.xml", _CONTENT)
_DEEPEST = 200
_FILLED_ROW_END = re.compile(rb"</(?:v|t></is)></c></row>(?<!></v></c></row>)(?<!></t></is></c></row>)")
_TOP_ROWS = 100


class Package(NamedTuple):
    """`sheets` has the name of each visible sheet of an `.xlsx`, by its part.

    A workbook that `needs_calculating` asks to have its formulas worked out when it is opened.
    """

    parts: dict[str, bytes]
    sheets: dict[str, str]
    needs_calculating: bool = False

    @property
    def is_ods(self) -> bool:
        return _CONTENT in self.parts

    def zipped(self) -> io.BytesIO:
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as package:
            for name, part in self.parts.items():
                package.writestr(name, part)
        file.seek(0)
        return file


def not_a_workbook() -> Refusal:
    why = "The file is a zip, Word or Excel file that cannot be read as a spreadsheet."
    return Refusal("unreadable", why, "Expected a whole .xlsx or .ods file, with no password.")


def is_true(value: str | None) -> bool:
    return value in ("1", "true")


def walk(
    xml: bytes,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] = lambda _: None,
    characters: Callable[[str], None] | None = None,
) -> None:
    """Call these for each element, with its tag less any prefix. Entities and very deep nesting are refused."""
    depth = 0

    def started(tag: str, given: Attributes) -> None:
        nonlocal depth
        if (depth := depth + 1) > _DEEPEST:
            raise not_a_workbook()
        start(tag.rpartition(":")[2], given)

    def ended(tag: str) -> None:
        nonlocal depth
        depth -= 1
        end(tag.rpartition(":")[2])

    def doctype(_name: str, _system: str | None, _public: str | None, has_entities: bool) -> None:
        if has_entities:
            raise not_a_workbook()

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = started, ended
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = characters, doctype
    try:
        parser.Parse(xml, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise not_a_workbook() from error


class _Unpacker:
    """Takes parts out of a zip file, within every limit that mere counting can check."""

    def __init__(self, file: zipfile.ZipFile) -> None:
        limits.within(len(file.infolist()), PARTS, "parts a workbook")
        self._file, self.listed = file, {part.filename.lower(): part for part in file.infolist()}
        if len(self.listed) < len(file.infolist()):
            raise not_a_workbook()
        self.parts: dict[str, bytes] = {}
        self._size = self._cells = self._tags = 0

    def take(self, *names: str) -> None:
        """Those that are there. Their case does not matter."""
        found = {name: self.listed[name.lower()] for name in names if name.lower() in self.listed}
        self._size += sum(part.file_size for part in found.values())
        limits.within(self._size, UNPACKED_BYTES, f"bytes ({UNPACKED_BYTES // MB} MB) a workbook when unpacked")
        for name, part in found.items():
            with self._file.open(part) as stream:  # One that is larger than it says fails its checksum here.
                xml = self.parts[name] = stream.read(part.file_size + 1)
            self._cells += xml.count(b"</v></c>")
            self._tags += xml.count(b"<") - xml.count(b"</")
        limits.within(self._cells, CELLS, "cells a file")
        limits.within(self._tags, TAGS, "XML tags a workbook")


def _elements(xml: bytes, *tags: str) -> dict[str, list[Attributes]]:
    found = {tag: list[Attributes]() for tag in tags}

    def start(tag: str, given: Attributes) -> None:
        if tag in found:
            found[tag].append({key.rpartition(":")[2]: value for key, value in given.items()})
            limits.within(len(found[tag]), PARTS, "parts a workbook")

    walk(xml, start)
    return found


def _xlsx(unpacker: _Unpacker) -> Package:
    unpacker.take(_BOOK, _RELATIONS)
    book = _elements(unpacker.parts[_BOOK], "sheet", "calcPr")
    relations = _elements(unpacker.parts[_RELATIONS], "Relationship")["Relationship"]
    targets = {each["Id"]: "xl/" + each["Target"].removeprefix("/").removeprefix("xl/") for each in relations}
    visible = [sheet for sheet in book["sheet"] if sheet.get("state", "visible") == "visible"]
    sheets = {targets[sheet["id"]]: sheet["name"] for sheet in visible if sheet.get("id")}
    if len(set(map(str.lower, sheets))) < sum(bool(sheet.get("id")) for sheet in visible):
        raise not_a_workbook()  # A part would be read again for each sheet that shares it.
    unpacker.take(*_BESIDE_THE_SHEETS, *sheets)
    return Package(unpacker.parts, sheets, any(is_true(each.get("fullCalcOnLoad")) for each in book["calcPr"]))


def unpack(raw: bytes) -> Package:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as file:
            unpacker = _Unpacker(file)
            if _CONTENT not in unpacker.listed:
                return _xlsx(unpacker)
            unpacker.take(*_ODS_PARTS)
            return Package(unpacker.parts, {})
    except (zipfile.BadZipFile, zlib.error, ValueError, LookupError, EOFError, RuntimeError) as error:
        raise not_a_workbook() from error


def top_of(package: Package) -> tuple[Package, int] | None:
    """If an `.xlsx` has one sheet and it is long, return it with only its first rows, and the least number of rows."""
    sheets = [name for name, xml in package.parts.items() if b"</sheetData>" in xml]
    if len(sheets) != 1:
        return None
    xml = package.parts[sheets[0]]
    ends = [found.end() for found in _FILLED_ROW_END.finditer(xml)]
    if len(ends) <= SHEET_ROWS:
        return None
    top = xml[: ends[_TOP_ROWS]] + xml[xml.index(b"</sheetData>") :]
    return package._replace(parts=package.parts | {sheets[0]: top}), len(ends)
