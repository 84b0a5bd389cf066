"""Analysis of variance, the classical tests and lowess."""

from rstyle.models.aov import several  # noqa: F401
from rstyle.models.aov.fit import aov, manova
from rstyle.models.aov.model_tables import model_tables
from rstyle.models.aov.summary import summary_aov
from rstyle.models.aov.tukey import TukeyHSD
from rstyle.models.htest.correlation import cor_test
from rstyle.models.htest.normality import shapiro_test
from rstyle.models.htest.student import t_test
from rstyle.models.lowess import lowess

__all__ = [
    "TukeyHSD",
    "aov",
    "cor_test",
    "lowess",
    "manova",
    "model_tables",
    "shapiro_test",
    "summary_aov",
    "t_test",
]
