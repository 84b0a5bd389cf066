"""Traps in porting models from R."""

import pandas as pd
from ports import ported_from

from rstyle import *

prints_as_r = ported_from("cases/porting")


@prints_as_r
def test_term_order_sequential_anova():
    mtcars = data("mtcars")
    fit = lm("mpg ~ hp:wt + wt + factor(cyl) + hp + factor(am)", data=mtcars)
    print(coef(fit))
    print(anova(fit))


@prints_as_r
def test_dot_means_other_columns():
    trees = data("trees")
    swiss = data("swiss")
    print(coef(lm("Fertility ~ . - Examination", data=swiss)))
    print(coef(lm("log(Volume) ~ .^2", data=trees)))
    print(coef(lm("Volume ~ . + log(Height)", data=trees)))


@prints_as_r
def test_names_with_dots():
    stackloss = data("stackloss")
    fit = lm("stack.loss ~ Air.Flow * Water.Temp + log(Acid.Conc.)", data=stackloss)
    print(summary(fit))
    nd = data_frame(**{"Air.Flow": 60.0, "Water.Temp": 21.0, "Acid.Conc.": 85.0})
    print(predict(fit, newdata=nd))


@prints_as_r
def test_caret_power_versus_crossing():
    cars = data("cars")
    mtcars = data("mtcars")
    print(coef(lm("dist ~ speed + I(speed^2)", data=cars)))
    print(coef(lm("dist ~ speed^2", data=cars)))
    print(coef(lm("mpg ~ (wt + qsec + am)^2", data=mtcars)))


@prints_as_r
def test_poly_keeps_training_basis():
    cars = data("cars")
    fit = lm("dist ~ poly(speed, degree = 3)", data=cars)
    print(coef(fit))
    nd = pd.DataFrame({"speed": [6.5, 30.0]})
    print(predict(fit, newdata=nd, interval="prediction"))


@prints_as_r
def test_bspline_beyond_boundary():
    women = data("women")
    fit = lm("weight ~ splines::bs(height, df = 4)", data=women)
    print(coef(fit))
    nd = pd.DataFrame({"height": [56.0, 64.5, 75.0]})
    print(predict(fit, newdata=nd))


@prints_as_r
def test_scale_with_missing_values():
    airquality = data("airquality")
    fit = lm("Ozone ~ scale(Solar.R) + scale(Wind)", data=airquality)
    print(summary(fit))
    nd = data_frame(**{"Solar.R": 150.0, "Wind": 8.0})
    print(predict(fit, newdata=nd))


@prints_as_r
def test_computed_factor_at_predict():
    mtcars = data("mtcars")
    fit = lm("mpg ~ factor(floor(wt)) + hp", data=mtcars)
    print(coef(fit))
    nd = pd.DataFrame({"wt": [3.9, 3.1], "hp": [120.0, 200.0]})
    print(predict(fit, newdata=nd))


@prints_as_r
def test_level_order_and_reference():
    d = pd.DataFrame(
        {
            "y": [3.1, 7.4, 5.2, 3.8, 8.3, 4.5, 2.6, 6.9],
            "g": ["west", "east", "north", "west", "east", "north", "west", "east"],
            "k": [10.0, 2.0, 9.0, 10.0, 2.0, 9.0, 2.0, 10.0],
        }
    )
    print(coef(lm("y ~ g", data=d)))
    print(coef(lm("y ~ factor(k)", data=d)))
    d["h"] = relevel(factor(d["g"]), ref="west")
    print(coef(lm("y ~ h", data=d)))
    print(coef(lm("y ~ h", data=d, subset='h != "west"')))
    d["o"] = factor(d["g"], levels=["west", "north", "east"], ordered=True)
    print(coef(lm("y ~ o", data=d)))


@prints_as_r
def test_logical_response_and_predictor():
    mtcars = data("mtcars")
    d = pd.DataFrame(
        {
            "ok": [False, False, True, False, False, True, True, False, True, True],
            "x": range(1, 11),
            "flag": [True, False, True, True, False, False, True, False, False, True],
        }
    )
    print(coef(glm("ok ~ x + flag", family=binomial, data=d)))
    print(coef(lm("ok ~ x + flag", data=d)))
    print(coef(lm("mpg ~ I(wt > 3)", data=mtcars)))


@prints_as_r
def test_factor_response_first_level_fails():
    warpbreaks = data("warpbreaks")
    ToothGrowth = data("ToothGrowth")
    print(coef(glm("supp ~ len", family=binomial, data=ToothGrowth)))
    print(coef(glm('relevel(supp, ref = "VC") ~ len', family=binomial, data=ToothGrowth)))
    print(coef(glm("tension ~ breaks", family=binomial, data=warpbreaks)))


@prints_as_r
def test_empty_cell_in_interaction():
    warpbreaks = data("warpbreaks")
    d = warpbreaks.iloc[0:45]
    fit = lm("breaks ~ wool * tension", data=d)
    print(coef(fit))
    print(anova(fit))
    print(coef(glm("breaks ~ wool * tension", family=poisson, data=d)))


@prints_as_r
def test_nested_factor_unique_labels():
    d = pd.DataFrame(
        {
            "site": ["n", "n", "n", "n", "n", "n", "s", "s", "s", "s", "s", "s"],
            "pen": ["p1", "p1", "p1", "p2", "p2", "p2", "p3", "p3", "p3", "p4", "p4", "p4"],
            "y": [5.13, 4.62, 5.71, 6.84, 7.37, 6.12, 9.26, 8.41, 8.93, 7.75, 8.38, 7.24],
        }
    )
    fit = lm("y ~ site/pen", data=d)
    print(coef(fit))
    print(anova(fit))
    print(summary(aov("y ~ site + pen %in% site", data=d)))


@prints_as_r
def test_anova_larger_model_first():
    LifeCycleSavings = data("LifeCycleSavings")
    small = lm("sr ~ pop15", data=LifeCycleSavings)
    big = lm("sr ~ pop15 + pop75 + ddpi", data=LifeCycleSavings)
    print(anova(big, small))


@prints_as_r
def test_no_intercept_r_squared_and_f():
    trees = data("trees")
    PlantGrowth = data("PlantGrowth")
    print(summary(lm("Volume ~ 0 + Girth", data=trees)))
    print(summary(lm("log(weight) ~ group - 1", data=PlantGrowth)))


@prints_as_r
def test_huge_predictor_values():
    longley = data("longley")
    d = pd.DataFrame(
        {"x": [2.1e15, 2.6e15, 3.3e15, 3.7e15, 4.4e15, 5.2e15], "y": [9.1, 8.2, 7.6, 6.3, 5.9, 4.4]}
    )
    fit = lm("y ~ x", data=d)
    print(anova(fit))
    print(fitted(fit))
    print(coef(lm("Employed ~ .", data=longley)))


@prints_as_r
def test_aov_error_strata():
    npk = data("npk")
    fit = aov("log(yield) ~ N * P * K + Error(block)", data=npk)
    print(summary(fit))


@prints_as_r
def test_binomial_counts_response():
    esoph = data("esoph")
    fit = glm("cbind(ncases, ncontrols) ~ alcgp", family=binomial, data=esoph)
    print(summary(fit))
    print(
        coef(
            glm(
                "ncases / (ncases + ncontrols) ~ alcgp",
                family=binomial,
                data=esoph,
                weights="ncases + ncontrols",
            )
        )
    )


@prints_as_r
def test_gamma_dispersion_and_aic():
    trees = data("trees")
    fit = glm("Volume ~ log(Girth) + Height", family=Gamma, data=trees)
    print(summary(fit))


@prints_as_r
def test_glm_confint_is_profiled():
    mtcars = data("mtcars")
    fit = glm("vs ~ mpg", family=binomial, data=mtcars)
    print(round(confint(fit), 4))


@prints_as_r
def test_glm_analysis_of_deviance():
    infert = data("infert")
    fit = glm("case ~ spontaneous + induced + education", family=binomial, data=infert)
    print(anova(fit, test="Chisq"))
    print(anova(fit, test="Rao"))


@prints_as_r
def test_pls_scaled_coefficients():
    mtcars = data("mtcars")
    fit = plsr("mpg ~ disp + hp + wt + qsec", ncomp=2, data=mtcars, scale=True)
    print(coef(fit, intercept=True))
    raw = plsr("mpg ~ disp + hp + wt + qsec", ncomp=2, data=mtcars)
    print(coef(raw, intercept=True))
    nd = mtcars.iloc[0:3]
    print(predict(fit, newdata=nd, ncomp=2))


@prints_as_r
def test_pls_component_signs():
    swiss = data("swiss")
    fit = plsr("Fertility ~ .", ncomp=3, data=swiss, scale=True)
    print(loadings(fit))
    rprint(head(scores(fit), n=4))
    pc = pcr("Fertility ~ .", ncomp=2, data=swiss, scale=True)
    print(loadings(pc))


@prints_as_r
def test_pls_explained_variance():
    oliveoil = data("oliveoil")
    fit = plsr("sensory ~ chemical", ncomp=3, data=oliveoil, scale=True)
    print(summary(fit))


@prints_as_r
def test_pls_seeded_cross_validation():
    attitude = data("attitude")
    set_seed(41)
    fit = plsr("rating ~ .", ncomp=3, data=attitude, scale=True, validation="CV", segments=5)
    print(summary(fit))
    print(R2(fit))


@prints_as_r
def test_pls_jackknife_tests():
    stackloss = data("stackloss")
    fit = plsr("stack.loss ~ .", ncomp=2, data=stackloss, scale=True, validation="LOO", jackknife=True)
    print(jack_test(fit, ncomp=2))
    print(jack_test(fit, ncomp=1, use_mean=False))


@prints_as_r
def test_pls_scores_for_new_rows():
    rock = data("rock")
    fit = plsr("perm ~ area + peri + shape", ncomp=2, data=rock, scale=True)
    rprint(head(scores(fit), n=3))
    nd = rock.iloc[0:3]
    print(predict(fit, newdata=nd, type="scores"))
    rprint(fit.projection)
