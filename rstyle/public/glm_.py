"""Public names."""

from rstyle.models.glm import anova, diagnostics, predict, profile, selection, summary  # noqa: F401
from rstyle.models.glm.extractors import family
from rstyle.models.glm.family import (
    Gamma,
    binomial,
    gaussian,
    inverse_gaussian,
    make_link,
    poisson,
    power,
    quasi,
    quasibinomial,
    quasipoisson,
)
from rstyle.models.glm.fit import glm
from rstyle.models.glm.scoring import glm_control

__all__ = [
    "Gamma",
    "binomial",
    "family",
    "gaussian",
    "glm",
    "glm_control",
    "inverse_gaussian",
    "make_link",
    "poisson",
    "power",
    "quasi",
    "quasibinomial",
    "quasipoisson",
]
