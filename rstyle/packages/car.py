"""What rstyle has of R's package car."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.inference.assumptions.collinearity import vif
    from rstyle.inference.assumptions.levene import leveneTest
    from rstyle.inference.assumptions.outliers import outlierTest
    from rstyle.inference.assumptions.serial import durbinWatsonTest
    from rstyle.inference.assumptions.variance import ncvTest
    from rstyle.inference.hypotheses.by_term import Anova
    from rstyle.inference.hypotheses.linear import linearHypothesis, matchCoefs
    from rstyle.inference.robust.heteroscedastic import hccm
    from rstyle.plots.car.by_term import avPlots, crPlots
    from rstyle.plots.car.influence import influencePlot
    from rstyle.plots.car.quantiles import qqPlot
    from rstyle.plots.car.residuals import residualPlots

    qqp = qqPlot
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "Anova", "avPlots", "crPlots", "durbinWatsonTest", "hccm", "influencePlot", "leveneTest",
    "linearHypothesis", "matchCoefs", "ncvTest", "outlierTest", "qqPlot", "qqp", "residualPlots", "vif",
]  # fmt: skip

TRAITS = {
    "starts a plot": "avPlots crPlots influencePlot qqPlot qqp residualPlots",
    "prints as text": "Anova hccm leveneTest linearHypothesis ncvTest outlierTest",
    "takes a formula": "avPlots crPlots leveneTest ncvTest qqPlot qqp residualPlots",
    "evaluates in the data": "qqPlot qqp",
    "shows its call": "leveneTest",
    "draws": "durbinWatsonTest qqPlot qqp",
}
