"""Codes as the text that tables show."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.extensions import ExtensionArray


def label(labels: Collection[str], codes: ArrayLike) -> ExtensionArray:
    """The label of each code, and null for -1."""
    return pd.array(list(labels), "str").take(np.asarray(codes, np.intp), allow_fill=True)
