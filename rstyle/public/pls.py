"""Public names."""

from rstyle.models.pls import summary  # noqa: F401
from rstyle.models.pls.crossval import crossval
from rstyle.models.pls.diagnostics import VIP, Q_residuals, hotelling_T2
from rstyle.models.pls.extractors import (
    Yloadings,
    Yscores,
    compnames,
    explvar,
    loading_weights,
    loadings,
    prednames,
    respnames,
    scores,
)
from rstyle.models.pls.fit import cppls, mvr, nipals, nipalspcr, pcr, plsr
from rstyle.models.pls.jackknife import var_jack
from rstyle.models.pls.measures import MSEP, R2, RMSEP, mvrValstats
from rstyle.models.pls.model import jack_test
from rstyle.models.pls.segments import cvsegments, fac2seg
from rstyle.models.pls.selection import selectNcomp
from rstyle.models.pls.transforms import msc, stdize

__all__ = [
    "MSEP",
    "R2",
    "RMSEP",
    "VIP",
    "Q_residuals",
    "Yloadings",
    "Yscores",
    "compnames",
    "cppls",
    "crossval",
    "cvsegments",
    "explvar",
    "fac2seg",
    "hotelling_T2",
    "jack_test",
    "loading_weights",
    "loadings",
    "msc",
    "mvr",
    "mvrValstats",
    "nipals",
    "nipalspcr",
    "pcr",
    "plsr",
    "prednames",
    "respnames",
    "scores",
    "selectNcomp",
    "stdize",
    "var_jack",
]
