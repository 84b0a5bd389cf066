"""Integers past 2⁵³, which a `Vector` would round on their way to a file."""

from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.stored import stored_column
from rstyle.core.vector import Vector


def long_integers(given: Any, vector: Vector) -> list[int | None] | None:
    """The values `given`, if they are integers that their `vector` does not hold exactly."""
    if vector.kind != "double" or vector.is_matrix or not (np.abs(vector.values) >= 2**53).any():
        return None
    if isinstance(given, pd.DataFrame | Vector):
        return None
    values = (
        given.to_pylist() if hasattr(given, "to_pylist") else [given] if np.isscalar(given) else list(given)
    )
    if not all(isinstance(value, Integral) or pd.isna(value) for value in values):
        return None
    return [int(value) if isinstance(value, Integral) else None for value in values]


def given_column(frame: Any, position: int, name: str) -> Any:
    """A column of a data frame of any library, as that library holds it."""
    is_flat = isinstance(frame, pd.DataFrame) and frame.columns.nlevels == 1
    return stored_column(frame, position) if is_flat else frame[name]
