"""What the generic functions do with a PLS or PCR fit."""

from rstyle.core import generics
from rstyle.core.generics import Methods
from rstyle.functions.classes import classes_of
from rstyle.functions.converting import result_frame
from rstyle.functions.vectors.items import item_names
from rstyle.models.anatomy import present
from rstyle.models.pls import classes, extractors, jackknife, measures, saved, summary
from rstyle.models.pls.model import Mvr, PlsDa, Validation
from rstyle.models.pls.values import Loadings, Scores

_OF_VALIDATION = "method pred coefficients gammas PRESS0 PRESS adj segments ncomp"


def _of_mvr(fit: Mvr) -> list[str]:
    powered = "gammas canonical.correlations smallNorm A trunc.pow" * (fit.method == "cppls")
    return present(
        fit,
        "coefficients scores loadings loading.weights? Yscores? Yloadings projection Xmeans Ymeans fitted.values "
        f"residuals Xvar Xtotvar {powered} fit.time na.action? ncomp method center scale? validation? call terms "
        "model? x? y? nobjOrig nobj",
    )


METHODS: Methods = {
    Mvr: {
        generics.summary: summary.summary,
        generics.coef: extractors.coef,
        generics.fitted: extractors.fitted,
        generics.residuals: extractors.residuals,
        generics.predict: extractors.predict,
        generics.vcov: extractors.vcov,
        generics.model_matrix: extractors.model_matrix,
        generics.jack_test: jackknife.jack_test,
        generics.nobs: lambda object: object.nobj,
        classes_of: lambda _: ("mvr",),
        item_names: _of_mvr,
    },
    PlsDa: {generics.summary: classes.summary, generics.predict: classes.predict},
    measures.MvrVal: {
        result_frame: measures.as_data_frame,
        classes_of: lambda _: ("mvrVal",),
        item_names: lambda _: ("val", "type", "comps", "cumulative", "call"),
    },
    jackknife.JackTest: {classes_of: lambda _: ("jacktest",)},
    Validation: {classes_of: lambda _: ("list",), item_names: lambda _: _OF_VALIDATION.split()},
    Scores: {classes_of: lambda _: ("scores",)},
    Loadings: {classes_of: lambda _: ("loadings",)},
}
SAVED = [saved.FIT, saved.CLASSES, saved.VALIDATION]
