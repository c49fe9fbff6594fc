"""Frames, JSON, R and Stata files, and the account of what was passed over."""

import io
import json
import zipfile
from datetime import date
from io import StringIO

import openpyxl
import pandas as pd
import pytest

from hemicycle.errors import HemicycleError
from hemicycle.sources.read import read_records
from hemicycle.sources.spec import SourceSpec

ROWS = [
    {"date": day, "rollcall": number, "member": member, "vote": vote}
    for day, number, votes in (("2021-01-25", 7, "yes no no"), ("2021-02-03", 9, "no yes absent"))
    for member, vote in zip(("Al", "Bo", "Cy"), votes.split(), strict=True)
]
LONG = pd.DataFrame(ROWS)
BALLOTS = [" ".join(map(str, row.values())) for row in ROWS]
VOTEVIEW = {0: "not_in_office"} | dict(enumerate(["yes"] * 3 + ["no"] * 3 + ["absent"] * 3, 1))


def ballots(records, columns=("date", "rollcall", "member", "vote")):
    return [" ".join(map(str, row)) for row in records.votes[list(columns)].to_numpy()]


def pivot(index, columns):
    return LONG.pivot(index=index, columns=columns, values="vote")


FRAMES = {
    "long": LONG,
    "typed": LONG.astype({"date": "datetime64[ns]", "rollcall": float, "vote": "category"}),
    "mixed types": LONG.assign(rollcall=[7, "7", 7.0, 9, 9, "9"]),
    "shuffled": LONG.sample(frac=1, random_state=0),
    "indexed": LONG.set_index(["rollcall", "member"]),
    "indexed by a column": LONG.set_index("member", drop=False),
    "members in columns": pivot(["date", "rollcall"], "member"),
    "members in columns, reset": pivot(["date", "rollcall"], "member").reset_index(),
    "members in rows": pivot("member", ["date", "rollcall"]),
    "members in rows, under a row of dates": pd.read_csv(
        StringIO(pivot("member", ["rollcall", "date"]).to_csv())
    ),
    "dicts": ROWS,
    "dicts with dates": [row | {"date": date.fromisoformat(row["date"])} for row in ROWS],
}


@pytest.mark.parametrize("form", FRAMES)
def test_every_frame_gives_the_same_ballots(form):
    assert ballots(read_records(SourceSpec(), FRAMES[form])) == BALLOTS


@pytest.mark.parametrize("turn", [lambda frame: frame, pd.DataFrame.transpose])
@pytest.mark.parametrize("labels", [["V7", "V9"], [7, 9]])
def test_a_bare_matrix_is_known_by_its_names_and_numbers(turn, labels):
    matrix = pivot("member", "rollcall").rename_axis(index=None).set_axis(labels, axis=1)
    records = read_records(SourceSpec(), turn(matrix))
    assert ballots(records, ["member", "vote"]) == [ballot[13:] for ballot in BALLOTS]
    assert list(records.rollcalls["rollcall"]) == list(map(str, labels))
    assert not records.dated


def test_a_matrix_of_numbers_alone_needs_its_layout():
    matrix = pd.DataFrame([[1, 6, None], [6, 6, 1]], index=[501, 502])
    with pytest.raises(HemicycleError, match="Set `layout`"):
        read_records(SourceSpec(codes=VOTEVIEW), matrix)
    records = read_records(SourceSpec(codes=VOTEVIEW, layout="members_in_rows"), matrix)
    assert ballots(records, ["rollcall", "member", "vote"]) == [
        "0 501 yes", "0 502 no", "1 501 no", "1 502 no", "2 502 yes",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("frame", "message"),
    [(7, "no table"), ([(1, 2)], "record of named fields"), ([], "no rows"), (LONG[:0], "no rows")],
)
def test_what_is_no_table_is_refused(frame, message):
    with pytest.raises(HemicycleError, match=message):
        read_records(SourceSpec(), frame)


EVENTS = [
    {
        "id": number,
        "start_date": f"{day}T10:00:00",
        "counts": [{"option": "yes", "value": 1}],
        "votes": [
            {"voter": {"id": row["member"]}, "option": row["vote"]}
            for row in ROWS
            if row["rollcall"] == number
        ],
    }
    for day, number in (("2021-01-25", 7), ("2021-02-03", 9), ("2021-02-04", 11))
]


@pytest.mark.parametrize(
    ("name", "text", "settings"),
    [
        ("v.json", json.dumps(ROWS, indent=1), {}),
        ("v.json", json.dumps([row | {"party": float("nan")} for row in ROWS]), {}),
        ("v.jsonl", "\r\n".join(map(json.dumps, ROWS)) + "\n\n", {}),
        ("v.json", "\ufeff" + json.dumps({"page": 1, "data": {"items": ROWS}}), {}),
        ("v.json", json.dumps({"events": EVENTS}), {}),
        ("v.ndjson", "\n".join(map(json.dumps, EVENTS)), {"rows": "votes"}),
        ("download", json.dumps({"events": EVENTS}), {"rows": "events.votes"}),
    ],
)
def test_json_rows_take_the_fields_of_the_records_around_them(save, load, name, text, settings):
    result = load(save(name, text), **settings)
    assert ballots(result.records) == BALLOTS
    assert result.quality.get("Records without rows", 0) == ("voter" in text)


@pytest.mark.parametrize(
    ("name", "content", "settings", "message"),
    [
        ("v.json", json.dumps(ROWS)[:-9], {}, "v.json is not valid JSON.*line 1"),
        ("v.json", json.dumps(EVENTS), {"rows": "ballots"}, "no 'ballots'.*id, start_date"),
        ("v.json", json.dumps(EVENTS), {"rows": "id"}, "7 where a record"),
        ("v.json", "[" * 100_000, {}, "not valid JSON"),
        ("v.csv", json.dumps(ROWS), {}, "holds JSON"),
        ("v.sav", b"$FL2\0", {}, "an SPSS file, which Hemicycle does not read"),
        ("v.rds", b"nonsense", {}, "cannot be read as an R file"),
        ("v.dta", b"nonsense", {}, "cannot be read as a Stata file"),
        ("v.dta", b"", {}, "cannot be read as a Stata file"),
    ],
)
def test_what_cannot_be_read_is_named(save, load, name, content, settings, message):
    with pytest.raises(HemicycleError, match=message):
        load(save(name, content), **settings)


def test_stata_dates_and_value_labels(tmp_path, load):
    typed = LONG.astype({"date": "datetime64[ns]", "vote": "category"})
    typed.to_stata(tmp_path / "v.dta", convert_dates={"date": "td"})
    assert ballots(load(tmp_path / "v.dta").records) == BALLOTS


def test_r_frames_may_be_each_others_side_tables(tmp_path, load):
    import rdata

    people = pd.DataFrame({"member": ["Al", "Bo", "Cy"], "party": ["Red", "Blå", "Blå"]})
    rdata.write_rds(tmp_path / "v.rds", LONG.astype(str).astype(object))
    assert ballots(load(tmp_path / "v.rds").records) == BALLOTS
    rdata.write_rda(
        tmp_path / "v.RData", {"v": LONG.astype(str).astype(object), "p": people.astype(object)}
    )
    assert load(tmp_path / "v.RData").quality["Sheets not read"] == 1
    result = load(tmp_path / "v.RData", members={"sheet": "p"})
    assert list(result.votes["party"][:2]) == ["Red", "Blå"]
    assert "Sheets not read" not in result.quality


def test_a_rollcall_object_equals_the_bundled_senate(shared_data, load):
    senate = load(shared_data / "senate109")
    result = load(shared_data / "r-stata/s109.rda", codes={7: "abstain"})
    columns = ["date", "yes", "no"]
    assert result.rollcalls[columns].equals(senate.rollcalls[columns])
    assert (len(result.names), result.quality["Totals that match"]) == (101, 645)


def test_pooles_stata_matrix(shared_data, load):
    result = load(shared_data / "r-stata/sen113kh.dta", codes=VOTEVIEW)
    matrix = (
        pd.read_stata(shared_data / "r-stata/sen113kh.dta").set_index("id").filter(regex=r"^V\d")
    )
    senators = matrix.drop(99911).to_numpy()  # Obama
    assert result.tally[:2] == [(senators == 1).sum(), (senators == 6).sum()]
    assert (len(result.names), len(result.rollcalls)) == senators.shape == (105, 657)


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def notes(result, important):
    quality = result.records.quality
    return " ".join(quality["detail"][quality["important"] == important])


def test_every_file_is_read_or_named(tmp_path, save, load):
    read = [
        save("in/a.csv", LONG[:3].to_csv()),
        save("in/b.zip", zipped({"c.zip": zipped({"d.csv": LONG[3:].to_csv(), "e.pdf": ""})})),
    ]
    save("in/f.txt", LONG.to_csv())
    save("in/g.zip", zipped({"README.txt": ""}))
    result = load(tmp_path / "in")
    assert ballots(result.records) == BALLOTS
    assert list(result.records.files) == read
    assert "f.txt" in notes(result, important=True)
    assert "b.zip/c.zip/e.pdf, g.zip/README.txt" in notes(result, important=False)


def test_archives_may_not_nest_without_end(save, load):
    content = zipped({"v.csv": LONG.to_csv()})
    for _ in range(3):
        content = zipped({"v.zip": content})
    with pytest.raises(HemicycleError, match="too deep"):
        load(save("v.zip", content))


def workbook(path, hidden=(), **sheets):
    book = openpyxl.Workbook()
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(path)
    return path


def test_sheets_of_votes_are_read_named_or_refused(tmp_path, load):
    old, new = "date,Al,Bo\n2020-01-25,y,n", "date,rollcall,Al,Bo\n2021-01-25,7,n,n"
    assert load(workbook(tmp_path / "a.xlsx", old=old, new=new)).tally == [1, 3, 0, 0]
    result = load(workbook(tmp_path / "b.xlsx", hidden=["old"], old=old, new=new))
    assert result.tally == [0, 2, 0, 0]
    assert "b.xlsx (old)" in notes(result, important=True)
    with pytest.raises(HemicycleError, match="several sheets: upper, lower"):
        load(workbook(tmp_path / "c.xlsx", upper=old, lower="date,Cy,Di\n2020-01-25,y,n"))


@pytest.mark.parametrize(
    "copy",
    [
        "date,Al,Bo\n2021-01-25,y,y\n2021-01-25,y,y\n",
        "Bo;Al;Date\nY;Y;2021-01-25\nY;Y;2021-01-25\n",
    ],
)
def test_a_copy_without_ids_is_not_counted_twice(tmp_path, save, load, copy):
    save("a.csv", "date,Al,Bo\n2021-01-25,y,y\n2021-01-25,y,y\n2021-01-26,y,n\n")
    save("b.csv", copy)
    save("c.csv", "date,Al,Bo\n2021-01-26,n,y\n")
    result = load(tmp_path)
    assert (len(result.rollcalls), result.quality["Copies left out"]) == (4, 2)


@pytest.mark.parametrize("dtype", [float, "Int64", "category", object])
def test_many_columns_of_any_type_keep_their_places(dtype):
    codes = [[(1, 6, None)[(row + column**2) % 3] for column in range(30)] for row in range(4)]
    matrix = pd.DataFrame(codes, index=list("abcd")).astype(dtype)
    records = read_records(SourceSpec(codes=VOTEVIEW), matrix)
    assert ballots(records, ["rollcall", "member", "vote"]) == [
        f"{column} {member} {VOTEVIEW[row[column]]}"
        for column in range(30)
        for member, row in zip("abcd", codes, strict=True)
        if row[column]
    ]


def test_r_frames_that_join_by_position(shared_data, load):
    result = load(
        shared_data / "r-stata/rc61.RData",
        sheet="rc",
        layout="members_in_columns",
        codes={0: "not_in_office", 1: "yes", 2: "no", 3: "abstain", 4: "absent", 5: "absent"},
        rollcalls={"sheet": "votdat", "columns": {"date": ["yr", "mo", "dy"]}},
    )
    assert result.tally[:2] == [225_809, 20_713]
