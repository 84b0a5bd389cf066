"""The formula language."""

import numpy as np
import pandas as pd
from ports import ported_from

from rstyle import *

prints_as_r = ported_from("cases/formula")


@prints_as_r
def test_operators_crossing():
    mtcars = data("mtcars")
    print(coef(lm("mpg ~ wt * hp * am", data=mtcars)))
    print(coef(lm("mpg ~ (wt + hp + qsec)^2", data=mtcars)))
    print(coef(lm("mpg ~ (wt + hp + qsec)^3 - wt:hp:qsec - hp", data=mtcars)))
    print(coef(lm("mpg ~ wt^2", data=mtcars)))


@prints_as_r
def test_term_order():
    mtcars = data("mtcars")
    print(coef(lm("mpg ~ hp:wt + wt + qsec + hp", data=mtcars)))
    print(coef(lm("mpg ~ wt + hp:wt + wt:hp", data=mtcars)))


@prints_as_r
def test_spelling_is_normalised():
    mtcars = data("mtcars")
    print(lm("mpg~log( wt+1 )+I(hp^2/1000)+I(1/disp)+I(-qsec)", data=mtcars))
    print(lm("mpg ~ I(wt**2) + I(hp*1e-3) + I(disp/100000) + I(.5*qsec)", data=mtcars))


@prints_as_r
def test_intercept():
    cars = data("cars")
    print(coef(lm("dist ~ speed - 1", data=cars)))
    print(coef(lm("dist ~ 0 + speed", data=cars)))
    print(coef(lm("dist ~ -1 + speed + 1", data=cars)))
    print(coef(lm("dist ~ speed - 0", data=cars)))
    print(lm("dist ~ 1", data=cars))
    print(lm("dist ~ 0", data=cars))


@prints_as_r
def test_dot():
    iris = data("iris")
    trees = data("trees")
    swiss = data("swiss")
    print(coef(lm("Fertility ~ .", data=swiss)))
    print(coef(lm("Fertility ~ . - Catholic", data=swiss)))
    print(coef(lm("log(Volume) ~ .^2", data=trees)))
    print(coef(lm("Sepal.Length ~ . * Species", data=iris)))


@prints_as_r
def test_nesting():
    iris = data("iris")
    warpbreaks = data("warpbreaks")
    npk = data("npk")
    print(coef(lm("breaks ~ wool/tension", data=warpbreaks)))
    print(coef(lm("breaks ~ wool + tension %in% wool", data=warpbreaks)))
    print(coef(lm("Sepal.Length ~ Species/Petal.Length - 1", data=iris)))
    print(coef(lm("yield ~ (N + P)/K", data=npk)))


@prints_as_r
def test_interaction_without_margins():
    iris = data("iris")
    warpbreaks = data("warpbreaks")
    npk = data("npk")
    print(coef(lm("breaks ~ wool:tension", data=warpbreaks)))
    print(coef(lm("breaks ~ wool:tension - 1", data=warpbreaks)))
    print(coef(lm("breaks ~ tension + wool:tension", data=warpbreaks)))
    print(coef(lm("Sepal.Length ~ Petal.Length:Species", data=iris)))
    print(coef(lm("yield ~ N:P + P:K", data=npk)))


@prints_as_r
def test_no_intercept_factors():
    mtcars = data("mtcars")
    warpbreaks = data("warpbreaks")
    print(coef(lm("breaks ~ 0 + wool + tension", data=warpbreaks)))
    print(coef(lm("breaks ~ 0 + tension * wool", data=warpbreaks)))
    print(coef(lm("mpg ~ 0 + wt + factor(cyl) + factor(am)", data=mtcars)))
    print(coef(lm("mpg ~ 0 + wt:factor(cyl) + factor(am)", data=mtcars)))


@prints_as_r
def test_factor_calls():
    mtcars = data("mtcars")
    warpbreaks = data("warpbreaks")
    ToothGrowth = data("ToothGrowth")
    PlantGrowth = data("PlantGrowth")
    print(coef(lm("mpg ~ factor(cyl) + as.factor(gear)", data=mtcars)))
    print(coef(lm("mpg ~ factor(cyl, levels = c(8, 6, 4))", data=mtcars)))
    print(coef(lm("mpg ~ factor(am, labels = c('auto', 'manual'))", data=mtcars)))
    print(coef(lm('weight ~ relevel(group, ref = "trt2")', data=PlantGrowth)))
    print(coef(lm("len ~ factor(dose)", data=ToothGrowth)))
    print(coef(lm("breaks ~ interaction(wool, tension)", data=warpbreaks)))
    print(coef(lm("breaks ~ as.numeric(tension)", data=warpbreaks)))


@prints_as_r
def test_ordered_factors():
    mtcars = data("mtcars")
    esoph = data("esoph")
    print(coef(lm("mpg ~ ordered(carb)", data=mtcars)))
    print(coef(lm("ncases ~ agegp + tobgp", data=esoph)))


@prints_as_r
def test_logical_terms():
    mtcars = data("mtcars")
    print(coef(lm("mpg ~ I(wt > 3) + (hp >= 150)", data=mtcars)))
    print(coef(lm("mpg ~ I(cyl %in% c(4, 6) & !(am == 1)) * wt", data=mtcars)))
    print(coef(lm("mpg ~ 0 + I(wt > 3)", data=mtcars)))
    print(coef(lm("I(mpg > 20) ~ wt", data=mtcars)))


@prints_as_r
def test_text_columns_sort_as_in_r():
    d = pd.DataFrame(
        {
            "y": [3.1, 4.7, 2.2, 8.9, 5.3, 6.1, 7.7, 1.3, 9.4, 4.1],
            "g": ["beta", "Alpha", "alpha", "Zeta", "école", "beta", "Alpha", "alpha", "Zeta", "école"],
        }
    )
    print(coef(lm("y ~ g", data=d)))
    rprint(levels(factor(["b", "A", "a", "B", "_x", "10", "9", "a b", "ab", "a-b"])))


@prints_as_r
def test_unused_levels_are_dropped():
    iris = data("iris")
    d = iris.iloc[50:150]
    print(coef(lm("Sepal.Length ~ Species", data=d)))
    print(coef(lm("Sepal.Length ~ Species", data=iris, subset='Species != "setosa"')))
    print(head(model_matrix("~Species", d), 2))


@prints_as_r
def test_cut_and_ifelse():
    mtcars = data("mtcars")
    print(coef(lm("mpg ~ cut(hp, 3)", data=mtcars)))
    print(coef(lm("mpg ~ cut(wt, breaks = c(0, 2.5, 3.5, Inf), right = FALSE)", data=mtcars)))
    print(coef(lm('mpg ~ ifelse(am == 1, "m", "a") + pmax(wt - 3, 0)', data=mtcars)))


@prints_as_r
def test_arithmetic():
    mtcars = data("mtcars")
    print(
        coef(
            lm("log10(mpg) ~ sqrt(hp) + log(wt, 2) + log1p(disp) + exp(-drat) + abs(qsec - 18)", data=mtcars)
        )
    )
    print(
        coef(
            lm(
                "mpg ~ I(hp %/% 50) + I(carb %% 2) + sin(2 * pi * qsec/10) + I(-wt^2) + I(2^-drat)",
                data=mtcars,
            )
        )
    )
    print(coef(lm("1/mpg ~ I(wt - mean(wt)) + I((hp - median(hp))/sd(hp))", data=mtcars)))


@prints_as_r
def test_poly():
    cars = data("cars")
    trees = data("trees")
    fit = lm("dist ~ poly(speed, 3)", data=cars)
    print(coef(fit))
    print(predict(fit, pd.DataFrame({"speed": [3.0, 15.0, 30.0]})))
    print(predict(fit, data_frame(speed=12.0)))
    print(coef(lm("dist ~ poly(speed, 2, raw = TRUE)", data=cars)))
    print(coef(lm("Volume ~ poly(Girth, Height, degree = 2)", data=trees)))


@prints_as_r
def test_splines():
    cars = data("cars")
    women = data("women")
    fit = lm("weight ~ ns(height, df = 4)", data=women)
    print(coef(fit))
    print(predict(fit, pd.DataFrame({"height": [55.0, 60.5, 75.0]})))
    fit = lm("dist ~ bs(speed, df = 5)", data=cars)
    print(coef(fit))
    print(predict(fit, pd.DataFrame({"speed": [6.0, 12.5, 24.0]})))
    print(coef(lm("dist ~ bs(speed, knots = c(10, 18), degree = 2)", data=cars)))


@prints_as_r
def test_scale_remembers_training():
    mtcars = data("mtcars")
    fit = lm("mpg ~ scale(wt) + scale(hp, scale = FALSE)", data=mtcars)
    print(coef(fit))
    print(predict(fit, pd.DataFrame({"wt": [2.0, 4.0], "hp": [100.0, 200.0]})))


@prints_as_r
def test_offsets():
    mtcars = data("mtcars")
    print(coef(lm("mpg ~ wt + offset(-0.03 * hp)", data=mtcars)))
    fit = lm("mpg ~ wt", data=mtcars, offset="log(hp)")
    print(predict(fit, pd.DataFrame({"wt": [2.0, 4.0], "hp": [100.0, 200.0]})))


@prints_as_r
def test_contrasts_argument():
    warpbreaks = data("warpbreaks")
    PlantGrowth = data("PlantGrowth")
    InsectSprays = data("InsectSprays")
    print(
        coef(
            lm(
                "log(breaks) ~ wool * tension",
                data=warpbreaks,
                contrasts={"wool": "contr.sum", "tension": "contr.helmert"},
            )
        )
    )
    print(coef(lm("sqrt(count) ~ C(spray, contr.SAS)", data=InsectSprays)))
    print(coef(lm("weight ~ C(group, contr.treatment(3, base = 2))", data=PlantGrowth)))


@prints_as_r
def test_contrasts_option():
    iris = data("iris")
    options(contrasts=["contr.sum", "contr.poly"])
    print(coef(lm("Sepal.Length ~ Species * Petal.Width", data=iris)))


@prints_as_r
def test_contrast_matrices():
    rprint(contr_treatment(4))
    rprint(contr_sum(3))
    rprint(contr_helmert(4))
    rprint(np.round(contr_poly(4), 4))


@prints_as_r
def test_variables_from_scope():
    cars = data("cars")
    x = np.array([1.2, 2.9, 3.1, 4.8, 5.5, 7.1])
    y = np.array([2.3, 4.1, 5.9, 8.4, 9.9, 14.2])
    k = 2
    print(lm("y ~ x"))
    print(coef(lm("y ~ poly(x, k)")))
    print(coef(lm("dist ~ I(speed^k)", data=cars)))


@prints_as_r
def test_data_wins_over_scope():
    cars = data("cars")
    speed = np.array([1.0, 2.0, 3.0])
    print(coef(lm("dist ~ speed", data=cars)))


@prints_as_r
def test_matrix_terms():
    mtcars = data("mtcars")
    set_seed(4)
    X = matrix(rnorm(60), nrow=20)
    y = rnorm(20)
    print(coef(lm("y ~ X")))
    print(coef(lm("y ~ X[, 1:2]")))
    print(coef(lm("y ~ X[, -1] + X[, 1]")))
    print(coef(lm("mpg ~ cbind(wt, hp)", data=mtcars)))
    print(coef(lm('mpg ~ as.matrix(mtcars[, c("wt", "qsec")])', data=mtcars)))


@prints_as_r
def test_backticks():
    d = read_csv("../data/plots.csv", check_names=False)
    print(summary(lm("`yield (t/ha)` ~ `rain mm` * `soil type`", data=d)))


@prints_as_r
def test_chinese_names():
    d = pd.DataFrame(
        {
            "单宁": [11.03, 11.08, 13.26, 6.48, 5.85, 7.35, 4.01],
            "总酚": [9.98, 9.56, 8.55, 5.98, 6.03, 5.86, 3.86],
            "品种": ["甲", "甲", "b", "甲", "b", "b", "b"],
        }
    )
    rprint(d)
    print(summary(lm("单宁 ~ 总酚", data=d)))


@prints_as_r
def test_dates():
    d = pd.DataFrame(
        {
            "day": as_Date(["2024-01-05", "2024-02-11", "2024-03-02", "2024-05-20", "2024-06-01"]),
            "y": [3.2, 4.1, 4.0, 6.3, 6.9],
        }
    )
    rprint(d)
    print(coef(lm("y ~ day", data=d)))


@prints_as_r
def test_model_matrix():
    mtcars = data("mtcars")
    warpbreaks = data("warpbreaks")
    d = warpbreaks.iloc[[0, 9, 18, 27, 36, 45]]
    print(model_matrix("~wool * tension", d))
    print(head(model_matrix(lm("mpg ~ wt + factor(cyl)", data=mtcars)), 3))


@prints_as_r
def test_model_frame():
    airquality = data("airquality")
    rprint(head(model_frame("log(Ozone) ~ Wind + factor(Month)", data=airquality)))


@prints_as_r
def test_update():
    mtcars = data("mtcars")
    fit = lm("mpg ~ wt + hp", data=mtcars)
    print(update(fit, ". ~ . + qsec - hp"))
    print(update(fit, "log(.) ~ . * am"))
    d = mtcars.iloc[0:20]
    print(update(fit, data=d))


@prints_as_r
def test_formula_objects():
    mtcars = data("mtcars")
    trees = data("trees")
    f = as_formula("mpg~wt+hp")
    rprint(f)
    print(lm(f, data=mtcars))
    rprint(reformulate(["wt", "log(hp)"], response="mpg"))
    rprint(formula(lm("Volume ~ .", data=trees)))
    rprint(all_vars("log(y) ~ a * b + poly(x, 2)"))


@prints_as_r
def test_long_call_wraps():
    swiss = data("swiss")
    print(
        lm(
            "Fertility ~ Agriculture + Examination + Education + Catholic + Infant.Mortality + Agriculture:Education + I(Catholic > 50)",
            data=swiss,
            subset="Education < 30",
            na_action=na_exclude,
        )
    )


@prints_as_r
def test_response_on_the_right():
    mtcars = data("mtcars")
    print(coef(lm("mpg ~ mpg + wt", data=mtcars)))


@prints_as_r
def test_log_of_negative_drops_rows():
    mtcars = data("mtcars")
    fit = lm("mpg ~ log(wt - 2)", data=mtcars)
    print(coef(fit))
    rprint(nobs(fit))


@prints_as_r
def test_refuses_unknown_variable():
    cars = data("cars")
    rprint(lm("dist ~ sped", data=cars))


@prints_as_r
def test_refuses_unknown_function():
    cars = data("cars")
    rprint(lm("dist ~ lg(speed)", data=cars))


@prints_as_r
def test_refuses_bad_power():
    cars = data("cars")
    rprint(lm("dist ~ speed^0.5", data=cars))


@prints_as_r
def test_refuses_number_as_term():
    cars = data("cars")
    rprint(lm("dist ~ 2 * speed", data=cars))


@prints_as_r
def test_refuses_length_mismatch():
    cars = data("cars")
    z = np.array([1.0, 2.0, 3.0])
    rprint(lm("dist ~ speed + z", data=cars))


@prints_as_r
def test_refuses_one_level():
    iris = data("iris")
    rprint(lm("Sepal.Length ~ Species", data=iris, subset='Species == "setosa"'))


@prints_as_r
def test_refuses_new_level():
    mtcars = data("mtcars")
    fit = lm("mpg ~ factor(cyl)", data=mtcars)
    rprint(predict(fit, pd.DataFrame({"cyl": [4.0, 5.0]})))


@prints_as_r
def test_refuses_changed_type():
    cars = data("cars")
    fit = lm("dist ~ speed", data=cars)
    rprint(predict(fit, pd.DataFrame({"speed": ["4", "7"]})))


@prints_as_r
def test_refuses_poly_degree():
    mtcars = data("mtcars")
    rprint(lm("mpg ~ poly(cyl, 3)", data=mtcars))
