"""The `keep` and `drop` settings, applied to a table's own columns."""

import numpy as np

from hemicycle.sources.checks.filters import row_filters
from hemicycle.sources.formats.block import Block, columns_named, distinct, find_column
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.quality import Quality


def passing_rows(block: Block, spec: LayoutSettings, check: str, quality: Quality) -> np.ndarray:
    """Which rows pass the filters on the block's own columns. The rest count under `check`."""
    kept = np.ones(len(block.rows), dtype=bool)
    for rule in row_filters(spec):
        if columns_named(block, rule.column):
            numbers, values = distinct(block.cells[find_column(block, rule.column)])
            passes = np.array(rule.passes(values))[numbers]
            quality.note(check, (kept & ~passes).sum(), rule.reason)
            kept &= passes
    return kept
