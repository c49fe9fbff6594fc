import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from click.testing import CliRunner

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stages import STAGES, VECTOR_SETTINGS
from hemicycle.bundle import CONFIGS, ROOT
from hemicycle.cli import main
from hemicycle.config import (
    apply_overrides,
    config_for_data,
    read_config,
    resolve_datasets,
    schema,
)
from hemicycle.errors import HemicycleError
from hemicycle.section import Section

FOLDER = Path("/configs")


def resolve(text, *assignments):
    return resolve_datasets(apply_overrides(yaml.safe_load(text), assignments), FOLDER)


def test_a_datasets_settings_beat_shared_ones_which_beat_its_sources():
    datasets = resolve("""
        daa: {n_runs: 5, n_paths: 7}
        datasets:
          un: {source: unga, path: un, daa: {n_runs: 3}}
          mine: {path: ../votes.csv}
    """)
    assert (datasets["un"].daa.n_runs, datasets["un"].daa.n_paths) == (3, 7)
    assert (datasets["un"].window.length, datasets["mine"].window.length) == ("term", "auto")
    assert (datasets["mine"].daa.n_runs, datasets["mine"].path) == (5, Path("/votes.csv"))
    shared = resolve("{window: {length: 2 years}, datasets: {un: {source: unga, path: un}}}")
    assert shared["un"].window.length == "2 years"


def test_the_command_line_beats_everything():
    text = "datasets: {a: {path: a.csv, seed: 1}, b: {path: b.csv}}"
    datasets = resolve(text, "seed=2", "datasets.b.title=Duma: #6", "datasets.b.path=here.csv")
    assert [dataset.seed for dataset in datasets.values()] == [2, 2]
    assert (datasets["b"].title, datasets["b"].path) == ("Duma: #6", Path("here.csv").resolve())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("daa: {n_run: 3}", "daa.n_run: there is no such setting. Did you mean daa.n_runs?"),
        ("n_runs: 3", "Did you mean daa.n_runs?"),
        ("windw: {length: term}", "Did you mean window?"),
        ("window: term", "Did you mean window.length?"),
        ("daa: {n_runs: 0}", "daa.n_runs: should be greater than or equal to 1, not 0."),
        ("window: {length: 3 moons}", '"3 moons" is not a length'),
        ("window: {length: 1 year, step: 5 rollcalls}", "both in time"),
        ("dissimilarity: cosine", "'hamming'"),
        ("source: dooma", "unknown source"),
        ("events: [{date: soon, label: x}]", "events.0.date"),
    ],
)
def test_a_mistake_is_named(settings, message):
    with pytest.raises(HemicycleError, match=re.escape(message)):
        resolve(f"{settings}\ndatasets: {{a: {{path: a.csv}}}}")


@pytest.mark.parametrize("text", ["dataset: {a: {}}", "datasets: {../a: {}}", "datasets: {a: x}"])
def test_datasets_must_be_named_groups(text):
    with pytest.raises(HemicycleError, match=r"(?i)dataset"):
        resolve(text)


@pytest.mark.parametrize("text", ["", "a: [", "start: 2020-13-45", "seed: 1\nseed: 2"])
def test_a_broken_file_is_named(tmp_path, text):
    (tmp_path / "broken.yaml").write_text(text)
    with pytest.raises(HemicycleError, match=r"broken\.yaml"):
        read_config(tmp_path / "broken.yaml")


@pytest.mark.parametrize(
    ("file", "name"),
    [("a.csv.gz", "a"), ("my votes {1}.CSV", "my_votes_1_"), ("Дума.2016.xlsx", "Дума.2016")],
)
def test_a_dataset_is_named_after_its_file(file, name):
    assert list(resolve_datasets(config_for_data(Path(file), "table"), FOLDER)) == [name]


def test_every_setting_of_the_analysis_reaches_a_stage():
    read = {*VECTOR_SETTINGS, *(key for stage in STAGES.values() for key in stage.settings)}
    read |= {f"{stage.switch}.enabled" for stage in STAGES.values()}
    unread = [
        key
        for name, value in Analysis()
        for key in (
            [f"{name}.{inner}" for inner, _ in value] if isinstance(value, Section) else [name]
        )
        if not read & {name, key}
    ]
    assert unread == []


def test_a_stage_cannot_see_a_setting_that_it_does_not_declare():
    settings = Analysis(daa={"n_runs": 3}).only(["seed", "daa.n_runs"])
    assert settings.model_dump() == {"seed": 0, "daa": {"n_runs": 3}}
    with pytest.raises(AttributeError):
        _ = settings.daa.n_paths


def test_a_setting_that_has_moved_is_still_read():
    datasets = resolve("{nulls: {absence_is_position: true}, datasets: {a: {path: a.csv}}}")
    assert datasets["a"].absence_is_position


def test_the_published_schema_is_current():
    published = (ROOT / "workflow/schemas/config.schema.yaml").read_text("utf-8")
    assert yaml.safe_load(published) == yaml.safe_load(schema()), "run `make schema`"


@pytest.mark.parametrize("path", sorted(CONFIGS.glob("*.yaml")), ids=lambda path: path.name)
def test_the_schema_accepts_the_ready_configs_but_no_typo(path):
    config = json.loads(json.dumps(read_config(path), default=str))
    validator = jsonschema.Draft202012Validator(yaml.safe_load(schema()))
    validator.validate(config)
    assert not validator.is_valid(config | {"daa": {"n_run": 1}})


def test_init_writes_a_config_whose_comments_are_the_defaults(tmp_path):
    path = tmp_path / "new.yaml"
    assert CliRunner().invoke(main, ["init", str(path)]).exit_code == 0
    assert resolve_datasets(read_config(path), tmp_path)["senate109"].path.exists()
    uncommented = yaml.safe_load(re.sub(r"(?m)^#(?! [A-Z])", "", path.read_text()))
    del uncommented["datasets"]
    assert uncommented == Analysis().model_dump(mode="json")
    assert "exists already" in CliRunner().invoke(main, ["init", str(path)]).output


def test_init_starts_from_a_ready_config(tmp_path):
    path = tmp_path / "un.yaml"
    CliRunner().invoke(main, ["init", str(path), "--from", "unga"])
    (dataset,) = resolve_datasets(read_config(path), tmp_path).values()
    assert dataset.path.is_relative_to(tmp_path / "data")


@pytest.mark.parametrize("day", ["2024", "01.02.2024", "2024-06", "[2024]"])
def test_a_wrong_date_is_shown_the_right_form(day):
    with pytest.raises(HemicycleError, match="end: should be a day such as 2024-01-31"):
        resolve("datasets: {mine: {path: votes.csv}}", f"end={day}")


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("datasets:\n\tmine: {}", "spaces in place of tabs"),
        ("date_format: %d/%m/%Y", "single quotes"),
        ("title: Council: 2024", "single quotes"),
        ('path: "C:\\Users\\votes.csv"', "single quotes"),
    ],
)
def test_slips_in_yaml_get_a_remedy(tmp_path, text, remedy):
    (tmp_path / "study.yaml").write_text(text)
    with pytest.raises(HemicycleError, match=remedy):
        read_config(tmp_path / "study.yaml")


def test_a_slip_in_yaml_does_not_quote_an_address(tmp_path):
    (tmp_path / "study.yaml").write_text('url: "https://example.org/sesame/votes.csv\n')
    with pytest.raises(HemicycleError, match="line 1") as raised:
        read_config(tmp_path / "study.yaml")
    assert "sesame" not in str(raised.value)


def test_a_dataset_named_by_a_number_takes_settings():
    assert resolve("datasets: {2024: {path: a.csv}}", "datasets.2024.seed=1")["2024"].seed == 1
