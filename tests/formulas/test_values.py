"""Terms, model frames, model matrices and helpers, as Python gets them."""

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from ports import ported_from

from rstyle import *

prints_as_r = ported_from("formulas/values")
SAMPLES = st.lists(st.integers(-1000, 1000), min_size=8, max_size=40, unique=True).map(np.array)


@prints_as_r
def test_terms_of_formulas():
    print(terms("y ~ a * b + offset(w)"))
    print(terms("~1"))
    rprint(attr(terms("Volume ~ .^2", data=data("trees")), "term.labels"))
    rprint(all_vars("log(cars$dist) ~ cars$speed + k"))


@prints_as_r
def test_terms_of_a_fit():
    text = "mpg ~ scale(wt) + ns(hp, 2) + bs(disp, 4) + factor(cyl) + I(am > 0)"
    print(terms(lm(text, data("mtcars"), weights="qsec")))


@prints_as_r
def test_model_frames():
    air = data("airquality")
    print(model_frame("mpg ~ poly(wt, 2) + cbind(am, vs) + scale(wt)", data("mtcars")[:4], weights="qsec"))
    print(model_frame("Ozone ~ Solar.R", air, subset="Day < 7 & Month == 5", na_action=na_pass))
    print(model_frame(lm("Ozone ~ factor(Day > 3)", air[:6])))


@prints_as_r
def test_model_matrices():
    d = pd.DataFrame({"g": ["a", "b", "c"], "x": [1, 2, 3]})
    print(model_matrix("~g + x", d, contrasts_arg={"g": contr_sum}))
    print(model_matrix("~g", d, contrasts_arg={"g": "contr.helmert"}))
    print(model_matrix("~g", d, contrasts_arg={"g": cbind(first=[2, -1, -1], second=[0, 1, -1])}))
    print(model_matrix("~0 + x", d))


@prints_as_r
def test_from_a_model_frame():
    frame = model_frame("log(Volume) ~ log(Girth)", data("trees")[:3])
    print(model_matrix("log(Volume) ~ log(Girth)", frame))
    print(model_response(frame))


@prints_as_r
def test_fitted_terms_remember():
    cars = data("cars")
    print(model_matrix(terms(lm("dist ~ poly(speed, 2)", cars)), cars[:2]))


@prints_as_r
def test_helpers_from_python():
    cars, trees, iris = data("cars"), data("trees"), data("iris")
    rprint(cut(cars["speed"][:6], 2))
    rprint(scale(cars["speed"][:3]))
    rprint(attr(scale(trees), "scaled:center"))
    rprint(quantile(cars["dist"], [0.1, 0.9]))
    rprint(cor(trees, method="spearman"))
    rprint(colMeans(data("airquality"), na_rm=True))
    rprint(which_max(cars["dist"]))
    rprint(2 * pt(-2.1, 48))
    rprint(levels(droplevels(iris[:60])["Species"]))
    rprint(contrasts(iris["Species"]))
    rprint(sort(["b", "A", "a", "B", "_x", "10", "9", "é", "a b"]))


def test_a_spread_response_stays_out_of_the_dot():
    d = pd.DataFrame(np.eye(3), columns=["Y.a", "Y.b", "x"])
    assert terms("Y ~ .", d).term_labels == ("x",)


@given(SAMPLES, st.sampled_from([0, 1.7e9]))
def test_polynomials_are_orthonormal_wherever_the_values_lie(x, shift):
    basis = np.column_stack([np.full(len(x), len(x) ** -0.5), poly(x + shift, 3)])
    np.testing.assert_allclose(basis.T @ basis, np.eye(4), atol=1e-6)


@given(SAMPLES)
def test_b_splines_sum_to_one(x):
    np.testing.assert_allclose(np.sum(np.asarray(bs(x, df=6, intercept=True)), axis=1), 1)


@given(SAMPLES)
def test_natural_splines_are_straight_beyond_the_boundary(x):
    far = ns(x.max() + np.array([0, 10, 20]), knots=np.median(x), Boundary_knots=range_(x))
    np.testing.assert_allclose(np.diff(far, 2, axis=0), 0, atol=1e-9)
