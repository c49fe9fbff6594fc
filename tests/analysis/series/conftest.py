import numpy as np
import pandas as pd
import pytest


def _series(values, term="1", variance=0.02**2, stride=10):
    """Rows as `compute_complexity` gives them, for windows of 10 roll calls, `stride` apart."""
    first = 1 + stride * np.arange(len(values))
    return pd.DataFrame(
        {
            "window_id": [f"w{number}" for number in range(len(values))],
            "chamber": "",
            "term": term,
            "series": term,
            "method": "daa",
            "window_start": None,
            "window_end": None,
            "first_rollcall": first,
            "last_rollcall": first + 9,
            "disjoint": first % 10 == 1,
            "subsample_members": 80,
            "complexity": values,
            "instability": 0.0,
            "standardised": values,
            "standardised_high": np.nan,
            "variance": variance,
            "degrees": 1000.0,
        }
    )


@pytest.fixture
def series():
    return _series
