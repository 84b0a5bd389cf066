"""What rstyle has of R's package forcats."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.chains.factors import factor_as_met, fct_recode, fct_relevel, fct_reorder, fct_rev
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["factor_as_met", "fct_recode", "fct_relevel", "fct_reorder", "fct_rev"]

NAMES_IN_R = {name: name for name in __all__} | {"factor_as_met": "as_factor"}
TRAITS = {"names its items": "fct_recode"}
