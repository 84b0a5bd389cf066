"""Formulas and calls that refer to other fits and other calls."""

import numpy as np
import pytest
from ports import ported_from

from rstyle import *

prints_as_r = ported_from("formulas/other_fits")
mtcars, warpbreaks = data("mtcars"), data("warpbreaks")
first = lm("mpg ~ wt", mtcars)


@prints_as_r
def test_weights_from_a_fit():
    print(lm("mpg ~ wt", mtcars, weights="1/fitted(first)^2"))
    print(lm("mpg ~ wt", mtcars, subset="cooks.distance(first) < 0.1"))


@prints_as_r
def test_variables_from_a_fit():
    print(head(resid(lm("abs(resid(first)) ~ fitted(first)")), 3))
    print(lm("first$residuals^2 ~ first$fitted"))
    print(lm("hp ~ I(wt * coef(first)[2]) + I(predict(first, mtcars)^2)", mtcars))


@prints_as_r
def test_calls_within_the_call():
    print(lm(update("mpg ~ wt", ". ~ . + hp"), mtcars[mtcars["cyl"].isin([4, 6])]))
    print(lm(paste("mpg ~", "wt"), mtcars.dropna()))


@prints_as_r
def test_too_few_contrasts():
    print(lm("breaks ~ tension", warpbreaks, contrasts={"tension": cbind(a=[1, -1, 0])}))


@prints_as_r
def test_numbers_under_scipen():
    small = lm("mpg ~ I(wt / 1e5) + hp", mtcars)
    with options(scipen=99):
        print(lm("mpg ~ I(wt / 1e5)", mtcars))
        print(update(small, ". ~ . - I(wt / 1e5)"))


def test_a_fit_shows_a_formula_only_its_components():
    with pytest.raises(RError, match="can read only"):
        lm("mpg ~ first$site", mtcars)


def test_values_of_a_fit_on_reordered_rows_are_refused():
    with pytest.raises(RError, match="row labels"):
        lm("mpg ~ wt", mtcars.sort_values("wt"), weights="1/fitted(first)")


def test_values_of_a_fit_are_not_reused_for_new_rows():
    fit = lm("hp ~ I(wt * fitted(first))", mtcars)
    with pytest.raises(RError, match=r"'fitted\(first\)' not found in 'newdata'"):
        predict(fit, mtcars[::-1])


@pytest.mark.parametrize(("trained", "new"), [(int, float), (float, int)])
def test_a_round_level_is_the_same_as_int_or_float(trained, new):
    fit = lm("y ~ factor(k)", {"y": [1, 2, 4, 7], "k": np.array([1e5, 1e5, 2e5, 2e5], trained)})
    assert predict(fit, {"k": np.array([2e5], new)}).item() == pytest.approx(5.5)


def test_a_date_is_read_alike_whatever_the_other_rows():
    texts = ["2020-01-02", "2020-01-02 10:30", "2020/01/03"]
    assert list(as_POSIXct(texts)) == [as_POSIXct([text])[0] for text in texts]


def test_an_infinite_date_is_a_level_of_its_own():
    matrix = model_matrix("~ factor(as.Date(x))", {"x": [0, np.inf]})
    assert matrix.columns[-1] == "factor(as.Date(x))Inf"
