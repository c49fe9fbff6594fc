"""The same ballots, saved in the ways that people and programs save them."""

import bz2
import csv
import gzip
import io
import lzma
import tarfile
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
import pytest

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats import delimited
from hemicycle.sources.formats.cells import read_cells
from hemicycle.sources.layouts import collector

HEADER = "date,rollcall,member,party,vote\n"
BODY = """2021-01-25,2,Zoë,Red,yes
2021-01-25,2,Al,Blue,no
2021-02-03,10,Zoë,Red,absent
2021-02-03,10,Al,Blue,abstain
"""
CLEAN = HEADER + BODY
ROWS = list(csv.reader(io.StringIO(CLEAN)))
BALLOTS = [
    "2021-01-25 2 Al Blue no",
    "2021-01-25 2 Zoë Red yes",
    "2021-02-03 10 Al Blue abstain",
    "2021-02-03 10 Zoë Red absent",
]


def dated(first, second):
    return CLEAN.replace("2021-01-25", first).replace("2021-02-03", second)


def joined(separator, cell="{}"):
    return "".join(separator.join(map(cell.format, row)) + "\n" for row in ROWS)


FORMS = {
    "semicolons": joined(";"),
    "tabs": joined("\t"),
    "bars": joined("|"),
    "quoted, with a BOM": "\ufeff" + joined(";", '"{}"'),
    "a space before quotes": joined(", ", '"{}"'),
    "padded": joined(",", " {}\xa0"),
    "Windows": CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "titles": "Votes of 2021\nExported,yesterday\n\n" + CLEAN,
    "padded titles": "Votes of 2021,,,,\n,,,,\n" + CLEAN,
    "separator hint": "sep=;\n" + joined(";"),
    "empty rows": CLEAN.replace("no\n", "no\n\n,,,,\n \n") + "\n\n",
    "footnote": CLEAN + "\nSource: the clerk\n",
    "a row of totals": CLEAN + "Total,24,96,,\n",
    "a row of units": HEADER + ",-,-,,\n" + BODY,
    "trailing separators": HEADER + BODY.replace("\n", ",\n"),
    "two files joined": CLEAN.replace("no\n", "no\n" + HEADER),
    "row names from R": HEADER + "".join(f"{n},{row}\n" for n, row in enumerate(BODY.split())),
    "other names": "Vote Date,ROLL_CALL,Legislator,Faction,Position\n" + BODY,
    "other words": CLEAN.replace("yes", "AYE")
    .replace("no", "Nay.")
    .replace("absent", "Not Voting"),
    "floats": CLEAN.replace(",2,Al", ",2.0,Al").replace(",10,Al", ",1e+01,Al"),
    "decomposed accents": CLEAN.replace("ë", "e\u0308", 1),
    "party in lower case": CLEAN.replace("Red", "red", 1),
    "day first": dated("25/01/2021", "03/02/2021"),
    "month first": dated("1/25/21", "2/3/21"),
    "dots": dated("25.01.2021", "3.2.2021"),
    "month names": dated("25-Jan-21", '"Wednesday, February 3rd, 2021"'),
    "times": dated("2021-01-25T23:59:00-0800", "2021/02/03 1:05 PM"),
    "digits only": dated("20210125", "20210203"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_ballots(read, form):
    assert read(FORMS[form].encode()).ballots == BALLOTS


@pytest.mark.parametrize(
    ("ending", "compress"), [("gz", gzip.compress), ("bz2", bz2.compress), ("xz", lzma.compress)]
)
def test_compressed_files_are_read_unless_cut_short(save, load, ending, compress):
    content = compress(CLEAN.encode())
    assert load(save(f"v.csv.{ending}", content)).ballots == BALLOTS
    with pytest.raises(HemicycleError, match="cut short"):
        load(save(f"v.csv.{ending}", content[:-9]))


def test_folders_and_archives_are_stacked_without_their_litter(tmp_path, save, load):
    lines = BODY.splitlines(keepends=True)
    files = {
        "a.csv": HEADER + "".join(lines[:2]),
        "deep/b.CSV": HEADER + "".join(lines[2:]),
        "__MACOSX/._a.csv": "\0",
        "~$a.xlsx": "\0",
        "README.txt": "Hello",
    }
    with (
        zipfile.ZipFile(tmp_path / "v.zip", "w") as z,
        tarfile.open(tmp_path / "v.tgz", "w:gz") as t,
    ):
        for name, text in files.items():
            z.writestr(name, text)
            t.add(save(f"folder/{name}", text), f"./{name}")
    for name in ("folder", "v.zip", "v.tgz"):
        assert load(tmp_path / name).ballots == BALLOTS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_another_encoding_is_asked_for_and_then_read(read, encoding):
    with pytest.raises(HemicycleError, match="set `encoding`"):
        read(CLEAN.encode(encoding))
    assert read(CLEAN.encode(encoding), encoding=encoding).ballots == BALLOTS


def test_parquet_with_real_types_keeps_the_local_day(tmp_path, load):
    table = pd.read_csv(io.StringIO(CLEAN), parse_dates=["date"], dtype={"vote": "category"})
    table["date"] = table["date"].dt.tz_localize("Asia/Tokyo")
    table.astype({"rollcall": float}).assign(tags=[["a"]] * 4).to_parquet(tmp_path / "v.parquet")
    assert load(tmp_path / "v.parquet").ballots == BALLOTS


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_a_workbook_with_a_cover_a_title_and_merged_dates(tmp_path, load):
    typed = [[datetime.fromisoformat(day), int(number), *rest] for day, number, *rest in ROWS[1:]]
    path = tmp_path / "v.xlsx"
    book = workbook(
        path, cover=[["About"], ["Ask the clerk"]], votes=[["2021"], [], ROWS[0], *typed]
    )
    book["votes"].merge_cells("B4:B5")
    book.save(path)
    result = load(path)
    assert result.ballots == BALLOTS
    assert result.quality["Sheets not read"] == result.quality["Title rows"] == 1


def test_several_sheets_of_votes_are_never_cut_down_to_one(tmp_path, load):
    workbook(tmp_path / "v.xlsx", january=ROWS[:3], february=[ROWS[0], *ROWS[3:]])
    assert load(tmp_path / "v.xlsx").ballots == BALLOTS
    assert load(tmp_path / "v.xlsx", sheet="*").ballots == BALLOTS
    assert load(tmp_path / "v.xlsx", sheet="January").ballots == BALLOTS[:2]


def test_pieces_may_end_anywhere(read, monkeypatch):
    text = HEADER.replace("\n", ",title\n") + BODY.replace("\n", ',"On ""roads"",\nand more"\n')
    for size in (1, 37, 60, 111):
        monkeypatch.setattr(delimited, "_PIECE_BYTES", size)
        result = read(text)
        assert result.ballots == BALLOTS
        assert set(result.rollcalls["title"]) == {'On "roads", and more'}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (HEADER, "no rows under its header"),
        ("<!DOCTYPE html>\n<p>Not found</p>", "web page"),
        (CLEAN.replace("no\n", "no" + HEADER), "line 3: 9 cells, but the header has 5"),
        (CLEAN.replace("Blue,no", 'Blue,"no'), "quote opened on line 3"),
        (CLEAN.replace("vote", "how"), r"no column for vote.*'how'.*`columns: \{vote: NAME\}`"),
        ("date,rollcall,who,side,how\n" + BODY, "no column for member or vote"),
        (CLEAN.replace("party", "Vote"), "2 different columns named 'Vote'"),
        (CLEAN.replace("2,Al", "2,"), "row 3: the ballot has no member"),
        (CLEAN.replace("2,Al", "#N/A,Al"), "row 3: the ballot has no roll call"),
        (dated("2021-02-30", "2021-02-03"), "row 2: '2021-02-30' is not a date"),
        (dated("", "2021-02-03"), "row 2: roll call '2' has no date"),
        (dated("25/01/2021", "02/23/2021"), "some have the day first and some the month"),
        (dated("05/01/2021", "03/02/2021"), '"%d/%m/%Y" or "%m/%d/%Y"'),
        (dated("25/01/2021", "03.02.2021"), '"%d.%m.%Y" or "%m.%d.%Y"'),
        (dated("21-01-25", "21-02-03"), '"%d-%m-%y" or "%y-%m-%d"'),
    ],
)
def test_what_cannot_be_read_is_named(read, content, message):
    with pytest.raises(HemicycleError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("date_format", "first", "second"),
    [
        ("%m/%d/%Y", "01/25/2021", "02/03/2021"),
        ("%d/%m/%Y %H:%M", "25/01/2021 10:00", "03/02/2021 11:30"),
        ("excel", "44221", "44230.5"),
    ],
)
def test_a_date_format_settles_the_reading(read, date_format, first, second):
    assert read(dated(first, second), date_format=date_format).ballots == BALLOTS


@pytest.mark.parametrize("date_format", [None, "%m/%d/%y"])
def test_two_digit_years_of_the_1960s_are_not_put_in_the_future(read, date_format):
    result = read(dated("12/30/68", "1/14/69"), date_format=date_format)
    assert list(map(str, result.rollcalls["date"])) == ["1968-12-30", "1969-01-14"]


@pytest.mark.parametrize("limit", ["MAX_BALLOTS", "MAX_ROLLCALLS", "MAX_VOTERS", "MAX_CODES"])
def test_input_past_a_limit_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(collector, limit, 1)
    with pytest.raises(HemicycleError, match="limit"):
        read(CLEAN)


def test_any_table_can_be_read_as_cells(save):
    cells = read_cells(save("t.csv", "A title\n\n;a;b\nx; 1.0 ;\n\ny;NA;007\n"))
    assert cells.to_dict("split") == {
        "index": [4, 6],
        "columns": ["", "a", "b"],
        "data": [["x", "1", ""], ["y", "NA", "007"]],
    }


def test_a_name_in_another_letter_case_is_the_same_member(read):
    named = CLEAN.replace("member", "name").replace("10,Zoë", "10,ZOË")
    assert read(named).ballots == BALLOTS
    assert read(named).quality["Members with several names"] == 1


def test_ids_that_differ_in_letter_case_are_different_members(read):
    assert set(read(CLEAN.replace("Zoë", "aL")).names) == {"Al", "aL"}
