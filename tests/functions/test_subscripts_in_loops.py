"""The quick ways through subscripts and operators give what the general way gives."""

import operator
import warnings
import weakref
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rstyle import *
from rstyle import (
    as_r,
    at,
    change,
    class_,
    colon,
    component,
    copy_once,
    element,
    identity,
    is_data_frame,
    lapply,
    list_,
    logLik,
    sapply,
    suppressWarnings,
    typeof,
    with_element,
)
from rstyle.core.catalogue import CATALOGUE
from rstyle.functions.applying import simplifying
from rstyle.functions.operands import operand
from rstyle.functions.operands.pairs import operate
from rstyle.functions.subscripts import direct, in_place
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
    c(True, False, True, True),
    c("a", NA, "b", "a"),
    *(MIXED[name] for name in "sgtn"),
    factor(c("u", NA, "v")),
    c(True, NA, False),
    pd.array([0.5, None], dtype="Float64"),
    as_Date(c("2020-01-01", NA)),
    matrix(colon(1, 9), 3),
    c(a=1, b=2.5, g=NA),
    setNames(c(1, 2, 3), c("a", "b", "a")),
    fitted(lm("b ~ a", MIXED.iloc[[0, 0, 2, 3]])),
    MIXED["a"],
    MIXED["b"].iloc[::-1],
    pd.Series([1.5, 2], index=["a", "b"]),
    NUMBERS,
    np.arange(12.0).reshape(2, 3, 2),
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
ONE = st.sampled_from(
    [1, 2, 3, 4, 5, 0, -1, -2.5, -4, 2.5, NA, True, as_integer(2), "a", "b", "s", "", slice(None)]
)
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
    key = first if x.ndim == 1 else (second, first, second)[-x.ndim :]
    with mock.patch.object(direct, "part_of", return_value=None):
        expected = outcome(lambda: at(x)[key])
    assert outcome(lambda: at(x)[key]) == expected


@given(st.sampled_from([MIXED, list_(a=c(1, 2), bb=c(3, 4))]), st.sampled_from("abgstnz"), SUBSCRIPTS)
def test_a_column_may_be_named_in_at(x, name, key):
    assert outcome(lambda: at(x, name)[key]) == outcome(lambda: at(component(x, name), drop=False)[key])


@given(st.sampled_from(VALUES), st.sampled_from(["a", "s", "new", ""]), st.sampled_from(VALUES))
def test_a_new_column_agrees_with_the_general_way(x, name, column):
    with mock.patch.object(direct, "with_column", return_value=None):
        expected = outcome(lambda: with_element(x, name, column))
    assert outcome(lambda: with_element(x, name, column)) == expected


NAMES = ["add", "sub", "mul", "truediv", "pow", "mod", "lt", "ge", "eq", "ne", "matmul", "and_", "or_"]
SIGNS = dict(zip(NAMES, ["+", "-", "*", "/", "^", "%%", "<", ">=", "==", "!=", "%*%", "&", "|"], strict=True))
OPERANDS = st.sampled_from(
    [
        *(x for x in VALUES if not is_data_frame(x)),
        *(0, 2, 2.0, -1.5, NA, np.inf, True, as_integer(2), "a", "b", logLik(lm("b ~ a", MIXED))),
        *(
            c(0, 2, np.inf),
            c(1, 0, 3, 4),
            c(True, False, True),
            c("a", "b"),
            c(a=0),
            c(u=3, v=0, w=1),
            c(a=True),
            c(5),
        ),
        *(as_r(c(a=1, b=2, d=3)) * 2, table(c(1, 2, 3)), matrix(c(0, 1, 2, 3), 2), matrix(2), c(1, 2)[:0]),
    ]
)


@settings(max_examples=600)
@given(st.sampled_from(NAMES), OPERANDS, OPERANDS)
def test_an_operator_on_plain_vectors_agrees_with_the_general_way(name, left, right):
    expected = outcome(lambda: operand.carrying(operate(SIGNS[name], left, right)))
    assert outcome(lambda: getattr(operator, name)(as_r(left), right)) == expected


@given(st.lists(OPERANDS, min_size=1, max_size=3))
def test_plain_doubles_are_joined_as_any_values_are(values):
    assert outcome(lambda: c(*values)) == outcome(lambda: c(*values, use_names=True))
    with mock.patch.object(simplifying, "plain_doubles", return_value=None):
        expected = outcome(lambda: sapply(list_(*values), identity))
    assert outcome(lambda: sapply(list_(*values), identity)) == expected


@given(
    st.sampled_from(["sqrt", "log", "exp", "abs", "gamma", "sinpi", "trigamma"]),
    st.floats(-9, 9) | st.just(np.inf),
)
def test_a_function_of_one_number_agrees_with_that_of_a_vector(name, x):
    function = CATALOGUE[name].public
    assert outcome(lambda: function(x)) == outcome(lambda: function(np.array([x])).item())
    np.testing.assert_equal(*(quietly(function, each) for each in (x, np.array([x]))))


def quietly(function, x):
    return np.ravel(suppressWarnings(lambda: function(x)))


@given(st.integers(-3, 3), st.integers(-3, 3))
def test_a_colon_between_ints_agrees_with_one_between_doubles(first, last):
    assert outcome(lambda: colon(first, last)) == outcome(lambda: colon(float(first), float(last)))


FILLED = [
    *VALUES,
    None,
    c(True, False),
    as_integer(c(1, NA)),
    c("a", NA, "c"),
    matrix(c("a", "b", "c", "d"), 2),
    matrix(c(True, NA, False, True), 2),
    list_(1, "a"),
    list_(a=c(1, 2), b=c("u", "v"), ss=3),
]
NEW = st.sampled_from(
    [
        2.5,
        7,
        NA,
        True,
        as_integer(3),
        "u",
        None,
        c(a=1),
        c(8, 9),
        colon(5, 7),
        c("p", NA),
        list_(4),
        factor("u"),
    ]
)
WITHIN = st.sampled_from([1, 2, 3, 4, "a", slice(None)])
STEPS = st.lists(
    st.tuples(st.sampled_from("[[[$e"), WITHIN | SUBSCRIPTS, WITHIN | ONE, NEW), min_size=2, max_size=5
)


def step(x, how, first, second, new, copy):
    if how == "e":
        return with_element(x, first, new, copy=copy)
    if how == "$":
        return change(x, second if isinstance(second, str) else "b", copy=copy)[first].to(new)
    return change(x, copy=copy)[(first, second, first)[: x.ndim] if getattr(x, "ndim", 1) > 1 else first].to(
        new
    )


@settings(max_examples=300)
@given(st.sampled_from(FILLED), STEPS)
@example(c(1, 2, 3), [("[", 1, 1, 2.5), ("e", -1, 1, 2.5)])
def test_steps_in_place_agree_with_copies_and_leave_the_first_value(start, steps):
    shown, once, filled, copied = r_text(start), copy_once(), start, start
    for each in steps:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                with mock.patch.object(in_place, "in_array", return_value=None):
                    copied = step(copied, *each, None)
            except RError:
                with pytest.raises(RError):
                    step(filled, *each, once)
            else:
                filled = step(filled, *each, once)
        assert described(filled) == described(copied)
    assert r_text(start) == shown


def described(x):
    """As R sees it: a vector that no longer has an NA may still be of pandas' nullable type."""
    parts = lapply(x, class_) if is_data_frame(x) else typeof(x)
    return r_text(x), r_text(class_(x)), r_text(parts)


@pytest.mark.parametrize(
    ("x", "fill"),
    [
        (c(1, 2, 3), lambda x, i, once: change(x, copy=once)[i].to(c(a=0.5))),
        (colon(1, 3), lambda x, i, once: change(x, copy=once)[i].to(as_integer(0))),
        (c("a", "b", "c"), lambda x, i, once: change(x, copy=once)[i].to("z")),
        (matrix(0, 3, 2), lambda x, i, once: change(x, copy=once)[i, :].to(c(1, 2))),
        (cbind(a=c(1, 2, 3), b=0), lambda x, i, once: change(x, copy=once)[i, "b"].to(1)),
        (matrix(as_logical(NA), 3, 2), lambda x, i, once: change(x, copy=once)[i, 1].to(True)),
        (list_(), lambda x, i, once: with_element(x, i, c(1, 2), copy=once)),
        (MIXED, lambda x, i, once: change(x, copy=once)[i, "b"].to(0.5)),
        (MIXED, lambda x, i, once: change(x, "a", copy=once)[i].to(0.5)),
    ],
)
def test_only_the_first_step_copies(x, fill):
    once = copy_once()
    first = fill(x, 1, once)
    assert first is not x
    assert fill(first, 2, once) is first
    assert fill(first, 3, copy_once()) is not first


def test_a_growing_vector_moves_only_when_its_length_doubles():
    x, once, moves = None, copy_once(), 0
    for i in range(1, 1001):
        before, x = x, change(x, copy=once)[i].to(i)
        moves += not np.may_share_memory(np.asarray(before), np.asarray(x))
    assert moves < 15
    assert element(x, 1000) == 1000
    np.testing.assert_array_equal(x, np.arange(1, 1001))


def test_a_frame_never_writes_into_the_array_that_it_was_made_from():
    array, once = np.zeros((3, 2)), copy_once()
    d = pd.DataFrame(array, columns=["a", "b"], copy=False)
    for name in "aab":
        d = change(d, copy=once)[1, name].to(5)
    assert d.iloc[0].tolist() == [5, 5]
    assert not array.any()


def test_copy_once_keeps_no_value_alive():
    once = copy_once()
    copy = weakref.ref(change(c(1, 2), copy=once)[1].to(0))
    assert copy() is None
