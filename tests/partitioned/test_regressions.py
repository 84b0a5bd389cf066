"""Fits on partitions print and return what the same fits in memory do."""

import pickle

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from rstyle import *


@pytest.fixture
def both(table, partitioned):
    def fit(function, formula, **arguments):
        return [function(formula, data=d, **arguments) for d in (table, partitioned(table))]

    return fit


def assert_same_rows(lazy, eager):
    assert isinstance(lazy, dd.Series | dd.DataFrame)
    computed = lazy.compute()
    assert computed.index.equals(eager.index)
    assert_allclose(computed, eager, rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize(
    ("formula", "arguments"),
    [
        ("y ~ x + z", {}),
        ("y ~ .", {}),
        ("y ~ g * z + factor(k) + flag + f", {}),
        ("y ~ 0 + g + holes", {"na_action": na_exclude}),
        ("y ~ x + g + offset(z)", {"weights": "w", "subset": "holes > -1 & g != 'a'"}),
        ("y ~ poly(z, 4) + scale(x) + ns(holes, df = 3)", {}),
        ("y ~ bs(z, df = 6) + poly(x, k, degree = 2)", {}),
        ("y ~ I(scale(log(z))^2) + I((x - mean(x)) / sd(x)) + I(z > median(z))", {}),
        ("y ~ I(holes - mean(holes, na.rm = TRUE)) + cut(z, 3) + cut(x, quantile(x))", {}),
        ("y ~ relevel(factor(g), ref = 'c') + as.numeric(f) + ordered(k)", {}),
        ("y ~ interaction(g, k, drop = TRUE) + I(as.numeric(factor(g))^2):z", {}),
        ("y ~ x + I(2 * x) + f", {"contrasts": {"f": "contr.sum"}}),
        ("y ~ x", {"subset": "z < 0.16"}),
        (
            "y ~ I(k %in% c(2, 9)) + cbind(x, z)[, 2] + ifelse(flag, x, 0) + C(factor(f), sum)",
            {"subset": "z > 0"},
        ),
        ("y ~ factor(k, labels = c('p', 'q', 'r')) + cut(z, c(0, 1, 3, Inf)) + pmax(x, 1000)", {}),
        ("cbind(y, count) ~ z + g", {}),
    ],
)
def test_lm(both, formula, arguments):
    eager, lazy = both(lm, formula, **arguments)
    assert str(summary(lazy)) == str(summary(eager))
    assert_allclose(coef(lazy), coef(eager), rtol=1e-9, atol=1e-11)
    assert_same_rows(residuals(lazy), residuals(eager))


def test_lm_toolkit(both, table, partitioned, capsys):
    eager, lazy = both(lm, "y ~ x + z + g + flag + k", weights="w + 1")
    for ask in (anova, drop1, confint, logLik, vcov, glance, tidy, lambda fit: add1(fit, "~ . + f")):
        assert str(ask(lazy)) == str(ask(eager))
    assert str(anova(update(lazy, ". ~ x"), lazy)) == str(anova(update(eager, ". ~ x"), eager))
    traces = [(str(step(fit, "~ . + f")), capsys.readouterr().out) for fit in (eager, lazy)]
    assert traces[0] == traces[1]

    assert_same_rows(fitted(lazy), fitted(eager))
    assert_same_rows(lazy.residuals, eager.residuals)
    expected = predict(eager, table, interval="confidence")
    assert_same_rows(predict(lazy, interval="confidence"), expected)
    assert_same_rows(predict(eager, partitioned(table), interval="confidence"), expected)
    assert_allclose(predict(lazy, table, interval="confidence"), expected, rtol=1e-9)
    errors = predict(lazy, partitioned(table), se_fit=True).compute()
    assert_allclose(errors["se.fit"], predict(eager, table, se_fit=True).se_fit, rtol=1e-9)


@pytest.mark.parametrize(
    ("formula", "arguments"),
    [
        ("flag ~ scale(x) + g + holes", {"family": binomial}),
        ("count ~ z + f + offset(log(k))", {"family": quasipoisson}),
        ("cbind(count, k) ~ z", {"family": binomial("probit")}),
        ("z ~ x + factor(k)", {"family": Gamma("log"), "weights": "w + 1"}),
    ],
)
def test_glm(both, formula, arguments):
    eager, lazy = both(glm, formula, **arguments)
    for ask in (str, summary, anova, drop1):
        assert str(ask(lazy)) == str(ask(eager))
    assert_allclose(coef(lazy), coef(eager), rtol=1e-9)
    assert_same_rows(residuals(lazy), residuals(eager))
    assert_same_rows(predict(lazy, type="response"), fitted(eager))


def test_glm_profile_and_step(both):
    eager, lazy = both(glm, "count ~ z + flag", family=poisson)
    assert_allclose(confint(lazy, "z"), confint(eager, "z"), rtol=1e-9)
    assert str(step(lazy, trace=0)) == str(step(eager, trace=0))
    assert str(anova(lazy, test="Rao")) == str(anova(eager, test="Rao"))


def test_aov(both):
    eager, lazy = both(aov, "y ~ g + f")
    assert str(summary(lazy)) == str(summary(eager))


def test_categories_that_dask_does_not_know(table, tmp_path):
    dd.from_pandas(table, npartitions=4).astype({"g": "category"}).to_parquet(tmp_path)
    d = dd.read_parquet(tmp_path)
    formula = "y ~ g + I(as.numeric(g)^2):z"
    assert_allclose(coef(lm(formula, d)), coef(lm(formula, d.compute())), rtol=1e-9)


def test_dask_series_as_arguments(table):
    d = dd.from_pandas(table, npartitions=3)
    fit = lm("y ~ x", d, weights=d.w, subset=d.z > 1)
    assert_allclose(coef(fit), coef(lm("y ~ x", table, weights="w", subset="z > 1")))
    assert_allclose(coef(pickle.loads(pickle.dumps(fit))), coef(fit))


@pytest.mark.parametrize(
    ("formula", "arguments", "passes"),
    [("y ~ x + log(z)", {}, 1), ("y ~ g + factor(k)", {}, 2), ("y ~ scale(x) + I(z - mean(z))", {}, 2)],
)
def test_passes(table, formula, arguments, passes):
    reads = []

    def read(number):
        reads.append(number)
        return table.iloc[300 * number : 300 * (number + 1)]

    fit = lm(formula, dd.from_map(read, range(2), meta=table.iloc[:0]), **arguments)
    str(fit), anova(fit), drop1(fit), residuals(fit)
    assert reads.count(1) == passes


@pytest.mark.parametrize(
    ("formula", "arguments", "message"),
    [
        ("y ~ cumsum(x)", {}, r"cumsum\(x\) needs a whole column"),
        ("y ~ I(x - mad(x))", {}, r"mad\(x\) needs a whole column"),
        ("y ~ centred(x)", {}, r"centred\(x\) needs a whole column"),
        ("y ~ I(x * c(1, 2))", {}, "vector from outside"),
        ("y ~ I(count %in% k)", {}, "needs a whole column"),
        ("y ~ match(count, k)", {}, "needs a whole column"),
        ("y ~ I(x - x[1])", {}, "needs a whole column"),
        ("y ~ I(x * nchar(paste(g, collapse = '')))", {}, "needs a whole column"),
        ("y ~ ifelse(flag, outside, 0)", {}, "vector from outside"),
        ("y ~ I(as.POSIXct(x) - as.POSIXct(z))", {}, "units"),
        ("y ~ outside", {}, "outside does not come from the data"),
        ("y ~ I(x * outside)", {}, "vector from outside"),
        ("y ~ x", {"weights": np.ones(600)}, "R text or a Dask Series"),
        ("y ~ x", {"subset": "k"}, "must be a condition"),
        ("y ~ hole", {}, "did you mean 'holes'"),
        ("y ~ x", {"subset": "z < 0"}, "0 \\(non-NA\\) cases"),
        ("y ~ holes", {"na_action": na_fail}, "missing values in object"),
        ("y ~ poly(k, 3)", {}, "less than number of unique points"),
        ("y ~ log(w)", {}, "'log\\(w\\)' is not finite"),
    ],
)
def test_refusals(table, partitioned, formula, arguments, message):
    env = {"outside": np.ones(600), "centred": lambda x: x - x.mean()}
    with pytest.raises(RError, match=message):
        lm(formula, partitioned(table), env=env, **arguments)


@pytest.mark.parametrize("ask", [hatvalues, rstudent, model_matrix, model_frame, plot, augment])
def test_what_needs_every_row_says_so(table, partitioned, ask):
    with pytest.raises(RError, match="needs every row in memory"):
        ask(lm("y ~ x", partitioned(table)))


def test_lazy_predictions_refuse_what_looks_beyond_a_row(table, partitioned):
    with pytest.raises(RError, match="cumsum"):
        predict(lm("y ~ cumsum(z)", table), partitioned(table))
    with pytest.raises(RError, match="not available on Dask"):
        predict(lm("y ~ z", table), partitioned(table), type="terms")


def test_an_id_column_is_refused():
    d = pd.DataFrame({"y": np.arange(30_000.0), "id": [f"r{i}" for i in range(30_000)]})
    with pytest.raises(RError, match="term 'id'"):
        lm("y ~ id", dd.from_pandas(d, npartitions=3))


def test_a_saved_fit_prints_and_predicts_without_its_partitions(both, table):
    eager, lazy = both(lm, "y ~ poly(z, 2) + g + holes")
    loaded = pickle.loads(pickle.dumps(lazy))
    assert str(summary(loaded)) == str(summary(eager))
    assert_allclose(predict(loaded, table.head()), predict(eager, table.head()))
    with pytest.raises(RError, match="loaded without its partitions"):
        residuals(loaded)
