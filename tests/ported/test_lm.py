"""The lm toolkit."""

import numpy as np
import pandas as pd
from ports import ported_from

from rstyle import *

prints_as_r = ported_from("cases/lm")


@prints_as_r
def test_many_terms():
    mtcars = data("mtcars")
    print(summary(lm("mpg ~ .", data=mtcars)))


@prints_as_r
def test_longley():
    longley = data("longley")
    print(summary(lm("Employed ~ .", data=longley)))


@prints_as_r
def test_through_the_origin():
    cars = data("cars")
    print(summary(lm("dist ~ speed - 1", data=cars)))


@prints_as_r
def test_intercept_only():
    mtcars = data("mtcars")
    print(summary(lm("mpg ~ 1", data=mtcars)))


@prints_as_r
def test_empty_model():
    cars = data("cars")
    print(summary(lm("dist ~ 0", data=cars)))


@prints_as_r
def test_few_rows():
    trees = data("trees")
    d = trees.iloc[0:6]
    print(summary(lm("Volume ~ Girth", data=d)))


@prints_as_r
def test_no_residual_df():
    trees = data("trees")
    d = trees.iloc[0:3]
    print(summary(lm("Volume ~ Girth + Height", data=d)))


@prints_as_r
def test_more_columns_than_rows():
    mtcars = data("mtcars")
    d = mtcars.iloc[[0, 4, 8, 19]]
    print(lm("mpg ~ wt + hp + qsec + drat + disp", data=d))


@prints_as_r
def test_aliased():
    mtcars = data("mtcars")
    d = mtcars
    d["both"] = d["wt"] + 2 * d["drat"]
    fit = lm("mpg ~ wt + drat + both + hp", data=d)
    print(fit)
    print(summary(fit))
    print(vcov(fit))
    print(confint(fit))
    print(anova(fit))


@prints_as_r
def test_empty_cell():
    mtcars = data("mtcars")
    print(summary(lm("mpg ~ factor(cyl) * factor(gear) + wt", data=mtcars)))


@prints_as_r
def test_nearly_aliased():
    cars = data("cars")
    d = cars
    d["year"] = d["speed"] + 1990
    print(coef(lm("dist ~ year + I(year^2) + I(year^3) + I(year^4)", data=d)))


@prints_as_r
def test_predict_non_estimable():
    mtcars = data("mtcars")
    d = mtcars
    d["wt2"] = 2 * d["wt"]
    fit = lm("mpg ~ wt + wt2", data=d)
    print(predict(fit, pd.DataFrame({"wt": [2.0, 3.0], "wt2": [4.0, 1.0]})))


@prints_as_r
def test_missing_values():
    airquality = data("airquality")
    fit = lm("Ozone ~ Solar.R + Wind + Temp", data=airquality)
    print(summary(fit))
    print(head(residuals(fit), 8))
    print(predict(fit, head(airquality)))


@prints_as_r
def test_na_exclude():
    airquality = data("airquality")
    fit = lm("Ozone ~ Wind", data=airquality, na_action=na_exclude)
    print(head(residuals(fit), 8))
    print(head(fitted(fit), 8))
    print(head(predict(fit), 8))
    print(head(rstandard(fit), 8))


@prints_as_r
def test_refuses_na_fail():
    airquality = data("airquality")
    rprint(lm("Ozone ~ Wind", data=airquality, na_action=na_fail))


@prints_as_r
def test_weights():
    mtcars = data("mtcars")
    fit = lm("mpg ~ wt", data=mtcars, weights="1/hp")
    print(summary(fit))
    print(anova(fit))
    print(logLik(fit))
    print(predict(fit, pd.DataFrame({"wt": [2.0, 3.0]}), interval="confidence"))


@prints_as_r
def test_zero_weights():
    cars = data("cars")
    w = rep([1, 0, 2, 1.5, 3], 10)
    fit = lm("dist ~ speed", data=cars, weights=w)
    print(summary(fit))
    rprint(nobs(fit))
    print(head(residuals(fit)))


@prints_as_r
def test_refuses_negative_weights():
    mtcars = data("mtcars")
    rprint(lm("mpg ~ wt", data=mtcars, weights="hp - 100"))


@prints_as_r
def test_refuses_infinite():
    mtcars = data("mtcars")
    rprint(lm("mpg ~ log(am)", data=mtcars))


@prints_as_r
def test_refuses_no_rows():
    mtcars = data("mtcars")
    rprint(lm("mpg ~ wt", data=mtcars, subset="wt > 100"))


@prints_as_r
def test_subset():
    cars = data("cars")
    mtcars = data("mtcars")
    print(summary(lm("mpg ~ wt", data=mtcars, subset="cyl > 4 & hp < 250")))
    print(lm("dist ~ speed", data=cars, subset="-c(23, 49)"))
    print(lm("dist ~ speed", data=cars, subset="1:20"))


@prints_as_r
def test_offset_summary():
    mtcars = data("mtcars")
    print(summary(lm("mpg ~ wt + offset(-0.03 * hp)", data=mtcars)))


@prints_as_r
def test_correlation():
    stackloss = data("stackloss")
    print(summary(lm("stack.loss ~ .", data=stackloss), correlation=True))


@prints_as_r
def test_summary_parts():
    mtcars = data("mtcars")
    s = summary(lm("mpg ~ wt + hp", data=mtcars))
    rprint(s.coefficients)
    print(coef(s))
    rprint(s.r_squared)
    rprint(s.adj_r_squared)
    rprint(s.sigma)
    rprint(s.fstatistic)
    rprint(s.cov_unscaled)


@prints_as_r
def test_extractors():
    LifeCycleSavings = data("LifeCycleSavings")
    fit = lm("sr ~ .", data=LifeCycleSavings)
    print(confint(fit))
    print(confint(fit, "pop15", level=0.9))
    print(vcov(fit))
    print(logLik(fit))
    rprint(AIC(fit))
    rprint(BIC(fit))
    rprint(deviance(fit))
    rprint(sigma(fit))
    rprint(df_residual(fit))
    rprint(extractAIC(fit))
    rprint(fit.rank)
    rprint(head(fit.fitted_values))


@prints_as_r
def test_predict_intervals():
    mtcars = data("mtcars")
    fit = lm("mpg ~ wt + factor(cyl)", data=mtcars)
    new = pd.DataFrame({"wt": [2.2, 3.4, 5.0], "cyl": [4.0, 8.0, 8.0]})
    print(predict(fit, new))
    print(predict(fit, new, interval="confidence", level=0.99))
    print(predict(fit, newdata=new, interval="prediction"))
    print(predict(fit, new, se_fit=True))
    print(predict(update(fit, "log(.) ~ ."), new, type="terms"))


@prints_as_r
def test_influence():
    stackloss = data("stackloss")
    fit = lm("stack.loss ~ .", data=stackloss)
    print(hatvalues(fit))
    print(cooks_distance(fit))
    print(rstandard(fit))
    print(rstudent(fit))
    rprint(dffits(fit))
    rprint(covratio(fit))
    rprint(head(dfbeta(fit), 3))
    rprint(head(dfbetas(fit), 3))


@prints_as_r
def test_influence_measures():
    trees = data("trees")
    im = influence_measures(lm("Volume ~ Girth + Height", data=trees))
    print(im)
    print(summary(im))


@prints_as_r
def test_partial_residuals():
    trees = data("trees")
    print(head(residuals(lm("Volume ~ Girth + Height", data=trees), type="partial"), 3))


@prints_as_r
def test_several_responses():
    mtcars = data("mtcars")
    fit = lm("cbind(mpg, hp) ~ wt + am", data=mtcars)
    print(fit)
    print(summary(fit))
    print(predict(fit, head(mtcars, 3)))
    print(vcov(fit))


@prints_as_r
def test_anova_sequential():
    mtcars = data("mtcars")
    iris = data("iris")
    print(anova(lm("Sepal.Length ~ Petal.Length * Species", data=iris)))
    print(anova(lm("mpg ~ poly(hp, 2) + factor(cyl) + wt", data=mtcars)))


@prints_as_r
def test_anova_compare():
    LifeCycleSavings = data("LifeCycleSavings")
    f0 = lm("sr ~ 1", data=LifeCycleSavings)
    f1 = lm("sr ~ pop15", data=LifeCycleSavings)
    f2 = lm("sr ~ pop15 + pop75 + dpi + ddpi", data=LifeCycleSavings)
    print(anova(f0, f1, f2))
    print(anova(f2, f1))
    rprint(AIC(f0, f1, f2))


@prints_as_r
def test_refuses_anova_on_different_rows():
    airquality = data("airquality")
    print(anova(lm("Ozone ~ Wind", data=airquality), lm("Ozone ~ Wind + Solar.R", data=airquality)))


@prints_as_r
def test_drop1_add1():
    mtcars = data("mtcars")
    fit = lm("mpg ~ wt * factor(cyl) + hp", data=mtcars)
    print(drop1(fit))
    print(drop1(fit, test="F"))
    print(add1(fit, "~ . + qsec + am", test="F"))


@prints_as_r
def test_step_backward():
    swiss = data("swiss")
    best = step(lm("Fertility ~ .", data=swiss))
    rprint(formula(best))


@prints_as_r
def test_step_both():
    mtcars = data("mtcars")
    best = step(lm("mpg ~ 1", data=mtcars), scope="~ wt * hp + qsec + am", direction="both")
    print(best)


@prints_as_r
def test_step_quiet_bic():
    mtcars = data("mtcars")
    print(step(lm("mpg ~ .", data=mtcars), trace=0, k=np.log(32)))


@prints_as_r
def test_lowess():
    women = data("women")
    rprint(lowess(women["height"], women["weight"]))


@prints_as_r
def test_residual_tests():
    cars = data("cars")
    ToothGrowth = data("ToothGrowth")
    fit = lm("dist ~ speed", data=cars)
    print(shapiro_test(residuals(fit)))
    print(cor_test(cars["speed"], cars["dist"]))
    print(t_test("len ~ supp", data=ToothGrowth))
