"""The manual's examples run, its links lead somewhere, and it names every setting."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from hemicycle.bundle import ROOT
from hemicycle.cli import main
from hemicycle.config import Dataset, resolve_datasets
from hemicycle.section import Section

PAGES = [ROOT / "README.md", ROOT / "config" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def name_of(page):
    return str(page.relative_to(ROOT))


def examples_in(page):
    blocks = re.findall(r"(?ms)^```(python|sh|yaml)\n(.*?)^```", page.read_text("utf-8"))
    return [(kind, code) for kind, code in blocks if kind != "yaml" or "datasets:" in code]


@pytest.mark.parametrize("page", list(filter(examples_in, PAGES)), ids=name_of)
def test_examples_run(page, tmp_path, monkeypatch):
    for folder in ("resources", "config"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    variables = {}
    for language, code in examples_in(page):
        if language == "python":
            exec(code, variables)
        elif language == "sh":
            subprocess.run(["bash", "-eo", "pipefail", "-c", code], check=True)
        else:
            resolve_datasets(yaml.safe_load(code), tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_option_that_the_manual_gives_a_command_exists():
    """Also in `console` blocks, which need a publisher, a cluster or the user's own files."""
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    calls = re.findall(r"(?m)^(?:\$ )?hemicycle (\w+)(.*?)(?: -- .*| #.*)?$", manual)
    assert len(calls) > 10
    for name, arguments in calls:
        known = {option for parameter in main.commands[name].params for option in parameter.opts}
        assert set(re.findall(r"--[\w-]+", arguments)) <= known | {"--help"}, name


def test_every_setting_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    keys = []
    for name, field in Dataset.model_fields.items():
        is_group = isinstance(field.default, Section)
        keys += [f"{name}.{inner}" for inner, _ in field.default] if is_group else [name]
    assert [key for key in keys if f"`{key}" not in manual] == []
