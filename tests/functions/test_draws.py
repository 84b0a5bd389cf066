"""The experiments behind the details of R's random draws that its help pages leave open."""

import numpy as np
import pytest
from live_r import SEED, case_count, run_r
from ports import ported_from

from rstyle import rbinom, rexp, rnorm, rpois, runif, sample, set_seed

prints_as_r = ported_from("functions/draws")


def show(values):
    print(*(f"{value:.0f}" for value in values), "")


@prints_as_r
def test_where_aliases_start():
    for weights in (range(51, 251), range(51, 252), [1] * 200 + [0.099], [1] * 200 + [0.1]):
        set_seed(1)
        show(sample(len(weights), 12, True, weights))


@prints_as_r
def test_equal_weights():
    set_seed(2)
    show(sample(12, prob=[1, 2, 3] * 4))
    show(sample(300, 12, True, [1, 2, 3] * 100))


@prints_as_r
def test_the_largest_population():
    set_seed(3)
    show(sample(4.5e15, 2))
    sample(4.5e15 + 1, 1)


def weighted(rng):
    n, replace = int(rng.choice([5, 40, 200, 201, 230, 300, 900])), bool(rng.random() < 0.8)
    weights = rng.integers(1, rng.choice([2, 4, 1000]), n) ** rng.integers(1, 4)
    size = 500 if replace else n // 2
    listed = ",\n".join(map(str, weights))
    return f"sample({n}, {size}, {str(replace).upper()}, c({listed}))", sample(n, size, replace, weights)


def unweighted(rng):
    n, replace = int(10 ** rng.uniform(0.5, 12)), bool(rng.random() < 0.5)
    return f"sample({n}, {min(n, 300)}, {str(replace).upper()})", sample(n, min(n, 300), replace)


def binomial(rng):
    size, prob = int(10 ** rng.uniform(0, 6)), int(rng.integers(1, 64)) / 64
    return f"rbinom(2000, {size}, {prob})", rbinom(2000, size, prob)


def unlike_binomials(rng):
    sizes, most = rng.integers(50, 500, 7), int(rng.integers(8, 64))
    code = f"rbinom(500, c({', '.join(map(str, sizes))}), 1:{most} / 64)"
    return code, rbinom(500, sizes, np.arange(1, most + 1) / 64)


def permutation(rng):
    n = int(rng.choice([rng.integers(2, 1500), 2 ** rng.integers(1, 17) + rng.integers(3)]))
    size = min(int(rng.choice([n, n - 1, n // 2, 150])), n, 2000)
    return f"sample({n}, {size})", sample(n, size)


def poisson(rng):
    mean = round(10 ** rng.uniform(0, 4)) / 4 + 0.25
    return f"rpois(1000, {mean})", rpois(1000, mean)


def continuous(rng):
    return "c(rnorm(200), rexp(200))", [*rnorm(200), *rexp(200)]


@pytest.mark.parametrize(
    "draw", [rexp, lambda n: rpois(n, 10), lambda n: rpois(n, 1e7), lambda n: rbinom(n, 80, 0.4)]
)
def test_one_long_call_draws_what_short_ones_do(draw):
    set_seed(4)
    whole = [*draw(40_000), *runif(1)]
    set_seed(4)
    assert whole == [*np.concatenate([draw(160) for _ in range(250)]), *runif(1)]


@pytest.mark.live_r
@pytest.mark.parametrize(
    "experiment", [weighted, unweighted, permutation, binomial, unlike_binomials, poisson, continuous]
)
def test_draws_as_live_r_and_leaves_the_stream_where_it_does(experiment):
    rng, codes, results = np.random.default_rng(SEED), [], []
    for seed in rng.integers(10**6, size=case_count(25)).tolist():
        set_seed(seed)
        code, values = experiment(rng)
        codes.append(f'set.seed({seed}); cat(sprintf("%.17g", c({code}, runif(1))), "\\n")')
        results.append([*values, *runif(1)])
    for code, found, text in zip(codes, results, run_r(codes), strict=True):
        np.testing.assert_allclose(found, np.array(text.split(), dtype=float), rtol=1e-14, err_msg=code)
