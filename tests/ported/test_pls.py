"""The pls toolkit."""

import numpy as np
from ports import ported_from

from rstyle import *

prints_as_r = ported_from("cases/pls")


@prints_as_r
def test_no_validation():
    yarn = data("yarn")
    fit = plsr("density ~ NIR", 6, data=yarn)
    print(fit)
    print(summary(fit))
    print(explvar(fit))


@prints_as_r
def test_one_component():
    mtcars = data("mtcars")
    fit = plsr("mpg ~ .", ncomp=1, data=mtcars, validation="LOO")
    print(summary(fit))
    print(coef(fit))


@prints_as_r
def test_default_components():
    longley = data("longley")
    print(summary(plsr("Employed ~ .", data=longley, scale=True, validation="LOO")))


@prints_as_r
def test_scaled_jackknife():
    mtcars = data("mtcars")
    fit = plsr("mpg ~ .", ncomp=4, data=mtcars, scale=True, validation="LOO", jackknife=True)
    print(summary(fit))
    print(jack_test(fit, ncomp=2))
    print(coef(fit, ncomp=2, intercept=True))
    print(predict(fit, head(mtcars, 3), ncomp=2))


@prints_as_r
def test_scale_vector():
    trees = data("trees")
    print(coef(plsr("Volume ~ Girth + Height", ncomp=1, data=trees, scale=[3, 6])))


@prints_as_r
def test_uncentred():
    attitude = data("attitude")
    fit = plsr("rating ~ .", ncomp=3, data=attitude, center=False, validation="LOO")
    print(summary(fit))
    print(coef(fit, intercept=True))


@prints_as_r
def test_random_segments():
    gasoline = data("gasoline")
    set_seed(1)
    fit = plsr("octane ~ NIR", ncomp=6, data=gasoline, validation="CV")
    print(fit)
    print(summary(fit))


@prints_as_r
def test_uneven_random_segments():
    mtcars = data("mtcars")
    set_seed(42)
    print(summary(pcr("mpg ~ .", data=mtcars, scale=True, validation="CV")))


@prints_as_r
def test_segment_types():
    yarn = data("yarn")
    print(
        RMSEP(
            plsr("density ~ NIR", ncomp=4, data=yarn, validation="CV", segments=4, segment_type="consecutive")
        )
    )
    print(
        RMSEP(
            plsr("density ~ NIR", ncomp=4, data=yarn, validation="CV", segments=5, segment_type="interleaved")
        )
    )
    print(
        RMSEP(
            plsr(
                "density ~ NIR", ncomp=4, data=yarn, validation="CV", length_seg=7, segment_type="consecutive"
            )
        )
    )


@prints_as_r
def test_own_segments():
    yarn = data("yarn")
    s = [range(1, 9), range(9, 21), range(21, 29)]
    print(summary(plsr("density ~ NIR", ncomp=3, data=yarn, validation="CV", segments=s)))


@prints_as_r
def test_cvsegments():
    set_seed(3)
    rprint(cvsegments(11, 3))
    rprint(cvsegments(12, 3, nrep=2, type="consecutive"))


@prints_as_r
def test_uneven_jackknife_warns():
    swiss = data("swiss")
    fit = plsr(
        "Fertility ~ .",
        ncomp=2,
        data=swiss,
        validation="CV",
        segments=5,
        segment_type="interleaved",
        jackknife=True,
    )
    print(jack_test(fit))


@prints_as_r
def test_jackknife_variances():
    stackloss = data("stackloss")
    fit = plsr("stack.loss ~ .", ncomp=2, data=stackloss, validation="LOO", jackknife=True)
    print(var_jack(fit))
    print(var_jack(fit, ncomp=1, covariance=True))
    print(jack_test(fit, ncomp=range(1, 3), use_mean=False))
    rprint(jack_test(fit).pvalues)


@prints_as_r
def test_error_measures():
    yarn = data("yarn")
    train = yarn.iloc[0:21]
    test = yarn.iloc[21:28]
    fit = plsr("density ~ NIR", ncomp=5, data=train, validation="LOO")
    print(MSEP(fit))
    print(RMSEP(fit, estimate="train"))
    print(RMSEP(fit, newdata=test))
    print(RMSEP(fit, estimate="all", newdata=test))
    print(R2(fit))
    print(R2(fit, estimate="all", newdata=test, intercept=False))
    rprint(RMSEP(fit, ncomp=range(2, 4)).val)
    rprint(fit.validation.PRESS)
    rprint(fit.validation.adj)


@prints_as_r
def test_several_responses():
    mtcars = data("mtcars")
    fit = plsr("cbind(mpg, qsec) ~ wt + hp + disp + drat", ncomp=3, data=mtcars, scale=True, validation="LOO")
    print(summary(fit))
    print(R2(fit))
    print(predict(fit, head(mtcars, 2)))


@prints_as_r
def test_parts():
    longley = data("longley")
    fit = plsr("Employed ~ .", ncomp=3, data=longley, scale=True)
    print(scores(fit))
    print(loadings(fit))
    print(loading_weights(fit))
    print(Yscores(fit))
    print(Yloadings(fit))
    rprint(fit.projection)
    rprint(fit.Xmeans)
    rprint(compnames(fit, explvar=True))
    rprint(respnames(fit))
    rprint(prednames(fit))


@prints_as_r
def test_coef_shapes():
    swiss = data("swiss")
    fit = plsr("Fertility ~ .", ncomp=3, data=swiss)
    print(coef(fit, ncomp=range(1, 4)))
    print(coef(fit, comps=2))
    rprint(drop(coef(fit)))


@prints_as_r
def test_predict_shapes():
    gasoline = data("gasoline")
    yarn = data("yarn")
    fit = plsr("density ~ NIR", ncomp=3, data=yarn)
    new = yarn.iloc[24:28]
    print(predict(fit, new))
    print(predict(fit, new, comps=range(1, 3)))
    print(predict(fit, new, type="scores"))
    gas = plsr("octane ~ NIR", ncomp=3, data=gasoline)
    last = gasoline.iloc[56:60]
    print(predict(gas, last["NIR"], ncomp=3))


@prints_as_r
def test_fitted_and_residuals():
    oliveoil = data("oliveoil")
    fit = plsr("sensory ~ chemical", ncomp=1, data=oliveoil)
    print(fitted(fit))
    print(residuals(fit))


@prints_as_r
def test_factors_and_missing():
    airquality = data("airquality")
    fit = plsr("Ozone ~ Solar.R + Wind + Temp + factor(Month)", ncomp=3, data=airquality, validation="LOO")
    print(summary(fit))
    print(coef(fit))
    print(predict(fit, airquality.iloc[[0, 4, 39, 69, 99, 129]], ncomp=3))


@prints_as_r
def test_subset():
    yarn = data("yarn")
    print(RMSEP(plsr("density ~ NIR", ncomp=3, data=yarn, subset="train")))


@prints_as_r
def test_simpls():
    attitude = data("attitude")
    oliveoil = data("oliveoil")
    fit = plsr("sensory ~ chemical", ncomp=3, data=oliveoil, method="simpls", validation="LOO")
    print(fit)
    print(summary(fit))
    print(coef(fit))
    print(loadings(plsr("rating ~ .", ncomp=2, data=attitude, method="simpls")))


@prints_as_r
def test_oscorespls():
    oliveoil = data("oliveoil")
    fit = plsr("sensory ~ chemical", ncomp=2, data=oliveoil, method="oscorespls")
    print(fit)
    print(round(coef(fit), 3))
    rprint(np.round(head(np.abs(loading_weights(fit))), 3))


@prints_as_r
def test_widekernelpls():
    gasoline = data("gasoline")
    fit = plsr("octane ~ NIR", ncomp=4, data=gasoline, method="widekernelpls", validation="LOO")
    print(summary(fit))


@prints_as_r
def test_nipals_with_holes():
    airquality = data("airquality")
    fit = plsr("Temp ~ Ozone + Solar.R + Wind", ncomp=2, data=airquality, method="nipalspls")
    print(fit)
    print(coef(fit))


@prints_as_r
def test_cppls():
    oliveoil = data("oliveoil")
    fit = cppls("sensory ~ chemical", ncomp=2, data=oliveoil, validation="LOO")
    print(fit)
    print(round(coef(fit), 3))


@prints_as_r
def test_pcr():
    longley = data("longley")
    fit = pcr("Employed ~ .", ncomp=4, data=longley, scale=True, validation="LOO", jackknife=True)
    print(fit)
    print(summary(fit))
    print(loadings(fit))
    print(jack_test(fit))


@prints_as_r
def test_msc():
    gasoline = data("gasoline")
    train = gasoline.iloc[0:50]
    test = gasoline.iloc[50:60]
    fit = plsr("octane ~ msc(NIR)", ncomp=4, data=train)
    print(predict(fit, test, ncomp=3))
    print(RMSEP(crossval(fit, segments=5, segment_type="consecutive")))


@prints_as_r
def test_stdize():
    oliveoil = data("oliveoil")
    fit = plsr("sensory ~ stdize(chemical)", ncomp=2, data=oliveoil)
    print(predict(fit, head(oliveoil, 2), ncomp=2))


@prints_as_r
def test_select_ncomp():
    gasoline = data("gasoline")
    fit = plsr("octane ~ NIR", ncomp=10, data=gasoline, validation="LOO")
    rprint(selectNcomp(fit, method="onesigma"))
    set_seed(7)
    rprint(selectNcomp(fit, method="randomization"))


@prints_as_r
def test_update():
    yarn = data("yarn")
    fit = plsr("density ~ NIR", ncomp=2, data=yarn)
    print(update(fit, ncomp=4, validation="LOO"))


@prints_as_r
def test_unnamed_matrices():
    set_seed(11)
    X = matrix(rnorm(15 * 4), nrow=15)
    Y = matrix(rnorm(15 * 2), nrow=15)
    fit = plsr("Y ~ X", ncomp=2, validation="LOO", jackknife=True)
    print(coef(fit))
    print(jack_test(fit))


@prints_as_r
def test_ncomp_reduced_warns():
    yarn = data("yarn")
    d = yarn.iloc[0:8]
    rprint(plsr("density ~ NIR", ncomp=7, data=d, validation="LOO").ncomp)


@prints_as_r
def test_refuses_too_many_components():
    trees = data("trees")
    rprint(plsr("Volume ~ Girth + Height", ncomp=3, data=trees))


@prints_as_r
def test_refuses_jack_test_without_jackknife():
    yarn = data("yarn")
    rprint(jack_test(plsr("density ~ NIR", ncomp=2, data=yarn, validation="LOO")))


@prints_as_r
def test_refuses_cv_estimate_without_validation():
    yarn = data("yarn")
    rprint(RMSEP(plsr("density ~ NIR", ncomp=2, data=yarn), estimate="CV"))


@prints_as_r
def test_refuses_wrong_width():
    gasoline = data("gasoline")
    yarn = data("yarn")
    fit = plsr("density ~ NIR", ncomp=2, data=yarn)
    rprint(predict(fit, gasoline["NIR"]))
