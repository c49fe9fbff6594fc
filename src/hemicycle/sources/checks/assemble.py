"""The one step that every source's ballots pass through: check, tidy, count and order."""

import numpy as np
import pandas as pd

from hemicycle.ballots import NOT_IN_OFFICE, VOTES
from hemicycle.sources.checks.absences import infer_absences
from hemicycle.sources.checks.attributes import attributes_in, commonest
from hemicycle.sources.checks.chronology import note_misdated
from hemicycle.sources.checks.counting import count_kept, count_listed, note_excluded, nothing_left
from hemicycle.sources.checks.filters import apply_filters
from hemicycle.sources.checks.identity import identify
from hemicycle.sources.checks.members import list_members, list_voters
from hemicycle.sources.checks.ordering import Ballots, order_ballots
from hemicycle.sources.checks.parties import fill_parties, note_unattached, rename_parties
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.checks.records import ROLLCALL_COLUMNS, Records, as_dates
from hemicycle.sources.checks.repeats import Repeats
from hemicycle.sources.checks.rollcalls import date_rollcalls, list_rollcalls
from hemicycle.sources.checks.rosters import find_committee_votes, note_cut_short
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.checks.totals import count_codes, reconcile
from hemicycle.sources.quality import Quality
from hemicycle.sources.vocabulary import decode


def assemble(raw: RawRecords, spec: CheckSettings, quality: Quality) -> Records:
    """Turn a reader's ballots into records. This uses `raw` up, to free its memory."""
    member_attributes = attributes_in(raw.voters, raw.attributes)
    rollcall_attributes = attributes_in(raw.rollcalls, raw.attributes)
    vote_of = np.array(decode(raw.codes, spec.codes), dtype=np.int8)
    is_ballot = vote_of != NOT_IN_OFFICE

    # What the reader's roll calls and voters stand for, and which of them are wanted.
    listed = count_listed(raw, vote_of)
    date_rollcalls(raw, spec, listed, quality)
    rename_parties(raw.voters, spec, quality)
    identify(raw, spec, is_ballot, quality)
    apply_filters(raw, spec, quality)
    rollcalls, rank = list_rollcalls(raw, spec, listed, quality)
    note_excluded(raw, listed, quality)
    sizes, by_voter = count_kept(raw, rank, vote_of, quality)
    voters = list_voters(raw, spec, by_voter, quality)

    # One ballot for each member and roll call.
    ballots = order_ballots(raw, rank, voters.number, is_ballot, sizes)
    repeats = Repeats(raw, rank, rollcalls["rollcall"], voters, vote_of)
    ballots = repeats.drop(ballots, spec, quality)
    if not len(ballots.code):
        raise nothing_left(raw, quality)
    read_last = rank[next(part for part in reversed(raw.parts) if len(part.code)).rollcall[-1]]
    raw.parts.clear()

    # Whether the roll calls are whole, and the floor's.
    rollcalls["rank"] = rollcalls.index
    if (rollcalls["date"] != "").all():
        note_misdated(rollcalls, quality)
    quality.note("Roll calls left out", (ballots.sizes == 0).sum(), "None of their ballots is left")
    rollcalls, ballots = _without(ballots.sizes == 0, rollcalls, ballots)
    if spec.min_ballots is None:
        in_committee = find_committee_votes(
            ballots.decoded(vote_of), rollcalls, voters.member, quality
        )
        rollcalls, ballots = _without(in_committee, rollcalls, ballots)
    if raw.layout == "long":  # A wide table that is cut short has a row with too few cells.
        note_cut_short(rollcalls, ballots.sizes, rollcalls["rank"] == read_last, quality)
    reconcile(raw, rollcalls, ballots, vote_of, quality)

    # What the source leaves unsaid.
    ballots = ballots.decoded(vote_of)
    fill_parties(ballots, rollcalls, voters.table["party"], voters.member, quality)
    counts = ballots.count_by_voter(len(voters.table))
    note_unattached(voters.table, counts, quality)
    ballots = infer_absences(ballots, rollcalls, voters.member, spec, quality)

    members = list_members(voters.table, counts, quality)
    detail = f"Cast or missed by {len(members):,} members in {len(rollcalls):,} roll calls"
    quality.note("Ballots kept", len(ballots.code), detail)
    member_attributes = commonest(member_attributes, raw.voters["member"], by_voter)
    rollcall_attributes = commonest(rollcall_attributes, pd.Series(rank), listed)
    rollcall_attributes = rollcall_attributes.reindex(rollcalls["rank"]).reset_index(drop=True)
    return Records(
        _votes(ballots, rollcalls, voters.table.where(pd.Series(counts > 0))),
        _tallied(rollcalls, ballots).join(rollcall_attributes),
        members.join(member_attributes, on="member"),
        quality.to_frame(),
    )


def _without(
    unwanted: np.ndarray, rollcalls: pd.DataFrame, ballots: Ballots
) -> tuple[pd.DataFrame, Ballots]:
    if not unwanted.any():
        return rollcalls, ballots
    kept = np.repeat(~unwanted, ballots.sizes)
    ballots = Ballots(ballots.sizes[~unwanted], ballots.voter[kept], ballots.code[kept])
    return rollcalls[~unwanted].reset_index(drop=True), ballots


def _votes(ballots: Ballots, rollcalls: pd.DataFrame, voters: pd.DataFrame) -> pd.DataFrame:
    def of_voters(labels: pd.Series) -> pd.Categorical:
        short = pd.Categorical(labels.mask(labels == ""))
        return pd.Categorical.from_codes(
            short.codes[ballots.voter], dtype=short.dtype, validate=False
        )

    ids = rollcalls["rollcall"]
    columns = {
        "date": as_dates(rollcalls["date"], ballots.sizes),
        "rollcall": pd.Categorical(ids, ids).repeat(ballots.sizes),
        "member": of_voters(voters["member"]),
        "party": of_voters(voters["party"]),
        "vote": pd.Categorical.from_codes(ballots.code, VOTES),
    }
    return pd.DataFrame(columns, copy=False)


def _tallied(rollcalls: pd.DataFrame, ballots: Ballots) -> pd.DataFrame:
    counts = count_codes(ballots, np.arange(len(VOTES)), len(VOTES))
    tallies = dict(zip(VOTES, counts.T, strict=True))
    return rollcalls[ROLLCALL_COLUMNS].assign(date=as_dates(rollcalls["date"]), **tallies)
