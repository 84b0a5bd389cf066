"""Time robust covariances, `Anova` and `vif` beside R, statsmodels and pyfixest, in CPU time on one thread.

Each cell of the Markdown table is how many times as long as rstyle the other takes: for the call alone on a
fresh fit, and then for the fit and the call together.
"""

import argparse
import copy
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

os.environ.update(OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1", RAYON_NUM_THREADS="1")

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyfixest
import statsmodels.formula.api as smf
from measure import duration
from statsmodels.stats.anova import anova_lm

import rstyle
from rstyle.packages import car, sandwich

COLUMNS = [f"x{j}" for j in range(1, 21)]
FORMULA = f"y ~ {' + '.join(COLUMNS)}"
R_SETUP = f"""
suppressMessages({{library(car); library(sandwich)}})
d <- as.data.frame(matrix(readBin("d.bin", "double", file.size("d.bin") / 8), ncol = 23, byrow = TRUE))
names(d) <- c(paste0("x", 1:20), "firm", "year", "y"); d[21:22] <- lapply(d[21:22], as.integer)
best <- function(call) {{
  times <- if (nrow(d) < 1e4) 50 else 1
  spent <- replicate(2, system.time(for (i in seq_len(times)) eval(call, globalenv())))
  cat(min(spent["user.self", ] + spent["sys.self", ]) / times, "\\n")
}}
best(quote(fit <- lm({FORMULA}, d)))
"""


def robust(kind, **options):
    return lambda fit, d: fit.get_robustcov_results(kind, **options)


def clustered(names):
    return lambda fit, d: fit.get_robustcov_results("cluster", groups=d[names].to_numpy())


# The call in R and in rstyle, in statsmodels, and pyfixest's `vcov`.
CALLS = {
    "HC1": ('vcovHC(fit, "HC1")', robust("HC1"), "HC1"),
    "HC3": ("vcovHC(fit)", robust("HC3"), "HC3"),
    "one-way clusters": ('vcovCL(fit, "~ firm")', clustered("firm"), {"CRV1": "firm"}),
    "two-way clusters": ('vcovCL(fit, "~ firm + year")', clustered(["firm", "year"]), {"CRV1": "firm+year"}),
    "Newey-West": ("NeweyWest(fit, 4, prewhite=False)", robust("HAC", maxlags=4), None),
    "Anova": ("Anova(fit)", lambda fit, d: anova_lm(fit, typ=2), None),
    "vif": ("vif(fit)", None, None),
}


def make_data(rows):
    rng = np.random.default_rng(5)
    d = pd.DataFrame(rng.normal(size=(rows, len(COLUMNS))), columns=COLUMNS)
    d["firm"], d["year"] = rng.integers(max(10, rows // 100), size=rows), 2000 + rng.integers(20, size=rows)
    return d.assign(y=d.x1 + rng.normal(size=rows) * np.exp(d.x2 / 2))


def seconds(call, prepare=lambda: None):
    """The least of some runs. Each gets its own fit from `prepare`, so that none finds cached residuals."""
    spent = []
    while len(spent) < 2 or (sum(spent[1:]) < 0.5 and len(spent) < 50):
        fit, start = prepare(), time.process_time()
        call(fit)
        spent.append(time.process_time() - start)
    return min(spent)


def in_r(d, codes):
    calls = [re.sub(r'"(~.*)"', r"\1", code).replace("False", "FALSE") for code in codes]
    with tempfile.TemporaryDirectory() as folder:
        d.to_numpy(float).tofile(Path(folder, "d.bin"))
        Path(folder, "robust.R").write_text(R_SETUP + "\n".join(f"best(quote({call}))" for call in calls))
        done = subprocess.run(
            ["Rscript", "robust.R"], cwd=folder, check=True, stdout=subprocess.PIPE, text=True
        )
    return [float(word) for word in done.stdout.split()]


def print_table(rows, chosen):
    d = make_data(rows)
    parts = dd.from_pandas(d, max(1, rows // 250_000)).persist()
    fitters = {
        "rstyle": lambda _: rstyle.lm(FORMULA, d),
        "Dask": lambda _: rstyle.lm(FORMULA, parts),
        "statsmodels": lambda _: smf.ols(FORMULA, d).fit(),
        "pyfixest": lambda _: pyfixest.feols(FORMULA, d),
    }
    fitting = {name: seconds(fitter) for name, fitter in fitters.items()}
    fits = {name: fitter(None) for name, fitter in fitters.items()}
    fitting["R"], *r_seconds = in_r(d, [code for code, *_ in chosen.values()])
    print(f"\n| {rows:,} rows | rstyle | R | statsmodels | pyfixest |\n|{' --- |' * 5}")
    for (title, (code, statsmodels, vcov)), r_time in zip(chosen.items(), r_seconds, strict=True):
        others = {"R": r_time, "statsmodels": None, "pyfixest": None}
        if statsmodels:
            others["statsmodels"] = seconds(
                lambda fit, f=statsmodels: f(fit, d), fits["statsmodels"].model.fit
            )
        if vcov:
            others["pyfixest"] = seconds(lambda _, vcov=vcov: fits["pyfixest"].vcov(vcov))
        functions = {name: getattr(package, name) for package in (car, sandwich) for name in package.__all__}
        call = eval(f"lambda fit: {code}", functions | {"__name__": "__main__"})
        for where in ("rstyle", "Dask")[: 2 if vcov and rows > 10_000 else 1]:
            own = seconds(call, lambda where=where: copy.copy(fits[where]))
            cells = [
                f"{other / own:.3g}×, {(fitting[name] + other) / (fitting[where] + own):.3g}×"
                if other
                else ""
                for name, other in others.items()
            ]
            print(f"| {title}{' on Dask' * (where == 'Dask')} | {duration(own)} | {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-k", default="", help="only calls whose title matches this regular expression")
    pattern = parser.parse_args().k
    with dask.config.set(scheduler="synchronous"):
        for rows in (100, 1_000_000):
            print_table(rows, {title: each for title, each in CALLS.items() if re.search(pattern, title)})


if __name__ == "__main__":
    main()
