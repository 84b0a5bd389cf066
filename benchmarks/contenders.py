"""Each Python contender's whole call, as its users would write it.

A contender takes the work and its data and yields a function to time for each of its settings; the
quickest counts. That function returns the numbers to compare with R's: slopes, or PRESS.
"""

import contextlib
import io
from functools import partial

import numpy as np
import pandas as pd


def frame_of(work, x, y):
    frame = pd.DataFrame({"y": y[:, 0], **{f"x{j + 1}": x[:, j] for j in range(work.columns)}})
    if work.levels:
        frame["g"] = pd.Categorical(x[:, -1].astype(int))
    return frame


def slopes(work):
    return [f"x{j + 1}" for j in range(work.columns)]


def formula_of(work):
    return "y ~ " + " + ".join(slopes(work) + ["g"] * bool(work.levels))


def rstyle(work, x, y):
    import rstyle as rs

    def component_model():
        validation = {"validation": "CV", "segments": work.segments, "segment_type": "consecutive"}
        fit = getattr(rs, work.kind)(
            "Y ~ X",
            ncomp=work.components,
            data={"X": x, "Y": y},
            scale=work.scale,
            jackknife=work.jackknife,
            **(validation if work.segments else {"validation": "LOO"}),
        )
        str(rs.summary(fit))
        if work.jackknife:
            rs.jack_test(fit)
        return lambda: np.asarray(fit.validation.PRESS).T

    def regression(frame, formula):
        fit = rs.glm(formula, rs.binomial, frame) if work.kind == "glm" else rs.lm(formula, frame)
        if work.kind == "step":
            fit = rs.step(fit)
        str(rs.summary(fit))
        return lambda: rs.coef(fit).reindex(slopes(work)).dropna()

    yield component_model if work.components else partial(regression, frame_of(work, x, y), formula_of(work))


def ikpls(work, x, y):
    from ikpls.fast_cross_validation.numpy import PLS as CrossValidated
    from ikpls.numpy import PLS

    folds = np.arange(work.rows) * (work.segments or work.rows) // work.rows

    def squared_errors(observed, predicted):
        return ((predicted - observed) ** 2).sum(axis=1)

    def run(algorithm, jobs):
        settings = {"algorithm": algorithm, "scale_X": work.scale, "scale_Y": False, "ddof": 1}
        by_fold = CrossValidated(**settings).cross_validate(
            x, y, work.components, folds, squared_errors, n_jobs=jobs, verbose=0
        )
        PLS(**settings).fit(x, y, work.components)
        return lambda: sum(by_fold.values())

    for algorithm in (1, 2):
        for jobs in (1, -1):
            yield partial(run, algorithm, jobs)


def statsmodels(work, x, y):
    import statsmodels.formula.api as smf

    frame = frame_of(work, x, y)

    def run():
        fit = (smf.logit if work.kind == "glm" else smf.ols)(formula_of(work), frame).fit()
        str(fit.summary())
        return lambda: fit.params[slopes(work)]

    yield run


def pyfixest(work, x, y):
    import pyfixest as pf

    frame = frame_of(work, x, y)

    def run():
        fit = pf.feols(formula_of(work).replace("+ g", "| g"), frame, vcov="iid")
        fit.summary()
        return lambda: fit.coef()[slopes(work)]

    yield run


def glum(work, x, y):
    from glum import GeneralizedLinearRegressor

    frame = frame_of(work, x, y)

    def run():
        model = GeneralizedLinearRegressor(family="binomial", formula=formula_of(work), robust=False)
        str(model.fit(frame, store_covariance_matrix=True).coef_table())
        return lambda: model.coef_

    yield run


def hea(work, x, y):
    import polars as pl
    from hea.models import lm

    frame = pl.from_pandas(frame_of(work, x, y))
    if work.levels:
        frame = frame.with_columns(pl.col("g").cast(pl.String))

    def run():
        fit = lm(formula_of(work), frame)
        str(fit.summary())
        return lambda: np.ravel(fit.bhat)[1 : work.columns + 1]

    yield run


PEERS = {
    "plsr": [ikpls],
    "pcr": [],
    "lm": [statsmodels, pyfixest, hea],
    "glm": [statsmodels, glum],
    "step": [],
}


def quietly(run):
    with contextlib.redirect_stdout(io.StringIO()):
        return run()
