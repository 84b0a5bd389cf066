"""What `plot` draws for each kind of value."""

from rstyle.core import generics
from rstyle.core.generics import Methods
from rstyle.formulas.formula import Formula
from rstyle.functions.classes import classes_of
from rstyle.models.linear.regression import Regression
from rstyle.plots import diagnostics, distributions, histograms, scatter
from rstyle.plots.plotmath import Expression
from rstyle.stats.density import Density

METHODS: Methods = {
    object: {generics.plot: scatter.plot_values},
    str: {generics.plot: scatter.plot_formula},
    Formula: {generics.plot: scatter.plot_formula},
    Regression: {generics.plot: diagnostics.plot_diagnostics},
    Density: {generics.plot: distributions.plot_density},
    histograms.Histogram: {classes_of: lambda _: ("histogram",)},
    Expression: {classes_of: lambda label: ("expression" if label.is_vector else "call",)},
}
