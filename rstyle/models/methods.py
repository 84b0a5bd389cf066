"""What the generic functions do with any fit."""

from rstyle.core import generics
from rstyle.core.generics import Methods
from rstyle.core.labelled import Matrix
from rstyle.formulas.making import as_formula
from rstyle.functions.classes import classes_of
from rstyle.models import as_values, protocol
from rstyle.models.model import Model
from rstyle.models.protocol import CoefficientModel
from rstyle.models.refitting import update_model
from rstyle.models.repeat_transform import repeat_transform
from rstyle.models.scalars import LogLik, NamedNumber
from rstyle.models.tables import AnovaTable

METHODS: Methods = {
    Model: {
        generics.formula: as_formula,
        generics.terms: lambda x: x.terms,
        generics.model_frame: as_values.frame_of_fit,
        generics.model_matrix: as_values.matrix_of_fit,
        generics.update: update_model,
    },
    CoefficientModel: {
        generics.coef: protocol.coef,
        generics.vcov: protocol.vcov,
        generics.nobs: lambda object: object.observations,
        generics.df_residual: lambda object: object.df_residual,
        generics.logLik: protocol.logLik,
        generics.deviance: protocol.deviance,
        generics.extractAIC: protocol.extractAIC,
    },
    Matrix: {generics.predict: repeat_transform},
    AnovaTable: {classes_of: lambda _: ("anova", "data.frame")},
    LogLik: {classes_of: lambda _: ("logLik",)},
    NamedNumber: {classes_of: lambda _: ("numeric",)},
}
