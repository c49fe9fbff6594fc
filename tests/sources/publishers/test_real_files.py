"""The publishers' own files, against counts made independently of this code."""

from pathlib import Path

import pytest

from hemicycle.analysis.building import build_vectors
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.window.ensembles import run_daa
from hemicycle.config import read_config
from hemicycle.errors import HemicycleError

CONFIGS = Path(__file__).parents[3] / "config"


def ready(name):
    (settings,) = read_config(CONFIGS / f"{name}.yaml")["datasets"].values()
    return {k: v for k, v in settings.items() if k not in ("path", "title", "credit", "window")}


@pytest.fixture(scope="module")
def duma(shared_data, load):
    return load(shared_data / "duma" / "duma6-poll.tar.xz", source="duma")


def test_duma(duma):
    assert duma.tally == [4_508_168, 140_461, 4_429, 2_408_070]
    assert (len(duma.names), len(duma.rollcalls)) == (532, 15_727 - 6)
    assert duma.quality["Roll calls left out"] == 6


def test_the_sixth_duma_has_51_monthly_values_that_average_about_three_tenths(duma):
    settings = Analysis()
    vectors = build_vectors(duma.votes, duma.rollcalls, duma.records.members, settings)
    values = [
        run_daa(window.dissimilarities("euclidean"), settings, window.window_id).complexity()
        for window in vectors.usable_windows()
    ]
    assert len(values) == 51
    assert 0.25 <= sum(values) / len(values) <= 0.35


def test_voteview_matches_every_total(shared_data, load):
    result = load(shared_data / "voteview", source="voteview")
    assert result.quality["Totals that match"] == len(result.rollcalls) > 17_000
    assert list(result.names.values()).count("JEFFORDS, James Merrill") == 1
    # Where the question settles the majority, the ballots must give the stated outcome.
    table = result.rollcalls.dropna(subset=["majority", "outcome"])
    seats = table[["yes", "no", "abstain", "absent"]].sum(axis=1)
    enough = (3 * table["yes"] >= 2 * (table["yes"] + table["no"])).where(
        table["majority"] == "2/3", 5 * table["yes"] >= 3 * seats
    )
    assert len(table) > 2_000
    assert (enough == (table["outcome"] == "passed")).mean() > 0.995


def test_voteview_ord_equals_csv(shared_data, load):
    files = [shared_data / "voteview" / f"S115_votes.{ending}" for ending in ("ord", "csv.gz")]
    old, new = (load(file, source="voteview") for file in files)
    assert old.votes.equals(new.votes)


def test_howtheyvote(shared_data, load):
    result = load(shared_data / "howtheyvote", source="howtheyvote")
    assert result.tally == [119_414, 28_309, 11_253, 20_734]
    assert (len(result.names), result.quality["Totals that match"]) == (731, 250)


def test_camara(shared_data, load):
    everything = load(shared_data / "camara", source="camara", min_ballots=1, infer_absences=False)
    assert everything.tally == [17_321, 10_312, 64 + 2, 60]
    floor = load(shared_data / "camara", source="camara")
    assert (len(floor.rollcalls), floor.quality["Roll calls left out"]) == (106 - 43, 43)
    recorded = len(floor.votes) - floor.quality["Absences inferred"]
    assert recorded + floor.quality["Ballots left out"] == 27_759


def test_publicwhip(shared_data, load):
    result = load(shared_data / "publicwhip", source="publicwhip")
    assert result.tally[:3] == [870 + 105_271, 112_437 + 870, 57]
    assert result.quality["Entries without a ballot"] == 82_643
    assert (len(result.names), len(result.rollcalls)) == (654 - 2, 462)


def test_bundestag(shared_data, load):
    result = load(shared_data / "bundestag", source="bundestag")
    by_term = result.rollcalls.groupby("term")[["yes", "no", "abstain", "absent"]].sum()
    assert by_term.to_numpy().tolist() == [
        [73_967, 45_095, 3_423, 11_159],
        [50_652, 31_399, 1_967, 10_916],
    ]
    assert len(result.rollcalls) == 212 + 129


def test_unga(shared_data, load):
    result = load(shared_data / "unga", source="unga")
    assert result.quality["Ballots left out"] == 172
    assert sum(result.tally[:3]) == 870_109 - 172
    assert (len(result.names), result.names["NA"]) == (200, "Namibia")


def test_mexico(shared_data, load):
    result = load(shared_data / "tables" / "mexico-rc60.csv.zip", **ready("mexico"))
    assert result.tally == [177_939, 26_776, 3_483, 314 + 88_002]
    assert result.quality["Totals that match"] == len(result.rollcalls)


def test_michigan(shared_data, load):
    folder, settings = shared_data / "tables" / "legiscan-michigan", ready("michigan")
    assert load(folder, source="legiscan", min_ballots=1).tally == [183_570, 24_535, 0, 53 + 935]
    floor = load(folder, **settings)
    assert floor.quality["Totals that match"] == len(floor.rollcalls)
    assert floor.tally == load(folder, source="legiscan").tally
    assert "Small roll calls" not in floor.quality


def test_argentina_names_the_glued_line(shared_data, load):
    with pytest.raises(HemicycleError, match="line 772"):
        load(shared_data / "tables" / "argentina-2019.csv.gz")
