"""What rstyle has of R's package MASS."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.inference.influence.studentized import studres
    from rstyle.inference.selection.step_aic import stepAIC
    from rstyle.models.linear.glm.negative_binomial import glm_nb, negative_binomial
    from rstyle.plots.box_cox import boxcox
    from rstyle.stats.multivariate.discriminant import lda
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["boxcox", "glm_nb", "lda", "negative_binomial", "stepAIC", "studres"]


TRAITS = {
    "starts a plot": "boxcox",
    "prints as text": "glm.nb stepAIC",
    "shows its call": "glm.nb lda",
    "takes a formula": "boxcox glm.nb lda stepAIC",
    "evaluates in the data": "boxcox glm.nb lda",
}
