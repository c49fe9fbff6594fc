"""The way in to every source."""

from dataclasses import replace

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.assemble import assemble
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.checks.records import Records
from hemicycle.sources.formats.cells import Frame
from hemicycle.sources.formats.files import FileFinder
from hemicycle.sources.layouts import table
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.sides import join_sides, side_files
from hemicycle.sources.publishers import voteview
from hemicycle.sources.publishers.catalog import SOURCES, module_of
from hemicycle.sources.publishers.common.parties import with_usual_names
from hemicycle.sources.quality import Quality
from hemicycle.sources.spec import SourceSpec


def read_records(spec: SourceSpec, frame: Frame | None = None) -> Records:
    """Read and check a dataset's files, or a table in memory.

    Parameters
    ----------
    spec : SourceSpec
        Where the files are and how to read them. Nothing is downloaded here.
    frame : DataFrame or iterable of dicts, optional
        The ballots, long or wide, in place of the files at the spec's `path`.

    Raises
    ------
    HemicycleError
        If the files are damaged, ambiguous or contradictory.

    Examples
    --------
    >>> records = read_records(SourceSpec(path="resources/senate109.csv.gz"))
    >>> len(records.members), len(records.rollcalls)
    (101, 645)
    """
    quality = Quality()
    records = assemble(*read_raw(spec, quality, frame), quality)
    return replace(records, files=tuple(sorted(quality.inputs.opened)))


def read_raw(
    spec: SourceSpec, quality: Quality, frame: Frame | None = None
) -> tuple[RawRecords, LayoutSettings]:
    """The unchecked ballots, and the spec completed with what the source itself declares."""
    if spec.source == "table":
        raw, settings = table.read(spec, quality, frame)
        settings = voteview.adopt_table(raw, settings)
    elif frame is None:
        raw, settings = _read_publisher(spec, quality)
    else:
        raise HemicycleError(f"The {spec.source} source reads files. Give a path, or no `source`.")
    for place, kind, may_hold_ballots in quality.inputs.unused():
        detail = "Passed over"
        if may_hold_ballots:
            setting = "files" if kind == "Files" else "sheet"
            detail += f", though they may hold ballots; `{setting}` chooses what is read"
        quality.note(f"{kind} not read", 1, detail, [place], important=may_hold_ballots)
    return raw, settings


def _read_publisher(spec: SourceSpec, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """The user's side tables join last, so that they can use the ids that results show."""
    own = spec.model_copy(update={"members": None, "rollcalls": None})
    raw, settings = module_of(spec.source).read(own, quality)
    with FileFinder(quality) as finder:
        join_sides(raw, side_files(finder, spec), spec, quality)
    return raw, with_usual_names(settings, SOURCES[spec.source].parties)
