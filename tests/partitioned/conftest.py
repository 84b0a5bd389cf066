import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="session")
def table():
    """Sorted by g, so that most partitions lack most levels, and with holes."""
    rng = np.random.default_rng(7)
    rows = 600
    d = pd.DataFrame(
        {
            "g": np.sort(rng.choice(["b", "A", "a", "Z", "é", "c"], rows)),
            "k": rng.choice([10, 2, 9], rows),
            "x": rng.normal(1000, 3, rows),
            "z": np.sort(rng.gamma(2, size=rows)),
            "flag": rng.uniform(size=rows) < 0.4,
            "w": rng.choice([0, 1, 2.5], rows),
            "holes": np.where(rng.uniform(size=rows) < 0.1, np.nan, rng.normal(size=rows)),
        }
    )
    d["f"] = pd.Categorical(rng.choice(["lo", "mid", "hi"], rows), ["lo", "mid", "unused", "hi"])
    d["y"] = 0.3 * d.x + np.sin(d.z) + (d.g == "a") + rng.normal(size=rows)
    d["count"] = rng.poisson(np.exp(0.2 * d.z))
    d.loc[d.g == "Z", "holes"] = np.nan  # a level that only incomplete rows have
    return d


@pytest.fixture(scope="session")
def partitioned():
    def split(frame):
        """Uneven partitions, with empty ones first and in the middle, and one of a single row."""
        import dask.dataframe as dd

        cuts = [0, 0, 1, len(frame) // 5, len(frame) // 2, len(frame) // 2, len(frame)]
        return dd.from_map(lambda i: frame.iloc[cuts[i] : cuts[i + 1]], range(6), meta=frame.iloc[:0])

    return split
