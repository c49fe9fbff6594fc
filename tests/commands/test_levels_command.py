from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from hemicycle.commands.levels import levels
from hemicycle.errors import HemicycleError

TABLE = "name,p,q,r\nAda,0,0,0\nBo,0,0,1\nCy,0,1,1\nDi,1,1,1\n"
PRINTED = """\
Elements: 4. Properties: 3. Missing cells: 0.

Clusters (variant 1)
  level 1  Ada, Bo
  level 1  Bo, Cy
  level 1  Cy, Di
  level 2  Ada, Bo, Cy
  level 2  Bo, Cy, Di
  level 3  Ada, Bo, Cy, Di

A non-trivial tree exists: these two sets before the last level, 3, cover the elements.
  level 1  Ada, Bo
  level 1  Cy, Di

Best tree
  level 3
  ├─ level 1
  │  ├─ Ada
  │  └─ Bo
  └─ level 1
     ├─ Cy
     └─ Di
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *options):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return CliRunner().invoke(levels, ["table.csv", *options], catch_exceptions=False).output

    return run


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "My survey\n\n" + TABLE.replace(",", ";").replace("\n", "\r\n\r\n"),
        "name,p,q,r\nDi,yes,b,1.0\nBo,NO,a,01\nAda,no,A,0\nCy,No.,Ｂ,1\n",
        TABLE.replace("\n", ",,\n"),
    ],
)
def test_prints_the_pattern_and_the_tree(run, text):
    assert run(text) == PRINTED


@pytest.mark.parametrize(
    "text",
    [
        ",Ada,Bo,Cy,Di\nAda,0,1,2,3\nBo,1,0,1,2\nCy,2,1,0,1\nDi,3,2,1,0\n",
        "x;DI;ADA;BO;CY\nAda;;;;\nBo;;1,0;;\nCy;;2;1;\nDi;;3;2;1\n",
    ],
)
def test_a_matrix_or_its_triangle_gives_the_same(run, text):
    assert run(text, "--distances").splitlines()[1:] == PRINTED.splitlines()[1:]


def test_options_choose_what_is_listed(run):
    assert "(variant 4)\n  level 2  Ada, Bo, Cy\n  level 3" in run(
        TABLE, "--variant", "4", "--levels", "2-9"
    )
    assert "(variant 5)\n  none" in run(TABLE, "--variant", "5", "--levels", "0.5")
    assert "nor a range" in run(TABLE, "--levels", "3-1")
    printed = run(TABLE, "--pairs", "--tree-only")
    assert "  level 3  Ada, Di\n" in printed
    assert "Clusters" not in printed


@pytest.mark.parametrize(
    ("distance", "printed"),
    [(4 / 3, "1.33333"), (5 / 3, "1.66667"), (1234564, "1234564"), (0.00001, "1e-05")],
)
def test_a_level_can_be_chosen_as_it_is_printed(run, distance, printed):
    text = f",a,b,c\na,0,,\nb,{distance},0,\nc,9000000,9000000,0\n"
    for chosen in (printed, f"0-{printed}", f"{printed}-8000000"):
        output = run(text, "--distances", "--levels", chosen)
        assert f"(variant 1)\n  level {printed}  a, b\n\n" in output


def test_missing_cells_are_counted_and_can_be_redefined(run):
    text = "name,p,q,r\nAda,1,n/a,0\nBo,1,1,1\n"
    assert "Missing cells: 1.\n\nClusters (variant 1)\n  level 1.5  Ada, Bo" in run(text)
    assert "Missing cells: 0.\n\nClusters (variant 1)\n  level 2" in run(text, "--missing", "")


def test_names_may_be_in_another_column(run):
    text = "p,q,Name,r\n0,0,Ada,0\n0,0,Bo,1\n0,1,Cy,1\n1,1,Di,1\n"
    assert run(text, "--names", "name") == PRINTED


def test_stray_text_is_pointed_out(run):
    assert "unless given to --missing: 'about 1'." in run(TABLE + "Ed,1,about 1,0\n")


def test_files_keep_names_as_text_and_are_repeatable(run, tmp_path):
    text = TABLE.replace("Ada", "A$^$ <b>")
    run(text, "--newick", "tree.nwk", "--figure", "tree.svg")
    run(text, "--figure", "again.svg")
    assert (tmp_path / "tree.nwk").read_text() == "(('A$^$ <b>':1,Bo:1):2,(Cy:1,Di:1):2);\n"
    drawn = [text.strip() for text in ElementTree.parse(tmp_path / "tree.svg").getroot().itertext()]
    assert {"A$^$ <b>", "Bo", "Cy", "Di"} <= set(drawn)
    assert (tmp_path / "tree.svg").read_bytes() == (tmp_path / "again.svg").read_bytes()


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("p,q\n1,0\n1,1\n", "", "row 3: '1' comes twice"),
        (TABLE.partition("\n")[2], "", "first row looks like data"),
        ("name\nAda\nBo\n", "", "at least one more column"),
        (TABLE + "Ed,0,1.5,0\n", "", "row 6, column 'q': '1.5' is not a category"),
        (TABLE + "Ed,,,\n", "", "row 6: 'Ed' has no known value"),
        ("name,p,q\nAda,x,\nBo,x,x\n", "", "--missing NA"),
        (",a,b\na,0,2\nb,2,0\n", "", "add --distances"),
        (TABLE, "--distances", "must hold the names"),
        (",a,b\na,0,2\nb,3,0\n", "--distances", "differs from its mirror image"),
        (",a,b\na,0,far\nb,3,0\n", "--distances", "row 2, column 'b': 'far' is not a number"),
        (",a,b\na,1,2\nb,2,1\n", "--distances", "on the diagonal"),
        (",a,b\na,0,\nb,,0\n", "--distances", "is missing"),
        (";a;b\na;0;1,200\nb;1,200;0\n", "--distances", "thousands or a decimal"),
        (";a;b\na;0;1.200\nb;1,5;0\n", "--distances", "'1.200' may be thousands"),
        (TABLE + "Total,1,2,3\n", "", "row 6 looks like a row of totals"),
        (TABLE, "--names who", "no column 'who', only name, p, q, r"),
        (TABLE, "--max-clusters 4", "keep to the levels from 0 to 1"),
        (TABLE, "--encoding klingon", "not an encoding"),
        (TABLE, "--newick table.csv", "is the input"),
        (TABLE, "--newick table.csv/tree.nwk", "Cannot write"),
        (TABLE, "--newick tree.svg --figure tree.svg", "its own file"),
        (TABLE, "--figure tree.doc", "must end in"),
    ],
)
def test_bad_input_is_named(run, text, options, message):
    with pytest.raises(HemicycleError, match=message):
        run(text, *options.split())
