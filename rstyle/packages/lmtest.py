"""What rstyle has of R's package lmtest."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.inference.assumptions.curvature import resettest
    from rstyle.inference.assumptions.serial import bgtest, dwtest
    from rstyle.inference.assumptions.variance import bptest
    from rstyle.inference.hypotheses.coefficients import coefci, coeftest
    from rstyle.inference.hypotheses.nested import lrtest, waldtest
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["bgtest", "bptest", "coefci", "coeftest", "dwtest", "lrtest", "resettest", "waldtest"]

TRAITS = {
    "prints as text": " ".join(__all__),
    "takes a formula": " ".join(__all__),
    "shows its call": "bgtest bptest dwtest resettest",
}
