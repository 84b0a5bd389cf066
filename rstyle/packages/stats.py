"""What rstyle has of R's package stats."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.formulas.as_values import model_response
    from rstyle.formulas.contrasts import (
        C,
        contr_helmert,
        contr_poly,
        contr_SAS,
        contr_sum,
        contr_treatment,
        contrasts,
    )
    from rstyle.formulas.making import as_formula, reformulate
    from rstyle.formulas.missing import na_exclude, na_fail, na_omit, na_pass
    from rstyle.formulas.polynomials import poly, polym
    from rstyle.formulas.replacing import with_contrasts
    from rstyle.functions.algebra import cov2cor
    from rstyle.functions.frames.data_frames import complete_cases
    from rstyle.functions.frames.tabulation import addmargins
    from rstyle.functions.random.draws import (
        rbinom,
        rcauchy,
        rchisq,
        rexp,
        rf,
        rgamma,
        rgeom,
        rlnorm,
        rlogis,
        rnbinom,
        rnorm,
        rpois,
        rt,
        runif,
        rweibull,
    )
    from rstyle.functions.statistics.adjusting import p_adjust
    from rstyle.functions.statistics.bandwidth import bw_bcv, bw_nrd, bw_nrd0, bw_SJ, bw_ucv
    from rstyle.functions.statistics.correlation import cor, cov, sd, var
    from rstyle.functions.statistics.distributions import (
        dchisq,
        df,
        dlogis,
        dnorm,
        dt,
        pchisq,
        pf,
        plogis,
        pnorm,
        pt,
        ptukey,
        qchisq,
        qf,
        qlogis,
        qnorm,
        qt,
        qtukey,
    )
    from rstyle.functions.statistics.groups import ave, reorder
    from rstyle.functions.statistics.of_counts import (
        dbinom,
        dgeom,
        dhyper,
        dnbinom,
        dpois,
        pbinom,
        pgeom,
        phyper,
        pnbinom,
        ppois,
        qbinom,
        qgeom,
        qhyper,
        qnbinom,
        qpois,
    )
    from rstyle.functions.statistics.of_measurements import (
        dbeta,
        dcauchy,
        dexp,
        dgamma,
        dlnorm,
        dunif,
        dweibull,
        pbeta,
        pcauchy,
        pexp,
        pgamma,
        plnorm,
        punif,
        pweibull,
        qbeta,
        qcauchy,
        qexp,
        qgamma,
        qlnorm,
        qunif,
        qweibull,
    )
    from rstyle.functions.statistics.one_variable import IQR, mad, median, quantile, weighted_mean
    from rstyle.functions.text.formatting import printCoefmat
    from rstyle.functions.vectors.factors import relevel
    from rstyle.functions.vectors.shapes import setNames
    from rstyle.generics import (
        add1,
        anova,
        coef,
        coefficients,
        confint,
        cooks_distance,
        deviance,
        df_residual,
        drop1,
        extractAIC,
        family,
        fitted,
        fitted_values,
        formula,
        influence,
        logLik,
        model_frame,
        model_matrix,
        nobs,
        predict,
        resid,
        residuals,
        rstandard,
        rstudent,
        sigma,
        terms,
        update,
        vcov,
        weights,
    )
    from rstyle.inference.aliasing import alias
    from rstyle.inference.criteria import AIC, BIC
    from rstyle.inference.influence.measures import (
        covratio,
        dfbeta,
        dfbetas,
        dffits,
        hatvalues,
        lm_influence,
        weighted_residuals,
    )
    from rstyle.inference.influence.table import influence_measures
    from rstyle.inference.selection.step import step
    from rstyle.inference.wald import confint_default
    from rstyle.models.linear.aov.fit import aov, manova
    from rstyle.models.linear.aov.model_tables import model_tables
    from rstyle.models.linear.aov.summary import summary_aov
    from rstyle.models.linear.aov.tukey import TukeyHSD
    from rstyle.models.linear.glm.families import (
        Gamma,
        binomial,
        gaussian,
        inverse_gaussian,
        poisson,
        quasi,
        quasibinomial,
        quasipoisson,
    )
    from rstyle.models.linear.glm.fit import glm
    from rstyle.models.linear.glm.link import make_link, power
    from rstyle.models.linear.glm.scoring import glm_control
    from rstyle.models.linear.lm.fit import lm
    from rstyle.models.linear.lm.simulate import simulate
    from rstyle.models.linear.lm.summary import summary_lm
    from rstyle.models.linear.names import case_names, dummy_coef, variable_names
    from rstyle.plots.distributions import qqline, qqnorm, qqplot
    from rstyle.plots.effects import interaction_plot, termplot
    from rstyle.plots.pls.checks import screeplot
    from rstyle.plots.pls.components import biplot
    from rstyle.stats.density import density
    from rstyle.stats.grouped.aggregate import aggregate
    from rstyle.stats.grouped.cross_tables import xtabs
    from rstyle.stats.htest.chi_squared import chisq_test
    from rstyle.stats.htest.correlation import cor_test
    from rstyle.stats.htest.fisher import fisher_test
    from rstyle.stats.htest.normality import shapiro_test
    from rstyle.stats.htest.one_way import kruskal_test, oneway_test
    from rstyle.stats.htest.pairwise import pairwise_t_test, pairwise_wilcox_test
    from rstyle.stats.htest.proportions import binom_test, prop_test
    from rstyle.stats.htest.student import t_test
    from rstyle.stats.htest.variances import bartlett_test, var_test
    from rstyle.stats.htest.wilcoxon import wilcox_test
    from rstyle.stats.loess import loess
    from rstyle.stats.lowess import lowess
    from rstyle.stats.multivariate.distance import mahalanobis
    from rstyle.stats.multivariate.principal import prcomp
    from rstyle.stats.smooth_spline import smooth_spline
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "AIC", "BIC", "IQR", "C", "Gamma", "TukeyHSD", "add1", "addmargins", "aggregate", "alias", "anova", "aov",
    "as_formula", "ave", "bartlett_test", "binom_test", "binomial", "biplot", "bw_SJ", "bw_bcv", "bw_nrd",
    "bw_nrd0", "bw_ucv", "case_names", "chisq_test", "coef", "coefficients", "complete_cases", "confint",
    "confint_default", "contr_SAS", "contr_helmert", "contr_poly", "contr_sum", "contr_treatment",
    "contrasts", "cooks_distance", "cor", "cor_test", "cov", "cov2cor", "covratio", "dbeta", "dbinom",
    "dcauchy", "dchisq", "density", "deviance", "dexp", "df", "df_residual", "dfbeta", "dfbetas", "dffits",
    "dgamma", "dgeom", "dhyper", "dlnorm", "dlogis", "dnbinom", "dnorm", "dpois", "drop1", "dt", "dummy_coef",
    "dunif", "dweibull", "extractAIC", "family", "fisher_test", "fitted", "fitted_values", "formula",
    "gaussian", "glm", "glm_control", "hatvalues", "influence", "influence_measures", "interaction_plot",
    "inverse_gaussian", "kruskal_test", "lm", "lm_influence", "loess", "logLik", "lowess", "mad",
    "mahalanobis", "make_link", "manova", "median", "model_frame", "model_matrix", "model_response",
    "model_tables", "na_exclude", "na_fail", "na_omit", "na_pass", "nobs", "oneway_test", "p_adjust",
    "pairwise_t_test", "pairwise_wilcox_test", "pbeta", "pbinom", "pcauchy", "pchisq", "pexp", "pf", "pgamma",
    "pgeom", "phyper", "plnorm", "plogis", "pnbinom", "pnorm", "poisson", "poly", "polym", "power", "ppois",
    "prcomp", "predict", "printCoefmat", "prop_test", "pt", "ptukey", "punif", "pweibull", "qbeta", "qbinom",
    "qcauchy", "qchisq", "qexp", "qf", "qgamma", "qgeom", "qhyper", "qlnorm", "qlogis", "qnbinom", "qnorm",
    "qpois", "qqline", "qqnorm", "qqplot", "qt", "qtukey", "quantile", "quasi", "quasibinomial",
    "quasipoisson", "qunif", "qweibull", "rbinom", "rcauchy", "rchisq", "reformulate", "relevel", "reorder",
    "resid", "residuals", "rexp", "rf", "rgamma", "rgeom", "rlnorm", "rlogis", "rnbinom", "rnorm", "rpois",
    "rstandard", "rstudent", "rt", "runif", "rweibull", "screeplot", "sd", "setNames", "shapiro_test",
    "sigma", "simulate", "smooth_spline", "step", "summary_aov", "summary_lm", "t_test", "termplot", "terms",
    "update", "var", "var_test", "variable_names", "vcov", "weighted_mean", "weighted_residuals", "weights",
    "wilcox_test", "with_contrasts", "xtabs",
]  # fmt: skip

NOT_STARRED = ("C", "df", "dt", "rf", "rt")


TRAITS = {
    "starts a plot": "biplot interaction.plot qqnorm qqplot screeplot termplot",
    "adds to a plot": "qqline",
    "returns NULL": "biplot interaction.plot qqline screeplot",
    "is invisible": "printCoefmat",
    "prints as text": "TukeyHSD add1 anova aov bartlett.test binom.test chisq.test cor.test drop1"
    " fisher.test glm kruskal.test lm loess manova oneway.test pairwise.t.test"
    " pairwise.wilcox.test prcomp prop.test shapiro.test smooth.spline t.test var.test"
    " wilcox.test",
    "shows its call": "AIC BIC aov bartlett.test binom.test chisq.test cor.test density fisher.test glm"
    " kruskal.test lm loess manova oneway.test pairwise.t.test pairwise.wilcox.test"
    " prop.test shapiro.test smooth.spline t.test update var.test wilcox.test xtabs",
    "takes a formula": "add1 aggregate alias aov as.formula bartlett.test cor.test drop1 formula glm"
    " kruskal.test lm loess manova model.frame model.matrix oneway.test prcomp"
    " shapiro.test step t.test terms update var.test wilcox.test xtabs",
    "evaluates in the data": "aggregate aov bartlett.test cor.test glm kruskal.test lm loess manova"
    " model.frame oneway.test prcomp shapiro.test t.test update var.test"
    " wilcox.test xtabs",
    "draws": "chisq.test fisher.test simulate",
    "makes a frame": "aggregate",
}


def formulas_only() -> list[object]:
    from rstyle.formulas.as_values import NESTED_MATRIX
    from rstyle.functions.fits import EXTRACTORS
    from rstyle.stats.htest.samples import PAIR

    return [NESTED_MATRIX, *EXTRACTORS, PAIR]
