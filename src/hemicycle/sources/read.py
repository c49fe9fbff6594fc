"""The way in to every source."""

from hemicycle.sources.checks.assemble import assemble
from hemicycle.sources.checks.raw import Raw
from hemicycle.sources.checks.records import Records
from hemicycle.sources.layouts import table
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.catalog import SOURCES, module_of
from hemicycle.sources.publishers.common.parties import with_usual_names
from hemicycle.sources.quality import Quality
from hemicycle.sources.spec import SourceSpec


def read_records(spec: SourceSpec) -> Records:
    """Read and check a dataset's files.

    Parameters
    ----------
    spec : SourceSpec
        Where the files are and how to read them. It needs a `path`: nothing is downloaded here.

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
    return assemble(*read_raw(spec, quality), quality)


def read_raw(spec: SourceSpec, quality: Quality) -> tuple[Raw, LayoutSettings]:
    """The unchecked ballots, and the spec completed with what the source itself declares."""
    if spec.source == "table":
        return table.read(spec, quality)
    raw, settings = module_of(spec.source).read(spec, quality)
    return raw, with_usual_names(settings, SOURCES[spec.source].parties)
