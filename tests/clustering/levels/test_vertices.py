import numpy as np
import pytest

from hemicycle.clustering.levels.vertices import merge_twins
from hemicycle.errors import HemicycleError


def test_more_asymmetry_than_rounding_is_refused():
    with pytest.raises(HemicycleError, match="symmetric"):
        merge_twins(np.array([[0, 1], [1 + 1e-7, 0]]), "precomputed")


def test_a_pair_is_as_far_apart_as_its_larger_entry():
    vertices = merge_twins(np.array([[0, 1], [1 + 1e-12, 0]]), "precomputed")
    assert vertices.distances[0, 1] == vertices.distances[1, 0] == 1 + 1e-12
