"""What a fit does with incomplete rows. Pass one of these, or its name, as `na_action`."""

from typing import Any, TypeVar, overload

import numpy as np
import pandas as pd

from rstyle.core.aliases import Data, Shaped, Values, VectorLike
from rstyle.core.checks import match_arg
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector
from rstyle.core.names import r_name
from rstyle.core.options import NA_ACTIONS
from rstyle.core.settings import settings
from rstyle.core.to_python import to_python
from rstyle.functions.frames.data_frames import complete_cases, part_of
from rstyle.functions.vectors.shapes import frame_or_none

Given = TypeVar("Given", bound=VectorLike)


@overload
def na_omit(object: Shaped) -> Shaped: ...
@overload
def na_omit(object: Data | VectorLike) -> Any: ...
def na_omit(object: Data | VectorLike) -> pd.DataFrame | Values:
    """The complete rows. As `na_action`, it leaves incomplete rows out of the fit and its results."""
    if isinstance(object, pd.DataFrame | pd.Series):
        return object.dropna()
    if frame_or_none(object) is not None:
        return part_of(object, complete_cases(object))
    return to_python(as_vector(object).take(complete_cases(object)))


@overload
def na_exclude(object: Shaped) -> Shaped: ...
@overload
def na_exclude(object: Data | VectorLike) -> Any: ...
def na_exclude(object: Data | VectorLike) -> pd.DataFrame | Values:
    """The complete rows. As `na_action`, it also keeps NA in their place in residuals and fitted values."""
    return na_omit(object)


def na_fail(object: Given) -> Given:
    """`object` itself, or an error if it has a missing value."""
    if not np.all(complete_cases(object)):
        raise RError("missing values in object")
    return object


def na_pass(object: Given) -> Given:
    """`object` itself, missing values and all."""
    return object


def na_action_name(na_action: Any) -> str:
    """R's name for an `na_action` argument; None means the option."""
    return (
        settings().na_action if na_action is None else match_arg(r_name(na_action), NA_ACTIONS, "na_action")
    )
