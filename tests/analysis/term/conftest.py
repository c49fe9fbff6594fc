import numpy as np
import pandas as pd
import pytest

from hemicycle import load_source
from hemicycle.analysis.building import build_vectors
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Selection, Term
from hemicycle.bundle import ROOT


@pytest.fixture(scope="session")
def make_term():
    """From each party's roll calls, as words with a letter for each member.

    y is yes, n no, a abstain, - absent and . not in office. Party `_` is none.
    """

    def make(words_by_party, **attributes):
        parties = sorted(words_by_party.keys() - {"_"})
        rows, codes = [], []
        for party, words in words_by_party.items():
            for letters in zip(*words.split(), strict=True):
                rows.append(["yna-".find(letter) for letter in letters])
                codes.append(parties.index(party) if party in parties else -1)
        ballots = np.array(rows, np.int8)
        party_codes = np.where(ballots < 0, -1, np.array(codes)[:, None]).astype(np.int16)
        members, numbers = (np.arange(size) for size in ballots.shape)
        return Term(
            "",
            "",
            pd.DataFrame({"member": members.astype(str), "name": "Someone"}),
            pd.DataFrame(
                {"rollcall": numbers.astype(str), "date": None, "title": "", **attributes}
            ),
            ballots,
            party_codes,
            parties,
            {"all": Selection(members, numbers, len(members))},
        )

    return make


@pytest.fixture(scope="session")
def read_term(request):
    """A real chamber's records, and its one term."""
    read = {}

    def read_once(name):
        if name not in read:
            if name == "senate":
                records = load_source(ROOT / "resources" / "senate109.csv.gz")
            else:
                records = load_source(request.getfixturevalue("shared_data") / name, name)
            vectors = build_vectors(records.votes, records.rollcalls, records.members, Analysis())
            read[name] = records, vectors.terms[-1]
        return read[name]

    return read_once


@pytest.fixture(scope="session")
def plain_lines():
    """Each group's line in each roll call, worked out by pandas."""

    def find(votes, *group):
        keys = ["rollcall", *group]
        cast = votes[votes["vote"] != "absent"].value_counts([*keys, "vote"]).reset_index()
        top = cast[cast["count"] == cast.groupby(keys)["count"].transform("max")]
        lines = top.drop_duplicates(keys, keep=False).set_index(keys)["vote"]
        return lines[votes.value_counts(keys).reindex(lines.index) >= 3]

    return find


@pytest.fixture(scope="session", params=["senate", "publicwhip", "bundestag"])
def real(request, read_term, plain_lines):
    """A term, and its ballots as a plain table with each party's line."""
    records, term = read_term(request.param)
    votes = records.votes.astype(dict.fromkeys(("rollcall", "member", "party", "vote"), "str"))
    votes = votes[votes["rollcall"].isin(term.rollcalls["rollcall"])]
    lines = plain_lines(votes, "party").rename("party_line")
    return term, votes.join(lines, on=["rollcall", "party"])
