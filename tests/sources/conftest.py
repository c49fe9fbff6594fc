import textwrap

import pytest

from hemicycle.sources.read import read_records
from hemicycle.sources.spec import SourceSpec


class Read:
    """Records, with plain views of them to compare against."""

    def __init__(self, **settings):
        self.records = records = read_records(SourceSpec(**settings))
        self.votes, self.rollcalls = records.votes, records.rollcalls
        self.names = dict(records.members[["member", "name"]].to_numpy())
        self.quality = records.quality.groupby("check")["count"].sum().to_dict()
        important = records.quality[records.quality["important"]]
        self.important = dict(zip(important["check"], important["detail"], strict=True))
        self.tally = [int(records.rollcalls[v].sum()) for v in ("yes", "no", "abstain", "absent")]

    @property
    def ballots(self):
        """Each ballot as `date rollcall member party vote`, with - for no party."""
        rows = self.votes.astype(object).fillna("-").to_numpy()
        return [" ".join(map(str, row)) for row in rows]


@pytest.fixture(scope="session")
def load():
    return lambda path, **settings: Read(path=path, **settings)


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
        return path

    return save


@pytest.fixture
def read(save, load):
    """Read a table given as text or bytes."""
    return lambda content, **settings: load(save("votes.csv", content), **settings)
