"""The types of settings, which accept what people write in YAML."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator


def _as_written(value: Any) -> Any:
    """Undo YAML's reading of a bare yes, no or date."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.isoformat() if isinstance(value, date) else value


def _as_list(value: Any) -> Any:
    if value is None:
        return []
    return value if isinstance(value, list | tuple) else [value]


def _by_name(value: Any) -> Any:
    return value if isinstance(value, dict) else {str(name): name for name in _as_list(value)}


_Scalar = str | float | bool
Text = Annotated[str, BeforeValidator(_as_written, _Scalar)]
Texts = Annotated[list[Text], BeforeValidator(_as_list, _Scalar | list[_Scalar] | None)]
Attributes = Annotated[
    dict[Text, Text], BeforeValidator(_by_name, dict[str, _Scalar] | list[_Scalar] | str)
]
_Meaning = Literal["yes", "no", "abstain", "absent", "not_in_office"]
Meaning = Annotated[_Meaning, BeforeValidator(_as_written, _Meaning | bool)]
