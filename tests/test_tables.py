import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hemicycle.storage import replacing, write_text
from hemicycle.tables import to_csv, write_table

TEXTS = st.none() | st.text('aЯ ,"\n', max_size=4)


def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers():
    names = ["=1+1", "+1", "-x", "@a", " =A1", "\t1", "-9", "a=b", "Ёж, «Я»", None]
    rows = list(csv.DictReader(io.StringIO(to_csv(pd.DataFrame({"name": names, "value": -0.5})))))
    expected = [f"'{name}" for name in names[:6]] + names[6:9] + [""]
    assert [row["name"] for row in rows] == expected
    assert {row["value"] for row in rows} == {"-0.5"}


def test_fractions_have_six_digits_and_what_is_missing_is_empty():
    table = pd.DataFrame({"a": [1 / 3, None, 2.0], "b": [None, "x", "x"], "c": float("nan")})
    assert to_csv(table.set_axis([5, 5, 1])) == '"a","b","c"\n0.333333,,\n,"x",\n2,"x",\n'


@given(st.lists(st.tuples(TEXTS, st.integers(-9, 9), st.booleans(), st.dates()), max_size=9))
def test_the_cells_are_those_that_pandas_writes(rows):
    table = pd.DataFrame(rows, columns=["a, b", "count", "flag", "day"])
    for typed in (table, table.astype({"count": "Int64", "a, b": "category"})):
        ours, theirs = map(io.StringIO, (to_csv(typed), typed.to_csv(index=False)))
        assert list(csv.reader(ours)) == list(csv.reader(theirs))


def test_a_long_table_is_written_whole_but_for_its_lists(tmp_path):
    table = pd.DataFrame({"row": range(25_000), "sides": [[1, 2]] * 25_000})
    write_table(table, tmp_path / "long.csv")
    assert pd.read_csv(tmp_path / "long.csv").equals(table[["row"]])


def test_an_unchanged_file_is_left_alone(tmp_path):
    path = tmp_path / "file"
    write_text(path, "same")
    before = path.stat()
    write_text(path, "same")
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    def fail_midway():
        with replacing(tmp_path / "file") as draft:
            draft.write_text("half")
            raise KeyboardInterrupt

    write_text(tmp_path / "file", "whole")
    with pytest.raises(KeyboardInterrupt):
        fail_midway()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["whole"]
