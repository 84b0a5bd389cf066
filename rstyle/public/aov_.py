"""Analysis of variance, the classical tests and lowess."""

from rstyle.models.lowess import lowess

__all__ = ["lowess"]
