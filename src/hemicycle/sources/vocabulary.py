"""The column names and vote words that need no config."""

import re
from collections.abc import Mapping

from hemicycle.ballots import NOT_IN_OFFICE, VOTES
from hemicycle.sources.text import clean, fold, words

_PEOPLE = "member legislator deputy mp mep senator representative councillor voter person"
_PERSON_IDS = " ".join(f"{person}id" for person in _PEOPLE.split())
_PERSON_NAMES = " ".join(f"{person}name" for person in _PEOPLE.split())

# Folded names for each role, best first. A column goes to the first role that claims it.
COLUMNS = {
    role: names.split()
    for role, names in {
        "member": f"{_PERSON_IDS} peopleid bioguideid icpsr {_PEOPLE}",
        "vote": "vote votecast position ballot votedesc castcode choice option voto",
        "name": f"name fullname {_PERSON_NAMES} bioname {_PEOPLE}",
        "party": "party partyname faction group politicalgroup partygroup caucus currentparty "
        "groupname partycode groupcode groupid partyid",
        "rollcall": "rollcallid rollcall voteeventid voteeventsid voteid votingid divisionid rcid "
        "rollcallnumber rollnumber rollcallno votenumber voteno divisionnumber division motionid "
        "pollid",
        "date": "date votedate rollcalldate divisiondate votingdate datetime timestamp datum fecha "
        "startdate",
        "term": "term congress cong legislature parliament convocation",
        "chamber": "chamber house",
        "title": "title votetitle motiontext description subject question motion bill",
        "yes_total": "yestotal yeatotal yescount yeacount yeas yea ayes yes",
        "no_total": "nototal naytotal nocount naycount nays nay noes",
        "abstain_total": "abstaintotal abstaincount abstentions",
        "absent_total": "absenttotal absentcount",
        "start": "startdate start from since validfrom datefrom begindate",
        "end": "enddate end to until validto dateto",
    }.items()
}
COMPOUND_COLUMNS: dict[str, list[tuple[str, ...]]] = {
    "date": [("year", "month", "day")],
    "name": [("firstname", "lastname"), ("firstname", "surname")],
}
USUAL_COLUMNS = frozenset(name for names in COLUMNS.values() for name in names)

MEMBER_ATTRIBUTES = {
    "country": ["country", "countrycode"],
    "state": ["stateabbrev", "lstate", "state"],
    "region": ["region", "province", "canton"],
    "constituency": ["constituency", "district", "currentdistrict", "riding", "ward"],
}
ROLLCALL_ATTRIBUTES = {
    "topic": ["topic", "policyarea", "issue"],
    "type": ["type", "votetype", "motionclassification"],
    "is_main": ["ismain", "isfinal"],
    "url": ["url", "link"],
    "outcome": ["outcome", "result", "voteresult", "passed", "carried", "adopted"],
    "majority": ["majority", "majorityrequirement", "requirement"],
}

# Words of which a remark on a motion is made, and a member's name is not.
_MOTION_WORDS = {
    "accepted", "adopted", "agreed", "amended", "amendment", "approved", "binding", "carried",
    "confidence", "contested", "defeated", "failed", "final", "government", "outcome", "passage",
    "passed", "procedural", "quorum", "recorded", "rejected", "result", "secret", "unanimous",
    "urgent", "whipped", "withdrawn",
}  # fmt: skip
_FILLERS = {"a", "an", "bill", "is", "key", "main", "motion", "of", "the", "to", "vote", "was"}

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

TRUE_WORDS = frozenset({"true", "t", "yes", "y", "1"})
FALSE_WORDS = frozenset({"false", "f", "no", "n", "0"})


def names_a_total(label: str) -> bool:
    """As do "Totals", "Grand total" and "Total ayes"."""
    if "total" not in label.casefold():
        return False
    rest = re.sub("totals?|grand|votes?$", "", fold(label))
    return not rest or rest in _MEANINGS


def is_vote_word(cell: str) -> bool:
    """Whether a cell is one of the usual words for a vote."""
    return fold(cell) in _MEANINGS


def describes_a_motion(label: str) -> bool:
    """Whether yes and no under this label are about the motion, and no member's votes.

    Examples
    --------
    >>> [describes_a_motion(label) for label in ("Vote passed (Y/N)", "Late?", "Bill Key")]
    [True, True, False]
    """
    said = set(words(label))
    is_question = label.endswith("?") or fold(label.rpartition("(")[2]) in ("yn", "yesno")
    is_remark = bool(said & _MOTION_WORDS or (said & {"motion", "vote"} and len(said) > 1))
    return is_question or (is_remark and said <= _MOTION_WORDS | _FILLERS)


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
