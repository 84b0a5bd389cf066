"""What rstyle has of R's package pls."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.generics import jack_test
    from rstyle.models.pls.bare_fits import (
        cppls_fit,
        kernelpls_fit,
        nipals_fit,
        nipalspc_fit,
        oscorespls_fit,
        simpls_fit,
        svdpc_fit,
        widekernelpls_fit,
    )
    from rstyle.models.pls.classes import confusion, plsda
    from rstyle.models.pls.crossval import crossval
    from rstyle.models.pls.diagnostics import selectivity_ratio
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
    from rstyle.models.pls.functions import cppls, mvr, nipals, nipalspcr, pcr, plsr
    from rstyle.models.pls.jackknife import var_jack
    from rstyle.models.pls.limits import outlier_limits
    from rstyle.models.pls.measures import MSEP, R2, RMSEP, mvrValstats
    from rstyle.models.pls.merit import figures_of_merit
    from rstyle.models.pls.options import pls_options
    from rstyle.models.pls.permutation import permutation_test
    from rstyle.models.pls.segments import cvsegments, fac2seg
    from rstyle.models.pls.selection import selectNcomp
    from rstyle.models.pls.transforms import msc, stdize
    from rstyle.plots.pls.checks import outlierplot
    from rstyle.plots.pls.components import corrplot, scoreplot
    from rstyle.plots.pls.curves import coefplot, loadingplot
    from rstyle.plots.pls.performance import predplot, validationplot
    from rstyle.stats.spectra.wavelengths import matrix_column
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "MSEP", "R2", "RMSEP", "Yloadings", "Yscores", "coefplot", "compnames", "confusion", "corrplot", "cppls",
    "cppls_fit", "crossval", "cvsegments", "explvar", "fac2seg", "figures_of_merit", "jack_test",
    "kernelpls_fit", "loading_weights", "loadingplot", "loadings", "matrix_column", "msc", "mvr",
    "mvrValstats", "nipals", "nipals_fit", "nipalspc_fit", "nipalspcr", "oscorespls_fit", "outlier_limits",
    "outlierplot", "pcr", "permutation_test", "pls_options", "plsda", "plsr", "prednames", "predplot",
    "respnames", "scoreplot", "scores", "selectNcomp", "selectivity_ratio", "simpls_fit", "stdize",
    "svdpc_fit", "validationplot", "var_jack", "widekernelpls_fit",
]  # fmt: skip


TRAITS = {
    "starts a plot": "coefplot corrplot loadingplot outlierplot predplot scoreplot validationplot",
    "returns NULL": "coefplot corrplot loadingplot predplot scoreplot validationplot",
    "prints as text": "cppls mvr nipals nipalspcr pcr permutation.test plsda plsr",
    "shows its call": "cppls mvr nipals nipalspcr pcr plsda plsr",
    "takes a formula": "cppls mvr nipals nipalspcr pcr plsda plsr",
    "evaluates in the data": "cppls mvr nipals nipalspcr pcr plsda plsr",
    "draws": "cppls crossval cvsegments mvr nipals nipalspcr pcr permutation.test plsda plsr",
}
