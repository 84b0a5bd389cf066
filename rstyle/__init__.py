"""R's formula interface for Python: R's models, numbers and printouts, without R."""

import typing as _typing

__version__ = "0.1.0"

if _typing.TYPE_CHECKING:  # editors read this, and so does `core/loading.py`
    from rstyle.core.array import Array
    from rstyle.core.errors import RError, RWarning
    from rstyle.core.labelled import Matrix, NamedVector
    from rstyle.core.lists import named
    from rstyle.models.linear.aov.fit import AnalysisOfVariance, Manova
    from rstyle.models.linear.aov.multivariate_tests import ManovaSummary
    from rstyle.models.linear.aov.strata import Strata
    from rstyle.models.linear.aov.summary import AovSummary, StrataSummary
    from rstyle.models.linear.aov.tukey import TukeyResult
    from rstyle.models.linear.glm.family import Family
    from rstyle.models.linear.glm.fit import GeneralisedModel
    from rstyle.models.linear.glm.link import Link
    from rstyle.models.linear.glm.summary import GeneralisedSummary
    from rstyle.models.linear.lm.fit import LinearModel, MultipleLinearModel
    from rstyle.models.linear.lm.summary import LinearSummary
    from rstyle.models.pls.diagnostics import VIP, Q_residuals, hotelling_T2
    from rstyle.models.pls.jackknife import JackTest
    from rstyle.models.pls.measures import MvrVal
    from rstyle.models.pls.model import Mvr
    from rstyle.models.pls.summary import MvrSummary
    from rstyle.models.tables import AnovaTable
    from rstyle.packages import base as _base
    from rstyle.packages import broom as _broom
    from rstyle.packages import graphics as _graphics
    from rstyle.packages import grDevices as _grDevices
    from rstyle.packages import knitr as _knitr
    from rstyle.packages import pls as _pls
    from rstyle.packages import splines as _splines
    from rstyle.packages import stats as _stats
    from rstyle.packages import utils as _utils
    from rstyle.packages.base import *
    from rstyle.packages.broom import *
    from rstyle.packages.graphics import *
    from rstyle.packages.grDevices import *
    from rstyle.packages.knitr import *
    from rstyle.packages.pls import *
    from rstyle.packages.splines import *
    from rstyle.packages.stats import *
    from rstyle.packages.utils import *
    from rstyle.saving.fits import restore_fit
    from rstyle.stats.htest.result import HypothesisTest

    __all__ = [
        "VIP", "AnalysisOfVariance", "AnovaTable", "AovSummary", "Array", "Family", "GeneralisedModel",
        "GeneralisedSummary", "HypothesisTest", "JackTest", "LinearModel", "LinearSummary", "Link", "Manova",
        "ManovaSummary", "Matrix", "MultipleLinearModel", "Mvr", "MvrSummary", "MvrVal", "NamedVector",
        "Q_residuals", "RError", "RWarning", "Strata", "StrataSummary", "TukeyResult", "hotelling_T2", "named",
        "restore_fit",
    ]  # fmt: skip
    __all__ += _base.__all__
    __all__ += _broom.__all__
    __all__ += _graphics.__all__
    __all__ += _grDevices.__all__
    __all__ += _knitr.__all__
    __all__ += _pls.__all__
    __all__ += _splines.__all__
    __all__ += _stats.__all__
    __all__ += _utils.__all__
else:
    from rstyle import generics as _generics  # noqa: F401, for it gives a fit's methods their signatures
    from rstyle.core import catalogue as _catalogue
    from rstyle.core import loading as _loading

    _OWN = [name for name in _loading.homes(__name__) if not name.startswith("_")]
    _LISTS = {
        name: names for names in map(_loading.package, _catalogue.AT_THE_ROOT) for name in names.__all__
    }
    __all__ = _OWN + [
        name for name, names in _LISTS.items() if name not in vars(names).get("NOT_STARRED", ())
    ]

    def __getattr__(name: str) -> object:
        value = getattr(_LISTS[name], name) if name in _LISTS else _loading.imported(__name__, name)
        return globals().setdefault(name, value)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_OWN, *_LISTS})
