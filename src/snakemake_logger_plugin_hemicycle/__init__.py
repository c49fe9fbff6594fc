"""`--logger hemicycle`: a line for each finished job, and errors without Snakemake's workings."""

import logging
import sys

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent


class LogHandler(LogHandlerBase):
    """Jobs print their own errors, so of a failed one this says only that it failed."""

    writes_to_stream = has_filter = has_formatter = True
    writes_to_file = needs_rulegraph = False

    def __post_init__(self) -> None:
        self._rules: dict[int, str] = {}
        self._finished = ""
        self._a_job_failed = False

    def emit(self, record: logging.LogRecord) -> None:
        fields = vars(record)
        match fields.get("event"):
            case LogEvent.JOB_INFO:
                self._rules[fields["jobid"]] = fields["rule_name"].replace("_", " ")
            case LogEvent.JOB_FINISHED:
                self._finished = self._rules.get(fields["job_id"], "")
            case LogEvent.PROGRESS if self._finished != "all":
                _say(f"[{fields['done']}/{fields['total']}] {self._finished}")
            case LogEvent.JOB_ERROR if fields["jobid"] in self._rules:
                self._a_job_failed = True
                _say(f"Could not {self._rules.pop(fields['jobid'])}.")
            case LogEvent.ERROR if (
                not self._a_job_failed and fields["exception"] != "RuleException"
            ):
                _say(record.getMessage())


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
