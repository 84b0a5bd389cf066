"""What `plot` draws for principal components, discriminants and permutation tests."""

from rstyle.core import generics
from rstyle.core.generics import Methods
from rstyle.models.pls.measures import MvrVal
from rstyle.models.pls.model import Mvr
from rstyle.models.pls.permutation import PermutationTest
from rstyle.models.pls.selection import Selection
from rstyle.models.pls.values import Loadings, Scores
from rstyle.plots.pls import checks, choice, components, curves, performance
from rstyle.stats.multivariate.discriminant import Discriminants
from rstyle.stats.multivariate.principal import PrincipalComponents

METHODS: Methods = {
    Mvr: {generics.plot: choice.plot_fit},
    MvrVal: {generics.plot: performance.plot_measure},
    Scores: {generics.plot: components.scoreplot},
    Loadings: {generics.plot: curves.loadingplot},
    Selection: {generics.plot: performance.plot_selection},
    PrincipalComponents: {generics.plot: checks.screeplot},
    Discriminants: {generics.plot: components.plot_discriminants},
    PermutationTest: {generics.plot: checks.plot_permutations},
}
