"""The command that a report prints for itself."""

import re
import subprocess
import sys

from hemicycle.simulation import Scenario, simulate


def test_the_printed_command_writes_the_same_report(tmp_path):
    votes = simulate(Scenario(parties=(8, 7), months=3, rollcalls=30)).votes
    votes.to_csv(tmp_path / "votes.csv", index=False)
    hemicycle = [sys.executable, "-m", "hemicycle"]
    settings = ["--set=daa.n_runs=3", "--set=daa.n_paths=50", "--set=start=2020-02-01"]
    subprocess.run(
        [*hemicycle, "run", "votes.csv", "--out=out", *settings], cwd=tmp_path, check=True
    )
    page = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert str(tmp_path) not in page
    command = re.search(r"<code>hemicycle (run .*?)</code>", page)[1].split()
    subprocess.run([*hemicycle, *command], cwd=tmp_path / "out", check=True)
    assert (tmp_path / "out" / "results" / "report.html").read_text("utf-8") == page
