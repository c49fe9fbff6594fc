"""Hemicycle replaces and deletes only what it wrote."""

import errno
from pathlib import Path

import pytest

from hemicycle.errors import HemicycleError
from hemicycle.ownership import publishing, refuse_to_overwrite


def publish(folder, **texts):
    with publishing(folder, last="about") as drafts:
        for name, text in texts.items():
            (drafts / name).write_text(text)


def shown(folder):
    return {file.name: file.read_text() for file in folder.glob("[!.]*") if file.is_file()}


def test_a_full_disk_gives_a_message_and_leaves_the_last_results(tmp_path):
    publish(tmp_path, about="1", table="1")
    with pytest.raises(HemicycleError, match="No space left"), publishing(tmp_path):
        raise OSError(errno.ENOSPC, "")
    assert shown(tmp_path) == {"about": "1", "table": "1"}


@pytest.mark.parametrize("n_moved", [0, 1, 2])
def test_results_that_were_cut_off_are_not_marked_whole_and_can_be_redone(tmp_path, n_moved):
    publish(tmp_path, about="1", a="1", b="1")
    moves, replace = iter(range(9)), Path.replace

    def failing(path, target):
        if not target.name.startswith(".") and next(moves) == n_moved:
            raise KeyboardInterrupt
        return replace(path, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", failing)
        with pytest.raises(KeyboardInterrupt):
            publish(tmp_path, about="2", a="2", b="2")
    assert shown(tmp_path) == dict.fromkeys("ab"[:n_moved], "2")
    publish(tmp_path, about="3", a="3")
    assert shown(tmp_path) == {"about": "3", "a": "3"}


def test_in_a_folder_from_before_the_ledger_only_its_own_tables_are_ours(tmp_path):
    (tmp_path / "stamps").mkdir()
    ours = ["stamps/ingest.json", "dataset.json", "blocs.parquet", "blocs.csv", "votes.parquet"]
    theirs = ["robustness.csv", "rebellions.csv", "positions.parquet", "votes.csv"]
    for name in ours + theirs:
        (tmp_path / name).write_text("old")
    for name in theirs:
        with pytest.raises(HemicycleError, match=name):
            refuse_to_overwrite([tmp_path / "blocs.csv", tmp_path / name])
    with publishing(tmp_path, last="dataset.json") as drafts:
        (drafts / "dataset.json").write_text("new")
    assert shown(tmp_path) == dict.fromkeys(theirs, "old") | {"dataset.json": "new"}
