"""What a fit does with incomplete rows. Pass one of these, or its name, as `na_action`."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.errors import RError, match_arg
from rstyle.base.options import NA_ACTIONS, r_name
from rstyle.printing.settings import settings


def _complete(object: Any) -> Any:
    absent = np.asarray(pd.isna(object))
    return ~(absent.any(axis=1) if absent.ndim == 2 else absent)


def na_omit(object: Any) -> Any:
    """The complete rows. As `na_action`, it leaves incomplete rows out of the fit and its results."""
    return (np.asarray(object) if isinstance(object, list | tuple) else object)[_complete(object)]


def na_exclude(object: Any) -> Any:
    """The complete rows. As `na_action`, it also keeps NA in their place in residuals and fitted values."""
    return na_omit(object)


def na_fail(object: Any) -> Any:
    """`object` itself, or an error if it has a missing value."""
    if not _complete(object).all():
        raise RError("missing values in object")
    return object


def na_pass(object: Any) -> Any:
    """`object` itself, missing values and all."""
    return object


def na_action_name(na_action: Any) -> str:
    """R's name for an `na_action` argument; None means the option."""
    return (
        settings().na_action if na_action is None else match_arg(r_name(na_action), NA_ACTIONS, "na_action")
    )
