"""Public names: the functions that serve both Python and formulas."""

from rstyle.base.choosing import ifelse, pmax, pmin, xor
from rstyle.base.conversions import (
    as_character,
    as_integer,
    as_logical,
    as_matrix,
    as_numeric,
    complete_cases,
    data_matrix,
    is_na,
    unname,
)
from rstyle.base.conversions import as_vector_ as as_vector
from rstyle.base.correlation import cor, cov, sd, var
from rstyle.base.dates import as_Date, as_POSIXct, difftime, months, quarters, weekdays
from rstyle.base.factors import addNA, droplevels, interaction, nlevels, ordered
from rstyle.base.intervals import cut, findInterval
from rstyle.base.ordering import (
    duplicated,
    match,
    order,
    rank,
    rev,
    sort,
    unique,
    which,
    which_max,
    which_min,
)
from rstyle.base.running import ave, cummax, cummin, cumprod, cumsum, diff, reorder
from rstyle.base.statistics import (
    IQR,
    colMeans,
    colSums,
    length,
    mad,
    mean,
    median,
    quantile,
    range_,
    rowMeans,
    rowSums,
    weighted_mean,
)
from rstyle.formulas.contrasts import C, contrasts
from rstyle.formulas.display import attr
from rstyle.formulas.polynomials import poly, polym
from rstyle.formulas.scaling import scale
from rstyle.formulas.splines import bs, ns
from rstyle.models import views  # noqa: F401  (registers its methods)

__all__ = [
    "IQR",
    "C",
    "addNA",
    "as_Date",
    "as_POSIXct",
    "as_character",
    "as_integer",
    "as_logical",
    "as_matrix",
    "as_numeric",
    "as_vector",
    "attr",
    "ave",
    "bs",
    "colMeans",
    "colSums",
    "complete_cases",
    "contrasts",
    "cor",
    "cov",
    "cummax",
    "cummin",
    "cumprod",
    "cumsum",
    "cut",
    "data_matrix",
    "diff",
    "difftime",
    "droplevels",
    "duplicated",
    "findInterval",
    "ifelse",
    "interaction",
    "is_na",
    "length",
    "mad",
    "match",
    "mean",
    "median",
    "months",
    "nlevels",
    "ns",
    "order",
    "ordered",
    "pmax",
    "pmin",
    "poly",
    "polym",
    "quantile",
    "quarters",
    "range_",
    "rank",
    "reorder",
    "rev",
    "rowMeans",
    "rowSums",
    "scale",
    "sd",
    "sort",
    "unique",
    "unname",
    "var",
    "weekdays",
    "weighted_mean",
    "which",
    "which_max",
    "which_min",
    "xor",
]
