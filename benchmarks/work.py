"""The work that is timed, and its data."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Work:
    kind: str  # plsr, pcr, lm, glm or step
    rows: int
    columns: int
    components: int = 0
    responses: int = 1
    segments: int = 0  # none means leave-one-out
    scale: bool = False
    levels: int = 0

    @property
    def jackknife(self):
        return self.kind == "plsr" and not self.segments and not self.scale

    @property
    def title(self):
        parts = [f"`{self.kind}`", f"{self.rows:,} × {self.columns:,}"]
        if self.components:
            parts += [f"{self.components} comps", f"{self.segments} segments" if self.segments else "LOO"]
        extras = {
            f"{self.responses} responses": self.responses > 1,
            "jackknife": self.jackknife,
            "scaled": self.scale,
            f"{self.levels}-level factor": self.levels,
        }
        return ", ".join(parts + [text for text, present in extras.items() if present])


WORK = [
    Work("plsr", 60, 401, 10),
    Work("plsr", 300, 2000, 15),
    Work("plsr", 1000, 500, 20),
    Work("plsr", 500, 200, 15, responses=8),
    Work("plsr", 27, 59, 10, responses=15),
    Work("plsr", 500, 400, 15, scale=True),
    Work("plsr", 20_000, 500, 20, segments=10),
    Work("pcr", 200, 400, 15),
    Work("lm", 50, 1),
    Work("lm", 1_000_000, 20),
    Work("lm", 200_000, 200),
    Work("lm", 500_000, 5, levels=200),
    Work("glm", 1_000_000, 20),
    Work("step", 20_000, 40),
]


def spectra(work, rng):
    """Mixtures of 30 overlapping bands on a sloping baseline, with a little noise."""
    axis = np.linspace(0, 1, work.columns)
    bands = np.exp(-(((axis - rng.uniform(size=(30, 1))) / rng.uniform(0.02, 0.12, (30, 1))) ** 2))
    amounts = rng.lognormal(sigma=0.3, size=(work.rows, 30)) * 0.85 ** np.arange(30)
    x = amounts @ bands + 0.5 + 0.3 * axis + rng.normal(scale=0.002, size=(work.rows, work.columns))
    y = amounts @ rng.normal(size=(30, work.responses))
    return x, 10 + y + rng.normal(scale=0.05, size=y.shape)


def regression(work, rng):
    """Predictors that share three factors and are far from centred. Half of them have no effect."""
    z = rng.normal(size=(work.rows, 3)) @ rng.normal(scale=0.7, size=(3, work.columns))
    z += rng.normal(size=z.shape)
    signal = z @ (rng.normal(size=work.columns) * (np.arange(work.columns) % 2 == 0))
    signal /= signal.std()
    x = z * rng.uniform(0.5, 20, work.columns) + rng.uniform(10, 200, work.columns)
    if work.levels:
        group = rng.integers(work.levels, size=work.rows)
        x, signal = np.column_stack([x, group]), signal + rng.normal(size=work.levels)[group]
    y = (
        signal + rng.logistic(size=work.rows) > 0.3
        if work.kind == "glm"
        else signal + rng.normal(size=work.rows)
    )
    return x, y[:, None].astype(float)


def make_data(work, seed):
    """X and Y as matrices. A factor's codes are the last column of X."""
    return (spectra if work.components else regression)(work, np.random.default_rng(seed))
