"""What rstyle has of R's package broom."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.generics import augment, glance, tidy
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["augment", "glance", "tidy"]
