"""Analysis of variance tables of linear models."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.core.checks import checked_scale, match_arg
from rstyle.core.errors import RError, warn
from rstyle.core.notation import undefined_as_nan
from rstyle.core.vector import Floats
from rstyle.formulas.design import Design
from rstyle.language.deparse import deparse_lines
from rstyle.models.linear.lm.fit import LinearModel
from rstyle.models.linear.regression import columns_of
from rstyle.models.tables import ANOVA_TITLE, AnovaTable, blank_as, comparable, comparison_heading
from rstyle.numerics.least_squares import Solution
from rstyle.numerics.tails import CHI_SQUARED, FISHER
from rstyle.printing.text import lines


def sequential_sums(
    design: Design, solution: Solution, pooled: bool = False
) -> tuple[list[str], Floats, list[Floats]]:
    """The terms that add a column: their labels, degrees of freedom and effects (a column per response)."""
    labels = design.terms.term_labels
    groups = columns_of(design.assign[solution.kept], len(labels))[1:]
    source = solution.pooled_effects if pooled else solution.effects
    effects = {label: source[rows] for label, rows in zip(labels, groups, strict=True) if len(rows)}
    return list(effects), np.array([len(each) for each in effects.values()], dtype=float), [*effects.values()]


def _sequential(fit: LinearModel) -> AnovaTable:
    labels, df, effects = sequential_sums(fit.design, fit.solution, pooled=True)
    sums, rss = np.array([np.vdot(each, each) for each in effects], dtype=float), float(fit.rss[0])
    every, residual_df, dispersion = fit.solution.pooled_effects, fit.df_residual, fit.dispersion
    if rss < 1e-10 * np.vdot(every, every):
        warn("ANOVA F-tests on an essentially perfect fit are unreliable")
    with np.errstate(all="ignore"):
        means = sums / df
        f = means / dispersion
    tests = undefined_as_nan([f, FISHER.above(f, df, residual_df)]).tolist()
    columns = {
        "Df": [*df.tolist(), residual_df],
        "Sum Sq": [*sums.tolist(), rss],
        "Mean Sq": [*means.tolist(), dispersion],
        "F value": [*tests[0], np.nan],
        "Pr(>F)": [*tests[1], np.nan],
    }
    response = deparse_lines(fit.design.terms.variables[0])
    heading = ANOVA_TITLE + lines(*(f"Response: {part}" for part in response))
    return AnovaTable.of(columns, [*labels, "Residuals"], heading)


def _comparison(fits: Sequence[LinearModel], scale: float, test: str | None) -> AnovaTable:
    residual_df, rss = np.array([(fit.df_residual, fit.rss[0]) for fit in fits]).T
    df, sums = (np.append(np.nan, values[:-1] - values[1:]) for values in (residual_df, rss))
    columns = {"Res.Df": residual_df, "RSS": rss, "Df": df, "Sum of Sq": sums}
    largest = fits[int(residual_df.argmin())]
    scale = checked_scale(scale) or largest.dispersion
    test = test and match_arg(test, ("Rao", "LRT", "Chisq", "F", "Cp"), "test")
    with np.errstate(all="ignore"):
        f = undefined_as_nan(sums / df / scale)
        f[np.isnan(df) | (df == 0) | (f < 0)] = np.nan
    if test == "F":
        columns |= {"F": f, "Pr(>F)": blank_as(f, FISHER.above(f, abs(df), largest.df_residual))}
    elif test == "Cp":
        columns["Cp"] = rss + 2 * scale * (largest.frame.rows - residual_df)
    elif test:
        columns["Pr(>Chi)"] = blank_as(f, CHI_SQUARED.above(f * abs(df), abs(df)))
    rows = [str(number) for number in range(1, len(fits) + 1)]
    return AnovaTable.of(columns, rows, ANOVA_TITLE + comparison_heading([fit.formula for fit in fits]))


def anova(object: LinearModel, *others: Any, scale: float = 0, test: str | None = "F") -> AnovaTable:
    for fit in (object, *others):
        if not isinstance(fit, LinearModel):
            raise RError(f"anova() compares an lm fit with other lm fits, not with {type(fit).__name__}")
        fit.refuse_several_responses("anova() of one response")
    fits = comparable([object, *others])
    return _sequential(object) if len(fits) == 1 else _comparison(fits, scale, test)
