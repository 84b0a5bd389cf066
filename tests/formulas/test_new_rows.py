"""A design gives a row the same columns whichever other rows come with it."""

import pickle

import numpy as np
import pandas as pd
import pytest
from random_formulas import FACTOR_FORMS, NUMERIC_FORMS, TRAINING_FORMS, random_frame

from rstyle import RError, coef, data, fitted, lm, model_matrix, predict

NEED_ALL_ROWS = ("rank(", "cumsum(", "diff(", "ave(", "seq_along(", "rev(")
ROW_WISE = [
    f for f in NUMERIC_FORMS + FACTOR_FORMS + TRAINING_FORMS if not any(w in f for w in NEED_ALL_ROWS)
]
NESTED = [
    "poly(scale(x)[, 1], 2)",
    "ns(log(p) - mean(log(p)), 3)",
    "scale(poly(x, p, degree = 2))",
    "poly(x, p)",
    "poly(M, 2)",
    "cut(scale(x), 3, labels = FALSE)",
    "as.numeric(reorder(g, x))",
    "as.integer(factor(k, labels = c('a', 'b', 'a', 'c')))",
    "factor(h, exclude = NULL, labels = 'level')",
    "C(g, sum)",
    "cut(day, 'year')",
    "I(x - tapply(x, f, mean)[f])",
    "I(x/length(x))",
    "I(x - rep(mean(x), length(x)))",
]


@pytest.fixture(scope="module")
def frame():
    frame, matrix = random_frame(np.random.default_rng(0))
    frame[["M.1", "M.2", "M.3"]] = matrix
    return frame


@pytest.mark.parametrize("form", ROW_WISE + NESTED)
def test_training_rows_get_their_training_columns(form, frame):
    fit = lm("y ~ " + form.format(n="x", m="p", c="x"), frame, env={})
    whole = model_matrix(fit)
    restored = pickle.loads(pickle.dumps(fit))
    for rows in (whole.index[[3]], whole.index[[7, 0]]):
        np.testing.assert_allclose(model_matrix(restored, data=frame.loc[rows]), whole.loc[rows], atol=1e-12)


@pytest.mark.parametrize(
    "term", ["c(NA, diff(x))", "c(NA, x[-length(x)])", "I(p + c(0, diff(x)))", "I(1:length(x))"]
)
@pytest.mark.parametrize("rows", [5, 40])
def test_lags_come_from_the_new_rows(term, rows, frame):
    new = frame.iloc[::-1].iloc[:rows]
    fit = lm(f"y ~ {term}", frame)
    np.testing.assert_array_equal(model_matrix(fit, data=new), model_matrix(f"~ {term}", new))


def test_scope_constants_keep_their_training_values():
    cars, scope = data("cars"), {"power": 0.5, "knots": np.array([10.0, 18.0])}
    fit = lm("dist ~ I(speed^power) + ns(speed, knots = knots)", cars, env=scope)
    scope["power"], scope["knots"][:] = 3, 12
    np.testing.assert_allclose(predict(fit, cars), fitted(fit))


@pytest.mark.parametrize(
    "term",
    [
        "cut(x, six)",
        "cut(x, quantile(x, 0:5/5), include.lowest = TRUE)",
        "I(x %in% six)",
        "findInterval(x, six)",
        "match(x, six, 0)",
        "factor(floor(x/4) * 2, levels = six)",
        "I(x - sum(six))",
    ],
)
def test_a_setting_as_long_as_the_data_is_no_variable(term):
    d = pd.DataFrame({"x": [1.0, 2, 3, 5, 8, 9], "y": [2.0, 1, 4, 3, 7, 9]})
    fit = lm(f"y ~ {term}", d, env={"six": pd.Series([0.0, 2, 4, 6, 8, 10], index=range(10, 16))})
    np.testing.assert_allclose(predict(fit, d.iloc[[4, 1]]), fitted(fit).iloc[[4, 1]])


@pytest.mark.parametrize(
    "term", ["as.numeric(f)", "as.integer(factor(g))", "I(o > 'lo')", "C(f, sum)", "reorder(f, x)"]
)
def test_a_new_level_is_refused_where_it_would_need_a_code(term, frame):
    with pytest.raises(RError, match="has new level unseen"):
        predict(lm(f"y ~ {term}", frame), {"f": ["unseen"], "g": ["unseen"], "o": ["unseen"]})


def test_a_new_level_may_be_compared(frame):
    fit = lm("y ~ I(o == 'lo')", frame)
    assert predict(fit, {"o": ["unseen"]}).item() == pytest.approx(coef(fit).iloc[0])


def test_numbers_for_a_factor_are_refused():
    d = data("mtcars").astype({"cyl": "category"})
    with pytest.raises(RError, match='fitted with type "factor" but type "numeric"'):
        predict(lm("mpg ~ cyl", d), {"cyl": [4.0]})


def test_a_difference_of_times_keeps_its_training_units():
    start = pd.Timestamp("2024-01-01")
    d = pd.DataFrame({"end": start + pd.to_timedelta([2, 3, 7], "D"), "start": start, "y": [2.0, 3, 7]})
    fit = lm("y ~ as.numeric(end - start)", d)
    assert coef(fit).iloc[1] == pytest.approx(1)
    assert predict(fit, d.iloc[:1].assign(end=start + pd.Timedelta(hours=6))).item() == pytest.approx(0.25)
