"""Public names."""

from rstyle.models.lm import extractors, predict, summary  # noqa: F401
from rstyle.models.lm.fit import lm

__all__ = ["lm"]
