import numpy as np

from hemicycle import load_source
from hemicycle.analysis.building import build_vectors
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.window.ensembles import run_daa


def test_the_sixth_duma_has_51_monthly_values_that_average_about_three_tenths(shared_data):
    records = load_source(shared_data / "duma" / "duma6-poll.tar.xz", "duma")
    settings = Analysis()
    values = [
        run_daa(window.dissimilarities("euclidean"), settings, window.window_id).complexity()
        for window in build_vectors(
            records.votes, records.rollcalls, records.members, settings
        ).usable_windows()
    ]
    assert len(values) == 51
    assert 0.25 <= np.mean(values) <= 0.35
