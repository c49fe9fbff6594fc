"""An invented chamber whose true structure is known, to see what the analysis makes of it."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, NamedTuple, Self

import numpy as np
import pandas as pd
from dateutil.relativedelta import relativedelta
from numpy.typing import NDArray
from pydantic import Field, model_validator

from hemicycle.ballots import ABSENT, NO, VOTES, YES
from hemicycle.section import Section, Share

MAX_BALLOTS = 50_000_000
"""The whole 6th State Duma cast 7 million."""
BREAKAWAY_SHARE = 0.4
"""How much of the largest party leaves it in a split."""
WING_DISSENT = 0.1
"""The share of roll calls in which a wing leaves its party's line."""
SPELL_MONTHS = 4
"""How long a spell of absence lasts."""
SPELL_ABSENCE = 0.7
"""The share of votes missed in it: many, but too few to keep the member out of a window."""


class Scenario(Section):
    """What to plant."""

    parties: tuple[Annotated[int, Field(ge=1)], ...] = Field(default=(45, 35, 20), min_length=1)
    """The size of each party."""
    start: date = Field(default=date(2020, 1, 1), le=date(9000, 1, 1))
    """The first day."""
    months: int = Field(default=24, ge=1, le=6000)
    """How long the chamber sits."""
    rollcalls: int = Field(default=60, ge=1)
    """Roll calls in each month."""
    discipline: float = Field(default=0.98, ge=0.5, le=1)
    """The chance that a vote follows the line. At 0.5, votes are pure noise."""
    wavering: Share = 0
    """The share of members who follow a second party's line, each up to half of the time."""
    wavering_from: date | None = None
    """The day from which they do. The default is the first."""
    absence: Share = 0.05
    """The chance of missing a vote."""
    absentees: int = Field(default=0, ge=0)
    """Members who miss most votes for four months, and change nothing else."""
    switchers: int = Field(default=0, ge=0)
    """Members who take another party's line for good, from a day in the middle half."""
    split: date | None = None
    """The day from which two fifths of the largest party have a line of their own."""
    merger: date | None = None
    """The day from which the last party takes the line of the party before it."""
    wing: int = Field(default=0, ge=0)
    """Members of the largest party who leave its line together on one roll call in ten."""
    seed: int = Field(default=0, ge=0)
    """The same seed gives the same chamber."""

    @property
    def end(self) -> date:
        """The day after the last."""
        return self.start + relativedelta(months=self.months)

    @model_validator(mode="after")
    def _check_plan(self) -> Self:
        n_members = sum(self.parties)
        if n_members * self.months * self.rollcalls > MAX_BALLOTS:
            raise ValueError(f"this makes more than {MAX_BALLOTS:,} ballots, which is the limit")
        if len(self.parties) > 100:
            raise ValueError("there can be at most 100 parties")
        if len(self.parties) == 1 and (self.switchers or self.wavering or self.merger):
            raise ValueError("switching, wavering and a merger need a second party")
        if self.wavering_from and not self.wavering:
            raise ValueError("a start of wavering needs a share of members who waver")
        days = {"split": self.split, "merger": self.merger, "start of wavering": self.wavering_from}
        for event, day in days.items():
            if day and not self.start < day < self.end:
                raise ValueError(f"the {event} must fall after {self.start} and before {self.end}")
        if self.split and not self.n_leaving:
            raise ValueError("a party of one cannot split")
        if self.n_leaving + self.wing >= max(self.parties):
            raise ValueError("the wing and those who split off leave nobody in the largest party")
        if self.merger and (self.split or self.wing) and self.largest == len(self.parties) - 1:
            raise ValueError("the last party merges, so it cannot also split or have a wing")
        n_in_groups = self.n_leaving + self.wing + (self.parties[-1] if self.merger else 0)
        if self.switchers + self.absentees + self.n_wavering + n_in_groups > n_members:
            raise ValueError(
                f"{n_members} members are too few for so many switchers, absentees, wavering "
                "members and members who split off, merge or form a wing: each has one role at most"
            )
        return self

    @property
    def largest(self) -> int:
        """The position of the largest party."""
        return self.parties.index(max(self.parties))

    @property
    def n_wavering(self) -> int:
        return round(self.wavering * sum(self.parties))

    @property
    def n_leaving(self) -> int:
        return round(BREAKAWAY_SHARE * max(self.parties)) if self.split else 0


class Simulation(NamedTuple):
    votes: pd.DataFrame
    """A plain long table: date, rollcall, member, party, vote. Party labels never change."""
    truth: pd.DataFrame
    """By member: party, role, the other line that they follow (`follows`), and `since` when."""


@dataclass
class _Roles:
    """By member. Lines are numbered as parties are; then come the breakaway's and the wing's."""

    party: NDArray[np.intp]
    role: NDArray[np.str_]
    other_line: NDArray[np.intp]
    since: NDArray[np.datetime64]


def simulate(scenario: Scenario) -> Simulation:
    """Draw a chamber's votes.

    Examples
    --------
    >>> votes, truth = simulate(Scenario(parties=(6, 4), months=2, rollcalls=10, switchers=1))
    >>> len(votes), truth["role"].value_counts().to_dict()
    (200, {'loyal': 9, 'switcher': 1})
    """
    rng = np.random.default_rng(scenario.seed)
    days = _sitting_days(scenario)
    roles = _assign_roles(scenario, rng)
    ballots = _cast_ballots(scenario, roles, days, rng)
    members = _numbered("M", len(roles.party))
    lines = np.array([*_numbered("Party ", len(scenario.parties)), "Breakaway", "Wing"])
    rollcall, member = np.indices(ballots.shape).reshape(2, -1)
    votes = {
        "date": days[rollcall],
        "rollcall": pd.Categorical.from_codes(rollcall, _numbered("R", len(days))),
        "member": pd.Categorical.from_codes(member, members),
        "party": pd.Categorical.from_codes(roles.party[member], lines[:-2]),
        "vote": pd.Categorical.from_codes(ballots.ravel(), VOTES),
    }
    truth = {
        "member": members,
        "party": lines[roles.party],
        "role": roles.role,
        "follows": pd.Series(lines[roles.other_line]).where(roles.other_line != roles.party),
        "since": roles.since,
    }
    return Simulation(pd.DataFrame(votes), pd.DataFrame(truth))


def _numbered(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{number:0{len(str(count))}}" for number in range(1, count + 1)]


def _sitting_days(scenario: Scenario) -> NDArray[np.datetime64]:
    """Each roll call's day, evenly spread over each month."""
    firsts = [scenario.start + relativedelta(months=i) for i in range(scenario.months + 1)]
    edges = np.array(firsts, "datetime64[D]")[:, None]
    offsets = np.diff(edges, axis=0) * np.arange(scenario.rollcalls) // scenario.rollcalls
    return (edges[:-1] + offsets).ravel()


def _assign_roles(scenario: Scenario, rng: np.random.Generator) -> _Roles:
    n_parties = len(scenario.parties)
    party = np.repeat(np.arange(n_parties), scenario.parties)
    role = np.full(len(party), "loyal", "U9")
    in_largest = np.flatnonzero(party == scenario.largest)
    role[in_largest[: scenario.n_leaving]] = "breakaway"
    role[in_largest[::-1][: scenario.wing]] = "wing"
    if scenario.merger:
        role[party == n_parties - 1] = "merging"
    counts = [scenario.switchers, scenario.absentees, scenario.n_wavering]
    chosen = rng.permutation(np.flatnonzero(role == "loyal"))[: sum(counts)]
    role[chosen] = np.repeat(["switcher", "absentee", "wavering"], counts)

    another = (party + rng.integers(1, max(n_parties, 2), len(party))) % n_parties
    other_line = np.where(np.isin(role, ["switcher", "wavering"]), another, party)
    other_line[role == "breakaway"] = n_parties
    other_line[role == "wing"] = n_parties + 1
    other_line[role == "merging"] = n_parties - 2

    n_days = (scenario.end - scenario.start) // timedelta(days=1)
    since = np.datetime64(scenario.start) + rng.integers(n_days // 4, 3 * n_days // 4, len(party))
    since[role == "breakaway"] = scenario.split
    since[role == "merging"] = scenario.merger
    since[role == "wing"] = scenario.start
    since[role == "wavering"] = scenario.wavering_from
    since[role == "loyal"] = None
    return _Roles(party, role, other_line, since)


def _draw_lines(n_rollcalls: int, n_lines: int, rng: np.random.Generator) -> NDArray[np.bool_]:
    """By roll call: which lines say yes.

    A fifth of the roll calls are consensual. Two fifths set left against right, with the parties
    standing in the order given, so neighbours are the more alike. The rest are tosses of a coin.
    """
    kind = rng.choice(3, (n_rollcalls, 1), p=[0.2, 0.4, 0.4])
    left = np.arange(n_lines) < rng.integers(1, n_lines, (n_rollcalls, 1))
    ideological = left ^ (rng.random((n_rollcalls, 1)) < 0.5)
    tossed = rng.random((n_rollcalls, n_lines)) < 0.5
    return (kind == 0) | np.where(kind == 1, ideological, tossed)


def _cast_ballots(
    scenario: Scenario, roles: _Roles, days: NDArray[np.datetime64], rng: np.random.Generator
) -> NDArray[np.int8]:
    """By roll call and member."""
    shape = (len(days), len(roles.party))
    n_parties = len(scenario.parties)
    lines = _draw_lines(len(days), max(n_parties, 2), rng)[:, :n_parties]
    # A breakaway still votes with its old party on two roll calls in three.
    chance, largest = rng.random(len(days)), lines[:, scenario.largest]
    breakaway, wing = largest ^ (chance < 1 / 3), largest ^ (chance > 1 - WING_DISSENT)
    if scenario.merger:
        lines[:, -1] = np.where(days >= np.datetime64(scenario.merger), lines[:, -2], lines[:, -1])
    lines = np.column_stack([lines, breakaway, wing])

    begun = days[:, None] >= roles.since
    pull = np.where(roles.role == "wavering", rng.uniform(0, 0.5, shape[1]), 1)
    elsewhere = (begun | np.isnat(roles.since)) & (rng.random(shape) < pull)
    says_yes = np.where(elsewhere, lines[:, roles.other_line], lines[:, roles.party])
    says_yes ^= rng.random(shape) >= scenario.discipline

    spell_ends = roles.since + np.timedelta64(round(30.4 * SPELL_MONTHS), "D")
    in_spell = begun & (days[:, None] < spell_ends) & (roles.role == "absentee")
    absent = rng.random(shape) < np.where(in_spell, SPELL_ABSENCE, scenario.absence)
    return np.where(absent, ABSENT, np.where(says_yes, YES, NO)).astype(np.int8)
