"""What rstyle has of R's package tibble."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.chains.tibbles import as_tibble, rownames_to_column
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["as_tibble", "rownames_to_column"]

NAMES_IN_R = {name: name for name in __all__}
