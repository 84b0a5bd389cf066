"""Time loops of small steps beside R, written by hand and by `rstyle port`, and the start of a new process.

Times are of the processor, on one thread. Each loop's results must agree with R's.
"""

import argparse
import contextlib
import os
import re
import resource
import runpy
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
from pathlib import Path
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy loads it

import numpy as np
import pandas as pd
from measure import duration, print_table

import rstyle
from rstyle.porting.translate import translate


class Loop(NamedTuple):
    """Step `i` of `count` puts a number in `out`."""

    count: int
    in_r: str
    by_hand: str = ""


LOOPS = {
    "bootstrap: `coef(lm(...))` on 47 resampled rows": Loop(
        100,
        "rows <- sample(47, replace = TRUE)\nout[i] <- coef(lm(Fertility ~ ., data = swiss[rows, ]))[2]",
        "rows = sample(47, replace=True)\n"
        'out[i] = coef(lm("Fertility ~ .", data=swiss.iloc[rows - 1])).iloc[1]',
    ),
    "refit and `predict` one row": Loop(
        96,
        "k <- i %% 32 + 1\nfit <- lm(mpg ~ wt + hp, data = mtcars[-k, ])\nout[i] <- predict(fit, mtcars[k, ])",
        "k = (i + 1) % 32\n"
        'fit = lm("mpg ~ wt + hp", data=mtcars[np.arange(32) != k])\n'
        "out[i] = predict(fit, mtcars.iloc[k : k + 1]).iloc[0]",
    ),
    "`anova(lm(sample(y) ~ a * b))`": Loop(
        100,
        'out[i] <- anova(lm(sample(breaks) ~ wool * tension, data = warpbreaks))[3, "F value"]',
        'out[i] = anova(lm("sample(breaks) ~ wool * tension", data=warpbreaks))["F value"].iloc[2]',
    ),
    "`coef(summary(glm(...)))`, 88 rows": Loop(
        60,
        "fit <- glm(cbind(ncases, ncontrols) ~ agegp + alcgp, binomial, esoph)\n"
        "out[i] <- coef(summary(fit))[2, 3]",
        'fit = glm("cbind(ncases, ncontrols) ~ agegp + alcgp", binomial, esoph)\n'
        "out[i] = coef(summary(fit)).iloc[1, 2]",
    ),
    "bootstrap on a file of 120 rows with text columns": Loop(
        100,
        "rows <- sample(120, replace = TRUE)\nout[i] <- coef(lm(y ~ dose * arm + sex, data = trial[rows, ]))[2]",
        "rows = sample(120, replace=True)\n"
        'out[i] = coef(lm("y ~ dose * arm + sex", data=trial.iloc[rows - 1])).iloc[1]',
    ),
    "a fold of cross-validation on that file, with `poly`": Loop(
        100,
        "held <- trial$fold == i %% 10\nfit <- lm(y ~ poly(dose, 3) + arm, data = trial[!held, ])\n"
        "out[i] <- mean(predict(fit, trial[held, ]))",
        'held = trial["fold"].to_numpy() == (i + 1) % 10\n'
        'fit = lm("y ~ poly(dose, 3) + arm", data=trial[~held])\n'
        "out[i] = mean(predict(fit, trial[held]))",
    ),
    "`update`": Loop(
        100,
        "out[i] <- deviance(update(full, . ~ . - hp))",
        'out[i] = deviance(update(full, ". ~ . - hp"))',
    ),
    "one value of a vector at a time": Loop(
        5000, "if (x[i] > 0) out[i + 1] <- 0.5 * out[i] + x[i] else out[i + 1] <- out[i]"
    ),
    "one cell of a data frame at a time": Loop(2000, 'out[i] <- mtcars[i %% 32 + 1, "wt"] * mtcars$hp[3]'),
    "`mean(sample(x))`, 20 values": Loop(2000, "out[i] <- mean(sample(x[1:20], replace = TRUE))"),
    "a vector that grows by `c`": Loop(2000, "out <- c(out, sqrt(i))"),
    "filling a vector of 200,000 values": Loop(200_000, "out[i] <- x[i] * 2"),
    "filling a column of 20,000 rows": Loop(
        20_000, "if (i == 1) d <- data.frame(x, y = 0)\nd$y[i] <- d$x[i] * 2\nout[i] <- d[i, 2]"
    ),
    "arithmetic on vectors of 500 values": Loop(500, "out[i] <- sum((x - x[i])^2 / 2)"),
}
DATA = ("swiss", "mtcars", "warpbreaks", "esoph")
IN_R = """
trial <- read.csv("trial.csv")
full <- lm(mpg ~ wt + hp + qsec, data = mtcars)
run <- function() {{
set.seed(1); x <- rnorm({count}); out <- numeric({count} + 1)
for (i in 1:{count}) {{
{step}
}}
out
}}
"""
TIMED_IN_R = """
out <- run()
seconds <- replicate({repeats}, {{ times <- 0; start <- proc.time()
  while ((used <- sum((proc.time() - start)[1:2])) < 0.05) {{ run(); times <- times + 1 }}
  used / times }})
cat(format(c(min(seconds), out), digits = 15))
"""
BY_HAND = """
import numpy as np
from rstyle import *
{data}
trial = read_csv("trial.csv")
full = lm("mpg ~ wt + hp + qsec", data=mtcars)
def run():
    set_seed(1); x = rnorm({count}); out = np.zeros({count} + 1)
    for i in range({count}):
{step}
    return out
"""
FIRST_FIT = """
from rstyle import data, lm, summary
print(summary(lm("breaks ~ wool * tension", data("warpbreaks"))))
"""
OWN_FRAME = """
import pandas as pd
import rstyle
d = pd.DataFrame({"y": [i * i % 17 for i in range(60)], "x": range(60), "town": ["Zürich", "Bern", "Genève"] * 20})
print(rstyle.summary(rstyle.lm("y ~ x * town", data=d)))
"""
REPEATS = 7


def write_trial():
    rng = np.random.default_rng(1)
    dose, arm = rng.uniform(1, 9, 120), rng.choice(["placebo", "low", "high"], 120)
    columns = {"dose": dose, "arm": arm, "sex": rng.choice(["f", "m"], 120), "fold": np.arange(120) % 10}
    pd.DataFrame(columns | {"y": np.sqrt(dose) + rng.normal(size=120)}).to_csv("trial.csv", index=False)


def in_python(code, folder):
    """The least seconds and the result of the `run` in `code`. It is in a file, since fits read their source."""
    path = Path(tempfile.mkdtemp(dir=folder), "loop.py")
    path.write_text(code, "utf-8")
    run, seconds = runpy.run_path(str(path), run_name=path.parent.name)["run"], []
    for _ in range(REPEATS):
        start = time.process_time()
        out = run()
        seconds.append(time.process_time() - start)
    return min(seconds), np.asarray(out)


def compare(loop, folder):
    script = IN_R.format(count=loop.count, step=loop.in_r)
    (path := folder / "loop.R").write_text(script + TIMED_IN_R.format(repeats=REPEATS))
    r_seconds, *expected = map(float, subprocess.check_output(["Rscript", path]).split())
    by_hand = loop.by_hand and BY_HAND.format(
        data="\n".join(f'{name} = data("{name}")' for name in DATA),
        count=loop.count,
        step=textwrap.indent(loop.by_hand, " " * 8),
    )
    yield duration(r_seconds / loop.count)
    for code in (by_hand, translate(script, path).python):
        if not code:
            yield ""
            continue
        seconds, out = in_python(code, folder)
        np.testing.assert_allclose(out, expected, rtol=1e-7)
        yield f"**{r_seconds / seconds:.3g}×** ({duration(seconds / loop.count)})"


def process_seconds(code, folder):
    """Of a new process that finds rstyle in `folder`. It leaves bytecode unless that is named "bare"."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1" if folder.name == "bare" else ""}
    (path := folder / "script.py").write_text(code, "utf-8")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, path], env=environment, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def start_up(folder):
    """Rows of the table, each as a multiple of `import pandas`."""
    bare, compiled = folder / "bare", folder / "compiled"
    for place in (bare, compiled):
        shutil.copytree(Path(rstyle.__file__).parent, place / "rstyle", ignore=lambda *_: ["__pycache__"])
    scripts = {
        "`import rstyle`": "import rstyle",
        "one fit with an interaction, and its summary": FIRST_FIT,
        "the same on a DataFrame with text": OWN_FRAME,
        "the same after `from rstyle import *`": "from rstyle import *" + FIRST_FIT,
    }
    runs = [("import pandas", compiled), *((code, f) for code in scripts.values() for f in (compiled, bare))]
    pandas, *others = np.min([[process_seconds(*run) for run in runs] for _ in range(6)], axis=0)
    for title, pair in zip(scripts, np.reshape(others, (-1, 2)), strict=True):
        yield title, *(f"**{seconds / pandas:.3g}** ({duration(seconds)})" for seconds in pair)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-k", default="", help="only what matches this regular expression, such as 'process'")
    pattern = parser.parse_args().k
    with tempfile.TemporaryDirectory() as name, contextlib.chdir(name):
        write_trial()
        chosen = {title: loop for title, loop in LOOPS.items() if re.search(pattern, title)}
        rows = ((title, *compare(loop, Path(name))) for title, loop in chosen.items())
        print_table(["one step of a loop", "R", "by hand", "ported"], rows)
        if re.search(pattern, "a new process"):
            print_table(["a new process", "with bytecode", "without"], start_up(Path(name)))


if __name__ == "__main__":
    main()
