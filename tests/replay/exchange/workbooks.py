"""Small .xlsx and .ods files, written by hand so that a test can put anything in them."""

import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

_OPEN = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_OPEN}/spreadsheetml/2006/main"'
_RELATION = f"{_OPEN}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_STYLES = (
    f'<styleSheet {_MAIN}><fonts><font/></fonts><fills><fill><patternFill patternType="none"/></fill></fills>'
    '<borders><border/></borders><cellXfs><xf numFmtId="0"/><xf numFmtId="14" applyNumberFormat="1"/></cellXfs>'
    "</styleSheet>"
)


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
        for name, text in parts.items():
            package.writestr(name, text)
    return file.getvalue()


class Xml(str):
    """A cell's own XML. In an .xlsx it is what follows the cell's place, as in `t="e"><v>#REF!</v>`."""


def edited(file, part, old, new):
    """A workbook with one text replaced in one part. With no `old`, the part is added."""
    with zipfile.ZipFile(io.BytesIO(file)) as package:
        parts = {name: package.read(name).decode() for name in package.namelist()}
    assert old in parts.get(part, "")
    return zipped(parts | {part: parts.get(part, "").replace(old, new, 1)})


def _cell(value, place):
    if isinstance(value, Xml):
        return f'<c r="{place}" {value}</c>'
    if isinstance(value, date):
        return f'<c r="{place}" s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
    if isinstance(value, str):
        return value and f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


def _rows(rows):
    for number, row in enumerate(rows, 1):
        cells = "".join(_cell(value, f"{chr(65 + column)}{number}") for column, value in enumerate(row))
        yield f'<row r="{number}">{cells}</row>'


def _relations(targets):
    items = (
        f'<Relationship Id="r{n}" Type="{_RELATION}/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(targets)
    )
    return f'<Relationships xmlns="{_OPEN}/package/2006/relationships">{"".join(items)}</Relationships>'


def xlsx(extra="", **tabs):
    """`extra` is XML for the end of each sheet."""
    sheets = {f"worksheets/sheet{n}.xml": "".join(_rows(rows)) for n, rows in enumerate(tabs.values(), 1)}
    names = "".join(f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(tabs))
    kinds = {"workbook.xml": "sheet.main", "styles.xml": "styles"} | dict.fromkeys(sheets, "worksheet")
    types = "".join(
        f'<Override PartName="/xl/{part}" ContentType="{_TYPE}.{kind}+xml"/>' for part, kind in kinds.items()
    )
    types += '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_OPEN}/package/2006/content-types">{types}</Types>',
        "_rels/.rels": _relations([("officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATION}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relations([*(("worksheet", part) for part in sheets), ("styles", "styles.xml")]),
        "xl/styles.xml": _STYLES,
    }
    for part, rows in sheets.items():
        parts[f"xl/{part}"] = f"<worksheet {_MAIN}><sheetData>{rows}{extra}</sheetData></worksheet>"
    return zipped(parts)


def _ods_cell(value):
    if isinstance(value, Xml):
        return value
    if isinstance(value, str):
        return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
    return f'<table:table-cell office:value-type="float" office:value="{value}"/>'


def ods(rows, extra=""):
    spaces = (f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = "".join(f"<table:table-row>{''.join(map(_ods_cell, row))}</table:table-row>" for row in rows)
    content = (
        f"<office:document-content {' '.join(spaces)}><office:body><office:spreadsheet>"
        f'<table:table table:name="One">{body}{extra}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})
