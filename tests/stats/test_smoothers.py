"""Density estimates, loess and smoothing splines in a Python user's hands, and against what defines them."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from rstyle import *

cars = data("cars")
fast = cars[cars.speed > 8]
shuffled = fast.sample(frac=1, random_state=1)
FITS = {
    "loess": lambda d: loess("dist ~ speed", d),
    "direct": lambda d: loess("dist ~ speed", d, surface="direct"),
    "spline": lambda d: smooth_spline(d.speed, d.dist, df=4),
}


@pytest.mark.parametrize("fit", FITS.values(), ids=FITS)
def test_values_keep_the_labels_of_their_rows_through_a_shuffle_and_pickling(fit):
    restored = pickle.loads(pickle.dumps(fit(shuffled)))
    assert_allclose(fitted(restored).sort_index(), fitted(fit(fast)))
    assert_allclose((fitted(restored) + residuals(restored)).sort_index(), fast.dist)
    assert str(restored) == str(fit(shuffled))


def test_columns_in_two_orders_are_refused():
    with pytest.raises(RError, match="another order"):
        smooth_spline(fast.speed, fast.dist, shuffled.speed)
    with pytest.raises(RError, match="another order"):
        density(fast.dist, weights=shuffled.speed / fast.speed.sum())


def test_a_bare_vector_for_a_transformed_predictor_is_refused():
    with pytest.raises(RError, match=r"log\(speed\)"):
        predict(loess("dist ~ log(speed)", cars), [3, 10])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: loess("mpg ~ wt + hp", data("mtcars")), "one predictor"),
        (lambda: loess("dist ~ speed", cars, family="symmetric"), "symmetric"),
        (lambda: loess("dist ~ speed", cars, span=0.01), "too small"),
        (lambda: loess("dist ~ speed", cars, span=0.05), "too small"),
        (lambda: loess("dist ~ speed", cars.assign(speed=1)), "constant"),
        (lambda: smooth_spline(cars.speed, cars.dist, df=40), "invalid df"),
        (lambda: smooth_spline(cars.speed, cars.dist, df=4, spar=1), "only one"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(RError, match=words):
        call()


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.floats(0.4, 2))
def test_polynomials_are_kept_and_a_density_has_unit_mass(seed, span):
    x = np.random.default_rng(seed).normal(size=40)
    assert_allclose(fitted(loess("y ~ x", {"x": x, "y": 9 + x * x - x}, span=span)), 9 + x * x - x)
    assert_allclose(fitted(smooth_spline(x, 9 - x, df=5)), 9 - x, 1e-4)
    estimate = density(x, adjust=span)
    assert np.trapezoid(estimate.y, estimate.x) == pytest.approx(1, abs=0.003)


@pytest.mark.parametrize("nknots", [2, 3])
def test_too_few_knots_for_spar_are_refused_as_in_r(nknots):
    with pytest.raises(RError, match="smoothing parameter"):
        smooth_spline(np.arange(9.0), np.arange(9.0) ** 2, nknots=nknots, spar=0.5)
