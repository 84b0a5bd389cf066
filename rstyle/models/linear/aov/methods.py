"""What the generic functions do with an analysis of variance."""

from rstyle.core import generics
from rstyle.core.generics import Methods
from rstyle.functions.classes import classes_of
from rstyle.functions.vectors.items import item_names
from rstyle.models.linear.aov import fit, strata, summary
from rstyle.models.linear.aov.multivariate_anova import multivariate_anova
from rstyle.models.linear.aov.sums import Stratum
from rstyle.models.linear.aov.tukey import TukeyResult
from rstyle.models.linear.lm.fit import MultipleLinearModel

METHODS: Methods = {
    fit.AnalysisOfVariance: {
        generics.summary: summary.summary_aov,
        generics.coef: fit.coefficients,
        generics.vcov: fit.covariance,
        generics.confint: fit.intervals,
        classes_of: lambda _: ("aov", "lm"),
    },
    MultipleLinearModel: {generics.anova: multivariate_anova},
    fit.Manova: {
        generics.summary: summary.manova_summary,
        classes_of: lambda _: ("manova", "maov", "aov", "mlm", "lm"),
    },
    strata.Strata: {
        generics.summary: summary.strata_summary,
        generics.coef: strata.coefficients,
        generics.fitted: strata.refuse_whole_fit,
        generics.residuals: strata.refuse_whole_fit,
        classes_of: lambda _: ("aovlist", "listof"),
    },
    Stratum: {generics.summary: summary.stratum_summary, generics.coef: lambda object: object.coefficients},
    strata.StratumFit: {
        generics.fitted: lambda object: object.fitted_values,
        generics.residuals: lambda object: object.residuals,
    },
    fit.MultipleAnalysisOfVariance: {classes_of: lambda _: ("maov", "aov", "mlm", "lm")},
    summary.AovSummary: {
        classes_of: lambda _: ("summary.aov", "listof"),
        item_names: lambda tables: list(tables) if len(tables) > 1 else None,
    },
    summary.StrataSummary: {classes_of: lambda _: ("summary.aovlist",)},
    TukeyResult: {classes_of: lambda _: ("TukeyHSD", "multicomp")},
}
SAVED = [fit.AnalysisOfVariance, fit.MultipleAnalysisOfVariance, fit.Manova, strata.Strata]
