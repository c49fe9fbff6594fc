import io
import json
import tarfile
import zipfile
from pathlib import Path

import pytest

from hemicycle.config import read_config, resolve_datasets
from hemicycle.errors import HemicycleError
from hemicycle.sources.read import read_records

CONFIGS = Path(__file__).parents[3] / "config"


def poll(number, day, deputies, result="accept"):
    votes = [
        {
            "deputy": {"id": str(n), "name": f"Депутат {n}", "faction": {"title": "Ф"}},
            "result": result,
        }
        for n in deputies
    ]
    content = {
        "id": str(number),
        "title": "Закон",
        "datetime": f"{day}T00:30:00+0400",
        "votes": votes,
    }
    return f"poll/{day}/{number}.json", json.dumps(content)


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files:
            archive.writestr(f"vote-master/{name}", text)
    return path


def tarred(files):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w") as archive:
        for name, text in files:
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return stream.getvalue()


def test_folder_zip_and_tar_agree(tmp_path, save, load):
    files = [
        poll(9, "2012-01-02", [2], "none"),
        poll(10, "2012-01-01", [2, 1]),
        poll(11, "2012-01-03", []),
    ]
    for name, text in files:
        save(f"folder/{name}", text)
    for path in (
        tmp_path / "folder",
        zipped(tmp_path / "v.zip", files),
        save("v.tar", tarred(files)),
    ):
        result = load(path, source="duma")
        assert result.ballots == [
            "2012-01-01 10 1 Ф yes",
            "2012-01-01 10 2 Ф yes",
            "2012-01-02 9 2 Ф absent",
        ]
        assert result.quality["Roll calls left out"] == 1
        assert set(result.rollcalls["term"]) == {"6"}


def test_the_papers_study_reads_only_its_dates_and_lets_the_roster_decide(tmp_path):
    files = [
        ("poll/1995-12-22/1.json", "never parsed"),
        poll(2, "1996-01-16", range(10)),
        poll(3, "2003-11-28", range(5, 15)),
        poll(4, "2003-12-29", range(5, 15)),
        poll(5, "2003-12-29", range(10, 20)),
        poll(6, "2007-11-16", range(10, 20)),
        poll(7, "2007-12-24", range(14, 24)),
        ("poll/2008-01-10/8.json", "never parsed"),
    ]
    (study,) = resolve_datasets(read_config(CONFIGS / "paper.yaml"), CONFIGS).values()
    records = read_records(
        study.model_copy(update={"path": zipped(tmp_path / "master.zip", files)})
    )
    terms = dict(records.rollcalls[["rollcall", "term"]].to_numpy())
    assert terms == {"2": "2", "3": "3", "4": "3", "5": "4", "6": "4"}
    assert records.quality.set_index("check")["count"]["Files left out"] == 2


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (("poll/2012-01-01/1.json", '{"id": "1", "dateti'), "1.json is not a Duma roll call"),
        (poll(1, "2012-01-01", [1], "perhaps"), "Unknown vote codes: 'perhaps'"),
        (("README.md", ""), "holds no file named like"),
    ],
)
def test_bad_files_are_named(tmp_path, load, file, message):
    with pytest.raises(HemicycleError, match=message):
        load(zipped(tmp_path / "v.zip", [file]), source="duma")


@pytest.mark.parametrize("size", [700, 1024, 1100])
def test_a_tar_cut_anywhere_is_refused(save, load, size):
    content = tarred([poll(1, "2012-01-01", [1]), poll(2, "2012-01-01", [1])])
    with pytest.raises(HemicycleError, match="cut short"):
        load(save("v.tar", content[:size]), source="duma")


def test_only_an_ordinary_bills_majority_is_known(save, load, tmp_path):
    for number, kind in enumerate(["закона", "конституционного закона"], 1):
        name, text = poll(number, "2012-02-01", [1, 2])
        save(name, json.dumps(json.loads(text) | {"title": f"О проекте федерального {kind} № 1"}))
    majorities = load(tmp_path, source="duma").rollcalls["majority"]
    assert list(majorities.fillna("unknown")) == ["at least 226", "unknown"]
