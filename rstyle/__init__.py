"""R's formula interface for Python: R's models, numbers and printouts, without R."""

from rstyle.public import aov_, core, describe, functions, glm_, io, lm_, plots, pls

_AREAS = (core, functions, describe, io, lm_, glm_, aov_, pls, plots)
__all__ = [name for area in _AREAS for name in area.__all__]
globals().update({name: getattr(area, name) for area in _AREAS for name in area.__all__})
