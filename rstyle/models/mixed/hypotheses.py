"""The combinations of coefficients that test each term, in SAS's types I, II and III (Goodnight 1980)."""

import numpy as np
import scipy

from rstyle.core.vector import Floats, Integers
from rstyle.formulas.contrasts import choose_contrast
from rstyle.formulas.design import Design
from rstyle.models.mixed.model import MixedModel
from rstyle.numerics.least_squares import LM_TOLERANCE, solve
from rstyle.numerics.triangle import triangular_factor, upper_factor


def _containing(design: Design, term: int) -> list[int]:
    """The terms, from 1, that have the same numeric variables as this one, and its factors among theirs."""
    terms, own = design.terms, set(design.terms.terms[term - 1])
    return [
        number
        for number, other in enumerate(terms.terms, 1)
        if own < set(other) and all(design.variables[terms.names[v]].is_factor for v in set(other) - own)
    ]


def _after(triangle: Floats, own: Integers, later: Integers) -> Floats:
    """Rows that test the `own` columns after all that are not `later`, each with a 1 for its column."""
    order = np.concatenate([np.setdiff1d(np.arange(len(triangle)), np.append(own, later)), own, later])
    first = len(order) - len(own) - len(later)
    rows = upper_factor(triangle[:, order])[first : first + len(own)]
    return (rows / rows[:, first:].diagonal()[:, None])[:, np.argsort(order)]


def _by_order(fit: MixedModel, type: str) -> dict[int, Floats]:
    assign, found = fit.design.assign[fit.kept], {}
    triangle = upper_factor(triangular_factor(fit.design.matrix(fit.frame))[:, fit.kept])[: len(assign)]
    for term in np.unique(assign[assign > 0]).tolist():
        later = assign > term if type == "I" else np.isin(assign, _containing(fit.design, term))
        own = np.flatnonzero(assign == term)
        is_plain = type == "II" and not later.any()
        found[term] = np.eye(len(assign))[own] if is_plain else _after(triangle, own, np.flatnonzero(later))
    return found


def _marginal(fit: MixedModel) -> dict[int, Floats]:
    """With a dummy for every level, a term's rows are orthogonal to those of the terms that contain it."""
    design = fit.design
    contrasts = {
        name: choose_contrast("contr.treatment", design.variables[name].levels, False, None)
        for name in design.contrasts
    }
    treated = design.with_layout(contrasts=contrasts)
    dummies = design.with_layout(codings=tuple(tuple((v, False) for v, _ in term) for term in design.codings))
    width, matrix = len(treated.column_names), treated.matrix(fit.frame)
    beside = np.hstack([design.matrix(fit.frame).block()[:, fit.kept], dummies.matrix(fit.frame).block()])
    solution = solve(triangular_factor(matrix.beside(beside)), beside.shape[1])
    own, every = np.hsplit(solution.coefficients[solution.kept], [len(fit.kept)])
    assign, found = treated.assign[:width][solution.kept], {}
    for term in np.unique(assign[assign > 0]).tolist():
        rows, later = assign == term, np.isin(assign, _containing(design, term))
        shares = (
            scipy.linalg.lstsq(every[later].T, every[rows].T)[0].T
            if later.any()
            else np.zeros((rows.sum(), 0))
        )
        found[term] = own[rows] - shares @ own[later]
    return found


def term_hypotheses(fit: MixedModel, type: str) -> dict[str, Floats]:
    """By the label of each term. Those whose columns are all aliased come last, with no rows."""
    labels, found = fit.design.terms.term_labels, {}
    if fit.design.assign[fit.kept].any():
        found = _marginal(fit) if type == "III" else _by_order(fit, type)
    tested = {labels[term - 1]: rows for term, rows in found.items()}
    return tested | {label: np.empty((0, len(fit.kept))) for label in labels if label not in tested}


def lost_without(fit: MixedModel, columns: Integers) -> Floats:
    """The rows that test what no other column can stand in for, if these columns of the design are dropped."""
    lost = np.isin(fit.kept, columns)
    rows = np.eye(len(lost))[lost]
    others = np.setdiff1d(np.arange(len(fit.design.assign)), np.append(fit.kept, columns))
    if not (len(others) and len(rows)):
        return rows
    triangle = triangular_factor(fit.design.matrix(fit.frame))
    sizes = np.hypot.reduce(triangle, axis=0).clip(min=np.finfo(float).tiny)
    shares = np.linalg.lstsq((triangle / sizes)[:, fit.kept], (triangle / sizes)[:, others])[0][lost]
    axes, amounts, _ = np.linalg.svd(shares)
    return axes.T[np.count_nonzero(amounts > LM_TOLERANCE) :] @ rows * sizes[fit.kept]
