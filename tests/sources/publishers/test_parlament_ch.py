import openpyxl
import pytest

from hemicycle.errors import HemicycleError
from hemicycle.sources.publishers.catalog import recognise


def workbook(path, group_label, *rollcalls):
    book = openpyxl.Workbook()
    for row in (
        ["CouncillorId", 1, 2, 3],
        ["CouncillorBioId", 11, 12, 13],
        ["CouncillorName", "Bo Al", "Do Cy", "Ek Ed"],
        [group_label, "V", "CE", "-"],
        ["Kanton", "BE", "VS", "GE"],
    ):
        book.active.append([None] * 5 + row)
    described = ["VoteDate", "Dept.", "AffairTitle", "VoteRegistrationNumber", "DivisionText"]
    book.active.append([*described, None, 11, 12, 13, "Decision", "Oui", "Non", "Excusé"])
    for row in rollcalls:
        book.active.append([*row[:5], None, *row[5:]])
    book.save(path)
    return path


def test_sessions_in_either_language(tmp_path, load):
    workbook(
        tmp_path / "autumn.xlsx",
        "Groupe parlementaire",
        ["2015-09-25 08:00:00", "DFF", "Loi", 1, "Vote final", "Oui", "Excusé", None, "Yes", 1, 0],
    )
    workbook(
        tmp_path / "winter.xlsx",
        "Fraktion",
        ["2015-11-30", "EDA", "Gesetz", 2, "Art. 1", "Nein", "Enthaltung", "Entschuldigt", "No"],
    )
    assert recognise(tmp_path) == "parlament-ch"
    result = load(tmp_path, source="parlament-ch")
    assert result.ballots == [
        "2015-09-25 1 11 SVP yes",
        "2015-09-25 1 12 CVP/Centre absent",
        "2015-11-30 2 11 SVP no",
        "2015-11-30 2 12 CVP/Centre abstain",
        "2015-11-30 2 13 - absent",
    ]
    assert result.rollcalls[["term", "title", "topic", "is_main", "outcome"]].values.tolist() == [
        ["49", "Loi – Vote final", "Finance", "true", "passed"],
        ["50", "Gesetz – Art. 1", "Foreign affairs", "false", "failed"],
    ]
    assert list(result.records.members["constituency"]) == ["BE", "VS", "GE"]


def test_faults_are_placed(tmp_path, load):
    row = ["2015-11-30", "", "", 2, "", "Oui", "Peut-être", "Non", "Yes"]
    with pytest.raises(HemicycleError, match=r"'Peut-être'.* a\.xlsx, row 7"):
        load(workbook(tmp_path / "a.xlsx", "Fraktion", row), source="parlament-ch")
    with pytest.raises(HemicycleError, match=r"a\.xlsx has no label Groupe parlementaire"):
        load(workbook(tmp_path / "a.xlsx", "Club", row), source="parlament-ch")


def test_the_real_files(shared_data, load):
    result = load(shared_data / "parlament-ch", source="parlament-ch")
    by_term = result.rollcalls.groupby("term")
    assert by_term.size().to_dict() == {"49": 913, "50": 168, "51": 199}
    assert by_term["yes"].sum().tolist() == [100_613, 20_176, 24_366]
    others = by_term[["no", "abstain", "absent"]].sum().loc["49"].tolist()
    assert others == [56_561, 4_145, 18_798 + 1_428 + 898]
