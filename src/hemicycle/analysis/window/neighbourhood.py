"""A window's neighbourhood graph as tables, laid out for drawing."""

import random
import threading

import igraph
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.clustering.daa.graph import Neighbourhood, build_neighbourhood

_ITERATIONS = 150
_GRAVITY = 0.05
"""The pull of an unseen centre, without which distant blocs leave most of the picture empty."""
_MAX_SPRINGS = 20_000
"""Ties can join everyone to everyone. A sample of such edges places the vertices as well."""
_RANDOM_NUMBERS = threading.Lock()
"""igraph has one generator for the whole process."""


def lay_out_graph(
    window: Window, settings: Analysis, *, dissimilarities: NDArray[np.float64]
) -> dict[str, pd.DataFrame]:
    """`graph_members`, with each one's vertex and its place from 0 to 1, and `graph_edges`."""
    neighbourhood = build_neighbourhood(
        dissimilarities, settings.daa.n_neighbors, settings.daa.connect
    )
    graph, vertex = neighbourhood.graph, neighbourhood.vertex_of
    x, y = _place_vertices(neighbourhood)[vertex].round(3).T
    members = {"position": np.arange(len(window.members)), "vertex": vertex, "x": x, "y": y}
    edges = pd.DataFrame(graph.ends, columns=["vertex_a", "vertex_b"])
    return {
        "graph_members": pd.DataFrame(members),
        "graph_edges": edges.assign(multiplicity=graph.multiplicity),
    }


def _place_vertices(neighbourhood: Neighbourhood) -> NDArray[np.float64]:
    """Fruchterman and Reingold's springs, from a start that already keeps unlike voters apart."""
    ends, n = neighbourhood.graph.ends, len(neighbourhood.distance)
    ends = ends[:: len(ends) // _MAX_SPRINGS + 1]
    # Weaker springs where there are many, or dense groups would shrink to a blot.
    stiffness = 4 / np.bincount(ends.ravel())[ends].min(axis=1)
    to_centre = [(vertex, n) for vertex in range(n)]
    start = _by_landmarks(neighbourhood.distance) * np.sqrt(n)
    with _RANDOM_NUMBERS:
        igraph.set_random_number_generator(random.Random(0))
        layout = igraph.Graph(n + 1, ends.tolist() + to_centre).layout_fruchterman_reingold(
            weights=[*stiffness, *[_GRAVITY] * n],
            seed=[*start.tolist(), start.mean(axis=0).tolist()],
            niter=_ITERATIONS,
            start_temp=np.sqrt(n) / 3,
        )
        igraph.set_random_number_generator(random)
    places = np.array(layout.coords)[:n]
    places -= (places.min(axis=0) + places.max(axis=0)) / 2
    return 0.5 + places / np.maximum(np.ptp(places, axis=0), 1)


def _by_landmarks(distance: NDArray[np.int32]) -> NDArray[np.float64]:
    """Places from the distances to three vertices that lie far from each other."""
    first = distance[0].argmax()
    second = distance[first].argmax()
    third = np.minimum(distance[first], distance[second]).argmax()
    a, b, c = distance[[first, second, third]] / max(distance.max(), 1)
    return np.column_stack([a - b, (a + b) / 2 - c])
