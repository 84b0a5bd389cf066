"""Fits that absorb a factor of many levels, beside R and beside the same model written out."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from live_r import run_r

from rstyle import (
    RError,
    RWarning,
    anova,
    aov,
    coef,
    drop1,
    glm,
    hatvalues,
    lm,
    logLik,
    predict,
    summary,
    vcov,
)
from rstyle.formulas import contrasts, design
from rstyle.models.linear.many_levels import AbsorbedSolution
from rstyle.packages.sandwich import vcovCL


def panel(rows, levels, seed=1):
    rng = np.random.default_rng(seed)
    g = rng.permutation(np.append(np.arange(levels), rng.integers(levels, size=rows - levels)))
    d = pd.DataFrame({"g": pd.Categorical(g), "h": pd.Categorical(rng.integers(7, size=rows))})
    d = d.assign(x=rng.normal(1000, size=rows), fixed=rng.normal(size=levels)[g], early=1.0 * (g < 40))
    d = d.assign(nest=pd.Categorical(g * 6 // levels), mixed=pd.Categorical(g % 5))
    d = d.assign(steep=1e4 * d["fixed"] + rng.normal(size=rows), w=rng.uniform(0.5, 2, rows))
    d = d.assign(holes=d["w"] * ~np.isin(g, [0, 17, levels - 1]))
    return d.assign(y=d["x"] + rng.normal(size=levels)[g] + rng.normal(size=rows))


MODELS = [
    ("y ~ g", None),
    ("y ~ x + g + h", None),
    ("y ~ h * x + g", "w"),
    ("y ~ 0 + g + x", None),
    ("y ~ 0 + h + g", None),
    ("y ~ 0 + fixed + x + g", None),
    ("y ~ g + fixed + nest + x", None),
    ("y ~ fixed + x + g", None),
    ("y ~ early + nest + mixed + fixed + g + h", "w"),
    ("y ~ x + I(2 * x) + I(x + fixed) + g + offset(w)", None),
    ("y ~ steep + g + poly(x, 2)", None),
    ("y ~ x + g + h", "holes"),
    ("y ~ g * w", None),
    ("y ~ g + I(x * 1e152)", None),
]


@pytest.mark.filterwarnings("ignore::rstyle.RWarning")
@pytest.mark.parametrize(("formula", "weights"), MODELS)
def test_agrees_with_the_model_written_out(formula, weights, monkeypatch):
    d = panel(400, 45)
    plain = lm(formula, d, weights=weights)
    monkeypatch.setattr(contrasts, "_MOST_DENSE", 20)
    monkeypatch.setattr(design, "_LAYOUTS", {})
    fit = pickle.loads(pickle.dumps(lm(formula, d, weights=weights)))
    assert isinstance(fit.solution, AbsorbedSolution) and not isinstance(plain.solution, AbsorbedSolution)
    new = d.sample(frac=1, random_state=1).assign(fixed=lambda rows: rows["fixed"].where(rows["w"] < 1.5, 2))
    new.loc[3, "g"] = np.nan
    for part in (
        coef,
        anova,
        hatvalues,
        vcov,
        drop1,
        lambda f: summary(f).coefficients,
        lambda f: summary(f).fstatistic,
        lambda f: float(logLik(f, REML=True)),
        lambda f: predict(f, new, interval="confidence", rankdeficient="NA"),
    ):
        expected = np.asarray(part(plain), float)
        np.testing.assert_allclose(np.asarray(part(fit), float), expected, rtol=1e-7, atol=1e-8)


@pytest.mark.live_r
def test_prints_as_r(tmp_path):
    d = panel(1200, 260)
    d.to_csv(tmp_path / "d.csv", index=False)
    setup = (
        f'd <- read.csv("{tmp_path}/d.csv"); for (v in c("g", "h", "nest", "mixed")) d[[v]] <- factor(d[[v]])'
    )
    formulas = ["y ~ x + g + h", "y ~ early + nest + mixed + x + g + fixed"]
    printed = run_r([f"f <- lm({f}, data = d); summary(f); anova(f)" for f in formulas], setup)
    for formula, text in zip(formulas, printed, strict=True):
        fit = lm(formula, data=d)
        assert (summary(fit).r_text() + anova(fit).r_text()).split("Residuals:")[1] == text.split(
            "Residuals:"
        )[1]


def test_other_models_take_such_a_factor():
    d = panel(900, 260)
    expected = coef(lm("y ~ x + g", d))
    np.testing.assert_allclose(coef(glm("y ~ x + g", data=d)), expected, rtol=1e-7)
    np.testing.assert_allclose(coef(aov("y ~ x + g", d)), expected)
    np.testing.assert_allclose(coef(lm("cbind(y, w) ~ x + g", d))["y"], expected, rtol=1e-7)


def test_memory_grows_with_the_rows():
    d = panel(90_000, 30_000)
    lm("y ~ g", panel(600, 300))  # for what it imports
    tracemalloc.start()
    fit = lm("y ~ fixed + x + g + h", d)
    errors, hat = summary(fit).coefficients["Std. Error"], hatvalues(fit)
    assert tracemalloc.get_traced_memory()[1] < 600 * len(d)
    tracemalloc.stop()
    assert len(errors) == 30_007 == round(hat.sum()) and anova(fit)["Df"]["g"] == 29_998
    assert len(pickle.dumps(fit)) < 200 * len(d)
    with pytest.warns(RWarning, match="rank-deficient"):
        predict(fit, d.head().assign(fixed=9))
    with pytest.raises(RError, match="each of 30,008 coefficients"):
        vcov(fit)


def test_a_factor_that_identifies_rows_is_still_refused():
    with pytest.raises(RError, match="if it identifies rows"):
        lm("y ~ g", panel(10_001, 10_001))


@pytest.mark.parametrize(("column", "value"), [("x", np.inf), ("y", np.inf), ("g", np.nan)])
def test_names_a_value_that_is_not_finite(column, value):
    d = panel(600, 300)
    d.loc[5, column] = value
    with pytest.raises(RError, match=f"'{column}' is not finite in row 6"):
        lm("y ~ x + g", d, na_action="na.pass")


def test_clustered_errors_take_such_a_factor(monkeypatch):
    d = panel(400, 45)
    expected = vcovCL(lm("y ~ x + g", d), cluster=d["h"])
    monkeypatch.setattr(contrasts, "_MOST_DENSE", 20)
    monkeypatch.setattr(design, "_LAYOUTS", {})
    np.testing.assert_allclose(vcovCL(lm("y ~ x + g", d), cluster=d["h"]), expected, rtol=1e-6, atol=1e-9)
