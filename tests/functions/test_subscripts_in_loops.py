"""The quick ways through subscripts and operators give what the general way gives."""

import warnings
from unittest import mock

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import *
from rstyle import at, colon
from rstyle.functions.subscripts import direct
from rstyle.printing.display import r_text

MIXED = pd.DataFrame(
    {
        "a": [1.5, np.nan, 3, 4],
        "b": [4, 3, 2, 1],
        "g": pd.Categorical(["u", "v", None, "u"]),
        "s": ["p", None, "q", "r"],
        "t": pd.date_range("2020-01-01", periods=4, tz="UTC"),
        "n": pd.array([1, None, 3, 4], dtype="Int64"),
    }
)
NUMBERS = matrix(c(1.5, 2, NA, 4, 5, 6), 2)
VALUES = [
    c(1.5, NA, 3),
    colon(1, 4),
    c(a=1, b=2.5, g=NA),
    setNames(c(1, 2, 3), c("a", "b", "a")),
    fitted(lm("b ~ a", MIXED.iloc[[0, 0, 2, 3]])),
    MIXED["a"],
    MIXED["b"].iloc[::-1],
    pd.Series([1.5, 2], index=["a", "b"]),
    NUMBERS,
    matrix(colon(1, 3), 1),
    cbind(a=c(1, 2), b=c(3, 4)),
    cbind(a=c(a=1, b=2), b=c(3, 4)),
    MIXED,
    MIXED[["a"]],
    MIXED.iloc[[3, 1, 0]],
    MIXED.iloc[[1, 1, 0]],
    MIXED.set_axis(["a", "a.1", "b", "NA"]),
    MIXED.set_axis([2001, 2002, 2003, 2004]),
    data_frame(a=c(1, 2, 3), b=c("x", "y", "z")),
]
ONE = st.sampled_from([1, 2, 3, 4, 5, 0, -1, 2.5, NA, True, as_integer(2), "a", "b", "s", "", slice(None)])
SEVERAL = st.lists(st.sampled_from([1, 1, 2, 3, 0, 5]), max_size=5).map(np.array)
SUBSCRIPTS = ONE | SEVERAL | SEVERAL.map(np.negative) | SEVERAL.map(lambda x: x > 1)


def outcome(compute):
    """All that tells one result from another."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            value = compute()
        except RError as error:
            return str(error)
    types = getattr(value, "dtypes", getattr(value, "dtype", None))
    labels = [(axis.name, axis.tolist()) for axis in getattr(value, "axes", ())]
    return type(value), str(types), str(labels), r_text(value), [str(each.message) for each in caught]


@settings(max_examples=600)
@given(st.sampled_from(VALUES), SUBSCRIPTS, ONE | st.just(slice(None)))
def test_a_direct_read_agrees_with_the_general_way(x, first, second):
    key = first if x.ndim == 1 else (first, second)
    with mock.patch.object(direct, "part_of", return_value=None):
        expected = outcome(lambda: at(x)[key])
    assert outcome(lambda: at(x)[key]) == expected
