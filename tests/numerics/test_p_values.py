"""The p-values of t and F tests, which come from a continued fraction of our own."""

import itertools

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from ports import sections

from rstyle.numerics.tails import FISHER, STUDENT


def test_they_are_rs_far_into_the_tails():
    grid = itertools.product([1, 7.3, 48, 8e5], [1, 4.5, 3000], [0.001, 0.9, 1.02, 1.8, 3.1, 30, 1e8])
    df2, df1, x = np.transpose(list(grid))
    found = [STUDENT.above(x, df2), FISHER.below(x, df1, df2), FISHER.above(x, df1, df2)]
    expected = np.array(sections("functions/tails")["p_values"].split(), dtype=float)
    assert_allclose(np.ravel(found), expected, rtol=5e-13, atol=1e-300)


DF = st.floats(0.5, 1e5) | st.sampled_from([0, -1, 0.01, 1, 2, 1e12, np.inf, np.nan])


@settings(max_examples=60)
@given(st.floats(-40, 40) | st.floats(), DF, DF, st.sampled_from([1, 500]))
def test_few_and_many_agree_with_pt_and_pf(x, df1, df2, count):
    values = np.resize([x, 0.3, np.nan, -2.5, 0, np.inf], count)
    for distribution, dfs in ((STUDENT, [df2]), (FISHER, [df1, df2])):
        for lower, p_values in ((True, distribution.below), (False, distribution.above)):
            expected = distribution.probability(lower, False, values, *dfs)
            assert_allclose(p_values(values, *dfs), expected, rtol=1e-7, atol=1e-300)
