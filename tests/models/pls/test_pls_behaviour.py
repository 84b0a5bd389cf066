"""Where PLS differs from R or goes beyond it, and what it refuses."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from rstyle import *

METHODS = ["kernelpls", "widekernelpls", "simpls", "oscorespls", "nipalspls", "cppls", "svdpc", "nipalspc"]
mtcars, gasoline = data("mtcars"), data("gasoline")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("validation", ["none", "LOO"])
def test_components_stop_at_the_rank(method, validation):
    with pytest.warns(RWarning, match="reduced to 2 due to the rank"):
        fit = mvr("mpg ~ wt + hp + I(wt + hp) + I(2 * wt)", data=mtcars, method=method, validation=validation)
    assert fit.ncomp == 2
    assert_allclose(np.asarray(fitted(fit))[:, 0, 1], fitted(lm("mpg ~ wt + hp", mtcars)), rtol=1e-6)


def test_a_segment_that_loses_a_level_stops_at_its_own_rank():
    fit = plsr("mpg ~ wt + factor(carb)", data=mtcars, validation="LOO")
    row = mtcars.index.get_loc("Maserati Bora")  # the only car with eight carburettors
    others = lm("mpg ~ wt + factor(carb)", mtcars.drop("Maserati Bora"))
    expected = predict(others, {"wt": [mtcars["wt"].iloc[row]], "carb": [1]}).iloc[0]
    assert fit.validation.pred[row, 0, -1] == pytest.approx(expected)


def test_prediction_needs_no_row_for_each_level():
    fit = plsr("mpg ~ wt + factor(cyl)", data=mtcars)
    assert_allclose(predict(fit, mtcars.iloc[:1]), np.asarray(fitted(fit))[:1])


def test_rows_left_out_by_subset_are_not_counted_as_missing():
    text = str(summary(plsr("Ozone ~ Wind + Temp", data=data("airquality"), subset="Month == 5")))
    assert text.endswith("(5 observations deleted due to missingness)")


def test_nipals_fits_each_response():
    fit = nipals("cbind(mpg, qsec) ~ wt + hp", data=mtcars)
    assert_allclose(np.asarray(fitted(fit))[:, :, 1], fitted(lm("cbind(mpg, qsec) ~ wt + hp", mtcars)))


def test_new_rows_in_any_form():
    fit = plsr("mpg ~ wt + hp", data=mtcars)
    expected, x = np.asarray(predict(fit, mtcars.iloc[:2])), mtcars[["wt", "hp"]].iloc[:2]
    for rows in (x.to_numpy(), x.to_numpy().tolist(), pd.DataFrame(x.to_numpy()), Matrix(x[["hp", "wt"]])):
        assert_allclose(predict(fit, rows), expected)
    assert_allclose(predict(fit, x.iloc[0][::-1]), expected[:1])
    spectra = plsr("octane ~ NIR", 2, data=gasoline)
    assert_allclose(predict(spectra, gasoline["NIR"].iloc[:, ::-1]), fitted(spectra))


def test_crossval_equals_validation_when_nothing_is_learned():
    fit = plsr("mpg ~ log(wt) + hp + qsec", data=mtcars, scale=True)
    arguments = {"segments": 4, "segment_type": "consecutive", "jackknife": True}
    assert str(jack_test(crossval(fit, **arguments))) == str(
        jack_test(update(fit, validation="CV", **arguments))
    )
    assert fit.validation is None


def test_crossval_relearns_on_the_rows_of_the_fit():
    air = data("airquality")
    some = air[air["Month"] > 6].dropna(subset=["Ozone", "Solar.R"])
    formula = "Ozone ~ stdize(cbind(Wind, Temp)) + log(Solar.R)"
    fits = plsr(formula, 2, data=air, subset="Month > 6"), plsr(formula, 2, data=some)
    first, second = (crossval(fit, 5, "consecutive").validation.PRESS for fit in fits)
    assert_allclose(first, second)


def test_vip_follows_its_definition():
    fit = plsr("cbind(mpg, qsec) ~ wt + hp + disp + drat", 3, data=mtcars, scale=True)
    gains = np.diff(
        (np.asarray(residuals(fit)) ** 2).sum(axis=(0, 1)), prepend=31 * mtcars[["mpg", "qsec"]].var().sum()
    )
    expected = np.sqrt(4 * np.asarray(loading_weights(fit)) ** 2 @ gains / gains.sum())
    assert_allclose(VIP(fit), expected)
    assert_allclose((VIP(fit, [1, 2]) ** 2).mean(), 1)


def test_vip_of_one_response_is_the_same_by_simpls():
    assert_allclose(*(VIP(plsr("mpg ~ .", 3, data=mtcars, method=m)) for m in ("kernelpls", "simpls")))


@pytest.mark.parametrize("method", ["kernelpls", "simpls", "svdpc"])
def test_distances_of_rows(method):
    fit = mvr("mpg ~ wt + hp + disp", data=mtcars, scale=True, method=method)
    leverage = hatvalues(lm("mpg ~ wt + hp + disp", mtcars))
    assert_allclose(hotelling_T2(fit), 31 * (leverage - 1 / 32))
    assert Q_residuals(fit, ncomp=1).sum() == pytest.approx(fit.Xtotvar - fit.Xvar.iloc[0])
    for distance in (hotelling_T2, Q_residuals):
        assert_allclose(distance(fit, mtcars.iloc[:3], ncomp=2), distance(fit, ncomp=2).iloc[:3])


def test_results_do_not_expose_the_fit_and_the_fit_pickles():
    fit = plsr("octane ~ NIR", 3, data=gasoline, validation="LOO", jackknife=True)

    def text(fit):
        return [str(f(fit)) for f in (summary, jack_test, scores, predict, loadings)]

    before = text(fit)
    for array in (
        fit.coefficients,
        fit.validation.pred,
        fit.validation.coefficients,
        coef(fit),
        predict(fit),
    ):
        array.values[...] = 0
    for frame in (fit.scores, fit.loadings, fit.projection, fit.validation.PRESS):
        frame.iloc[:, :] = 0.0
    assert text(fit) == before == text(pickle.loads(pickle.dumps(fit)))


@pytest.mark.parametrize("scale", [False, True])
def test_memory_does_not_grow_with_segments_times_columns_squared(scale):
    X = np.random.default_rng(1).normal(size=(400, 300))
    tracemalloc.start()
    plsr("y ~ X", 3, data={"y": X[:, 0], "X": X}, scale=scale, validation="LOO")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400 * 300**2 * 8 / 10


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"formula": "mpg ~ wt + I(1 / vs)"}, r"'I\(1/vs\)' is not finite in row Mazda RX4"),
        ({"formula": "log(vs) ~ wt"}, "NA/NaN/Inf in 'y'"),
        ({"formula": "mpg ~ wt + I(0 * hp + 0.1)", "scale": True}, r"'I\(0 \* hp \+ 0.1\)' is constant"),
        ({"formula": "mpg ~ wt + I(carb == 8)", "scale": True, "validation": "LOO"}, "once segment 31"),
        ({"formula": "I(0 * mpg) ~ wt + hp"}, "no component"),
        ({"formula": "factor(am) ~ wt + hp"}, "must be numeric"),
        ({"formula": "mpg ~ wt + offset(hp)"}, "offset"),
        ({"formula": "mpg ~ 1"}, "Invalid number of components"),
        ({"ncomp": 3}, "allow from 1 to 2"),
        ({"ncomp": 0}, "Invalid number of components"),
        ({"scale": [1, 2, 3]}, "length of 'scale'"),
        ({"scale": [1, 0]}, "for 'hp'"),
        ({"subset": "mpg < 0"}, "no rows"),
        ({"method": "svdpc"}, "should be one of"),
        ({"weights": "wt"}, "belongs to method cppls"),
        ({"jacknife": True}, "did you mean 'jackknife'"),
        ({"validation": "LOO", "segments": 4}, "cannot be given"),
        ({"validation": "CV", "segments": 33}, "More segments"),
        ({"validation": "CV", "segments": 1}, "too few rows"),
        ({"validation": "CV", "segments": [range(16), range(16, 32)]}, "rows count from 1"),
        ({"validation": "CV", "segments": [range(1, 9), range(9, 30)]}, "leaves out 30, 31, 32"),
        ({"validation": "CV", "segments": [range(1, 10), range(9, 33)]}, "repeats 9"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(RError, match=message):
        plsr(**{"formula": "mpg ~ wt + hp", "data": mtcars} | arguments)


def test_data_in_the_place_of_y_add_is_explained():
    with pytest.raises(RError, match="data="):
        plsr("mpg ~ wt + hp", 2, mtcars)


@pytest.mark.parametrize("use", [coef, predict, RMSEP, VIP])
def test_more_components_than_the_fit_has(use):
    with pytest.raises(RError, match="from 1 to 2"):
        use(plsr("mpg ~ wt + hp", data=mtcars), ncomp=3)


@pytest.mark.parametrize("shape", [(160, 400), (200, 160)])
def test_a_large_pcr_shows_the_signs_of_the_whole_decomposition(shape):
    rng = np.random.default_rng(3)
    x, y = rng.normal(size=shape), rng.normal(size=shape[0])
    fit, axes = pcr("y ~ x", 6), np.linalg.svd(x - x.mean(axis=0), full_matrices=False)[2][:6].T
    expected = (x - x.mean(axis=0)) @ axes
    x_new, x[:] = x.copy(), 0
    for each in (fit, pickle.loads(pickle.dumps(fit))):
        for found in (loadings(each), each.projection):
            np.testing.assert_allclose(found, axes, atol=1e-11)
        for found in (scores(each), scores(each, newdata=x_new), predict(each, x_new, type="scores")):
            np.testing.assert_allclose(found, expected, atol=1e-10)
        np.testing.assert_allclose(Yloadings(each), [np.linalg.lstsq(expected, y)[0]], atol=1e-11)
    assert (fit.signs < 0).any()
