"""Overlapping two kinds of work, where one of them leaves Python's lock free."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import pyarrow as pa

T = TypeVar("T")


@contextmanager
def reading_ahead(items: Iterable[T]) -> Iterator[Iterator[T]]:
    """The items, each made by a second thread while the one before it is in use.

    An error comes in its item's turn, and the thread has ended when the block is left. There is
    none if Arrow is held to one thread, as it is in a job that has one.
    """
    if pa.cpu_count() == 1:
        yield iter(items)
        return
    with ThreadPoolExecutor(1) as pool:
        yield _one_ahead(iter(items), pool)


def _one_ahead(items: Iterator[T], pool: ThreadPoolExecutor) -> Iterator[T]:
    coming = pool.submit(next, items)
    while not isinstance(coming.exception(), StopIteration):
        item = coming.result()
        coming = pool.submit(next, items)
        yield item
