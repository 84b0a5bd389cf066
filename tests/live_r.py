"""Running generated cases through a live R. Set RSTYLE_SEED and RSTYLE_CASES to try other ones."""

import os
import tempfile
from pathlib import Path

from ports import split_sections

from rstyle.testing import Transcript, record

SEED = int(os.environ.get("RSTYLE_SEED", "1"))


def case_count(default):
    return int(os.environ.get("RSTYLE_CASES", default))


def run_r(snippets, setup=""):
    """What each snippet prints, in one R process. Warnings and errors are lines that match `ports.CONDITION`."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "cases.R")
        body = "".join(f"# ---- {number}\n{snippet}\n" for number, snippet in enumerate(snippets))
        script.write_text(f"{setup}\n{body}", encoding="utf-8")
        transcript = script.with_suffix(".Rout")
        transcript.write_text(record(script), encoding="utf-8")
        outputs = split_sections(Transcript.read(transcript))
    return [outputs[str(number)] for number in range(len(snippets))]
