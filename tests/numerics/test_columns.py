import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from rstyle.numerics.columns import Cells, Columns, Numbers


@st.composite
def matrices(draw):
    """A structured matrix, and the same matrix written out directly."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows = draw(st.sampled_from([1, 7, 300, 9000]))
    x, pair, triple = rng.normal(size=rows), rng.normal(size=(rows, 2)), rng.normal(size=(rows, 3))
    numbers = (Numbers(0, ()), Numbers(1, (x,)), Numbers(2, (pair, x, triple)))
    dense = [np.ones(rows), x, *(pair[:, i] * x * triple[:, j] for j in range(3) for i in range(2))]
    slab = rng.normal(size=(8, rows))  # neighbours in one array are read as a matrix
    for j in draw(st.sampled_from([[0, 1, 2, 3, 4], [0, 2, 4, 5], [7, 6, 5, 4], [3, 3, 3, 3]])):
        numbers += (Numbers(len(dense), (slab[j],)),)
        dense.append(slab[j])
    groups = []
    for levels, scaled in draw(st.lists(st.tuples(st.integers(2, 200), st.booleans()), max_size=3)):
        cells = rng.integers(levels, size=rows).astype(np.int16)
        coding = rng.normal(size=(levels, min(levels - 1, 9)))
        groups.append(Cells(len(dense) + np.arange(coding.shape[1]), cells, coding, (x,) * scaled))
        dense += list(coding[cells].T * (x if scaled else 1))
    return Columns(rows, len(dense), numbers, tuple(groups)), np.column_stack(dense), rng


@given(matrices())
def test_every_operation_agrees_with_the_dense_matrix(case):
    matrix, dense, rng = case
    weights = rng.uniform(size=matrix.rows) * (rng.uniform(size=matrix.rows) > 0.1)
    close = {"rtol": 1e-9, "atol": 1e-9}
    assert_allclose(matrix.block(), dense, **close)
    assert_allclose(matrix.take(slice(2, 5)).block(), dense[2:5], **close)
    assert_allclose(matrix.cross_products(), dense.T @ dense, **close)
    assert_allclose(matrix.cross_products(weights), (dense.T * weights) @ dense, **close)
    for shape in [(), (2,)]:
        coefficients, values = rng.normal(size=(matrix.width, *shape)), rng.normal(size=(matrix.rows, *shape))
        assert_allclose(matrix.dot(coefficients), dense @ coefficients, **close)
        assert_allclose(matrix.transpose_dot(values), dense.T @ values, **close)
