"""The column names, vote words and party labels that need no config."""

import re
from collections.abc import Mapping

from hemicycle.ballots import NOT_IN_OFFICE, VOTES
from hemicycle.sources.text import clean, fold

_PEOPLE = "member legislator deputy mp mep senator representative councillor voter person"
_PERSON_IDS = " ".join(f"{person}id" for person in _PEOPLE.split())
_PERSON_NAMES = " ".join(f"{person}name" for person in _PEOPLE.split())

# Folded names for each role, best first. A column goes to the first role that claims it.
COLUMNS = {
    role: names.split()
    for role, names in {
        "date": "date votedate rollcalldate divisiondate votingdate datetime timestamp datum fecha",
        "rollcall": "rollcallid rollcall voteid votingid divisionid rcid rollcallnumber rollnumber "
        "rollcallno votenumber voteno divisionnumber division motionid pollid",
        "member": f"{_PERSON_IDS} peopleid bioguideid icpsr {_PEOPLE}",
        "vote": "vote votecast position ballot votedesc castcode choice option voto",
        "name": f"name fullname {_PERSON_NAMES} bioname {_PEOPLE}",
        "party": "party partyname faction group politicalgroup partygroup caucus partycode "
        "groupcode partyid",
        "term": "term congress legislature parliament convocation",
        "chamber": "chamber house",
        "title": "title votetitle description subject question motion bill",
        "yes_total": "yestotal yescount yeacount yeas yea ayes yes",
        "no_total": "nototal nocount naycount nays nay noes",
        "abstain_total": "abstaintotal abstaincount abstentions",
        "absent_total": "absenttotal absentcount",
    }.items()
}
COMPOUND_COLUMNS: dict[str, list[tuple[str, ...]]] = {
    "date": [("year", "month", "day")],
    "name": [("firstname", "lastname"), ("firstname", "surname")],
}
USUAL_COLUMNS = frozenset(name for names in COLUMNS.values() for name in names)
# Columns about a roll call's outcome, whose yes and no look like a member's.
OUTCOME_COLUMNS = frozenset(
    prefix + outcome
    for prefix in ("", "motion", "vote")
    for outcome in ("passed", "carried", "adopted", "approved", "unanimous", "result", "outcome")
)

_VOTE_WORDS = {
    "yes": "yes y yea yeas aye ayes for infavour infavor favour favor pro content true "
    "ja oui pour si sim afavor afirmativo favorevole за",
    "no": "no n nay nays noe noes against contra notcontent false "
    "nein nee non contre nao encontra negativo contrario против",
    "abstain": "abstain abstains abstained abstention abstaining present "
    "enthaltung abstencion abstencao astenuto воздержался",
    "absent": "absent absence notvoting nv didnotvote notvoted notpresent excused "
    "abwesend nichtabgegeben ausente assente неголосовал",
    "not_in_office": "notinoffice notamember",
}
_MEANINGS = {word: meaning for meaning, words in _VOTE_WORDS.items() for word in words.split()}

UNKNOWN_CODE = -2


def names_a_total(label: str) -> bool:
    """As do "Totals", "Grand total" and "Total ayes"."""
    if "total" not in label.casefold():
        return False
    rest = re.sub("totals?|grand|votes?$", "", fold(label))
    return not rest or rest in _MEANINGS


def decode(cells: list[str], codes: Mapping[str, str]) -> list[int]:
    """Each cell's position in `VOTES`, or `NOT_IN_OFFICE`, or `UNKNOWN_CODE`.

    The given codes come first: as written, then in any case. The usual words follow.
    """
    exact = {clean(code): meaning for code, meaning in codes.items()}
    caseless = {code.casefold(): meaning for code, meaning in exact.items()}
    numbers: dict[str | None, int] = {vote: number for number, vote in enumerate(VOTES)}
    numbers |= {"not_in_office": NOT_IN_OFFICE, None: UNKNOWN_CODE}
    return [
        numbers[exact.get(cell) or caseless.get(cell.casefold()) or _MEANINGS.get(fold(cell))]
        for cell in cells
    ]
