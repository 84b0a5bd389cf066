"""The modules that have no public name, and only register methods or functions for formulas."""
# ruff: noqa: F401

import rstyle.base.maths
import rstyle.base.summaries
import rstyle.models.aov.several
import rstyle.models.glm.anova
import rstyle.models.glm.diagnostics
import rstyle.models.glm.predict
import rstyle.models.glm.profile
import rstyle.models.glm.selection
import rstyle.models.glm.summary
import rstyle.models.lm.anova
import rstyle.models.lm.extractors
import rstyle.models.lm.predict
import rstyle.models.lm.selection
import rstyle.models.lm.several
import rstyle.models.pls.summary
import rstyle.models.transformed
import rstyle.models.views
import rstyle.plots.diagnostics
import rstyle.plots.tukey
import rstyle.tables.inference
import rstyle.tables.pls
import rstyle.tables.regression
