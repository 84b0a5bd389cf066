"""Random PLS fits, by every method and kind of validation, against a live R."""

import itertools
import warnings

import numpy as np
import pytest
from live_r import SEED, case_count, run_r
from ports import CONDITION

from rstyle import *

METHODS = ["kernelpls", "widekernelpls", "simpls", "oscorespls", "nipalspls", "cppls", "svdpc", "nipalspc"]
VALIDATIONS = [
    {"validation": "LOO"},
    {"validation": "CV", "segments": 4},
    {"validation": "CV", "length_seg": 3, "segment_type": "interleaved"},
]
# With several responses, signs are rounding noise in R, and its NIPALS gives every response the first's fit.
EVERYWHERE = ["coefficients", "Xvar", "validation$pred", "validation$adj", "validation$coefficients"]
ONE_RESPONSE = ["scores", "loadings", "Yloadings", "projection", "residuals"]


def cases():
    rng = np.random.default_rng(SEED)
    combinations = list(itertools.product(METHODS, VALIDATIONS, [False, True], [False, True], [1, 3]))
    for number in range(case_count(len(combinations))):
        method, validation, scale, center, responses = combinations[number % len(combinations)]
        shape = int(rng.integers(14, 30)), int(rng.choice([6, 12, 45])), responses
        yield SEED + number, shape, {"method": method, "scale": scale, "center": center} | validation


def components(shape):
    return EVERYWHERE + ONE_RESPONSE * (shape[2] == 1)


def has_text(shape, arguments):
    return shape[2] == 1 or not arguments["method"].startswith("nipals")


def r_code(seed, shape, arguments):
    n, p, q = shape
    spelled = (
        f"{k.replace('_', '.')} = {str(v).upper() if isinstance(v, bool) else repr(v)}"
        for k, v in arguments.items()
    )
    return "\n".join(
        [
            f"set.seed({seed}); f <- normal({n}, 3) * rep(c(4, 2, 1), each = {n})",
            f"X <- f %*% normal(3, {p}) + normal({n}, {p}) / 3 + 1; Y <- f %*% normal(3, {q}) + normal({n}, {q})",
            f"fit <- suppressWarnings(mvr(Y ~ X, 3, jackknife = TRUE, {', '.join(spelled)}))",
            *(f'cat(sprintf("%.17g", fit${name}), "\\n")' for name in components(shape)),
            "summary(fit); R2(fit)" * has_text(shape, arguments),
        ]
    )


def normal(rows, columns):
    return rnorm(rows * columns).reshape(columns, rows).T


@pytest.mark.live_r
def test_fits_match_r():
    chosen = list(cases())
    setup = "suppressMessages(library(pls)); normal <- function(n, p) matrix(rnorm(n * p), n)"
    for (seed, shape, arguments), output in zip(
        chosen, run_r([r_code(*case) for case in chosen], setup), strict=True
    ):
        assert not CONDITION.search(output)
        n, p, q = shape
        set_seed(seed)
        f = normal(n, 3) * [4, 2, 1]
        X = f @ normal(3, p) + normal(n, p) / 3 + 1
        Y = f @ normal(3, q) + normal(n, q)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", RWarning)
            fit = mvr("Y ~ X", 3, jackknife=True, **arguments)
        *numbers, text = output.split("\n", len(components(shape)))
        # R stops these two short of the limit that we compute.
        iterative = arguments["method"] in ("oscorespls", "widekernelpls") and q > 1
        for name, line in zip(components(shape), numbers, strict=True):
            owner, _, attribute = name.rpartition("$")
            found = np.asarray(getattr(fit.validation if owner else fit, attribute)).ravel(order="F")
            expected = np.array(line.split(), dtype=float)
            allowed = (1e-4 if iterative else 1e-9) * np.abs(expected).max()
            assert np.abs(found - expected).max() <= allowed, (seed, shape, arguments, name)
        if has_text(shape, arguments) and not iterative:
            assert f"{summary(fit)}\n{R2(fit)}\n" == text, (seed, shape, arguments)
