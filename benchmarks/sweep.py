"""Time the rest of the product beside R, on small and large data, and print a Markdown table."""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

from measure import best_seconds, duration, release_blas

release_blas()  # before numpy loads it

import numpy as np  # noqa: E402
from contenders import frame_of, quietly  # noqa: E402
from work import Work, make_data  # noqa: E402

SIZES = {"small": (100, (40, 100)), "large": (500_000, (400, 1000))}

R_SETUP = """
suppressMessages(library(pls)); library(splines)
d <- read.csv("d.csv"); X <- as.matrix(read.csv("X.csv")); Y <- read.csv("Y.csv")[[1]]
f <- lm(y ~ x1 + x2 + x3 + x4 + x5 + text, d); one <- d[1, ]; top <- head(d, 10000)
g <- glm(I(y > 0) ~ x1 + x2 + x3, binomial, d); p <- plsr(Y ~ X, 8, data = data.frame(Y, X = I(X)))
best <- function(call) {
  seconds <- c(); sink(nullfile())
  while (sum(seconds) < 1 && length(seconds) < 200) {
    start <- Sys.time(); suppressMessages(eval(call, globalenv()))
    seconds <- c(seconds, as.numeric(Sys.time() - start, units = "secs"))
  }
  sink(); cat(min(seconds), "\\n")
}
"""
PYTHON_SETUP = """
from copy import copy
import polars
from rstyle import *
d = read_csv("d.csv"); X = as_matrix(read_csv("X.csv")); Y = read_csv("Y.csv").iloc[:, 0]
f = lm("y ~ x1 + x2 + x3 + x4 + x5 + text", d); one = d.iloc[:1]; top = d.head(10000)
g = glm("I(y > 0) ~ x1 + x2 + x3", binomial, d); p = plsr("Y ~ X", ncomp=8); frame = polars.from_pandas(d)
"""


def regression(right, data="d"):
    return f"print(summary(lm(y ~ {right}, d)))", f'print(summary(lm("y ~ {right}", {data})))'


def components(method):
    arguments = f'ncomp=8, method="{method}", validation="CV"'
    return f"mvr(Y ~ X, {arguments})", f'mvr("Y ~ X", {arguments})'


# By title: R, then Python. A fit is copied so that nothing that it has cached counts.
CALLS = {
    "`predict`, one row": ("predict(f, one)",) * 2,
    "`predict` with intervals": ('predict(f, d, interval="prediction")',) * 2,
    "`anova`": ("print(anova(f))",) * 2,
    "`drop1`": ("print(drop1(f))",) * 2,
    "`cooks_distance`": ("cooks.distance(f)", "cooks_distance(copy(f))"),
    "`influence_measures`": ("influence.measures(f)", "influence_measures(copy(f))"),
    "`confint`, lm": ("print(confint(f))",) * 2,
    "`confint`, glm": ('confint(g, "x1")',) * 2,
    "`lm`, text column": regression("x1 + text"),
    "`lm`, splines": regression("ns(x1, df = 5) + bs(x2, df = 5)"),
    "`lm`, missing values": regression("x1 + x2 + x3 + holes"),
    "`lm`, polars input": regression("x1 + x2 + x3 + text", "frame"),
    "`lm`, ill-conditioned": regression("poly(x1, 5, raw = TRUE) + x2 + I(x1 + x2)"),
    "`aov` and `TukeyHSD`": ("print(TukeyHSD(aov(y ~ text, d)))", 'print(TukeyHSD(aov("y ~ text", d)))'),
    **{
        f"{method}, 10 segments": components(method)
        for method in (
            "kernelpls",
            "widekernelpls",
            "simpls",
            "oscorespls",
            "nipalspls",
            "cppls",
            "svdpc",
            "nipalspc",
        )
    },
    "`crossval`": ("crossval(p, trace = FALSE)", "crossval(p)"),
    "`read_csv`": ('read.csv("d.csv")', 'read_csv("d.csv")'),
    "printing a frame, up to 10,000 rows": ("print(top)", "rprint(top)"),
    "`summary` of a frame": ("print(summary(d))",) * 2,
    "`plot` to PNG": ('{png("p.png"); plot(d$x1, d$y); dev.off()}', 'plot(d["x1"], d["y"]).savefig("p.png")'),
    "`lowess`": ("lowess(d$x1, d$y)", 'lowess(d["x1"], d["y"])'),
}


def write_data(rows, spectra):
    work, rng = Work("lm", rows, 5), np.random.default_rng(2)
    d = frame_of(work, *make_data(work, 1))
    d["text"] = np.array([f"site {k}" for k in range(12)])[rng.permutation(rows) % 12]
    d["holes"] = np.where(rng.uniform(size=rows) < 0.05, np.nan, rng.normal(size=rows))
    d.to_csv("d.csv", index=False, float_format="%.8g")
    for name, values in zip("XY", make_data(Work("plsr", *spectra, components=8), 1), strict=True):
        header = ",".join(f"{name}{j}" for j in range(values.shape[1]))
        np.savetxt(f"{name}.csv", values, "%.8g", ",", header=header, comments="")


def ratios(calls, rows, spectra):
    write_data(rows, spectra)
    Path("sweep.R").write_text(R_SETUP + "\n".join(f"best(quote({code}))" for code, _ in calls))
    in_r = subprocess.run(
        ["Rscript", "sweep.R"], check=True, stdout=subprocess.PIPE, text=True
    ).stdout.split()
    scope = {}
    exec(PYTHON_SETUP, scope)
    for (_, code), r_seconds in zip(calls, in_r, strict=True):
        call = eval(f"lambda: {code}", scope)
        seconds = best_seconds(lambda call=call: quietly(call), budget=0.3)
        yield f"{float(r_seconds) / seconds:.3g}× ({duration(seconds)})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-k", default="", help="only calls whose title matches this regular expression")
    pattern = parser.parse_args().k
    chosen = {title: pair for title, pair in CALLS.items() if re.search(pattern, title)}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        columns = [list(ratios(chosen.values(), *size)) for size in SIZES.values()]
    print(f"| call | {' | '.join(SIZES)} |\n| --- | --- | --- |")
    for title, *cells in zip(chosen, *columns, strict=True):
        print(f"| {title} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
