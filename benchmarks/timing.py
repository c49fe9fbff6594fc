"""What every benchmark shares: a clock and the form of a result."""

import resource
from collections.abc import Callable
from typing import NamedTuple


class Comparison(NamedTuple):
    """Hemicycle's cost for some work beside a yardstick's, in the same unit."""

    work: str
    ours: float
    yardstick: str
    theirs: float
    unit: str = "s"


def cpu_seconds(work: Callable[[], object]) -> float:
    """The CPU time of `work`, with that of the processes it waited for."""
    start = _cpu_clock()
    work()
    return _cpu_clock() - start


def _cpu_clock() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)
