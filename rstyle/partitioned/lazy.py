"""Results with a value for each row, as lazy Dask collections."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.array import Array
from rstyle.core.errors import RError
from rstyle.core.labelled import Frame
from rstyle.core.printable import RList
from rstyle.formulas.design import Design
from rstyle.formulas.frame import ModelFrame
from rstyle.partitioned.column_types import refuse_disguised_text
from rstyle.partitioned.frame import Reader
from rstyle.partitioned.gather import first_rows
from rstyle.partitioned.row_wise import check_row_wise


def _plain(result: Any, index: pd.Index | None = None) -> pd.Series | pd.DataFrame:
    """A result as Dask carries it: plain pandas, with flat column names."""
    if isinstance(result, RList):  # the predictions and their standard errors
        fit, errors = _plain(result["fit"]), np.asarray(result["se.fit"])
        return (fit.to_frame("fit") if fit.ndim == 1 else fit).assign(**{"se.fit": errors})
    if isinstance(result, Array):
        rows, responses, models = result.axes
        names = [f"{response}.{model}" for model in models for response in responses]  # type: ignore[union-attr]
        return pd.DataFrame(result.values.reshape(len(result), len(names), order="F"), rows, names)
    if result.ndim == 1:
        return pd.Series(result.to_numpy(), result.index)
    return pd.DataFrame(result.to_numpy(), result.index, [str(name) for name in result.columns])


def _of_new_rows(compute: Callable[[pd.DataFrame], Any], empty: Any, rows: pd.DataFrame) -> Any:
    # As a `Frame` its labels stay as they are: one partition cannot tell whether they count rows.
    return _plain(compute(Frame(rows))) if len(rows) else empty


def _of_own_rows(compute: Callable[[ModelFrame], Any], empty: Any, reader: Reader, rows: pd.DataFrame) -> Any:
    if not len(rows):
        return empty
    frame = reader(rows)
    return _plain(compute(frame)) if frame.rows else empty.reindex(frame.restored(np.empty(0))[1])


def _empty(example: Any, data: Any) -> Any:
    return _plain(example).iloc[:0].set_axis(data._meta.index)


def on_own_rows(compute: Callable[[ModelFrame], Any], frame: Any) -> Any:
    data, empty = frame.source.data, _empty(compute(frame.sample), frame.source.data)
    return data.map_partitions(partial(_of_own_rows, compute, empty, frame.source.reader), meta=empty)


def on_new_rows(compute: Callable[[pd.DataFrame], Any], design: Design, newdata: Any) -> Any:
    for name, recipe in list(design.recipes.items())[1:]:
        check_row_wise(recipe, name)
    refuse_disguised_text(newdata, design.terms.variables[1:])
    try:
        example = compute(newdata._meta)
    except RError:  # some formulas need a row: paste() makes one of none
        example = compute(first_rows(newdata.to_delayed()))
    empty = _empty(example, newdata)
    return newdata.map_partitions(partial(_of_new_rows, compute, empty), meta=empty)
