import dask
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from rstyle.numerics import histogram
from rstyle.numerics.quantiles import quantiles
from rstyle.partitioned import statistics
from rstyle.partitioned.passes import conduct

DRAWS = {
    "normal": lambda rng, n: rng.normal(size=n),
    "ties": lambda rng, n: rng.integers(-2, 3, n).astype(float),
    "every size": lambda rng, n: rng.normal(size=n) * 10.0 ** rng.integers(-100, 100, n),
    "neighbouring doubles": lambda rng, n: 1 + rng.integers(5000, size=n) * 2.0**-52,
}


@pytest.mark.parametrize("kind", DRAWS)
@settings(max_examples=8)
@given(st.integers(0, 2**32), st.integers(1, 3000), st.integers(1, 12))
def test_quantiles_are_exact_however_few_the_bins(kind, seed, count, parts):
    values = DRAWS[kind](np.random.default_rng(seed), count)
    partitions = [dask.delayed(pd.DataFrame({"x": part})) for part in np.array_split(values, parts)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(histogram, "MAX_BINS", 16)
        inquiry = statistics.quantiles(lambda rows: rows["x"].to_numpy(), [0, 0.1, 0.5, 0.75, 1])
        assert_array_equal(conduct(inquiry, partitions)[0], quantiles(values, [0, 0.1, 0.5, 0.75, 1]))
