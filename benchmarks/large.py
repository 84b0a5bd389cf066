"""Time long vectors and wide `pcr` beside R, and many levels and a long validation beside Python's peers."""

import argparse
import re
import subprocess
import tempfile
import warnings
from pathlib import Path

from measure import added_megabytes, best_seconds, duration, release_blas

release_blas()  # before numpy loads it

import contenders  # noqa: E402
import numpy as np  # noqa: E402
import pandas as pd  # noqa: E402
from work import Work, make_data  # noqa: E402

import rstyle  # noqa: E402
from rstyle.packages import base, stats  # noqa: E402

R_SETUP = """
suppressMessages(library(pls)); values <- readRDS("values.rds"); n <- 1e6
for (name in names(values)) assign(name, values[[name]])
best <- function(call) cat(min(replicate(3, system.time(eval(call, globalenv()))[["elapsed"]])), "\\n")
"""

# By title: R, then Python if it differs.
CALLS = {
    "`rpois`, mean 100": ("rpois(n, 100)",),
    "`rpois`, a large mean for each": ("rpois(n, means)",),
    "`rbinom`, size 1,000": ("rbinom(n, 1000, 0.3)",),
    "`rbinom`, size 200, a probability for each": ("rbinom(n, 200, p)",),
    "`rexp`": ("rexp(n)",),
    "`rgamma`": ("rgamma(n, 2)",),
    "`rt`": ("rt(n, 5)",),
    "`rnbinom`, a mean for each": ("rnbinom(n, 2, mu=means)",),
    "`sample` of 2,000 from 10,000 with weights": (
        "sample(1e4, 2000, prob=p[1:1e4])",
        "sample(1e4, 2000, prob=p[:10000])",
    ),
    "`sample`, a permutation": ("sample(n)",),
    "`sample` with replacement": ("sample(n, n, TRUE)", "sample(n, n, True)"),
    "`paste`": ("paste(days, ids)",),
    "`substr` of dates": ("substr(days, 1, 4)",),
    "`substr` of distinct strings": ("substr(ids, 2, 4)",),
    "`gsub` of distinct strings": ('gsub("1", "x", ids)',),
    "`nchar` of distinct strings": ("nchar(ids)",),
    "`unique` of distinct strings": ("unique(ids)",),
    "`match` of distinct strings": ("match(ids, ids)",),
    "`strsplit` of dates": ('strsplit(days, "-")',),
    "`hist`, undrawn": ("hist(p, plot=FALSE)", "hist(p, plot=False)"),
    "`pcr`, 400 × 1,000, 8 comps, 10 segments": (
        'pcr(Y ~ X, 8, validation="CV")',
        'pcr("Y ~ X", 8, validation="CV")',
    ),
    "`pcr`, the same on pure noise": ('pcr(Y ~ N, 8, validation="CV")', 'pcr("Y ~ N", 8, validation="CV")'),
    "`prcomp`, 400 × 1,000": ("prcomp(X)",),
}


def make_values(n):
    rng = np.random.default_rng(4)
    x, y = make_data(Work("pcr", 400, 1000, 8), 1)
    days = (np.datetime64("2010-01-01") + rng.integers(3000, size=n)).astype(str)
    texts = {"days": pd.Series(days), "ids": pd.Series([f"id{k}" for k in rng.permutation(n)])}
    vectors = {"means": 10 + rng.lognormal(3, size=n), "p": rng.uniform(size=n)}
    return texts | vectors | {"X": x, "Y": y[:, 0], "N": rng.normal(size=x.shape)}


def beside_r(calls):
    values = make_values(10**6)
    with tempfile.TemporaryDirectory() as folder:
        rstyle.saveRDS(values, Path(folder, "values.rds"))
        Path(folder, "large.R").write_text(
            R_SETUP + "\n".join(f"best(quote({c[0]}))" for c in calls.values())
        )
        in_r = subprocess.check_output(["Rscript", "large.R"], cwd=folder, text=True).split()
    scope = {name: getattr(module, name) for module in (rstyle, base, stats) for name in module.__all__}
    scope |= values | {"n": 10**6, "__name__": "__main__"}
    for (title, codes), r_seconds in zip(calls.items(), in_r, strict=True):
        yield title, best_seconds(eval(f"lambda: {codes[-1]}", scope), budget=0.5), "R", float(r_seconds)


def many_levels(levels):
    """rstyle gives every level's coefficient and standard error, and pyfixest only those of the slopes."""
    import pyfixest

    work = Work("lm", 800_000, 5, levels=levels)
    d = contenders.frame_of(work, *make_data(work, 1))
    d["h"] = pd.Categorical(np.random.default_rng(2).integers(30, size=len(d)))
    formula = contenders.formula_of(work) + " + h"

    def ours():
        return rstyle.summary(rstyle.lm(formula, d)).coefficients

    def theirs():
        with warnings.catch_warnings(action="ignore"):  # about levels with one row
            return pyfixest.feols(formula.replace("+ g", "| g"), d, vcov="iid").tidy()

    slopes = contenders.slopes(work)
    np.testing.assert_allclose(ours().loc[slopes].iloc[:, :2], theirs().iloc[:, :2], rtol=1e-4)
    title = f"`lm`, 800,000 × 5, {levels:,} and 30 levels ({added_megabytes(ours):.0f} MB)"
    return title, best_seconds(ours), "pyfixest", best_seconds(theirs)


def leave_one_out():
    """Without the jackknife, which ikpls lacks."""
    work = Work("plsr", 1000, 500, 20)
    x, y = make_data(work, 1)
    ours = best_seconds(lambda: rstyle.plsr("y ~ x", 20, data={"x": x, "y": y}, validation="LOO"))
    settings = list(contenders.ikpls(work, x, y))[2:]  # its second algorithm, by far the quicker here
    theirs = min(best_seconds(lambda run=run: contenders.quietly(run)) for run in settings)
    return "`plsr`, 1,000 × 500, 20 comps, LOO", ours, "ikpls", theirs


def rows(pattern):
    if calls := {title: codes for title, codes in CALLS.items() if re.search(pattern, title)}:
        yield from beside_r(calls)
    if re.search(pattern, "`lm` with many levels"):
        yield from map(many_levels, (6000, 100_000))
    if re.search(pattern, "`plsr`"):
        yield leave_one_out()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-k", default="", help="only work whose title matches this regular expression")
    print("| work (vectors have a million values) | rstyle | against |\n| --- | --- | --- |")
    for title, ours, other, theirs in rows(parser.parse_args().k):
        print(
            f"| {title} | {duration(ours)} | {other} **{theirs / ours:.3g}×** ({duration(theirs)}) |",
            flush=True,
        )


if __name__ == "__main__":
    main()
