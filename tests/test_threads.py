"""A second thread changes no result and no message."""

import threading

import pandas as pd
import pyarrow as pa
import pytest

from hemicycle import load_source
from hemicycle.errors import HemicycleError
from hemicycle.simulation import Scenario, simulate
from hemicycle.sources.checks import records
from hemicycle.sources.formats import delimited
from hemicycle.threads import reading_ahead


@pytest.fixture
def use_threads(monkeypatch):
    monkeypatch.setattr(delimited, "_PIECE_BYTES", 5000)
    monkeypatch.setattr(delimited, "_HEAD_BYTES", 1000)
    monkeypatch.setattr(records, "_ROW_GROUP", 333)
    usual = pa.cpu_count()
    yield pa.set_cpu_count
    pa.set_cpu_count(usual)


@pytest.fixture(scope="module")
def lines():
    votes = simulate(Scenario(parties=(6, 5), months=26, rollcalls=12)).votes
    return votes.to_csv(index=False, lineterminator="\n").encode().splitlines()


@pytest.mark.parametrize("threads", [1, 2])
def test_items_and_an_error_come_in_turn(use_threads, threads):
    def items():
        yield from (None, 0, "last")
        raise HemicycleError("damaged")

    use_threads(threads)
    with reading_ahead(items()) as ahead:
        assert [next(ahead) for _ in range(3)] == [None, 0, "last"]
        with pytest.raises(HemicycleError, match="damaged"):
            next(ahead)


@pytest.mark.parametrize("threads", [1, 2])
def test_no_more_than_one_item_waits_and_no_thread_is_left(use_threads, threads):
    use_threads(threads)
    makers = []
    with reading_ahead(makers.append(threading.current_thread()) for _ in range(99)) as ahead:
        next(ahead)
    assert len(makers) == threads
    assert (makers[0] is threading.current_thread()) == makers[0].is_alive() == (threads == 1)


def test_tables_are_the_same_to_the_byte(use_threads, lines, tmp_path):
    path = tmp_path / "votes.csv"
    path.write_bytes(b"\n".join([*lines[:900], b"a note", b",,,,", lines[0], *lines[900:]]))
    written = []
    for threads in (1, 2):
        use_threads(threads)
        folder, read = tmp_path / str(threads), load_source(path)
        read.write(folder)
        stored = pd.read_parquet(folder / "votes.parquet")
        assert stored.to_csv() == read.votes.to_csv()
        assert list(stored["rollcall"].cat.categories) == list(read.rollcalls["rollcall"])
        written.append({file.name: file.read_bytes() for file in folder.iterdir()})
    assert len(read.votes) == len(lines) - 1
    assert len(written[0]) == 4
    assert written[0] == written[1]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("faults", "message"),
    [({900: b"a,b,c,d,e,f"}, "line 901: 6 cells"), ({}, "is not utf-8 text")],
)
def test_the_first_fault_in_a_file_is_named(use_threads, lines, tmp_path, threads, faults, message):
    use_threads(threads)
    faults = faults | {1500: b"\xff"}
    path = tmp_path / "votes.csv"
    path.write_bytes(b"\n".join(faults.get(at, line) for at, line in enumerate(lines)))
    with pytest.raises(HemicycleError, match=message):
        load_source(path)
