"""What the templates and the scripts are given for one tab of the page."""

from collections.abc import Sequence
from typing import Any

import yaml

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.colours import HUES, PALE
from hemicycle.report.content.seating import seat_members
from hemicycle.report.content.terms import TermResults, foremost, split_terms
from hemicycle.report.content.wording import IN_NO_BLOC, UNAFFILIATED
from hemicycle.report.page.ballots import TermBallots
from hemicycle.report.page.charts import chart_chamber, chart_term
from hemicycle.report.page.charts.comparisons import chart_chambers
from hemicycle.report.page.charts.parts import Chart
from hemicycle.report.page.details import pack_details
from hemicycle.report.page.groups import list_blocs
from hemicycle.report.page.listings import tabulate_chamber, tabulate_term
from hemicycle.report.page.members import Roster
from hemicycle.report.page.packing import pack
from hemicycle.report.page.tables import Table, moment_column

_BALLOTS_SHARE = 0.75
"""Of the room that a chamber has for ballots and workings, the most that the ballots may take."""


class Payload:
    """The charts, tables and lists of names that a template has placed, for the scripts to draw."""

    def __init__(self, **more: Any) -> None:
        self._parts: list[Any] = []
        self._more = more

    def place(self, part: Chart | Table | list[str]) -> int:
        """The number by which the scripts will find it."""
        self._parts.append(part._asdict() if isinstance(part, Chart) else part)
        return len(self._parts) - 1

    def packed(self) -> str:
        return pack({"parts": self._parts, **self._more})


class TermView:
    def __init__(self, ballots: TermBallots) -> None:
        self.term, self.n_members = ballots.term, len(ballots.members)
        self.seats = seat_members(self.term)
        self.charts = chart_term(self.term, self.seats)
        self.tables = tabulate_term(self.term)
        self.blocs = list_blocs(self.term)


class ChamberView:
    """It describes the latest terms that together have no more than `max_members` members."""

    def __init__(self, chamber: ChamberResults, max_members: int) -> None:
        self.chamber = chamber
        self.all_terms = split_terms(chamber)
        first = foremost(self.all_terms)
        self._ballots = _gather_latest(self.all_terms, first, max_members)
        self.terms = [TermView(ballots) for ballots in self._ballots]
        self.first = next(view for view in self.terms if view.term is first)
        self.charts = chart_chamber(chamber)
        roster = Roster(chamber, self._ballots)
        self.tables = tabulate_chamber(chamber) | {"members": roster.tabulate()}
        self.windows = [window for view in self.terms for window in view.term.windows.index]
        settings = {k: v for k, v in chamber.about["settings"].items() if v not in (None, [], {})}
        self.settings = yaml.safe_dump(
            settings, sort_keys=False, default_flow_style=None, allow_unicode=True
        )
        self.payload = Payload(
            title=chamber.title,
            credit=chamber.about["credit"],
            unit=chamber.unit,
            doubts=chamber.results["quality"].query("important")["check"].unique().tolist(),
            hasParties=chamber.has_parties,
            absenceIsPosition=chamber.settings.absence_is_position,
            timeColumn=moment_column(chamber),
            terms=[view.term.name for view in self.terms],
            firstTerm=first.name,
            windows=self.windows,
            firstWindow=first.windows.index[-1] if self.windows else None,
            hues=HUES,
            colours={
                "party": [*chamber.party_colours.items(), (UNAFFILIATED, PALE)],
                "bloc": [*chamber.bloc_colours.items(), (IN_NO_BLOC, PALE)],
            },
            **roster.describe(),
        )

    def pack_extras(self, budget: int) -> "Extras":
        """The latest ballots and evenly spread workings, as far as `budget` bytes go."""
        extras = Extras()
        for n_rollcalls, part in (p for b in reversed(self._ballots) for p in b.pack_parts()):
            if extras.size + len(part) > _BALLOTS_SHARE * budget:
                break
            extras.ballots.insert(0, part)
            extras.n_rollcalls += n_rollcalls
        if self.windows:
            first = self.first.term.windows.index[-1]
            extras.details = pack_details(self.chamber, self.windows, first, budget - extras.size)
        return extras


class Extras:
    """The bulky parts of a tab, which give way when the page would be too large to mail."""

    def __init__(self) -> None:
        self.ballots: list[str] = []
        self.n_rollcalls = 0
        self.details: dict[str, str] = {}

    @property
    def size(self) -> int:
        return sum(map(len, [*self.ballots, *self.details.values()]))


def _gather_latest(
    terms: list[TermResults], first: TermResults, max_members: int
) -> list[TermBallots]:
    gathered: list[TermBallots] = []
    for term in reversed(terms):
        ballots = TermBallots(term)
        max_members -= len(ballots.members)
        if max_members < 0 and any(each.term is first for each in gathered):
            break
        gathered.insert(0, ballots)
    return gathered


class Overview:
    """Several chambers side by side."""

    def __init__(self, views: Sequence[ChamberView]) -> None:
        chambers = [view.chamber for view in views]
        self.charts = chart_chambers(chambers)
        credits = dict.fromkeys(filter(None, (chamber.about["credit"] for chamber in chambers)))
        self.payload = Payload(title="Side by side", credit="; ".join(credits), terms=[])
        methods = {
            (c.settings.daa, c.settings.standardised, c.settings.dissimilarity, size)
            for c in chambers
            for size in c["terms"]["subsample_members"].dropna()
        }
        self.is_comparable = len(methods) <= 1
