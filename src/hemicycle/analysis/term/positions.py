"""Where each member stands in a term, how well that explains the votes, and who is the median."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.labels import label
from hemicycle.analysis.term.lines import Lines
from hemicycle.analysis.vectors import Term, as_vectors
from hemicycle.ballots import NOT_IN_OFFICE
from hemicycle.clustering.ideal_points import Model, fit_ideal_points
from hemicycle.clustering.seeds import derive_seed

_N_DRAWS = 1000


def estimate_positions(term: Term, settings: Analysis) -> dict[str, pd.DataFrame]:
    """Ideal points from the term's contested roll calls. The axes' signs are yet to be chosen."""
    lines = Lines.of_parties(term, settings.absence_is_position)
    votes = as_vectors(lines.sides(term.ballots, term.party_codes))
    contested = np.flatnonzero(lines.contested)
    n_votes = np.count_nonzero(votes[:, contested], axis=1)
    placed = n_votes >= np.clip(len(contested) / 2, 1, settings.positions.min_votes)
    votes = votes[placed]
    in_office = term.ballots[placed] != NOT_IN_OFFICE

    flat, linear, planar = fit_ideal_points(votes[:, contested], 2)
    members = term.members.loc[placed, ["member", "name"]].reset_index(drop=True)
    seed = derive_seed(settings.seed, "median", term.chamber, term.name)
    positions = members.assign(
        party=label(term.parties, _main_party(term.party_codes[placed], in_office)),
        n_votes=n_votes[placed],
        dim1=planar.points[:, 0],
        dim2=planar.points[:, 1],
        dim1_se=planar.standard_errors[:, 0],
        dim2_se=planar.standard_errors[:, 1],
        median_chance=_median_chances(planar, in_office.sum(axis=1), np.random.default_rng(seed)),
    )
    median = positions.nlargest(1, "median_chance").reset_index().reindex([0])
    n_cast = n_votes[placed].sum()
    fit = pd.DataFrame(
        {
            "n_members": placed.sum(),
            "n_unplaced": (~placed).sum(),
            "n_rollcalls": len(contested),
            "n_dimensions": planar.n_dimensions,
            **_measure_fit(linear, flat, n_cast, "1d"),
            **_measure_fit(planar, flat, n_cast, "2d"),
            "median_member": median["member"],
            "median_name": median["name"],
            "median_chance": median["median_chance"],
        }
    )
    rollcalls = term.rollcalls[["date", "rollcall"]].iloc[contested].reset_index(drop=True)
    return {
        "unaligned_positions": positions,
        "unaligned_cutting_lines": rollcalls.join(_cutting_lines(linear, planar)),
        "unaligned_position_fit": fit,
        "polarisation": _by_window(term, positions, votes, in_office),
    }


def _main_party(party_codes: NDArray[np.int16], in_office: NDArray[np.bool_]) -> list[int]:
    """The party, or -1, in which each member had most of their ballots."""
    ballots = zip(party_codes, in_office, strict=True)
    return [int(np.bincount(codes[sat] + 1).argmax()) - 1 for codes, sat in ballots]


def _measure_fit(model: Model, flat: Model, n_votes: int, suffix: str) -> dict[str, float]:
    n_errors = model.n_errors.sum()
    return {
        f"correct_{suffix}": 1 - n_errors / (n_votes or np.nan),
        f"apre_{suffix}": 1 - n_errors / (flat.n_errors.sum() or np.nan),
        f"gmp_{suffix}": np.exp(model.log_likelihood / (n_votes or np.nan)),
    }


def _cutting_lines(linear: Model, planar: Model) -> pd.DataFrame:
    intercept, slope = linear.coefficients.T
    return pd.DataFrame(planar.coefficients, columns=["intercept", "slope1", "slope2"]).assign(
        cut_point=-intercept / np.where(slope == 0, np.nan, slope), n_errors=planar.n_errors
    )


def _shares_of_middle_seat(
    points: NDArray[np.float64], time_in_office: NDArray[np.int64]
) -> NDArray[np.float64]:
    """For each row of points, how much of a seat at the weighted median is each member's.

    So the two middle members of an even chamber share it, even if one sat a little longer.
    """
    order = np.argsort(points, axis=-1, kind="stable")
    seat, middle = time_in_office.max(), time_in_office.sum() / 2
    passed = np.clip((time_in_office[order].cumsum(axis=-1) - middle) / seat + 0.5, 0, 1)
    shares = np.empty_like(passed)
    np.put_along_axis(shares, order, np.diff(passed, prepend=0), axis=-1)
    return shares


def _median_chances(
    model: Model, time_in_office: NDArray[np.int64], rng: np.random.Generator
) -> NDArray[np.float64]:
    """How often each member is the median, when positions are drawn within their errors."""
    n_members = len(model.points)
    if not n_members:
        return np.empty(0)
    draws = rng.normal(model.points[:, 0], model.standard_errors[:, 0], (_N_DRAWS, n_members))
    return _shares_of_middle_seat(draws, time_in_office).mean(axis=0)


def _by_window(
    term: Term, positions: pd.DataFrame, votes: NDArray[np.int8], in_office: NDArray[np.bool_]
) -> pd.DataFrame:
    dim1 = positions["dim1"].to_numpy()
    gaps = pd.Series(np.abs(_share_of_yes(votes, dim1) - _share_of_yes(votes, -dim1)))
    polarisation, errors, medians = [], [], []
    for columns in (window.columns for window in term.windows.values()):
        polarisation.append(gaps.iloc[columns].mean())
        errors.append(gaps.iloc[columns].sem())
        sat = in_office[:, columns].sum(axis=1)
        medians.append(int(_shares_of_middle_seat(dim1, sat).argmax()) if sat.any() else -1)
    return pd.DataFrame(
        {
            "window_id": pd.array(list(term.windows), "str"),
            "polarisation": np.array(polarisation, float),
            "polarisation_se": np.array(errors, float),
            "median_member": label(positions["member"], medians),
            "median_name": label(positions["name"], medians),
        }
    )


def _share_of_yes(votes: NDArray[np.int8], points: NDArray[np.float64]) -> NDArray[np.float64]:
    """In each roll call, among members above 0. They weigh by their distance from it."""
    weights = np.maximum(points, 0)
    yes, cast = (np.einsum("i,ij->j", weights, chosen) for chosen in (votes > 0, votes != 0))
    return yes / np.where(cast > 0, cast, np.nan)
