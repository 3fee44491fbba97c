import csv
import io
import json
import re
import subprocess
import sys

import pytest
from helpers import ROOT
from workbooks import ods, xlsx, zipped

from tablelog.replay import Refusal, results_csv

SHEET = "Round,Ann,Bob\n1,4,13\n2,10,0\nTotal,14,13\n"
SEASON = "Date,Game,Ann,Bob\n2026-01-09,Go,10,7\n2026-01-09,Go,3,8\n"
ROWS = [["Round", "Ann", "Bob"], [1, 4, 13], [2, 10, 0]]


def bring(log, data, name="g", **settings):
    return log.import_file(io.BytesIO(data.encode() if isinstance(data, str) else data), name=name, **settings)


def result(log, game):
    shown = log.show(game).json()
    return shown["scores"], shown["winners"]


def counts(done):
    return done.new, done.updated, done.unchanged


SHAPES = {
    "players across": SHEET,
    "players down": "Player,R1,R2,Total\nAnn,4,10,14\nBob,13,0,13",
    "players down, by category": "Name,Birds,Eggs\nAnn,4,10\nBob,13,0",
    "categories": ",Ann,Bob\nBirds,4,13\n3 of a kind,6,-\nx2 bonus,1,\n100 club,1,\nAnn 2,1,\nMinus 5,0,0\nBirds,1,0",
    "no labels": "Ann,Bob\n4,13\n10,0",
    "a total with no label": "Ann,Bob\n4,13\n10,0\n14,13",
    "a total on top": ",Ann,Bob\nTotal,14,13\n1,4,13\n2,10,0",
    "only totals": "Player,Score\nAnn,14\nBob,13",
    "subtotals": ",Ann,Bob\nA,4,13\nUpper total,4,13\nB,10,0\nLower total,10,0\nGrand total,14,13",
    "a title and gaps": "Friday, at ours;;\n\n;Round;Ann;Bob\n;;;\n;1;3,5;13\n;2;10,5;0\n",
    "tabs in UTF-16": SHEET.replace(",", "\t").encode("utf-16"),
    "sums": "Round,Ann,Bob\n1,2x2,6+7\n2,9½,0.1+0.2\n3,1/2,-0.3",
    "xlsx": xlsx(One=ROWS),
    "xlsx with thirds": xlsx(One=[ROWS[0], [1, 1 / 3, 13], [2, 41 / 3, 0]]),
    "ods": ods(ROWS, '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_score_sheet_of_any_shape_is_one_finished_game(log, shape):
    done = bring(log, SHAPES[shape])
    assert (done.game, done.outcome, done.state.over, counts(done)) == ("g", "new", True, (1, 0, 0))
    assert result(log, "g") == ({"Ann": 14, "Bob": 13}, ["Ann"])
    assert bring(log, log.export("g"), "copy").state.scores == done.state.scores


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ('Ann,Bob\n"1,250",2', 1250),
        ("Ann;Bob\n1.250;2,5", 1250),
        ("Ann;Bob\n1,250;2,5", 1.25),
        ("Ann,Bob\n1\xa0250,2", 1250),
    ],
)
def test_the_other_scores_settle_a_mark_before_three_digits(log, text, score):
    bring(log, text)
    assert result(log, "g")[0]["Ann"] == score


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        (SHEET.replace("14", "15"), "row 4, column B: The total of Ann is 15, but the scores add up to 14"),
        (SHEET.replace("10", "ten"), 'row 3, column B: "ten" is not a score'),
        (SHEET.replace("10", "1 500"), "row 3, column B: .* one number or two"),
        (SHEET.replace("10", "2026-01-02"), "row 3, column B: .* is a date"),
        (SHEET.replace("10,0", "10,0,5"), "row 3, column D: .* no player's name"),
        ("Ann;Bob\n1,250;2", "could be thousands or a decimal"),  # Semicolons hint at decimal commas.
        (SHEET.replace("10", "10-"), 'row 3, column B: "10-" is not a score'),
        ("Ann,Bob\n" + "1,2\n" * 10_001, "10,000 rows a score sheet"),
        ("1,2\n3,4", "does not name its players"),
        ('Ann,Bob\n1,2\n"3,4\n5,6', "row 3: A quoted cell is not closed"),
        (SEASON + "2026-02-30,Go,1,2", "row 4, column A: .* not a date"),
        (SEASON + "Total,,13,16", "row 4, column D: .* add up to 15"),
        ("Date,Ann,Bob,Winner\n2026-01-09,1,2,Cy", 'row 2, column D: The winner "Cy" is not one of its players'),
        ("Game,Player,Score\nGo,Ann,1\nGo,Bob,2\nGo,Cy,3\nGo,Bob,4", "row 5, column B: .* where one play ends"),
        (xlsx('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', One=ROWS), "column XFD: .* 50,000 rows"),
        (xlsx('<row r="4"><c r="B4" t="e"><v>#REF!</v></c></row>', One=ROWS), "row 4, column B: .* formula's error"),
        (xlsx('<row r="4"><c r="B4"><f>B2</f><v/></c></row>', One=ROWS), "row 4, column B: .* never worked out"),
        (
            ods(ROWS, '<table:table-row><table:table-cell table:number-columns-repeated="99999999" office:value="1"/>'),
            "256 columns",
        ),
        (zipped({"xl/workbook.xml": " " * 2**26}), "32 MB. a workbook when unpacked"),
        (zipped({"word/document.xml": "<a/>"}), "cannot be read as a spreadsheet"),
        ("a,b\n" * 50_001, "50,000 rows"),
        ("a,b\n" * 2**22, "8 MB. a spreadsheet"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 70 else "file",
)
def test_what_cannot_be_read_is_refused_with_its_place_and_leaves_no_log(log, data, saying):
    with pytest.raises(Refusal, match=saying):
        bring(log, data)
    assert not log.path.exists()


def test_a_sheet_is_told_its_game_and_options_once(log):
    assert "lowest score wins" in bring(log, SHEET, playing="Hearts", options={"wins": "lowest"}).read_as
    assert bring(log, SHEET).outcome == "unchanged"
    assert bring(log, SHEET.replace("Total,14,13", "3,1,1")).outcome == "extended"
    assert (result(log, "g")[1], "game: Hearts" in log.export("g")) == (["Bob"], True)
    assert bring(log, SHEET, options={"wins": "highest"}).state.winners == ("Ann",)


@pytest.mark.parametrize("other", ["Round,Ann,Bob\n1,7,8\n2,9,6", "Round,Ann,Cy\n1,7,8\n2,9,6"])
def test_another_sheet_of_the_same_name_does_not_replace_the_first(log, other):
    bring(log, SHEET)
    with pytest.raises(Refusal, match="not a copy of it"):
        bring(log, other)
    assert result(log, "g")[0] == {"Ann": 14, "Bob": 13}


@pytest.mark.parametrize(
    "text",
    [
        SEASON,
        "Date;Game;Ann;Bob;Cy\n09/01/2026;Go;10;7;\n09/01/2026;Go;3;8;-\n13/01/2026;Go;;;\nTotal;;13;15;",
        "Date,Game,Player,Score\n2026-01-09,Go,Ann,10\n2026-01-09,Go,Bob,7\n2026-01-09,Go,Ann,3\n2026-01-09,Go,Bob,8",
        "Player,Game,Date,Points\nAnn,Go,9 Jan 2026,10\nAnn,Go,9 Jan 2026,3\nBob,Go,9 Jan 2026,7\nBob,Go,9 Jan 2026,8",
    ],
)
def test_a_season_of_either_shape_is_a_game_for_each_play(log, text):
    assert counts(bring(log, text, name=None)) == (2, 0, 0)
    assert [result(log, game) for game in ("Go 2026-01-09", "Go 2026-01-09 2")] == [
        ({"Ann": 10, "Bob": 7}, ["Ann"]),
        ({"Ann": 3, "Bob": 8}, ["Bob"]),
    ]
    assert counts(bring(log, SEASON)) == (0, 0, 2)


def test_a_changed_score_is_one_correction_and_keeps_the_names_given_here(log):
    bring(log, SEASON)
    log.rename("Go 2026-01-09", "first")
    log.rename("first", "Anna", player="Ann")
    assert counts(bring(log, SEASON.replace("10,7", "10,17") + "2026-01-10,Go,1,2")) == (1, 1, 1)
    assert result(log, "first") == ({"Anna": 10, "Bob": 17}, ["Bob"])
    assert [write.why for write in log.history("first")] == ["import", "rename-player", "edit"]
    assert log.audit_all().ok


def test_a_correction_made_here_stands_until_its_row_changes(log):
    bring(log, SEASON)
    log.amend("Go 2026-01-09@1", "Ann: score 11")
    assert (counts(bring(log, SEASON)), result(log, "Go 2026-01-09")[0]["Ann"]) == ((0, 0, 2), 11)
    assert "both here and in the file" in bring(log, SEASON.replace("10,7", "12,7")).adapted[0]


def test_a_partial_import_lists_bad_plays_and_takes_them_once_mended(log):
    done = bring(log, SEASON.replace("10,7", "x,7"), partial=True)
    assert (done.new, [problem.where for problem in done.problems]) == (1, ["row 2, column C"])
    assert counts(bring(log, SEASON)) == (1, 0, 1)


def test_each_sheet_of_a_workbook_is_read(log):
    assert counts(bring(log, xlsx(May=ROWS, June=ROWS))) == (2, 0, 0)
    assert [game.name for game in log.games()] == ["g May", "g June"]


def test_a_sheet_of_instructions_is_left_out_and_reported(log):
    done = bring(log, xlsx(Help=[["Fill in", "the next sheet"]], May=ROWS))
    assert (done.new, done.adapted) == (1, ('The sheet "Help" has no scores, and is left out.',))


def test_the_sample_season_is_the_same_in_both_formats(log):
    assert counts(log.import_file(ROOT / "samples/season.csv")) == (6, 0, 0)
    assert counts(log.import_file(ROOT / "samples/season.xlsx")) == (0, 0, 6)


def test_the_command_names_its_flags_and_the_library_does_not(log, cli):
    bad = SEASON.replace("10,7", "x,7")
    with pytest.raises(Refusal, match="not a score") as caught:
        bring(log, bad)
    assert not re.search("--[a-z]", str(caught.value))
    assert "--partial" in cli("import", "-", input=bad, status=1).output
    answer = json.loads(cli("import", "-", "--json", input=SEASON).stdout)
    assert list(answer)[:6] == ["new", "updated", "unchanged", "problems", "read_as", "adapted"]
    told = cli("import", ROOT / "samples/score-sheet.csv", "--game", "Hearts", "--option", "wins=lowest").output
    assert ("players across" in told, result(log, "score-sheet")[1]) == (True, ["Cy"])


def test_calamine_loads_only_for_a_workbook():
    script = "import sys; from tablelog.replay import Logbook; Logbook().import_file(sys.argv[1]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, ROOT / "samples/season.csv"], capture_output=True, text=True)
    assert (done.returncode, "calamine" in done.stdout) == (0, False)


def ranks(log):
    return [(row["player"], row["rank"]) for row in csv.DictReader(io.StringIO(results_csv(log)))]


def test_rows_that_a_total_repeats_are_running_totals(log):
    done = bring(log, "Round,Ann,Bob\n1,4,13\n2,10,\n3,8.5,26\nTotal,8.5,26")
    assert [row.scores for row in done.state.sheet.rows] == [
        {"Ann": 4, "Bob": 13},
        {"Ann": 6},
        {"Ann": -1.5, "Bob": 13},
    ]
    assert "running totals" in done.adapted[0]


def test_running_and_final_score_rows_are_checked_and_not_added(log):
    text = "Round,Ann,Bob\n1,4,13\nRunning,4,13\n2,10,20\nRunning,14,33\nFinal score,14,33"
    assert bring(log, text).state.scores == {"Ann": 14, "Bob": 33}
    with pytest.raises(Refusal, match="The total of Bob is 34"):
        bring(log, "Round,Ann,Bob\n1,4,13\n2,10,20\nFinal score,14,34", "slip")


def test_a_named_winner_with_the_lowest_score_places_the_others_lowest_first(log):
    done = bring(log, "Date,Game,Ann,Bob,Cy,Winner\n2026-01-02,Hearts,40,101,60,Ann\n2026-01-03,Hearts,100,30,60,")
    assert ranks(log)[:3] == [("Ann", "1"), ("Bob", "3"), ("Cy", "2")]
    assert [play.winners for play in done.plays] == [("Ann",), ("Bob",)]


def test_a_rank_of_1_names_the_winner(log):
    bring(log, "Date,Game,Player,Score,Rank\n2026-01-02,Golf,Ann,20,1\n2026-01-02,Golf,Cy,100,2")
    assert log.games()[0].winners == ("Ann",)


def test_a_season_holds_co_operative_plays(log):
    bring(log, "Date,Game,Ann,Bob,Cy,Winner\n2026-01-16,Pandemic,x,x,,All\n2026-01-17,Pandemic,x,x,x,We lost")
    found = [(game.players, game.winners, game.options["wins"]) for game in log.games()]
    assert found == [(("Ann", "Bob"), ("Ann", "Bob"), "together"), (("Ann", "Bob", "Cy"), (), "together")]


def test_a_row_that_is_removed_or_added_before_a_like_one_overwrites_no_play(log):
    bring(log, SEASON)
    assert counts(bring(log, SEASON.replace("2026-01-09,Go,10,7\n", ""))) == (0, 0, 1)
    for first, expected in (("1,2", (1, 0, 2)), ("1,5", (0, 1, 2))):
        assert counts(bring(log, SEASON.replace("Bob\n", f"Bob\n2026-01-09,Go,{first}\n"))) == expected
    assert [tuple(result(log, game.name)[0].values()) for game in log.games()] == [(10, 7), (3, 8), (1, 5)]


def test_a_second_download_of_a_sheet_is_asked_about(log):
    bring(log, SHEET, "Friday")
    with pytest.raises(Refusal, match="Friday") as asked:
        bring(log, SHEET, "Friday (1)")
    assert [answer.choices for answer in asked.value.answers] == [{"alike": "same"}, {"alike": "different"}]
    assert counts(bring(log, SHEET, "Friday (1)", alike="same")) == (0, 0, 1)
    assert counts(bring(log, SHEET, "Saturday", alike="different")) == (1, 0, 0)
