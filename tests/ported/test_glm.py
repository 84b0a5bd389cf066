"""glm, aov and manova."""

import numpy as np
import pandas as pd
from ports import ported_from

from rstyle import *

prints_as_r = ported_from("cases/glm")


@prints_as_r
def test_logistic():
    mtcars = data("mtcars")
    fit = glm("am ~ wt + hp", family=binomial, data=mtcars)
    print(fit)
    print(summary(fit))
    print(np.exp(coef(fit)))
    print(logLik(fit))


@prints_as_r
def test_logistic_factor_response():
    iris = data("iris")
    d = iris.iloc[50:150]
    print(summary(glm("Species ~ Sepal.Length + Petal.Width", family=binomial, data=d)))


@prints_as_r
def test_probit_and_cloglog():
    infert = data("infert")
    print(coef(glm("case ~ spontaneous + induced", family=binomial(link="probit"), data=infert)))
    print(coef(glm("case ~ spontaneous + induced", family=binomial("cloglog"), data=infert)))


@prints_as_r
def test_binomial_counts():
    esoph = data("esoph")
    fit = glm("cbind(ncases, ncontrols) ~ agegp + alcgp", data=esoph, family=binomial())
    print(summary(fit))
    print(anova(fit))


@prints_as_r
def test_binomial_proportions():
    d = pd.DataFrame(
        {
            "dose": [1.0, 2.0, 4.0, 8.0, 16.0],
            "dead": [2.0, 5.0, 9.0, 14.0, 19.0],
            "n": [20.0, 20.0, 21.0, 19.0, 20.0],
        }
    )
    print(summary(glm("dead/n ~ log2(dose)", family=binomial, data=d, weights="n")))


@prints_as_r
def test_poisson():
    warpbreaks = data("warpbreaks")
    fit = glm("breaks ~ wool * tension", family=poisson, data=warpbreaks)
    print(summary(fit))
    print(anova(fit, test="Chisq"))
    print(drop1(fit, test="LRT"))


@prints_as_r
def test_poisson_offset():
    mtcars = data("mtcars")
    fit = glm("carb ~ wt + offset(log(hp))", family="poisson", data=mtcars)
    print(summary(fit))
    print(predict(fit, pd.DataFrame({"wt": [2.0, 4.0], "hp": [100.0, 200.0]}), type="response"))


@prints_as_r
def test_quasipoisson():
    InsectSprays = data("InsectSprays")
    fit = glm("count ~ spray", family=quasipoisson, data=InsectSprays)
    print(summary(fit))
    print(anova(fit, test="F"))


@prints_as_r
def test_gamma():
    mtcars = data("mtcars")
    trees = data("trees")
    print(summary(glm("Volume ~ log(Girth) + log(Height)", family=Gamma(link="log"), data=trees)))
    print(glm("mpg ~ wt", family=Gamma, data=mtcars))


@prints_as_r
def test_inverse_gaussian():
    mtcars = data("mtcars")
    print(glm("mpg ~ wt", family=inverse_gaussian, data=mtcars))


@prints_as_r
def test_gaussian_with_missing():
    airquality = data("airquality")
    print(summary(glm("Ozone ~ Wind + Temp", data=airquality)))


@prints_as_r
def test_aliased():
    mtcars = data("mtcars")
    print(summary(glm("am ~ wt + I(2 * wt) + hp", family=binomial, data=mtcars)))


@prints_as_r
def test_rank_tolerance_is_tighter_than_lm():
    cars = data("cars")
    d = cars
    d["year"] = d["speed"] + 1990
    rprint(glm("dist ~ year + I(year^2) + I(year^3)", data=d).rank)
    rprint(lm("dist ~ year + I(year^2) + I(year^3)", data=d).rank)


@prints_as_r
def test_predict():
    mtcars = data("mtcars")
    fit = glm("vs ~ mpg", family=binomial, data=mtcars)
    new = pd.DataFrame({"mpg": [15.0, 20.0, 30.0]})
    print(predict(fit, new))
    print(predict(fit, new, type="response", se_fit=True))


@prints_as_r
def test_residuals():
    mtcars = data("mtcars")
    fit = glm("carb ~ hp", family=poisson, data=mtcars)
    print(head(residuals(fit), 3))
    print(head(residuals(fit, type="pearson"), 3))
    print(head(residuals(fit, type="working"), 3))
    print(head(residuals(fit, type="response"), 3))
    print(head(rstandard(fit), 3))
    print(head(rstudent(fit), 3))
    print(head(cooks_distance(fit), 3))
    print(head(hatvalues(fit), 3))


@prints_as_r
def test_confint():
    infert = data("infert")
    fit = glm("case ~ spontaneous + induced", family=binomial, data=infert)
    print(round(confint(fit), 4))
    rprint(confint_default(fit))


@prints_as_r
def test_compare():
    infert = data("infert")
    f1 = glm("case ~ spontaneous", family=binomial, data=infert)
    f2 = glm("case ~ spontaneous + induced + education", family=binomial, data=infert)
    print(anova(f1, f2))
    print(anova(f1, f2, test="Rao"))


@prints_as_r
def test_step():
    infert = data("infert")
    best = step(glm("case ~ age + parity + spontaneous + induced", family=binomial, data=infert))


@prints_as_r
def test_separation_warns():
    d = pd.DataFrame({"x": [1.0, 2.0, 3.0, 4.0, 5.0, 6.0], "y": [0.0, 0.0, 0.0, 1.0, 1.0, 1.0]})
    fit = glm("y ~ x", family=binomial, data=d)
    print(round(fitted(fit), 3))


@prints_as_r
def test_refuses_response_out_of_range():
    mtcars = data("mtcars")
    rprint(glm("mpg ~ wt", family=binomial, data=mtcars))


@prints_as_r
def test_refuses_negative_counts():
    mtcars = data("mtcars")
    rprint(glm("I(carb - 2) ~ wt", family=poisson, data=mtcars))


@prints_as_r
def test_aov_one_way():
    chickwts = data("chickwts")
    fit = aov("weight ~ feed", data=chickwts)
    print(fit)
    print(summary(fit))
    print(TukeyHSD(fit))


@prints_as_r
def test_aov_two_way():
    warpbreaks = data("warpbreaks")
    fit = aov("breaks ~ wool * tension", data=warpbreaks)
    print(summary(fit))
    print(TukeyHSD(fit, "tension", conf_level=0.9))
    print(model_tables(fit, "means"))


@prints_as_r
def test_aov_missing():
    airquality = data("airquality")
    print(summary(aov("Ozone ~ factor(Month) + Wind", data=airquality)))


@prints_as_r
def test_aov_error_strata():
    npk = data("npk")
    print(summary(aov("sqrt(yield) ~ N * P * K + Error(block)", data=npk)))


@prints_as_r
def test_manova():
    iris = data("iris")
    fit = manova("cbind(Sepal.Length, Petal.Length) ~ Species", data=iris)
    print(summary(fit))
    print(summary(fit, test="Wilks"))
