"""What a workbook has beyond its cells' values: merges, hidden parts and formulas."""

import io

import pytest
from workbooks import Xml, edited, ods, xlsx

from tablelog.replay import Refusal

SHEET = "xl/worksheets/sheet1.xml"
DAY = "2026-03-06"
ERROR = Xml('t="e"><f>1/0</f><v>#DIV/0!</v>')
COVERED = Xml("<table:covered-table-cell/>")
PLAY = [["Date", "Ann", "Bob"], [DAY, 10, 20]]


def bring(log, file):
    return log.import_file(io.BytesIO(file), name="g")


def shown(log):
    (game,) = log.games()
    return log.show(game.name)


def merged(rows, *ranges):
    merges = "".join(f'<mergeCell ref="{each}"/>' for each in ranges)
    return edited(xlsx(One=rows), SHEET, "</sheetData>", f"</sheetData><mergeCells>{merges}</mergeCells>")


def spanning(text):
    start = '<table:table-cell office:value-type="string" table:number-rows-spanned="2">'
    return Xml(f"{start}<text:p>{text}</text:p></table:table-cell>")


def teams(red, blue, under, scores=(30, 30, 50, 5)):
    seats = zip([red, under, blue, under], ["Ann", "Bob", "Cy", "Di"], scores, strict=True)
    return [["Date", "Team", "Player", "Score"], *([DAY, *seat] for seat in seats)]


MERGED = {
    "xlsx": merged(teams("Red", "Blue", ""), "B2:B3", "B4:B5"),
    "to the last row": merged(teams("Red", "Blue", ""), "B2:B3", "B4:B1048576"),
    "over an old text": merged(teams("Red", "Blue", "Green"), "B2:B3", "B4:B5"),
    "scores": merged(teams("Red", "Blue", "", (60, "", 55, "")), "B2:B3", "B4:B5", "D2:D3", "D4:D5"),
    "ods": ods(teams(spanning("Red"), spanning("Blue"), COVERED)),
}


@pytest.mark.parametrize("kind", MERGED)
def test_a_merged_cell_stands_for_each_of_its_rows(log, kind):
    bring(log, MERGED[kind])
    state = shown(log)
    assert (state.winners, [team["score"] for team in state.teams.values()]) == (("Ann", "Bob"), [60, 55])


def test_a_title_that_is_merged_both_ways_is_one_title(log):
    state = bring(log, merged([["Friday"], [], ["Round", "Ann", "Bob"], [1, 4, 13], [2, 10, 0]], "A1:C2")).state
    assert (state.title, state.scores) == ("Friday", {"Ann": 14, "Bob": 13})


def test_overlapping_merges_are_limited(log):
    with pytest.raises(Refusal, match="1,000,000 merged cells"):
        bring(log, merged([["Ann", "Bob"], *[[1, 2]] * 2000], *["A2:A2000"] * 600))


HELPER = [["Date", "Ann", "Helper", "Bob"], [DAY, 10, 99, 20]]
HIDE_C = (
    SHEET,
    "<sheetData>",
    '<cols><col min="3" max="3" hidden="1"/><col min="9" max="16384" hidden="1"/></cols><sheetData>',
)
ODS_COLUMNS = '<table:table-column table:number-columns-repeated="2"/><table:table-column table:visibility="collapse"/>'
HIDDEN = {
    "xlsx": edited(xlsx(One=HELPER), *HIDE_C),
    "with an error": edited(xlsx(One=[HELPER[0], [DAY, 10, ERROR, 20]]), *HIDE_C),
    "ods": edited(ods(HELPER), "content.xml", "<table:table-row>", f"{ODS_COLUMNS}<table:table-row>"),
}


@pytest.mark.parametrize("kind", HIDDEN)
def test_a_hidden_column_is_left_out_and_reported(log, kind):
    assert bring(log, HIDDEN[kind]).adapted == ('The hidden column C, which starts "Helper", is left out.',)
    assert shown(log).scores == {"Ann": 10, "Bob": 20}


FAR = '<row r="1048576"><c r="XFD1048576" t="e"><v>#REF!</v></c></row></sheetData>'
TWO_SHEETS = edited(xlsx(One=PLAY, Stats=[[1]]), "xl/workbook.xml", 'name="Stats"', 'name="Stats" state="hidden"')
EMPTY_TEXT = Xml('<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>')
UNUSED = {
    "a hidden sheet": edited(TWO_SHEETS, "xl/worksheets/sheet2.xml", "</sheetData>", FAR),
    "a drawing that is not XML": edited(xlsx(One=PLAY), "xl/drawings/vmlDrawing1.vml", "", "<xml><br></xml>"),
    "an error in a note": xlsx(One=[[*PLAY[0], "Notes"], [*PLAY[1], ERROR]]),
    "an error in an average": xlsx(One=[[*PLAY[0], "Average"], [*PLAY[1], ERROR]]),
    "a formula whose result is empty": ods([[*PLAY[0], "Cy"], [*PLAY[1], EMPTY_TEXT]]),
}


@pytest.mark.parametrize("kind", UNUSED)
def test_a_fault_in_what_is_not_used_stops_nothing(log, kind):
    bring(log, UNUSED[kind])
    assert shown(log).scores == {"Ann": 10, "Bob": 20}


def formulas(*results, ask=True):
    """`ask` is whether the workbook asks to be calculated when it is opened."""
    file = xlsx(One=[PLAY[0], [DAY, *(Xml(f"><f>Z1</f><v>{result}</v>") for result in results)]])
    return edited(file, "xl/workbook.xml", "</sheets>", f'</sheets><calcPr fullCalcOnLoad="{ask:d}"/>')


ODS_ERROR = Xml('<table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error"/>')


@pytest.mark.parametrize(
    ("file", "saying"),
    [
        (formulas(0, 0), "row 2, column B: .* never worked out"),
        (ods([PLAY[0], [DAY, 1, Xml('<table:table-cell table:formula="of:=1"/>')]]), "row 2, column C: .* never"),
        (ods([PLAY[0], [DAY, ODS_ERROR, 1]]), "row 2, column B: .* formula's error"),
        (xlsx(One=[["Date", ERROR, "Bob"], PLAY[1]]), "row 1, column B: .* formula's error"),
        (xlsx(One=teams("Red", ERROR, "Blue")), "row 4, column B: .* formula's error"),
    ],
    ids=["zeros", "no value", "an error", "a player's name", "a team"],
)
def test_a_formula_with_no_value_is_refused_where_it_is_used(log, file, saying):
    with pytest.raises(Refusal, match=saying):
        bring(log, file)


@pytest.mark.parametrize(("results", "ask"), [((0, 0), False), ((0, 53), True)])
def test_a_formula_may_really_come_to_nought(log, results, ask):
    bring(log, formulas(*results, ask=ask))
    assert tuple(shown(log).scores.values()) == results
