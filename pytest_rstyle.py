"""The pytest plugin: the `golden` fixture and the `--record-r` flag.

pytest loads it in every project of an environment. It stands outside the package, and imports it only
inside the fixture, because importing rstyle imports pandas.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from rstyle.testing import Transcript

_RECORDED = pytest.StashKey[set[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("rstyle").addoption(
        "--record-r",
        action="store_true",
        help="record the golden files that the tests use again, from their .R scripts, with Rscript",
    )


def _record(script: Path, path: Path) -> None:
    from rstyle.testing import record

    text = record(script)
    # Parallel workers, and a run that is interrupted, must never see half a file.
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    draft.write_bytes(text.encode())
    draft.replace(path)


@pytest.fixture
def golden(request: pytest.FixtureRequest) -> Callable[..., "Transcript"]:
    """`golden("cars.Rout")` is that transcript of R's. The path starts from the test file's folder."""
    from rstyle.testing import Transcript

    recorded = request.config.stash.setdefault(_RECORDED, set())

    def read(name: str | os.PathLike[str], fileEncoding: str = "") -> Transcript:
        path = (request.path.parent / name).resolve()
        if path.suffix in ("", ".R"):
            path = path.with_suffix(".Rout")
        script = path.with_suffix(".R")
        # Only an .Rout file is written: a pasted console or a knitted page is not ours to replace.
        if (
            request.config.getoption("record_r")
            and path.suffix == ".Rout"
            and script.is_file()
            and path not in recorded
        ):
            _record(script, path)
            recorded.add(path)
        if not path.is_file():
            pytest.fail(
                f"the golden file {path} is missing: save R's output there, or write {script.name} "
                "beside it and run pytest --record-r",
                pytrace=False,
            )
        return Transcript.read(path, fileEncoding)

    return read
