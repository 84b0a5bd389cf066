"""What rstyle has of R's package lme4."""

from typing import TYPE_CHECKING

from rstyle.core.loading import on_first_use

if TYPE_CHECKING:
    from rstyle.models.mixed.by_group import ranef
    from rstyle.models.mixed.control import glmerControl, lmerControl
    from rstyle.models.mixed.dummies import dummy
    from rstyle.models.mixed.extractors import (
        REMLcrit,
        VarCorr,
        fixef,
        getME,
        isGLMM,
        isLMM,
        isREML,
        isSingular,
        ngrps,
        refitML,
    )
    from rstyle.models.mixed.generalised import glmer
    from rstyle.models.mixed.linear import lmer
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "REMLcrit", "VarCorr", "dummy", "fixef", "getME", "glmer", "glmerControl", "isGLMM", "isLMM", "isREML",
    "isSingular", "lmer", "lmerControl", "ngrps", "ranef", "refitML",
]  # fmt: skip


TRAITS = {
    "prints as text": "lmer glmer refitML VarCorr ranef",
    "shows its call": "lmer glmer",
    "takes a formula": "lmer glmer",
    "evaluates in the data": "lmer glmer",
}
