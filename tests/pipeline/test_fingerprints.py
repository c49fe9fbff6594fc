"""A step is redone for its own settings, code and libraries, and for nothing else."""

import shutil
from pathlib import Path

import pytest

from hemicycle import imports
from hemicycle.analysis.stages import STAGES
from hemicycle.bundle import PACKAGE
from hemicycle.pipeline import fingerprints
from hemicycle.pipeline.project import Project

RULES = [*STAGES, "ingest_records", "build_vectors", "describe_dataset"]


def forget():
    for function in (fingerprints.code_fingerprint, imports._digest, fingerprints._version):
        function.cache_clear()


@pytest.fixture(autouse=True)
def afresh():
    yield
    forget()


def prints(**settings):
    forget()
    project = Project({"datasets": {"a": {"path": "votes.csv"} | settings}}, Path())
    return {(rule, project.cache("a", rule)) for rule in RULES}


def changed(before, after):
    return {rule for rule, _ in after - before} - {"describe_dataset"}


@pytest.mark.parametrize(
    ("settings", "rules"),
    [
        ({"title": "Another"}, set()),
        ({"smoothing": {"width": 3}}, {"smooth_complexity"}),
        ({"levels": {"min_size": 9}}, {"find_cores", "compare_splits"}),
        ({"end": "2020-01-01"}, {"ingest_records"}),
    ],
)
def test_a_setting_changes_only_the_steps_that_read_it_and_those_after(settings, rules):
    before, after = prints(), prints(**settings)
    assert before != after
    assert changed(before, after) == rules


@pytest.mark.parametrize(
    ("file", "included", "excluded"),
    [
        ("analysis/term/blocs/naming.py", {"trace_blocs"}, {"draw_nulls", "run_daa"}),
        (
            "clustering/daa/paths.py",
            {"run_daa", "draw_nulls"},
            {"measure_cohesion", "build_vectors"},
        ),
        ("sources/publishers/duma.py", {"ingest_records"}, set(STAGES)),
        ("report/__init__.py", set(), set(RULES)),
    ],
)
def test_code_counts_by_its_content_where_it_is_used(
    tmp_path, monkeypatch, file, included, excluded
):
    before = prints()
    copy = shutil.copytree(PACKAGE, tmp_path / "hemicycle", ignore=shutil.ignore_patterns("__py*"))
    monkeypatch.setattr(fingerprints, "PACKAGE", copy)
    assert prints() == before
    with (copy / file).open("a") as source:
        source.write("# An edit.\n")
    after = prints()
    assert after != before
    assert included <= changed(before, after)
    assert not excluded & changed(before, after)


@pytest.mark.parametrize(("library", "redoes_nulls"), [("plotly", False), ("numba", True)])
def test_a_library_counts_where_it_is_used(monkeypatch, library, redoes_nulls):
    before, version = prints(), fingerprints.version
    monkeypatch.setattr(fingerprints, "version", lambda n: "new" if n == library else version(n))
    after = prints()
    assert after != before
    assert ("draw_nulls" in changed(before, after)) == redoes_nulls
