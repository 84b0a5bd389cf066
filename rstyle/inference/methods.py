"""Selection, intervals and influence: for any fit, and by the quicker routes that some fits have."""

from rstyle.core import generics
from rstyle.core.generics import Methods
from rstyle.functions.classes import classes_of
from rstyle.functions.vectors.items import item_names
from rstyle.inference import wald
from rstyle.inference.influence import generalised as glm_influence
from rstyle.inference.influence import linear as lm_influence
from rstyle.inference.influence import measures, table
from rstyle.inference.selection import by_refitting, generalised, linear, step
from rstyle.models.linear.glm.fit import GeneralisedModel
from rstyle.models.linear.lm.fit import LinearModel
from rstyle.models.linear.regression import Regression
from rstyle.models.protocol import CoefficientModel
from rstyle.models.scalars import LogLik

METHODS: Methods = {
    CoefficientModel: {
        generics.confint: wald.confint,
        generics.drop1: by_refitting.drop1,
        generics.add1: by_refitting.add1,
        step.quick_search: step.search_by_refitting,
    },
    Regression: {generics.influence: measures.lm_influence},
    LinearModel: {
        generics.drop1: linear.drop1,
        generics.add1: linear.add1,
        generics.rstandard: lm_influence.rstandard,
        generics.rstudent: lm_influence.rstudent,
        generics.cooks_distance: lm_influence.cooks_distance,
        step.quick_search: linear.search_by_factor,
    },
    GeneralisedModel: {
        generics.drop1: generalised.drop1,
        generics.add1: generalised.add1,
        generics.influence: glm_influence.influence,
        generics.rstandard: glm_influence.rstandard,
        generics.rstudent: glm_influence.rstudent,
        generics.cooks_distance: glm_influence.cooks_distance,
    },
    table.InfluenceMeasures: {
        generics.summary: table.influential_rows,
        classes_of: lambda _: ("infl",),
        item_names: lambda _: ("infmat", "is.inf", "call"),
    },
    LogLik: {generics.logLik: lambda object: object, generics.nobs: lambda object: object.nobs},
}
