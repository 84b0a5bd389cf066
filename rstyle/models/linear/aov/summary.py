"""The analysis of variance table of each response, in each stratum."""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np

from rstyle.core.errors import RError, did_you_mean
from rstyle.core.keywords import keywords_of, refuse_unknown
from rstyle.core.notation import undefined_as_nan
from rstyle.core.settings import fewer_digits
from rstyle.core.vector import Floats
from rstyle.formulas.design import Design
from rstyle.models.linear.aov.fit import Manova
from rstyle.models.linear.aov.multivariate_tests import ManovaSummary, multivariate_summary
from rstyle.models.linear.aov.strata import Strata
from rstyle.models.linear.aov.sums import INTERCEPT, Stratum
from rstyle.models.linear.lm.fit import LinearModel
from rstyle.models.linear.lm.multiple_responses import ByResponse
from rstyle.models.tables import AnovaTable, blank_as
from rstyle.numerics.least_squares import LM_TOLERANCE
from rstyle.numerics.tails import FISHER
from rstyle.printing.display import r_text
from rstyle.printing.text import lines, widest

Split = dict[str, dict[str, list[int]]]
"""For a term, the positions of the contrasts in each of its parts."""


class AovSummary(ByResponse):
    """A table for each response: `summary(fit)[0]` is the first."""

    missing_note = ""

    def r_text(self, digits: int | None = None, **stars: Any) -> str:
        if len(self) == 1:
            text = r_text(*self.values(), digits=fewer_digits(digits), **stars)
        else:
            text = super().r_text(digits=digits, **stars)
        return text + lines(self.missing_note) if self.missing_note else text


class StrataSummary(ByResponse):
    """A summary for each stratum, under names such as `"Error: Within"`."""

    def r_text(self, **options: Any) -> str:
        return "".join(lines("", name) + r_text(part, **options) for name, part in self.items())


def _checked_split(split: Any, stratum: Stratum) -> Split:
    if not isinstance(split, Mapping):
        raise RError('the \'split\' argument must be a dict by term, such as {"dose": {"L": 1, "Q": 2}}')
    labels, checked = stratum.design.terms.term_labels, {}
    for term, parts in split.items():
        if term not in labels:
            raise RError(f"unknown name ‘{term}’ in the 'split' list{did_you_mean(term, labels)}")
        if not isinstance(parts, Mapping | list | tuple):
            raise RError(f"the 'split' of ‘{term}’ must be a dict or a list of contrast numbers")
        named = parts if isinstance(parts, Mapping) else {f"C{i}": part for i, part in enumerate(parts, 1)}
        checked[term] = {name: (np.atleast_1d(part).astype(int) - 1).tolist() for name, part in named.items()}
    return checked


def _expanded(split: Split, design: Design) -> Split:
    """`split` carried over to the interactions of its factors."""
    expanded, terms = dict(split), design.terms
    for label, coding in zip(terms.term_labels, design.codings, strict=True):
        members = [terms.variable_labels[number] for number, _ in coding]
        divided = [axis for axis, member in enumerate(members) if member in split]
        if label in split or not divided:
            continue
        widths = [len(design.layout.suffixes(number, by_contrasts)) for number, by_contrasts in coding]
        grid, expanded[label] = np.arange(np.prod(widths)).reshape(widths, order="F"), {}
        for backwards in itertools.product(*(split[members[axis]].items() for axis in reversed(divided))):
            chosen = grid
            for axis, (_, positions) in zip(reversed(divided), backwards, strict=True):
                chosen = chosen.compress(np.isin(np.arange(widths[axis]), positions), axis)
            expanded[label][".".join(name for name, _ in reversed(backwards))] = chosen.ravel().tolist()
    return expanded


def _rows(stratum: Stratum, intercept: bool, split: Split, keep_zero_df: bool) -> list[tuple[str, Floats]]:
    rows = []
    for label, block in stratum.shown_effects(intercept).items():
        rows.append((label, block))
        for name, positions in split.get(label, {}).items():
            part = block[[position for position in positions if 0 <= position < len(block)]]
            if keep_zero_df or len(part):
                rows.append((f"  {label}: {name}", part))
    return rows


def _tables(stratum: Stratum, rows: list[tuple[str, Floats]]) -> list[AnovaTable]:
    labels, dfs = [label for label, _ in rows], [len(block) for _, block in rows]
    sums = [(block**2).sum(axis=0) if len(block) else np.full(stratum.responses, np.nan) for _, block in rows]
    if stratum.df_residual:
        labels, dfs, sums = [*labels, "Residuals"], [*dfs, stratum.df_residual], [*sums, stratum.solution.rss]
    tables, df = [], np.array(dfs, dtype=float)
    for squares in np.reshape(sums, (-1, stratum.responses)).T:
        with np.errstate(all="ignore"):
            means = squares / df
            columns = {"Df": df, "Sum Sq": squares, "Mean Sq": means}
            if stratum.df_residual:
                f = np.where(df > 0, undefined_as_nan(means / means[-1]), np.nan)
                p = blank_as(f, FISHER.above(f, df, stratum.df_residual))
                f[-1] = p[-1] = np.nan
                columns |= {"F value": f, "Pr(>F)": p}
        table = AnovaTable.of(columns, labels)
        # R pads the row names to the width of an intercept that it then leaves out.
        table.label_width = widest([INTERCEPT] if INTERCEPT in stratum.effects else [])
        tables.append(table)
    return tables


def stratum_summary(
    object: Stratum,
    intercept: bool = False,
    split: Any = None,
    expand_split: bool = True,
    keep_zero_df: bool = True,
) -> AovSummary:
    parts = {} if split is None else _checked_split(split, object)
    if parts and expand_split:
        parts = _expanded(parts, object.design)
    tables = _tables(object, _rows(object, intercept, parts, keep_zero_df))
    names = object.response_names or [""] * object.responses
    # Two responses may have one name, and each needs its own key.
    names = [name if name and name not in names[:i] else str(i + 1) for i, name in enumerate(names)]
    result = AovSummary({f" Response {name}": table for name, table in zip(names, tables, strict=True)})
    result.missing_note = object.missing_note
    return result


def summary_aov(
    object: LinearModel,
    intercept: bool = False,
    split: Any = None,
    expand_split: bool = True,
    keep_zero_df: bool = True,
) -> AovSummary:
    """The analysis of variance table of each response, also for a fit by `lm` or `manova`.

    Parameters
    ----------
    object : fit
        From `aov`, `manova` or `lm`.
    intercept, split, expand_split, keep_zero_df : optional
        As in `summary` of an `aov` fit.

    Returns
    -------
    AovSummary
        A DataFrame for each response: `[0]` is the first.

    Examples
    --------
    >>> summary_aov(lm("weight ~ group", data("PlantGrowth")))
                Df Sum Sq Mean Sq F value Pr(>F)
    group        2  3.766  1.8832   4.846 0.0159 *
    Residuals   27 10.492  0.3886
    ---
    Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1
    """
    if not isinstance(object, LinearModel):
        raise RError(f"summary_aov() needs a fit by aov(), manova() or lm(), not {type(object).__name__}")
    return stratum_summary(Stratum.of(object), intercept, split, expand_split, keep_zero_df)


def strata_summary(object: Strata, **named: Any) -> StrataSummary:
    summarise: Any = multivariate_summary if object.multivariate else stratum_summary
    refuse_unknown(named, keywords_of(summarise))
    return StrataSummary(
        {f"Error: {name}": summarise(part, **named) for name, part in object.informative.items()}
    )


def manova_summary(
    object: Manova, test: str = "Pillai", intercept: bool = False, tol: float = LM_TOLERANCE
) -> ManovaSummary:
    return multivariate_summary(Stratum.of(object), test, intercept, tol)
