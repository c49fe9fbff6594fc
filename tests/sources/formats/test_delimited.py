"""The parser of delimited text, against the standard library's."""

import csv
import io
import random

import pytest

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats import delimited
from hemicycle.sources.formats.cells import read_cells
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.text import clean

CELLS = ["a", "b c", "", "é", "x,y;z", 'say "no"', 'a, "b"c', "two\nlines", "\n", "back\\slash"]


@pytest.mark.parametrize("seed", range(30))
def test_ragged_quoted_rows_and_their_lines(save, monkeypatch, seed):
    rng = random.Random(seed)
    separator, escape = rng.choice(",;\t"), rng.choice([None, "\\"])
    rows = [[f"r{n}", *rng.choices(CELLS, k=rng.choice([0, 1, 3, 3, 3]))] for n in range(25)]
    text, expected = io.StringIO(), {}
    writer = csv.writer(
        text,
        delimiter=separator,
        lineterminator=rng.choice(["\n", "\r\n"]),
        quoting=csv.QUOTE_ALL if escape else rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
        doublequote=not escape,
        escapechar=escape,
    )
    writer.writerow("abcd")
    for row in rows:
        expected[text.getvalue().count("\n") + 1] = [*map(clean, row), "", "", ""][:4]
        writer.writerow(row + [""] * rng.choice([0, 0, 2]))
    monkeypatch.setattr(delimited, "_PIECE_BYTES", rng.choice([7, 100, 10_000]))
    monkeypatch.setattr(delimited, "_HEAD_BYTES", 20)
    spec = TableSpec(separator=separator, escape=escape, header_row=1)
    cells = read_cells(save("t.csv", text.getvalue().encode()), spec)
    assert dict(zip(cells.index, cells.to_numpy().tolist(), strict=True)) == expected


@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_read_or_refused_with_a_message(save, seed):
    rng = random.Random(seed)
    for _ in range(40):
        body = "".join(rng.choices('ab,,"\n\n \\', k=rng.randrange(25)))
        path = save("t.csv", f"x,y,z\n{body}".encode())
        try:
            cells = read_cells(path, TableSpec(header_row=1, escape=rng.choice([None, "\\"])))
        except HemicycleError as error:
            message = str(error)
            assert "t.csv" in message
        else:
            letters = "".join(cells.to_numpy().ravel())
            assert sum(map(letters.count, "ab")) == sum(map(body.count, "ab")), body


def test_quotes_can_be_mere_text(save):
    path = save("t.csv", 'a|b\n1|"Open\n2|and "shut\n')
    with pytest.raises(HemicycleError, match="quote opened on line 2"):
        read_cells(path)
    assert list(read_cells(path, TableSpec(quoted=False))["b"]) == ['"Open', 'and "shut']


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8"])
def test_a_byte_order_mark_names_the_encoding(save, encoding):
    path = save("t.txt", "\ufeffname\tparty\r\nPeña\tŽ\r\n".encode(encoding))
    for spec in (TableSpec(), TableSpec(encoding="cp1252")):
        assert read_cells(path, spec).to_dict("list") == {"name": ["Peña"], "party": ["Ž"]}
