"""What rstyle has of R's package emmeans."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.inference.means.contrasts import contrast
    from rstyle.inference.means.marginal import emmeans, emtrends, regrid
    from rstyle.inference.means.summary import test
    from rstyle.plots.scatter import pairs
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["contrast", "emmeans", "emtrends", "pairs", "regrid", "test"]
TRAITS = {
    "prints as text": "contrast emmeans emtrends regrid test",
    "takes a formula": "emmeans emtrends",
}
