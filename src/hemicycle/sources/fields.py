"""The types of settings, which accept what people write in YAML."""

import re
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field


def _as_written(value: Any) -> Any:
    """Undo YAML's reading of a bare yes, no or date."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.isoformat() if isinstance(value, date) else value


def _as_list(value: Any) -> Any:
    if value is None:
        return []
    return value if isinstance(value, list | tuple) else [value]


def _expand_ranges(value: Any) -> list[Any]:
    numbers: list[Any] = []
    for item in _as_list(value):
        if ends := re.fullmatch(r"(\d{1,4}) *[-–] *(\d{1,4})", str(item)):
            first, last = sorted(map(int, ends.groups()))
            numbers.extend(range(first, last + 1))
        else:
            numbers.append(item)
    return numbers


_Scalar = str | float | bool
Text = Annotated[str, BeforeValidator(_as_written, _Scalar)]
Texts = Annotated[list[Text], BeforeValidator(_as_list, _Scalar | list[_Scalar] | None)]
Numbers = Annotated[
    list[Annotated[int, Field(gt=0)]], BeforeValidator(_expand_ranges, int | str | list[int | str])
]
_Meaning = Literal["yes", "no", "abstain", "absent", "not_in_office"]
Meaning = Annotated[_Meaning, BeforeValidator(_as_written, _Meaning | bool)]
