"""Any table of elements and properties, or of distances, as numbers for `level_pattern`."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.errors import HemicycleError
from hemicycle.sources.text import fold, natural, some
from hemicycle.sources.vocabulary import names_a_total

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


class Elements(NamedTuple):
    names: list[str]
    values: NDArray[np.float64]
    summary: str
    """What the file was taken to hold, so that a misreading shows."""


def sort_by_name(file: Path, cells: pd.DataFrame, name_column: str | None) -> pd.DataFrame:
    """A file's cells with the names in the first column, and the rows in their order."""
    cells = cells.loc[:, (cells.columns != "") | (cells.to_numpy() != "").any(axis=0)]
    if cells.shape[1] < 2:
        raise HemicycleError(f"{file} needs a column of names and at least one more column.")
    if name_column is not None:
        is_other = np.array([fold(column) != fold(name_column) for column in cells.columns])
        if is_other.all():
            raise HemicycleError(f"{file} has no column {name_column!r}, only {some(cells, 20)}.")
        cells = cells.iloc[:, np.argsort(is_other, kind="stable")]
    names = cells.iloc[:, 0]
    _check_names(file, names)
    return cells.loc[sorted(cells.index, key=lambda row: natural(names[row]))]


def read_properties(file: Path, cells: pd.DataFrame, missing: Iterable[str]) -> Elements:
    """Give each distinct value a code. Letter case and the spelling of a number do not count."""
    body = cells.iloc[:, 1:]
    numbers, texts = _distinct_cells(body)
    unknown = _is_one_of(texts, missing)[numbers]
    parsed = np.array([_number(text) for text in texts])
    fractional = (np.floor(parsed) < parsed)[numbers] & ~unknown
    remedy = "is not a category or a whole number. For a matrix of distances, add --distances"
    _refuse_cell(file, body, fractional, remedy)
    keys = [text if np.isnan(n) else repr(n + 0) for text, n in zip(texts, parsed, strict=True)]
    codes = np.unique(keys, return_inverse=True)[1][numbers].astype(float)
    codes[unknown] = np.nan

    names = cells.iloc[:, 0].tolist()
    _check_header(file, body, names)
    if unknown.all(axis=1).any():
        position = unknown.all(axis=1).argmax()
        raise HemicycleError(
            f"{file}, row {cells.index[position]}: {names[position]!r} has no known value. "
            "Remove the row, or if blank is a value, add --missing NA."
        )
    if unknown.any() and not (np.fmin.reduce(codes) < np.fmax.reduce(codes)).any():
        raise HemicycleError(
            f"{file}: no two elements differ except in missing cells. "
            "If blank means that an element lacks the property, add --missing NA."
        )
    summary = f"Elements: {len(names)}. Properties: {body.shape[1]}. "
    summary += f"Missing cells: {unknown.sum()}."
    is_number = ~np.isnan(parsed)[numbers]
    is_text = ~is_number & ~unknown
    if (strays := is_text & (is_number.sum(axis=0) > is_text.sum(axis=0))).any():
        listed = some(map(repr, sorted(set(body.to_numpy()[strays]))))
        summary += f"\nText among numbers, taken as a value unless given to --missing: {listed}."
    return Elements(names, codes, summary)


def read_distances(file: Path, cells: pd.DataFrame, missing: Iterable[str]) -> Elements:
    """A square matrix, or one triangle of it, whose columns are named as its rows are."""
    names = cells.iloc[:, 0].tolist()
    body = cells.iloc[:, 1:]
    if (columns := _columns_named(body, names)) is None:
        raise HemicycleError(
            f"{file}: the header of a matrix of distances must hold the names that its first "
            "column holds, each once."
        )
    body = body.iloc[:, columns]
    numbers, texts = _distinct_cells(body)
    unknown = _is_one_of(texts, missing)[numbers]
    values = np.array([_number(text) for text in texts])[numbers]
    _refuse_cell(file, body, ~unknown & ~(values >= 0), "is not a number that is 0 or more")
    # A comma is a decimal mark only if some number shows it, and then a point cannot be one.
    decimal_comma = any("," in text and not _MAYBE_THOUSANDS.fullmatch(text) for text in texts)
    mark = "." if decimal_comma else ","
    doubtful = np.array([mark in text for text in texts])[numbers] & ~unknown
    _refuse_cell(file, body, doubtful, f"may be thousands or a decimal. Write it without `{mark}`")
    diagonal = np.eye(len(names), dtype=bool)
    _refuse_cell(
        file, body, diagonal & ~unknown & (values != 0), "is on the diagonal, so must be 0"
    )
    _refuse_cell(file, body, unknown & unknown.T & ~diagonal, "is missing, as is its mirror image")
    values = np.where(diagonal, 0, np.where(unknown, values.T, values))
    asymmetric = ~np.isclose(values, values.T, rtol=1e-9, atol=0)
    _refuse_cell(file, body, asymmetric, "differs from its mirror image across the diagonal")
    return Elements(names, values, f"Elements: {len(names)}, with their distances given.")


def _check_names(file: Path, names: pd.Series) -> None:
    if len(wrong := names[(names == "") | names.duplicated()]):
        cause = f"{wrong.iloc[0]!r} comes twice" if wrong.iloc[0] else "the name is empty"
        raise HemicycleError(
            f"{file}, row {wrong.index[0]}: {cause}. Each element needs a name of its own. "
            f"If the names are not in column {names.name!r}, give their column with --names."
        )
    if names_a_total(names.iloc[-1]) or fold(names.iloc[-1]) == "sum":
        raise HemicycleError(
            f"{file}, row {names.index[-1]} looks like a row of totals. "
            "Remove it, or if it is an element, move it up."
        )


def _distinct_cells(body: pd.DataFrame) -> tuple[NDArray[np.intp], list[str]]:
    numbers, texts = pd.factorize(body.to_numpy().ravel())
    return numbers.reshape(body.shape), [_plain(text) for text in texts]


def _is_one_of(texts: list[str], wanted: Iterable[str]) -> NDArray[np.bool_]:
    return np.isin(texts, [_plain(text) for text in wanted])


def _plain(text: str) -> str:
    """Signs stay, since `A+` and `A-` are different values."""
    plain = unicodedata.normalize("NFKC", text).strip().casefold()
    return plain.rstrip(".") or plain


def _number(text: str) -> float:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else np.nan


def _columns_named(body: pd.DataFrame, names: list[str]) -> list[int] | None:
    """The position of each name's column, if the header holds just these names, in any case."""
    header = body.columns.tolist()
    if sorted(header) != sorted(names):
        header, names = [name.casefold() for name in header], [name.casefold() for name in names]
    position = {name: i for i, name in enumerate(header)}
    fits = len(position) == len(header) and sorted(header) == sorted(names)
    return [position[name] for name in names] if fits else None


def _check_header(file: Path, body: pd.DataFrame, names: list[str]) -> None:
    """Catch the two tables that would be misread in silence."""
    recurring = (body.to_numpy() == body.columns.to_numpy()).any(axis=0).mean()
    if recurring > (0.25 if body.columns.has_duplicates else 0.75):
        raise HemicycleError(
            f"{file}: the first row looks like data, as its cells come again in their columns. "
            "Add a header that names the properties."
        )
    if (columns := _columns_named(body, names)) is not None:
        square = body.to_numpy()[:, columns]
        if set(square.diagonal()) <= {"0", ""} and len(set(square.ravel()) - {"0", "1", ""}):
            raise HemicycleError(
                f"{file} looks like a matrix of distances. If it is, add --distances. "
                "If not, give the properties other names than the elements have."
            )


def _refuse_cell(file: Path, body: pd.DataFrame, wrong: NDArray[np.bool_], cause: str) -> None:
    if wrong.any():
        row, column = divmod(int(wrong.argmax()), wrong.shape[1])
        raise HemicycleError(
            f"{file}, row {body.index[row]}, column {body.columns[column]!r}: "
            f"{body.iat[row, column]!r} {cause}."
        )
