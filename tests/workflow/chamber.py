"""A tiny chamber that sits in two years, which with its latest window make three batches, and
ways to run it."""

import re
import subprocess
import sys

import yaml

from hemicycle.simulation import Scenario, simulate

TARGET = "tiny/complexity.csv"
SETTINGS = {
    "window": {"length": "1 month"},
    "nulls": {"enabled": False},
    "levels": {"enabled": False},
    "daa": {"n_dichotomies": 4, "n_runs": 3, "n_paths": 50},
    "standardised": {"n_draws": 4},
    "blocs": {"n_resamples": 2},
}


def simulated_votes():
    chamber = Scenario(
        parties=[8, 6, 4], start="2020-11-01", months=4, rollcalls=14, discipline=0.85
    )
    return simulate(chamber)[0].astype(str)


class Study:
    """A folder with a config of one dataset, `tiny`."""

    def __init__(self, folder, **dataset):
        self.folder, self.dataset, self.out = folder, dataset, folder / "results"
        self.results = self.out / "tiny"
        folder.mkdir(exist_ok=True)
        config = yaml.safe_dump(SETTINGS | {"datasets": {"tiny": dataset}})
        if not (folder / "study.yaml").exists():
            (folder / "study.yaml").write_text(config)

    def command(self, verb, *options, snakemake=(), target=TARGET):
        program = [sys.executable, "-m", "hemicycle", verb, str(self.folder / "study.yaml")]
        return [*program, "--out", str(self.out), *options, "--", target, *snakemake]

    def run(self, *arguments, env=None, **keywords):
        command = self.command(*arguments, **keywords)
        return subprocess.run(command, text=True, capture_output=True, env=env, timeout=600)

    def succeed(self, *arguments, **keywords):
        done = self.run(*arguments, **keywords)
        assert done.returncode == 0, done.stderr
        return done

    def due(self, *options, env=None):
        """The rules that a run would start."""
        done = self.succeed("run", *options, snakemake=["--dry-run"], env=env, target="all")
        return set(re.findall(r"(?m)^(?:local)?(?:rule|checkpoint) (\w+):", done.stdout))

    def tables(self):
        """The bytes of every table, but for the list of where input came from."""
        files = [*self.results.glob("*.csv"), *self.results.glob("*.parquet")]
        return {
            str(file.relative_to(self.results)): file.read_bytes()
            for file in files
            if file.stem != "inputs"
        }

    def times(self):
        files = (file for file in self.results.rglob("[!.]*") if file.is_file())
        return {str(file.relative_to(self.results)): file.stat().st_mtime_ns for file in files}

    def redone_since(self, times):
        return {name for name, time in self.times().items() if time != times.get(name)}


def differing(ours, theirs):
    assert TARGET.removeprefix("tiny/") in theirs
    return sorted(
        name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)
    )


def differing_tables(ours, theirs):
    """By value and by type, but for the dates of the ballots, which are kept compact in memory."""
    assert ours.keys() == theirs.keys()
    return [
        name
        for name in ours
        if not ours[name].equals(theirs[name])
        and (name != "votes" or ours[name].to_csv() != theirs[name].to_csv())
    ]
