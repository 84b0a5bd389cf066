"""A call that comes again is not parsed or spelled again, yet it sees every change and holds on to nothing."""

import contextlib
import gc
import weakref

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle import at, coef, data, lm, options, predict, summary, with_
from rstyle.core.stored import stored_column, stored_labels, taken
from rstyle.language import scope


def test_each_pass_sees_the_values_names_and_levels_of_that_moment():
    d = pd.DataFrame({"y": [1.0, 2, 4, 8], "x": [1.0, 2, 3, 5], "g": pd.Categorical(list("abab"))})
    found = []
    for k in (1, 2):  # noqa: B007
        found.append(coef(lm("I(k * y) ~ .", d)))
        d.loc[:, "y"] *= 3
        d.columns = ["y", "z", "g"]
        d["g"] = d["g"].cat.rename_categories(["a", "c"])
    assert [list(each.index) for each in found] == [["(Intercept)", "x", "gb"], ["(Intercept)", "z", "gc"]]
    np.testing.assert_allclose(found[1].to_numpy(), 6 * found[0].to_numpy())


def test_one_line_is_spelled_anew_for_other_shapes_and_options():
    calls = []
    for d, scipen in [(data("cars"), 0), (data("cars").head(20), 0), (data("cars").head(20), 9)]:
        before = options(scipen=scipen)
        try:
            calls.append(str(lm("dist ~ speed", d.iloc[5:]).call))
            calls.append(str(lm("dist ~ speed", d[d.dist < 100000]).call))
        finally:
            options(before)
    shown = [call.partition("data = ")[2].removesuffix(")") for call in calls]
    assert shown[::2] == ["d[6:50, ]", "d[6:20, ]", "d[6:20, ]"]
    assert shown[1::2] == ["d[d$dist < 1e+05, ]", "d[d$dist < 1e+05, ]", "d[d$dist < 100000, ]"]


def test_a_fit_keeps_its_values_when_the_frame_is_changed_in_place():
    d = pd.DataFrame({"y": [1.0, 2, 4, 8], "x": [1.0, 2, 3, 5]})
    fit, part = lm("y ~ x", d), at(d)[1, :]
    d.iloc[0, :] = 99.0
    assert fit.model["x"].iloc[0] == part["x"].iloc[0] == 1


def test_names_changed_in_place_on_one_result_reach_no_other():
    cars = data("cars")
    for make in (lambda: at(cars)[[1, 2], :].columns, lambda: coef(lm("dist ~ speed", cars)).index):
        names = make()
        before = list(names)
        with contextlib.suppress(ValueError):  # newer pandas may refuse it
            names.values[0] = "other"
        assert list(make()) == before


def test_no_cache_keeps_the_data_or_a_variable_alive():
    def work():
        values, shift = np.random.default_rng(1).normal(size=(30, 3)), np.arange(30.0)
        d = pd.DataFrame(values, columns=["y", "a", "b"], copy=False)
        for i in (1, 2):
            fit = lm("y ~ a * b + I(b^2 - shift)", d.iloc[:])
            str(summary(fit))
            predict(lm("y ~ .", at(d)[-i, :]), at(d)[i, :])
        return [weakref.ref(each) for each in (values, shift, d, fit, fit.site.arguments["data"])]

    references = work()
    gc.collect()
    assert [reference() for reference in references] == [None] * 5


@pytest.mark.parametrize("dtype", [None, object, "string", "category"])
@settings(max_examples=20, derandomize=True, deadline=None)
@given(labels=st.lists(st.none() | st.text("abé", max_size=2), min_size=1, max_size=5), draw=st.data())
def test_reading_what_pandas_stores_agrees_with_its_public_ways(dtype, labels, draw):
    index = pd.Index(labels, dtype=dtype)
    places = np.array(draw.draw(st.lists(st.integers(0, len(labels) - 1), max_size=3)), np.intp)
    assert repr(stored_labels(index)) == repr(index.tolist())
    pd.testing.assert_index_equal(taken(index, places), index[places])
    frame = pd.DataFrame({"x": 1.0, "text": index})
    pd.testing.assert_series_equal(
        pd.Series(stored_column(frame, 1), dtype=index.dtype, name="text"), frame["text"]
    )


def test_a_remembered_layout_follows_contrasts_order_and_width():
    d = data("warpbreaks")

    def names(rows, **given):
        return list(coef(lm("breaks ~ tension", rows, **given)).index)[1:]

    for _ in range(2):
        assert names(d) == ["tensionM", "tensionH"]
        assert names(d.assign(tension=d["tension"].cat.as_ordered())) == ["tension.L", "tension.Q"]
        assert names(d, contrasts={"tension": "contr.sum"}) == ["tension1", "tension2"]
        with options(contrasts=["contr.SAS", "contr.poly"]):
            assert names(d) == ["tensionL", "tensionM"]
        assert names(d.assign(tension=np.arange(54.0))) == ["tension"]
        for width in (2, 3):
            columns = {"breaks": d["breaks"], "tension": np.vander(np.arange(54.0), width + 1)[:, :-1]}
            assert len(names(columns)) == width


def test_fits_that_share_a_layout_cannot_change_each_other():
    first, second = (lm("dist ~ speed", data("cars")) for _ in range(2))
    first.design.column_names[1] = "other"
    terms_of_columns = first.assign
    terms_of_columns.iloc[1] = 9
    assert list(coef(second).index) == ["(Intercept)", "speed"]
    assert list(second.assign) == [0, 1]


def test_what_is_noted_of_a_call_goes_with_its_code():
    code = compile("with_(d, 'speed')", "<cell>", "eval")
    eval(code, {"with_": with_, "d": data("cars")})
    key = id(code)
    assert key in scope._NOTES
    del code
    gc.collect()
    assert key not in scope._NOTES
