"""How differently each pair of a window's members voted."""

from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window


def compare_members(window: Window, settings: Analysis) -> dict[str, NDArray]:
    return {"dissimilarities": window.dissimilarities(settings.dissimilarity)}
