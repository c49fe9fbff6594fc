"""Blocs in real chambers, in which the parties and some of the history are known."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import igraph
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.cluster import HDBSCAN, KMeans

from hemicycle import analyse
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.blocs.finding import find_blocs
from hemicycle.analysis.vectors import Term, as_vectors, was_cast
from hemicycle.ballots import ABSENT, NOT_IN_OFFICE
from hemicycle.clustering.distances import dissimilarities
from hemicycle.clustering.partitions import adjusted_rand
from hemicycle.clustering.seeds import derive_seed
from validation.chambers import CHAMBERS, HELD_OUT, Case, analyse_chamber, as_matrix, rows_of
from validation.news import majority, recount
from validation.printing import Row


def parties(seed: int, data: Path) -> Iterator[Row]:
    """Mean monthly ARI with parties, beside three methods that also see the whole term."""
    rows = [
        _label(name, term) | _against_parties(case, term, seed)
        for name, case in _cases(seed, data)
        for term in case.terms
        if term.parties
    ]
    yield from _with_means(rows)


def prediction(seed: int, data: Path) -> Iterator[Row]:
    """Errors on a held-back tenth of the ballots by bloc and wing, over those by party."""
    rows = []
    for name, case in _cases(seed, data):
        if not case.terms[0].parties:
            continue
        votes = case.records.votes
        hidden = np.random.default_rng(derive_seed(seed, name)).random(len(votes)) < 0.1
        if not case.settings.get("absence_is_position"):
            hidden &= votes["vote"] != "absent"
        shown = replace(case.records, votes=votes[~hidden])
        spells = analyse(shown, tables=["bloc_spells"], cores=1, **case.settings).bloc_spells
        for term in case.terms:
            ratio = _error_ratio(case, term, rows_of(spells, term), votes[hidden])
            rows.append(_label(name, term) | {"Errors, as a share of the parties'": ratio})
    yield from _with_means(rows)


def news(seed: int, data: Path) -> Iterator[Row]:
    """Movers and events: recounted from the ballots, and after shuffling the roll calls."""
    for name, case in _cases(seed, data):
        recounts, n_calm = list(recount(case)), 0
        for term in case.terms:
            rng = np.random.default_rng(derive_seed(seed, name, term.name))
            order = rng.permutation(len(term.rollcalls))
            ballots, codes = term.ballots[:, order], term.party_codes[:, order]
            everyone = {"": next(iter(term.windows.values()))}
            shuffled = replace(term, ballots=ballots, party_codes=codes, windows=everyone)
            found = find_blocs(shuffled, Analysis(**case.settings))
            n_calm += found["term_moves"].empty and found["term_events"].empty
        yield {
            "Chamber": name,
            "Movers": len(case.results.movers),
            "Events": len(case.results.bloc_events),
            "Borne out by a recount": sum(item.stands for item in recounts),
            "Shuffled terms without news": f"{n_calm} of {len(case.terms)}",
        }


def cases(seed: int, data: Path) -> Iterator[Row]:
    """Where members of known factions were put."""
    south = ["AL", "AR", "FL", "GA", "LA", "MS", "NC", "SC", "TN", "TX", "VA"]
    leavers = ["Kate Hoey", "Frank Field", "Graham Stringer", "Gisela Stuart", "Kelvin Hopkins"]
    pact = ["Russia", "Poland", "Hungary", "Bulgaria", "Czechoslovakia"]
    known = {
        "Labour's five Leavers": ("Commons", f"name in {leavers}"),
        "The Liberal Democrats": ("Commons", "party == 'Liberal Democrats'"),
        "BSW": ("Bundestag", "party == 'BSW'"),
        **{
            f"Southern Democrats, {term}th Senate": (
                "US Senate",
                f"term == '{term}' and party == 'Democrat' and state in {south}",
            )
            for term in (88, 90)
        },
        "Jeffords": ("US Senate", "term == '107' and name.str.startswith('JEFFORDS')"),
        "The Warsaw Pact": ("UN", f"name in {pact}"),
        "The US and Israel": ("UN", "name in ['United States', 'Israel']"),
        "Those who left the ODS": ("Czechia", "party == 'US'"),
    }
    for title, (name, query) in known.items():
        case = analyse_chamber(name, data, seed)
        spells = case.results.bloc_spells.merge(case.records.members.drop(columns="name"))
        places = spells.query(query).fillna({"bloc_name": "no bloc", "wing": "mainstream"})
        found = places.groupby(["bloc_name", "wing"]).agg(
            n=("member", "nunique"), start=("start", "min"), end=("end", "max")
        )
        told = [
            f"{n} in {bloc} / {wing}, {start} to {end}"
            for (bloc, wing), (n, start, end) in found.sort_values("start").iterrows()
        ]
        yield {"Case": title, "Bloc / wing": "; ".join(told)}


def _cases(seed: int, data: Path) -> Iterator[tuple[str, Case]]:
    return ((name, analyse_chamber(name, data, seed)) for name in CHAMBERS)


def _label(name: str, term: Term) -> Row:
    chamber = f"{name} {term.chamber}" if CHAMBERS[name].source == "legiscan" else name
    return {"Chamber": chamber, "Term": term.name, "Held out": name in HELD_OUT}


def _with_means(rows: list[Row]) -> Iterator[Row]:
    yield from rows
    table = pd.DataFrame(rows)
    us = table["Chamber"].str.startswith("US") & (pd.to_numeric(table["Term"], "coerce") >= 107)
    parts = {"US since 2001": table[us], "Held out": table[table["Held out"]], "All": table}
    for title, part in parts.items():
        heading: Row = {"Chamber": title, "Term": f"mean of {len(part)}", "Held out": ""}
        yield heading | part.iloc[:, len(heading) :].mean().to_dict()


def _against_parties(case: Case, term: Term, seed: int) -> Row:
    """Members without a party are not scored. Those in no group count as groups of one."""
    peers = _run_peers(term, seed)
    ids = pd.Index(term.members["member"])
    scores = []
    for _, seats in case.results.blocs.dropna(subset="party").groupby("window_id"):
        if seats["window_id"].iloc[0] in term.windows:
            rows = ids.get_indexer(seats["member"])
            found = {"Blocs": seats["bloc"].fillna(-1).to_numpy(int)}
            found |= {method: labels[rows] for method, labels in peers.items()}
            scores.append(
                {
                    method: adjusted_rand(np.where(labels < 0, -1 - rows, labels), seats["party"])
                    for method, labels in found.items()
                }
            )
    return dict(pd.DataFrame(scores).mean())


def _run_peers(term: Term, seed: int) -> dict[str, NDArray]:
    """On the members who enter some window. K-means is told how many parties they have."""
    rows = np.unique(np.concatenate([window.rows for window in term.windows.values()]))
    vectors = as_vectors(term.ballots[rows])
    matrix = dissimilarities(vectors, "disagreement", was_cast(term.ballots[rows]))
    windows = (term.window(window_id).party_codes.max() + 1 for window_id in term.windows)
    kmeans = KMeans(int(np.median(list(windows))), n_init=10, random_state=seed)
    igraph.set_random_number_generator(random.Random(seed))
    graph = igraph.Graph.Weighted_Adjacency(1 - matrix, "undirected", loops=False)
    found = {
        "K-means": kmeans.fit_predict(vectors.astype(np.float32)),
        "HDBSCAN": HDBSCAN(metric="precomputed", copy=True).fit_predict(matrix),
        "Leiden": graph.community_leiden("modularity", "weight").membership,
    }
    everyone = range(len(term.members))
    return {
        method: pd.Series(labels, rows).reindex(everyone, fill_value=-1).to_numpy()
        for method, labels in found.items()
    }


def _error_ratio(case: Case, term: Term, spells: pd.DataFrame, hidden: pd.DataFrame) -> float:
    rows = pd.Index(term.members["member"]).get_indexer(hidden["member"])
    columns = pd.Index(term.rollcalls["rollcall"]).get_indexer(hidden["rollcall"])
    rows, columns = rows[columns >= 0], columns[columns >= 0]
    shown = term.ballots.copy()
    shown[rows, columns] = NOT_IN_OFFICE
    if not case.settings.get("absence_is_position"):
        shown[shown == ABSENT] = NOT_IN_OFFICE

    def count_errors(*levels: NDArray) -> int:
        """Each level of groups overrules the one before, wherever it has a majority."""
        guesses = majority(shown, shown >= 0)[columns]
        for labels in levels:
            for group in np.unique(labels[labels >= 0]):
                members = (labels == group).any(axis=1)
                line = majority(shown[members], labels[members] == group)[columns]
                guesses = np.where((labels[rows, columns] == group) & (line >= 0), line, guesses)
        return int((guesses != term.ballots[rows, columns]).sum())

    spells = _without_gaps(spells, len(term.rollcalls))
    groups = spells.groupby(["bloc", "wing"], dropna=False).ngroup().where(spells["bloc"].notna())
    ours = count_errors(as_matrix(spells, term, spells["bloc"]), as_matrix(spells, term, groups))
    return ours / count_errors(term.party_codes)


def _without_gaps(spells: pd.DataFrame, n_rollcalls: int) -> pd.DataFrame:
    """Holding back a member's first or last ballot must not put it outside their spells."""
    of_member = spells.groupby("member")
    return spells.assign(
        first_rollcall=spells["first_rollcall"].where(of_member.cumcount() > 0, 1),
        last_rollcall=of_member["first_rollcall"].shift(-1, fill_value=n_rollcalls + 1) - 1,
    )
