"""A `Vector` as the numpy or pandas value that users get."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.categories import categories_of
from rstyle.core.from_arrays import OWN_CONTRASTS
from rstyle.core.labelled import BareMatrix, Matrix, NamedVector
from rstyle.core.positions import WholeNumbers
from rstyle.core.stored import index_of
from rstyle.core.vector import SECONDS_PER_DAY, Vector, timestamps
from rstyle.numerics.finite import all_finite


def plain_values(vector: Vector) -> Any:
    """The values as a new numpy or pandas array, without labels."""
    values = vector.values
    if vector.kind == "factor":
        levels = categories_of(vector.levels) if vector.contrasts is None else index_of(list(vector.levels))
        factor = pd.Categorical.from_codes(values.copy(), levels, vector.ordered, validate=False)
        if vector.contrasts is not None:
            setattr(factor.categories, OWN_CONTRASTS, vector.contrasts)
        return factor
    if vector.kind == "character":
        return vector.strings() if values.size else np.empty(values.shape, str)
    if vector.kind == "double":
        return values.copy()
    if vector.kind == "date":
        return timestamps(values * SECONDS_PER_DAY, None).to_period("D").array
    if vector.kind == "datetime":
        return timestamps(values, vector.timezone).array
    if all_finite(values):
        return values.astype(bool if vector.kind == "logical" else np.int64)
    if vector.is_matrix and vector.kind == "logical":
        return np.where(np.isnan(values), np.array(None), values != 0)
    if vector.is_matrix:
        return values.copy()
    return pd.array(values, dtype="Float64").astype("boolean" if vector.kind == "logical" else "Int64")


def is_blank_text(vector: Vector) -> bool:
    return (
        vector.kind == "character"
        and vector.values.ndim == 1
        and len(vector) > 0
        and bool(vector.missing().all())
    )


def typed_values(vector: Vector) -> Any:
    """As `plain_values`, whose array of nothing but None would be read as logical."""
    return pd.array([None] * len(vector), dtype="string") if is_blank_text(vector) else plain_values(vector)


def column_values(vector: Vector) -> Any:
    """As `typed_values`, for a column of pandas, which converts each string that it is given."""
    if vector.kind == "character" and len(vector) > 1000 + len(vector.levels) and not is_blank_text(vector):
        return pd.Series([*vector.levels, None]).array.take(vector.values)
    return typed_values(vector)


def _unlabelled(values: Any, vector: Vector) -> Any:
    is_ours = vector.kind == "integer" and not vector.from_numpy and values.dtype == np.int64
    return values.view(WholeNumbers) if is_ours else values


def to_python(value: Any) -> Any:
    """A helper's result as users get it: pandas where it has labels, and numpy otherwise."""
    if not isinstance(value, Vector):
        return value
    if value.kind == "character" and value.index is not None and not (value.named or value.is_matrix):
        text = plain_values(value) if is_blank_text(value) else column_values(value)
        return pd.Series(text, value.index, name="", copy=False)
    values = plain_values(value)
    if value.is_matrix:
        if value.index is None and value.columns is None and not value.attributes:
            return _unlabelled(values, value)
        columns = None if value.columns is None else index_of(value.columns)
        matrix = (Matrix if value.named else BareMatrix)(values, value.index, columns, copy=False)
        return matrix.with_attributes(value.attributes)
    if value.named:
        return NamedVector(values, value.index, copy=False).with_attributes(value.attributes)
    if value.index is None:
        return _unlabelled(values, value)
    return pd.Series(values, value.index, name="", copy=False)
