"""Every fast route against a textbook fit to each segment's training rows."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle.numerics.pls import forms, validation
from rstyle.numerics.pls.analysis import Problem
from rstyle.numerics.pls.components import MOST_LOSS, Method
from rstyle.numerics.pls.lanczos import lanczos_axes
from rstyle.numerics.pls.moments import Moments, fit_moments, validate_moments
from rstyle.numerics.pls.principal import singular_axes
from rstyle.numerics.pls.refits import refit_each
from rstyle.numerics.pls.results import Segments
from rstyle.numerics.pls.single import fit_rows
from rstyle.numerics.pls.tally import Tally

pytestmark = pytest.mark.usefixtures("quiet")

seeds = st.integers(0, 10**6)
methods = st.builds(Method, st.sampled_from(["kernelpls", "simpls", "svdpc"]), st.booleans(), st.booleans())


@pytest.fixture
def quiet():
    with np.errstate(all="ignore"):
        yield


def textbook_coefficients(x, y, ncomp, name):
    """Least squares on a growing set of directions, each found by a singular value decomposition."""
    directions, left, found = np.empty((x.shape[1], 0)), x, []
    for a in range(ncomp):
        basis = np.linalg.qr(x @ directions)[0]
        if name == "svdpc":
            direction = np.linalg.svd(x, full_matrices=False)[2][a]
        else:
            left = x - basis @ (basis.T @ x)
            covariances = left.T @ (y - basis @ (basis.T @ y))
            if name == "simpls":
                loadings = np.linalg.qr(x.T @ basis)[0]
                covariances = covariances - loadings @ (loadings.T @ covariances)
            direction = np.linalg.svd(covariances, full_matrices=False)[0][:, 0]
        directions = np.column_stack([directions, direction])
        q, r = np.linalg.qr(x @ directions)
        found.append(directions @ np.linalg.solve(r, q.T @ y))
    return np.array(found)


def refitted(x, y, segments, ncomp, method):
    predictions, adj, replicates = np.empty((len(x), ncomp, y.shape[1])), 0, []
    for rows in segments:
        x_in, y_in = np.delete(x, rows, 0), np.delete(y, rows, 0)
        x_mean, y_mean = x_in.mean(axis=0) * method.center, y_in.mean(axis=0) * method.center
        scale = x_in.std(axis=0, ddof=1) if method.scale else 1
        slopes = textbook_coefficients((x_in - x_mean) / scale, y_in - y_mean, ncomp, method.name)
        everywhere = ((x - x_mean) / scale @ slopes + y_mean).swapaxes(0, 1)
        predictions[rows] = everywhere[rows]
        adj += len(rows) * ((everywhere - y[:, None]) ** 2).sum(axis=0) / len(x) ** 2
        replicates.append(slopes[-1].T)
    return predictions, adj, np.array(replicates)


def assert_close(found, expected, tolerance):
    """Each slice along the first axis is judged by its own size, so that an outlier hides nothing."""
    sizes = np.abs(expected).reshape(len(expected), -1).max(axis=1)
    misses = np.abs(found - expected).reshape(len(expected), -1).max(axis=1)
    assert (misses <= tolerance * np.maximum(sizes, np.median(sizes))).all(), (misses / sizes).max()


def check(x, y, segments, ncomp, method, tolerance=1e-8):
    problem = Problem(x, y, method, {}, segments)
    whole, _ = problem.fit(ncomp)
    errors = problem.validate(whole, True, iter)
    predictions, adj, replicates = refitted(x, y, segments, ncomp, method)
    assert whole.ncomp == ncomp
    if errors.predictions is not None:
        assert_close(errors.predictions, predictions, tolerance)
    assert_close(errors.press, ((predictions - y[:, None]) ** 2).sum(axis=0), tolerance)
    assert_close(errors.adj, adj, tolerance)
    assert_close(errors.coefficients(ncomp), replicates, 10 * tolerance)
    return errors


def regression(rng, rows, columns, responses):
    factors = rng.normal(size=(rows, 3))
    x = factors @ rng.normal(size=(3, columns)) + rng.normal(size=(rows, columns)) + 2
    return x, factors @ rng.normal(size=(3, responses)) + rng.normal(size=(rows, responses)) + 3


def uneven(rng, rows, count):
    homes = np.concatenate([np.arange(count), np.arange(count), rng.integers(count, size=rows - 2 * count)])
    return Segments(rng.permutation(rows), np.bincount(homes))


def singles(rows):
    return Segments(np.arange(rows), np.ones(rows, dtype=np.intp))


shapes = st.sampled_from([(24, 4), (24, 15), (16, 40)])
FORMS = {
    "rows": lambda x, whole: forms.row_form(x),
    "gram": lambda x, whole: forms.gram_form(x),
    "split": lambda x, whole: forms.split_gram_form(x, whole),
    "bordered": lambda x, whole: forms.bordered_form(x, whole),
}


@given(seeds, shapes, st.integers(1, 5), methods, st.booleans())
def test_tall_and_wide_data(seed, shape, responses, method, one_at_a_time):
    rng = np.random.default_rng(seed)
    segments = singles(shape[0]) if one_at_a_time else uneven(rng, shape[0], 5)
    check(*regression(rng, *shape, responses), segments, 3, method)


@given(seeds, shapes, st.integers(1, 3), methods, st.sampled_from(sorted(FORMS)), st.booleans())
def test_each_form_does_all_the_segments_itself(seed, shape, responses, method, form, one_at_a_time):
    rng = np.random.default_rng(seed)
    name = method.name.replace("svdpc", "kernelpls")
    method = Method(name, method.center, method.scale and form != "bordered")
    segments = singles(shape[0]) if one_at_a_time else uneven(rng, shape[0], 5)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(validation, "forms_to_try", lambda x, whole, *_: [FORMS[form](x, whole)])
        patch.setattr(forms, "_large_loadings", lambda whole: whole.loadings[: seed % 4])
        errors = check(*regression(rng, *shape, responses), segments, 3, method)
    assert len(errors.replicates) == 1


@pytest.mark.parametrize("shape", [(150, 100), (100, 220)])
@pytest.mark.parametrize("noise", [1e-1, 1e-2, 1e-4])
def test_steep_spectra_keep_nine_digits_without_a_refit(shape, noise, monkeypatch):
    rng = np.random.default_rng(3)
    x = (rng.normal(size=(shape[0], 6)) * 0.5 ** np.arange(6)) @ rng.normal(size=(6, shape[1]))
    x, y = x + noise * rng.normal(size=shape), x[:, :1] + rng.normal(size=(len(x), 1))
    monkeypatch.setattr(validation, "forms_to_try", lambda x, whole, *_: [forms.bordered_form(x, whole)])
    assert len(check(x, y, uneven(rng, len(x), 3), 8, Method("kernelpls"), 1e-9).replicates) == 1


@given(seeds, methods)
def test_columns_of_very_different_sizes(seed, method):
    rng = np.random.default_rng(seed)
    x, y = regression(rng, 30, 7, 1)
    check(x * np.logspace(-6, 6, 7), y, singles(30), 3, method, 1e-7)


@given(seeds, methods, shapes)
def test_duplicate_rows(seed, method, shape):
    x, y = regression(np.random.default_rng(seed), *shape, 2)
    x[:4] = x[4:8]
    check(x, y, singles(len(x)), 4, method)


@given(seeds, methods, shapes, st.sampled_from(["row", "cell", "response"]), st.integers(3, 9))
def test_a_gross_outlier_does_not_spoil_the_model_that_leaves_it_out(seed, method, shape, where, digits):
    x, y = regression(np.random.default_rng(seed), *shape, 1)
    {"row": x[0], "cell": x[0, :1], "response": y[0]}[where][:] *= 10.0**digits
    problem = Problem(x, y, method, {}, singles(len(x)))
    errors = problem.validate(problem.fit(2)[0], True, iter)
    expected = refitted(x, y, [[0]], 2, method)[2]
    assert_close(errors.coefficients(2)[:1], expected, 1e-8)


@given(seeds, methods, st.sampled_from([(20, 6), (10, 30)]), st.integers(1, 2))
def test_as_many_components_as_the_rank_allows(seed, method, shape, responses):
    x, y = regression(np.random.default_rng(seed), *shape, responses)
    check(x, y, singles(len(x)), min(shape[0] - 2, shape[1]), method, 1e-6)


@pytest.mark.parametrize("shape", [(50, 90), (70, 45)])
@pytest.mark.parametrize("center", [True, False])
def test_principal_axes_from_the_secular_equation(shape, center):
    x, y = regression(np.random.default_rng(1), *shape, 2)
    errors = check(x, y, singles(len(x)), 3, Method("svdpc", center))
    assert len(errors.replicates) == 1


@pytest.mark.parametrize("shape", [(90, 200), (200, 90)])
@pytest.mark.parametrize("noise", [1e-3, 0.3, 30])
def test_principal_axes_of_spectra_that_fall_quickly_or_slowly(shape, noise):
    rng = np.random.default_rng(2)
    x = rng.normal(size=(shape[0], 4)) @ rng.normal(size=(4, shape[1])) + noise * rng.normal(size=shape)
    y = x[:, :1] + rng.normal(size=(len(x), 1))
    check(x, y, uneven(rng, len(x), 4), 3, Method("svdpc"))
    signed = np.linalg.svd(x - x.mean(axis=0), full_matrices=False)[2][:6]
    np.testing.assert_allclose(fit_rows(x, y, 6, Method("svdpc")).loadings, signed, atol=1e-9)


@pytest.mark.parametrize("shape", [(170, 220), (220, 170)])
@pytest.mark.parametrize("noise", [3e-2, 30])
@pytest.mark.parametrize(("center", "scale"), [(True, False), (False, False), (True, True)])
def test_principal_axes_of_large_data_need_no_refit(shape, noise, center, scale):
    rng = np.random.default_rng(2)
    x = rng.normal(size=(shape[0], 4)) @ rng.normal(size=(4, shape[1])) + noise * rng.normal(size=shape) + 1
    y = x[:, :2] + rng.normal(size=(len(x), 2))
    errors = check(x, y, uneven(rng, len(x), 3), 5, Method("svdpc", center, scale), 1e-9)
    assert len(errors.replicates) == 1


@given(seeds, st.integers(1, 6), st.integers(1, 3), st.sampled_from([1e-3, 0.5, 0.97]), st.integers(8, 60))
def test_lanczos_misses_no_repeated_eigenvalue(seed, count, copies, fall, rank):
    rng = np.random.default_rng(seed)
    values = np.maximum(fall ** np.arange(60.0), 1e-5 * 0.9 ** np.arange(60.0)) * (np.arange(60) < rank)
    values[1 : 1 + copies] = values[1]
    axes = np.linalg.qr(rng.normal(size=(60, 60)))[0].T
    found, vectors = lanczos_axes(lambda v: v @ axes.T * values @ axes, (2, 60), count)
    trusted = ~np.isnan(found[:, 0])
    assert trusted.all() or copies > 1
    for row, vector in zip(found[trusted], vectors[trusted], strict=True):
        np.testing.assert_allclose(row, values[:count], rtol=1e-9)
        np.testing.assert_allclose(vector.T @ vector, axes[:count].T @ axes[:count], atol=1e-8)


@given(seeds, st.integers(2, 9), st.sampled_from([1, 1e-3, 1e-7]))
def test_many_rows_keep_the_signs_and_digits_of_the_whole_decomposition(seed, width, least):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(12_000, width)) * np.geomspace(1, least, width) @ rng.normal(size=(width, width))
    (values, axes), expected = singular_axes(x), np.linalg.svd(x, full_matrices=False)
    np.testing.assert_allclose(values, expected.S, rtol=1e-11, atol=1e-15 * values[0])
    np.testing.assert_allclose(axes, expected.Vh, atol=1e-8)


@given(seeds, st.integers(1, 40), st.integers(1, 4))
def test_many_columns_keep_the_signs_of_the_whole_decomposition(seed, rows, times):
    x = np.random.default_rng(seed).normal(size=(rows, rows * times + seed % 2))
    for found, expected in zip(singular_axes(x), np.linalg.svd(x, full_matrices=False)[1:], strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-10)


def test_a_leading_axis_that_no_large_column_shares_is_found():
    variances = np.r_[np.logspace(1, 0.1, 2), np.full(18, 1.1), np.zeros(80)]
    matrix = np.diag(variances) + np.outer(variances == 0, variances == 0)
    np.testing.assert_allclose(lanczos_axes(lambda v: v @ matrix, (1, 100), 2)[0], [[80, 10]])


def test_tied_principal_variances_fall_back_to_refitting():
    x = np.vstack([np.eye(45), -np.eye(45)]) * np.r_[9, 7, np.ones(43)]
    y = np.random.default_rng(1).normal(size=(90, 1))
    check(x, y, singles(90), 2, Method("svdpc"))


@given(seeds, methods, st.integers(1, 3), st.integers(0, 60))
def test_moments_merged_from_parts(seed, method, responses, cut):
    rng = np.random.default_rng(seed)
    (x, y), segments = regression(rng, 60, 5, responses), uneven(rng, 60, 4)
    first = Moments.of(x[:cut], y[:cut], segments.homes()[:cut], 4)
    moments = first + Moments.of(x[cut:], y[cut:], segments.homes()[cut:], 4)
    errors, loss = validate_moments(moments, 3, method)
    predictions, adj, replicates = refitted(x, y, segments, 3, method)
    assert loss < MOST_LOSS
    assert_close(errors.press, ((predictions - y[:, None]) ** 2).sum(axis=0), 1e-9)
    assert_close(errors.adj, adj, 1e-9)
    assert_close(errors.coefficients(3), replicates, 1e-8)
    assert_close(errors.predict(1, x[segments[1]]), predictions[segments[1]], 1e-8)

    (parts, residual, _), plain = fit_moments(moments.total(), 3, method), fit_rows(x, y, 3, method)
    assert_close(parts.coefficients(3), plain.coefficients(3), 1e-8)
    assert_close(parts.x_explained / parts.x_total, plain.x_explained / plain.x_total, 1e-9)
    assert_close(residual, ((plain.predictions(plain.scores(x)) - y[:, None]) ** 2).sum(axis=0), 1e-9)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize(("noise", "by_moments"), [(1.0, True), (1e-6, False)])
def test_tall_data_use_moments_unless_they_are_too_collinear(order, noise, by_moments):
    rng = np.random.default_rng(1)
    x, y = regression(rng, 45_000, 5, 1)
    x[:, 1] = x[:, 0] + noise * x[:, 1]
    errors = check(np.asarray(x, order=order), y, uneven(rng, len(x), 2), 5, Method("kernelpls"), 1e-6)
    assert (errors.predictions is None) == by_moments


@given(seeds, shapes, st.booleans(), st.booleans(), st.booleans())
def test_canonical_pls_all_at_once(seed, shape, center, scale, classes):
    rng = np.random.default_rng(seed)
    (x, y), segments = regression(rng, *shape, 3), uneven(rng, shape[0], 6)
    if classes:  # once centred, these responses are collinear
        y = np.eye(3)[np.arange(len(x)) % 3]
    method = Method("cppls", center, scale)
    problem = Problem(x, y, method, {}, segments)
    errors = problem.validate(problem.fit(2)[0], True, iter)
    plain = Tally(y, segments, 2, True)
    refit_each(plain, np.arange(6), lambda _: x, method, {}, iter)
    assert len(errors.replicates) == 1
    assert_close(errors.predictions, plain.predictions, 1e-8)
    assert_close(errors.adj, plain.adj, 1e-8)
