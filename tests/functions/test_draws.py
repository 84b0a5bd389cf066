"""The experiments behind the details of R's random draws that its help pages leave open."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from live_r import SEED, case_count, run_r
from ports import ported_from

from rstyle import rbinom, rexp, rnorm, rpois, runif, sample, set_seed
from rstyle.functions.random.continuous import normal_quantile, normal_quantiles
from rstyle.functions.random.tables import random_tables
from rstyle.packages import stats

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


def unlike_poissons(rng):
    most, step = int(rng.integers(2, 400)), 2.0 ** rng.integers(-2, 8)
    return f"rpois(1000, 0:{most} * {step})", rpois(1000, np.arange(most + 1) * step)


def far_apart_weights(rng):
    weights = 2.0 ** rng.choice([0, 1, 2, 50, 53, 70], 12) * (rng.random(12) < 0.9)
    size = np.count_nonzero(weights)
    return f"sample(12, {size}, prob = c({', '.join(f'{w:.0f}' for w in weights)}))", sample(
        12, size, prob=weights
    )


def tables(rng):
    cases, height, width = int(10 ** rng.uniform(0, 5.5)), *rng.integers(2, 5, 2)
    rows = 1 + rng.multinomial(cases + width, rng.dirichlet([1] * height))
    columns = 1 + rng.multinomial(cases + height, rng.dirichlet([1] * width))
    totals = (f"c({', '.join(map(str, margin))})" for margin in (rows, columns))
    drawn = np.concatenate(list(random_tables(rows, columns, 200)))
    return "unlist(r2dtable(200, {}, {}))".format(*totals), drawn.transpose(0, 2, 1).ravel()


sizes = st.floats(0.05, 50) | st.sampled_from([1.0, 2.0, 10.0, 1e7])
SAMPLERS = {
    "rexp": lambda n, a, b: rexp(n, a),
    "rpois": lambda n, a, b: rpois(n, a),
    "rpois, unlike": lambda n, a, b: rpois(n, [a, b, a + b, 10, 0]),
    "rbinom": lambda n, a, b: rbinom(n, int(20 * a), 1 / (1 + b / 10)),
    "rbinom, unlike": lambda n, a, b: rbinom(n, int(20 * a), [0.1, 0.3, 0.5, 0.8, 1 / (1 + b)]),
    "rgamma": stats.rgamma,
    "rt": lambda n, a, b: stats.rt(n, a),
    "rf": stats.rf,
    "rnbinom": lambda n, a, b: stats.rnbinom(n, a, mu=b),
    "rgeom": lambda n, a, b: stats.rgeom(n, 1 / (1 + a)),
}


@pytest.mark.parametrize("draw", SAMPLERS.values(), ids=SAMPLERS)
@settings(max_examples=8, derandomize=True, deadline=None)
@given(sizes, sizes, st.integers(0, 10**6))
def test_one_long_call_draws_what_short_ones_do(draw, a, b, seed):
    set_seed(seed)
    whole = [*draw(4200, a, b), *runif(1)]
    set_seed(seed)
    parts = [draw(n, a, b) for n in [5, 5, 5, 30, 30, 30, 105] * 20]
    np.testing.assert_allclose(whole, [*np.concatenate(parts), *runif(1)], rtol=1e-13)


@pytest.mark.parametrize("draw", SAMPLERS.values(), ids=SAMPLERS)
def test_draws_go_on_from_block_to_block(draw):
    set_seed(4)
    whole = [*draw(42_000, 12.0, 3.0), *runif(1)]
    set_seed(4)
    assert whole == [*np.concatenate([draw(2000, 12.0, 3.0) for _ in range(21)]), *runif(1)]


@settings(derandomize=True)
@given(st.lists(st.floats(1e-18, 1 - 2**-53)))
def test_normal_quantiles_of_an_array_are_those_of_its_numbers(p):
    np.testing.assert_allclose(normal_quantiles(np.array(p)), list(map(normal_quantile, p)), rtol=1e-15)


EXPERIMENTS = [weighted, far_apart_weights, unweighted, permutation, tables]
EXPERIMENTS += [binomial, unlike_binomials, poisson, unlike_poissons, continuous]


@pytest.mark.live_r
@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_draws_as_live_r_and_leaves_the_stream_where_it_does(experiment):
    rng, codes, results = np.random.default_rng(SEED), [], []
    for seed in rng.integers(10**6, size=case_count(25)).tolist():
        set_seed(seed)
        code, values = experiment(rng)
        codes.append(f'set.seed({seed}); cat(sprintf("%.17g", c({code}, runif(1))), "\\n")')
        results.append([*values, *runif(1)])
    for code, found, text in zip(codes, results, run_r(codes), strict=True):
        np.testing.assert_allclose(found, np.array(text.split(), dtype=float), rtol=1e-14, err_msg=code)
