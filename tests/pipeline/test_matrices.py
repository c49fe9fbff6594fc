import numpy as np
import pandas as pd
from pandas.testing import assert_frame_equal

from hemicycle import load_source
from hemicycle.analysis.building import build_vectors
from hemicycle.analysis.settings import Analysis
from hemicycle.pipeline.matrices import read_matrices, read_term, write_matrices, write_terms
from tests.workflow.chamber import simulated_votes


def test_matrices_of_any_size_come_back_as_they_were(tmp_path):
    rng = np.random.default_rng(0)
    matrices = {str(n): rng.random((n, n)) for n in (2, 256, 257, 600, 3)}
    write_matrices(matrices.items(), tmp_path / "batch.parquet")
    restored = list(read_matrices(tmp_path / "batch.parquet"))
    assert [matrix.tobytes() for matrix in restored] == [m.tobytes() for m in matrices.values()]


def test_terms_come_back_as_they_were(tmp_path):
    votes = simulated_votes().assign(term=lambda table: table["date"].str[:4])
    records = load_source(votes.assign(party=votes["party"].where(votes["term"] == "2020", "")))
    terms = build_vectors(records.votes, records.rollcalls, records.members, Analysis()).terms
    write_terms(terms, tmp_path / "vectors.parquet")
    assert [len(term.parties) for term in terms] == [3, 0]
    for number, term in enumerate(terms):
        for name, value in vars(read_term(tmp_path / "vectors.parquet", number)).items():
            same = (
                assert_frame_equal if isinstance(value, pd.DataFrame) else np.testing.assert_equal
            )
            same(value, getattr(term, name))
