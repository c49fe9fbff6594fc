"""Giving Snakemake the bundled profiles, wherever the package is installed."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import yaml
from platformdirs import site_config_path, user_config_path

from hemicycle.bundle import SNAKEFILE
from hemicycle.errors import HemicycleError

_DEFAULT = SNAKEFILE.parent / "profiles" / "default" / "profile.yaml"
_SLURM = SNAKEFILE.parent / "profiles" / "slurm"


def with_bundled_profiles(snakemake_args: Sequence[str]) -> list[str]:
    """A profile of the user's that is also called slurm is laid over the bundled one."""
    args = ["--workflow-profile", str(_DEFAULT)]
    for arg in snakemake_args:
        args += arg.split("=", 1) if arg.startswith("--profile=") else [arg]
        if args[-2:] == ["--profile", "slurm"]:
            _check_plugin()
            args[-1:] = [str(_SLURM), *(["--profile", "slurm"] if _user_has("slurm") else [])]
    return args


def quiet_arguments() -> list[str]:
    """The default profile as arguments, since Snakemake announces a profile past any logger."""
    args = ["--logger", "hemicycle", "--workflow-profile", "none"]
    for option, value in yaml.safe_load(_DEFAULT.read_bytes()).items():
        values = value if isinstance(value, list) else [] if value is True else [value]
        args += [f"--{option}", *map(str, values)]
    return args


def _user_has(profile: str) -> bool:
    folders = (Path(), user_config_path("snakemake"), site_config_path("snakemake"))
    return any(any((folder / profile).glob("[cp]*.yaml")) for folder in folders)


def _check_plugin() -> None:
    if not find_spec("snakemake_executor_plugin_slurm"):
        raise HemicycleError(
            "Running on Slurm needs the `slurm` extra: pip install snakemake-executor-plugin-slurm"
        )
