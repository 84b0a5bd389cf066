"""Public names: descriptions of data, small helpers and random numbers."""

from rstyle.base import (
    frames,
    summaries,  # noqa: F401  (registers them)
    tabulation,
)
from rstyle.base.formatting import cat, format_, format_pval, printCoefmat, signif, zapsmall
from rstyle.base.frames import complete_cases, expand_grid
from rstyle.base.matrices import diag, drop, matrix, t
from rstyle.base.patterns import grepl, gsub, sub
from rstyle.base.random.draws import rbinom, rexp, rnorm, rpois, runif
from rstyle.base.random.sampling import sample
from rstyle.base.random.stream import set_seed
from rstyle.base.sequences import gl, rep, seq, seq_along, seq_len
from rstyle.base.shapes import colnames, dim, length, names, ncol, nrow, rownames, setNames, unname
from rstyle.base.strings import nchar, paste, paste0, substr, tolower, toupper, trimws
from rstyle.base.structure import str_
from rstyle.base.tabulation import addmargins, prop_table, tapply
from rstyle.language.variables import naming_variables

data_frame = naming_variables(frames.data_frame, columns_too=True)
rbind = naming_variables(frames.rbind)
table = naming_variables(tabulation.table)

__all__ = [
    "addmargins",
    "cat",
    "colnames",
    "complete_cases",
    "data_frame",
    "diag",
    "dim",
    "drop",
    "expand_grid",
    "format_",
    "format_pval",
    "gl",
    "grepl",
    "gsub",
    "length",
    "matrix",
    "names",
    "nchar",
    "ncol",
    "nrow",
    "paste",
    "paste0",
    "printCoefmat",
    "prop_table",
    "rbind",
    "rbinom",
    "rep",
    "rexp",
    "rnorm",
    "rownames",
    "rpois",
    "runif",
    "sample",
    "seq",
    "seq_along",
    "seq_len",
    "setNames",
    "set_seed",
    "signif",
    "str_",
    "sub",
    "substr",
    "t",
    "table",
    "tapply",
    "tolower",
    "toupper",
    "trimws",
    "unname",
    "zapsmall",
]
