import base64
import json
import re
import subprocess
import zlib

import numpy as np
import pytest

from hemicycle.report import FIGURES
from hemicycle.report.page import details, render_page
from hemicycle.report.page.details import pack_details, spread_order
from hemicycle.report.page.paths import list_members, trace_paths


def unpack(text):
    return json.loads(zlib.decompress(base64.b64decode(text)))


def test_another_process_writes_the_same_bytes_and_no_folder(run, results):
    page = render_page([results])
    assert page.encode() == (run.out / "report.html").read_bytes()
    assert str(run.out.parent) not in page


def test_provenance_and_method_give_what_was_used(run, results):
    text = " ".join((run.out / "report.html").read_text("utf-8").split())
    assert "hemicycle run resolved-config.yaml" in text
    assert (run.out / "resolved-config.yaml").exists()
    assert results.inputs["sha256"].item() in text
    for phrase in ("five times (<i>r</i>)", "four cuts (<i>k</i>)", "200 minimax paths"):
        assert phrase in text


def test_a_small_budget_keeps_the_typical_window_and_says_so(results):
    page = render_page([results], detail_bytes=0)
    assert len(re.findall(r'<script type="text/plain" data-window', page)) == 3
    assert "the details of 1 of 10 months" in page


def test_details_fill_their_budget_and_no_more(chambers):
    chamber = chambers["Lower"]
    members = list_members(chamber)
    budget = sum(map(len, pack_details(chamber, members, 10**9).values())) // 2
    packed = pack_details(chamber, members, budget)
    assert 0.7 * budget < sum(map(len, packed.values())) <= budget


def test_caps_within_a_window_leave_the_totals_to_tell(chambers, monkeypatch):
    monkeypatch.setattr(details, "MAX_EDGES", 20)
    monkeypatch.setattr(details, "MAX_CLASSIFICATIONS", 3)
    chamber = chambers["Lower"]
    detail = unpack(pack_details(chamber, list_members(chamber), 0).popitem()[1])
    assert len(detail["graph"]["edges"]) <= 20 < detail["graph"]["nEdges"]
    bloc_of = dict(zip(detail["graph"]["vertex"], detail["bloc"], strict=True))
    assert sum(bloc_of[a] != bloc_of[b] for a, b in detail["graph"]["edges"]) >= 2
    assert len(detail["family"]["labels"]) == 3
    assert detail["family"]["nDistinct"] == chamber.windows.at[chamber.typical, "n_distinct"]


@pytest.mark.parametrize("n", [1, 7, 51, 600])
def test_any_number_of_windows_is_spread_evenly(n):
    order = spread_order(n)
    assert sorted(order) == list(range(n))
    for kept in range(1, n + 1):
        assert np.diff([*sorted(order[:kept]), n]).max() <= 4 * n / kept


def test_spells_expand_to_the_table_of_blocs(chambers):
    chamber = chambers["Lower"]
    chamber._tables["blocs"] = chamber["blocs"].sample(frac=0.8, random_state=0)  # Gaps in service.
    bloc_at = chamber.blocs.sort_values("place").index
    expanded = {
        (path["id"], window_id, bloc_at[bloc])
        for path in trace_paths(chamber, list_members(chamber))
        for first, length, bloc, *_ in path["spells"]
        for window_id in chamber.windows.index[first : first + length]
    }
    assert expanded == set(chamber["blocs"][["member", "window_id", "bloc"]].itertuples(False))


def test_snakemakes_own_report_has_every_figure_with_its_caption(run, tmp_path):
    target = tmp_path / "snakemake.html"
    subprocess.run([*run.command, "--", "--report", target], cwd=run.out.parent, check=True)
    text = target.read_text("utf-8")
    assert all(f"{name}.png" in text for name in FIGURES)
    assert "Ribbons carry members to the next window" in text
