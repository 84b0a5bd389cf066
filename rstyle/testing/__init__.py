"""Golden tests against R's printouts."""

from rstyle.testing.compare import assert_matches
from rstyle.testing.record import record
from rstyle.testing.transcript import Transcript

__all__ = ["Transcript", "assert_matches", "record"]
