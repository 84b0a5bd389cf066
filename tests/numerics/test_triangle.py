import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from rstyle.numerics.columns import Columns
from rstyle.numerics.least_squares import solve
from rstyle.numerics.triangle import stack, triangular_factor

seeds = st.integers(0, 2**32)
row_counts = st.sampled_from([40, 6000])


def problem(seed, rows, condition=1.0, noise=1.0):
    rng = np.random.default_rng(seed)
    turn = np.linalg.qr(rng.normal(size=(6, 6))).Q
    x = (rng.normal(size=(rows, 6)) * np.geomspace(1, 1 / condition, 6)) @ turn + rng.normal(size=6)
    return x, x @ rng.normal(size=6) + noise * rng.normal(size=rows)


def fit(x, y, intercept=True, weights=None, **options):
    return solve(triangular_factor(Columns.of(x, intercept).beside(y), weights), **options)


@given(seeds, row_counts, st.floats(0, 6), st.sampled_from([1, 1e-3, 1e-6]), st.booleans(), st.booleans())
def test_is_as_accurate_as_plain_qr(seed, rows, digits, noise, intercept, weighted):
    x, y = problem(seed, rows, 10**digits, noise)
    weights = np.random.default_rng(seed).uniform(0.1, 2, rows) if weighted else None
    solution = fit(x, y, intercept, weights, tolerance=1e-11)

    full = np.column_stack([np.ones(rows)] * intercept + [x, y])
    r = np.linalg.qr(full * np.sqrt(weights if weighted else np.ones(rows))[:, None], mode="r")
    inverse = np.linalg.inv(r[:-1, :-1])
    errors = np.linalg.norm(inverse, axis=1)
    allowed = 1e-11 + 1e-14 * 10**digits
    assert_allclose(np.sqrt(solution.unscaled_covariance().diagonal()), errors, rtol=allowed)
    assert_allclose(np.sqrt(solution.rss), abs(r[-1, -1]), rtol=allowed + 1e-14 / noise)
    expected = inverse @ r[:-1, -1]
    assert_allclose(solution.coefficients[:, 0], expected, atol=10 * allowed * np.abs(expected).max())


@given(seeds, row_counts, st.integers(1, 6), st.sampled_from(["zero", "constant", "sum"]))
def test_a_column_is_aliased_by_those_before_it(seed, rows, place, kind):
    x, y = problem(seed, rows)
    extra = {"zero": np.zeros(rows), "constant": np.full(rows, 0.1), "sum": x[:, :place].sum(axis=1)}[kind]
    solution, plain = fit(np.insert(x, place, extra, axis=1), y), fit(x, y)
    assert_allclose(
        solution.coefficients, np.insert(plain.coefficients, place + 1, np.nan, axis=0), atol=1e-10
    )
    assert_allclose(solution.rss, plain.rss)


@pytest.mark.parametrize("size", [1e-200, 1e200])
@pytest.mark.parametrize("rows", [40, 6000])
def test_columns_whose_squares_leave_the_range_of_doubles(size, rows):
    x, y = problem(1, rows)
    sizes = np.array([1, size, 1, 1, 1, 1])
    assert_allclose(fit(x * sizes, y).coefficients[1:, 0] * sizes, fit(x, y).coefficients[1:, 0])


@given(seeds, st.integers(0, 40))
def test_stacked_parts_equal_the_whole(seed, cut):
    x, y = problem(seed, 40)
    matrix = Columns.of(x, True).beside(y)
    parts = [triangular_factor(matrix.take(rows)) for rows in (slice(cut), slice(cut, None))]
    assert_allclose(solve(stack(*parts)).coefficients, fit(x, y).coefficients, atol=1e-11)


def test_a_subset_of_columns_needs_no_rows():
    x, y = problem(2, 50)
    solution = fit(x, y, columns=np.array([0, 4, 2]))
    assert_allclose(solution.coefficients[[0, 4, 2]], fit(x[:, [3, 1]], y).coefficients)


def test_more_columns_than_rows():
    x, y = problem(3, 4)
    solution = fit(x, y)
    assert solution.kept.tolist() == [0, 1, 2, 3]
    assert_allclose(Columns.of(x, True).dot(solution.slopes[:, 0]), y)
