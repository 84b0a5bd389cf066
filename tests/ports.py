"""Tests that port a section of an R script, and must print, warn and fail as R did.

A section of `fixtures/<name>.R` starts with the comment `# ---- some-title` and is ported by
`test_some_title`.
"""

import contextlib
import functools
import io
import re
import warnings
from pathlib import Path

from rstyle import RError, RWarning
from rstyle.testing import Transcript, assert_matches

FIXTURES = Path(__file__).parent.parent / "fixtures"
CONDITION = re.compile(r"^(Warning|Error) in .*? : (.*)\n", re.MULTILINE)


def split_sections(transcript):
    outputs, title = {}, None
    for entry in transcript.entries:
        if entry.command.startswith("# ---- "):
            title = entry.command.removeprefix("# ---- ").replace("-", "_")
        outputs[title] = outputs.get(title, "") + entry.output
    return outputs


@functools.cache
def sections(name):
    return split_sections(Transcript.read(FIXTURES / f"{name}.Rout"))


def ported_from(name):
    def prints_as_r(test):
        @functools.wraps(test)
        def compare(**fixtures):
            expected = sections(name)[test.__name__.removeprefix("test_")]
            conditions = dict(CONDITION.findall(expected))
            printed, failed = io.StringIO(), False
            with (
                contextlib.chdir((FIXTURES / name).parent),
                contextlib.redirect_stdout(printed),
                warnings.catch_warnings(record=True) as caught,
            ):
                warnings.simplefilter("always", RWarning)
                try:
                    test(**fixtures)
                except RError:
                    if "Error" not in conditions:
                        raise
                    failed = True
            assert_matches(printed.getvalue(), CONDITION.sub("", expected))
            assert printed.getvalue() == CONDITION.sub("", expected), "the last newline differs"
            assert failed == ("Error" in conditions), f"R stops with: {conditions.get('Error')}"
            if not failed:
                messages = [str(warning.message) for warning in caught]
                assert bool(caught) == ("Warning" in conditions), f"R: {conditions}, rstyle: {messages}"

        return compare

    return prints_as_r
