import zipfile

import pytest

from hemicycle.config import Dataset
from hemicycle.errors import HemicycleError
from hemicycle.pipeline.ingestion import retrieve
from hemicycle.retrieval.folder import Downloads
from hemicycle.sources.publishers.catalog import recognise
from tests.publisher import publishing

TERM = {
    "hl2013h1.unl": "1|10|A|\n2|10|K|\n3|10|W|\n1|11|N|\n2|11|M|\n",
    "hl2013h2.unl": "1|12|C|\n2|12|@|\n3|12|B|\n",
    "hl2013s.unl": (
        '10|171|1|1|3|02.01.2014|14:57|1|0|1|0|2|2|N|R|"Zákon o řekách|x|\n'
        "11|171|1|2|3|02.01.2014|14:58|0|1|0|0|1|1|N|R|Znovu|x|\n"
        "12|171|2|1|3|03.04.2014|10:00|0|1|1|0|2|120|N|R| |Ústava|\n"
    ),
    "zmatecne.unl": "11|\n",
}
DEPUTIES = {
    "poslanec.unl": "1|51|9|0|171|\n2|52|9|0|171|\n3|53|9|0|171|\n",
    "osoby.unl": "51|Ing.|Šťastný|Al| |\n52| |Bo|Cy| |\n53| |Do|Ed| |\n",
    "organy.unl": (
        "5|171|1|ODS|Klub|\n6|171|1|Piráti|Klub|\n7|171|1|Nezařaz|Nezařazení|\n"
        "8|171|3|RV|Výbor|\n9|0|75|ZL|Zlínský|\n"
    ),
    "zarazeni.unl": (
        "51|5|0|2013-11-01 00|2014-02-01 00|\n51|6|0|2014-02-01 00||\n51|8|0|2014-03-01 00||\n"
        "52|7|0|2013-11-01 00||\n52|5|1|2013-12-01 00||\n53|5|0|2013-11-01 00||\n"
    ),
}


def archive(path, tables):
    with zipfile.ZipFile(path, "w") as zipped:
        for name, text in tables.items():
            zipped.writestr(name, text.encode("cp1250"))
    return path


def test_each_ballot_has_its_person_and_the_club_of_its_day(tmp_path, load):
    term = archive(tmp_path / "hl-2013ps.zip", TERM)
    with pytest.raises(HemicycleError, match=r"poslanec\.unl is not in .* It is in poslanci\.zip"):
        load(term, source="psp")
    archive(tmp_path / "poslanci.zip", DEPUTIES)
    archive(tmp_path / "hl-2017ps.zip", {"hl2017h1.unl": "", "hl2017s.unl": ""})
    for path in (term, tmp_path):
        assert recognise(path) == "psp"
        result = load(path, source="psp")
        assert result.ballots == [
            "2014-01-02 10 51 ODS yes",
            "2014-01-02 10 52 - abstain",
            "2014-04-03 12 51 Pirates abstain",
            "2014-04-03 12 52 - absent",
            "2014-04-03 12 53 ODS no",
        ]
    assert result.quality["Roll calls left out"] == 1
    assert result.records.members.iloc[0].tolist() == ["51", "Al Šťastný", "Zlínský"]
    assert result.rollcalls[["term", "title", "outcome", "majority"]].fillna(
        ""
    ).values.tolist() == [
        ["2013", '"Zákon o řekách', "failed", "1/2 of those present"],
        ["2013", "Ústava", "failed", "3/5 of members"],
    ]


def test_an_outdated_list_of_deputies_is_refused(tmp_path, load):
    archive(tmp_path / "all.zip", TERM | DEPUTIES | {"poslanec.unl": "1|51|9|0|171|\n"})
    with pytest.raises(HemicycleError, match=r"h1\.unl, row 2: deputy '2' is not in poslanec"):
        load(tmp_path, source="psp")


def test_the_real_files(shared_data, load):
    result = load(shared_data / "psp", source="psp")
    assert result.tally == [475_215, 229_013, 151_689, 143_683]
    assert (len(result.names), len(result.rollcalls)) == (214, 4_998)
    assert result.quality["Totals that differ"] == 1
    union = result.votes[result.votes["party"] == "US"]
    founders = union[union["date"] == union["date"].min()]
    # 29 founded the club on 20 January, and two more had joined by the next sitting.
    assert (str(founders["date"].iloc[0]), founders["member"].nunique()) == ("1998-01-27", 31)


def test_a_mirror_without_the_next_term_is_read(tmp_path, load):
    with publishing() as mirror:
        for name, tables in (("hl-2025ps.zip", TERM), ("poslanci.zip", DEPUTIES)):
            renamed = {file.replace("2013", "2025"): text for file, text in tables.items()}
            mirror.files[f"/{name}"] = archive(tmp_path / name, renamed).read_bytes()
        downloads = Downloads.of(tmp_path / "results")
        retrieve(Dataset(source="psp", years="2025-2026", url=mirror.url), downloads)
    assert len(load(downloads.path, source="psp").votes) == 5
