from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parents[1]
# The first compiles the kernels. The others are slow: begun last, they would leave a core idle.
FIRST = ["clustering", "workflow", "report"]


def pytest_collection_modifyitems(items):
    turn = {ROOT / "tests" / name: at for at, name in enumerate(FIRST)}
    items.sort(key=lambda item: min(turn.get(folder, len(turn)) for folder in item.path.parents))


@pytest.fixture(scope="session")
def shared_data():
    """The folder of publishers' files, which are not ours to commit."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the publishers' files in ../shared/data")
    return folder
