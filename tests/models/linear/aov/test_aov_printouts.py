"""Analysis of variance prints as in R."""

import numpy as np
from ports import ported_from

from rstyle import *

prints_as_r = ported_from("models/linear/aov/anova")


@prints_as_r
def test_aliased_terms():
    npk = data("npk")
    fit = aov("yield ~ block + N * P * K", npk)
    rprint(fit)
    rprint(summary(fit, intercept=True))
    rprint(coef(fit))
    rprint(confint(fit, [11, 12]))
    rprint(list(vcov(fit).shape))
    rprint(summary(fit)[0])
    rprint(summary_lm(fit))
    rprint(anova(fit))


@prints_as_r
def test_empty_and_saturated():
    npk = data("npk")
    rprint(aov("yield ~ 1", npk))
    rprint(summary(aov("yield ~ 0", npk)))
    fit = aov("yield ~ N * P", npk.iloc[:4])
    rprint(fit)
    rprint(summary(fit))


@prints_as_r
def test_arguments_for_lm():
    airquality = data("airquality")
    fit = aov("Ozone ~ factor(Month)", weights="Temp", data=airquality, subset="Day > 2")
    rprint(fit)
    rprint(update(fit, ". ~ . + Wind"))
    rprint(predict(fit, {"Month": [6]}))
    rprint(fit, intercept=True)


@prints_as_r
def test_split():
    warpbreaks = data("warpbreaks")
    fit = aov("breaks ~ wool * tension", warpbreaks)
    rprint(summary(fit, split={"tension": {"L": 1, "Q": 2}, "wool": {"z": 1}}))
    rprint(summary(fit, split={"tension": [1, [1, 2]]}, expand_split=False))


@prints_as_r
def test_tukey_unbalanced():
    mtcars = data("mtcars")
    fit = aov("wt ~ factor(cyl) * factor(gear)", mtcars)
    rprint(TukeyHSD(fit))
    rprint(TukeyHSD(fit, 1, ordered=True, conf_level=0.975), digits=3)
    rprint(TukeyHSD(fit)[1])


@prints_as_r
def test_tukey_with_a_covariate():
    iris = data("iris")
    fit = aov("Sepal.Length ~ Petal.Width + Species", iris)
    rprint(TukeyHSD(fit, "Species"))
    rprint(TukeyHSD(fit))


@prints_as_r
def test_tables_balanced():
    warpbreaks = data("warpbreaks")
    fit = aov("breaks ~ wool * tension", warpbreaks)
    rprint(model_tables(fit, se=True))
    tables = model_tables(fit, "means", se=True, cterms=["tension", "wool:tension"])
    rprint(tables)
    rprint(tables.n)
    rprint(tables.tables.tension)
    rprint(tables.tables["wool:tension"])


@prints_as_r
def test_tables_unbalanced():
    mtcars = data("mtcars")
    fit = aov("qsec ~ factor(cyl) * factor(gear)", mtcars)
    rprint(model_tables(fit))
    rprint(model_tables(fit, "means").n)


@prints_as_r
def test_strata():
    npk = data("npk")
    fit = aov("log(yield) ~ N * P * K + Error(block)", npk)
    rprint(fit)
    rprint(coef(fit))
    rprint(fit.block)
    rprint(summary(fit[2]))
    rprint(summary(fit)["Error: Within"][0])
    rprint(model_tables(fit, se=True))


@prints_as_r
def test_strata_nested_and_singular():
    npk = data("npk")
    rprint(aov("log(yield) ~ N * P + Error(block / (N * P))", npk))
    rprint(summary(aov("log(yield) ~ N + Error(block:N)", npk)))


@prints_as_r
def test_manova():
    mtcars = data("mtcars")
    fit = manova("cbind(mpg, log(hp), qsec) ~ factor(cyl) + wt", data=mtcars)
    rprint(fit)
    rprint(summary(fit, test="Hotelling-Lawley", intercept=True))
    rprint(summary(fit, "Roy").stats)
    rprint(summary(fit).SS)
    rprint(summary_aov(fit))
    rprint(coef(fit))


@prints_as_r
def test_manova_of_dependent_responses():
    mtcars = data("mtcars")
    rprint(summary(manova("cbind(mpg, hp, mpg + hp) ~ wt", mtcars)))


@prints_as_r
def test_anova_of_several_responses():
    iris = data("iris")
    fit = lm("cbind(Sepal.Length, Sepal.Width, Petal.Length, Petal.Width) ~ Species", iris)
    rprint(anova(fit))
    rprint(anova(update(fit, ". ~ 1"), fit, X="~1", test="Spherical"))
    parts = {"organ": ["s", "s", "p", "p"], "side": ["l", "w", "l", "w"]}
    rprint(anova(fit, M="~ organ + side", X="~1", idata=parts, test="Wilks"))
    rprint(anova(fit, T=np.array([[1, -1, 0, 0], [0, 0.5, -1, 0.5]])))
    rprint(anova(fit, X=cbind(1, [1, 2, 3, 4])))


@prints_as_r
def test_a_fit_as_the_formula():
    chickwts, mtcars = data("chickwts"), data("mtcars")
    fit = lm("weight ~ feed", data=chickwts, subset='feed %in% c("casein", "linseed", "soybean")')
    rprint(TukeyHSD(aov(fit)))
    rprint(summary(aov(fit, data=head(chickwts, 65))))
    rprint(summary(manova(lm("cbind(mpg, hp) ~ wt", data=mtcars, weights="gear"))))


@prints_as_r
def test_residuals_of_strata():
    fit = aov("log(yield) ~ N * P * K + Error(block)", data=data("npk"))
    rprint(residuals(fit.Within))
    rprint(fitted(fit["block"]))


@prints_as_r
def test_unbalanced_tables_of_three_factors():
    rprint(model_tables(aov("yield ~ N * P * K", data("npk").iloc[1:]), "means"))
