"""Error strata.

One triangular factor of [E X Y], with E the model matrix of the `Error()` term, holds X and Y rotated into
the strata: the rows that belong to each term of E, and the rest. Each stratum is a small fit on its rows.
"""

from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, NoReturn

import numpy as np

from rstyle.core.catalogue import FUNCTIONS
from rstyle.core.errors import RError, warn
from rstyle.core.labelled import NamedVector, labelled
from rstyle.core.notation import format_number
from rstyle.core.settings import temporarily
from rstyle.core.vector import Floats, Integers
from rstyle.formulas.design import Design
from rstyle.formulas.formula import Code, Formula
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.terms import Terms, expand
from rstyle.language.call import Site
from rstyle.language.deparse import wrapped
from rstyle.language.syntax import Call, Chain, Expr, Group, Literal, Symbol, joined, walk
from rstyle.models.gathering import check_rows, gather
from rstyle.models.linear.aov.sums import INTERCEPT, Stratum, term_effects
from rstyle.models.linear.factorising import check_width, checked_factor
from rstyle.models.linear.lm.fit import numeric_response
from rstyle.models.linear.lm.multiple_responses import ByResponse
from rstyle.models.model import Model
from rstyle.numerics.least_squares import LM_TOLERANCE, solve
from rstyle.numerics.reflections import rotated
from rstyle.numerics.triangle import triangular_factor
from rstyle.printing.text import lines
from rstyle.saving.state import Parts

_WITHIN = "Within"
_LEAST_LENGTH = 1e-5**0.5


def as_written(call: Call, unnamed: int) -> Code:
    """`call` without the names of its first arguments."""
    return Code(replace(call, names=("",) * unnamed + call.names[unnamed:]))


@dataclass(eq=False, repr=False)
class Strata(Model):
    """The result of `aov` with an `Error()` term. Index it by a stratum's name, or by position from 0."""

    whole_formula: Formula
    triangle: Floats
    """A factor of the model matrix and the responses, over all the strata."""
    strata: dict[str, Stratum]
    multivariate: bool = False
    unnamed: int = 0
    """As in `Manova`."""

    saved_as: ClassVar[str] = "aovlist"

    def saved_parts(self) -> Parts:
        strata = [
            [name, s.solution, s.df_residual, s.columns, s.missing_note] for name, s in self.strata.items()
        ]
        fitted = {"formula": self.whole_formula, "triangular factor": self.triangle, "strata": strata}
        return fitted | {"multivariate": self.multivariate, "unnamed arguments": self.unnamed}

    @classmethod
    def restored_fields(cls, parts: Parts) -> dict[str, Any]:
        strata = {name: Stratum(parts["design"], *rest) for name, *rest in parts["strata"]}
        fitted = {"whole_formula": parts["formula"], "triangle": parts["triangular factor"], "strata": strata}
        return fitted | {"multivariate": parts["multivariate"], "unnamed": parts["unnamed arguments"]}

    @property
    def call(self) -> Code:
        return as_written(self.site.call, self.unnamed)

    @property
    def formula(self) -> Formula:
        return self.whole_formula

    def __getitem__(self, key: str | int) -> "StratumFit":
        name = list(self.strata)[key] if isinstance(key, int) else key
        parts = {field.name: getattr(self.strata[name], field.name) for field in fields(Stratum)}
        return StratumFit(**parts, whole=self, name=name)

    def __getattr__(self, name: str) -> "StratumFit":
        if name not in vars(self).get("strata", ()):
            raise AttributeError(f"a fit with an Error() term has no component or stratum '{name}'")
        return self[name]

    @property
    def informative(self) -> dict[str, Stratum]:
        """All but the stratum of the grand mean."""
        return {name: stratum for name, stratum in self.strata.items() if name != INTERCEPT}

    def r_text(self, digits: int | None = None) -> str:
        """R's method takes no notice of `digits`."""
        text = lines("", "Call:", wrapped(self.call.expr))
        if first := self.strata.get(INTERCEPT):
            if first.responses == 1:
                text += lines("", f"Grand Mean: {format_number(first.solution.coefficients[0, 0])}")
            else:
                text += lines("", "Grand Means:") + first.coefficients.iloc[0].r_text()
        for number, (name, stratum) in enumerate(self.informative.items(), 1):
            text += lines("", f"Stratum {number}: {name}") + stratum.r_text()
        return text


@dataclass(eq=False, repr=False, kw_only=True)
class StratumFit(Stratum):
    """A stratum of a fit. As in R, its rows are the contrasts of the data's rows that lie in it."""

    whole: Strata
    name: str

    _shown = "fitted_values residuals"

    def _rotated(self) -> tuple[Floats, Floats, Integers]:
        """The fitted values and the response, and their positions among those of all the strata."""
        frame, terms = self.whole.frame, expand(self.whole.formula)
        with temporarily(contrasts=("contr.helmert", "contr.poly")):  # the coding that R's rotation rests on
            errors = Design.of(expand(_split(terms, error_terms(terms)[0])[1]), frame)
        matrix, fitted = errors.matrix(frame), self.design.matrix(frame).dot(self.solution.slopes)
        kept = solve(triangular_factor(matrix), responses=0).kept
        both = rotated(
            matrix.block()[:, kept], np.column_stack([fitted, numeric_response(self.design, frame)])
        )
        if self.name == _WITHIN:
            rows = np.arange(len(kept), frame.rows)
        else:
            rows = np.flatnonzero(
                errors.assign[kept] == (INTERCEPT, *errors.terms.term_labels).index(self.name)
            )
        return both[rows, : self.responses], both[rows, self.responses :], rows

    def _labelled(self, values: Floats, rows: Integers) -> Any:
        return labelled(values[:, 0] if self.responses == 1 else values, rows, self.response_names)

    @property
    def fitted_values(self) -> NamedVector:
        fitted, _, rows = self._rotated()
        return self._labelled(fitted, rows)

    @property
    def residuals(self) -> NamedVector:
        fitted, response, rows = self._rotated()
        return self._labelled((response - fitted) * bool(self.df_residual), rows)


def refuse_whole_fit(object: Strata) -> NoReturn:
    last = list(object.strata)[-1]
    raise RError(f'a fit with an Error() term has values for each stratum, as in residuals(fit["{last}"])')


def coefficients(object: Strata) -> ByResponse:
    return ByResponse({name: stratum.coefficients for name, stratum in object.strata.items()})


def error_terms(terms: Terms) -> list[int]:
    """The numbers of the variables that are calls of `Error`: at most one."""
    found = [i for i, v in enumerate(terms.variables) if isinstance(v, Call) and v.head == Symbol("Error")]
    if len(found) > 1:
        raise RError(f"there are {len(found)} Error terms: only 1 is allowed")
    return found


def _split(terms: Terms, number: int) -> tuple[Formula, Formula]:
    """The formula without its `Error()` term, and the formula inside that term."""
    error = terms.variables[number]
    assert isinstance(error, Call)
    if len(error.arguments) != 1 or [term for term in terms.terms if number in term] != [(number,)]:
        raise RError("invalid Error() term: add it to the others, as in y ~ x + Error(subject/x)")
    inside = Group(error.arguments[0])
    right = inside if terms.intercept else Chain((inside, Literal.of(1)), ("-",))
    fixed = terms.simplified([term for term in terms.terms if number not in term])
    return fixed, Formula(terms.formula.response, right)


def strata_triangle(errors: Design, design: Design, frame: ModelFrame) -> Floats:
    """The triangular factor of both model matrices and the responses."""
    check_width(errors, frame.rows)
    check_width(design, frame.rows)
    first, second = errors.matrix(frame), design.matrix(frame).beside(numeric_response(design, frame))
    both = replace(
        first,
        width=first.width + second.width,
        numbers=(*first.numbers, *(replace(part, start=part.start + first.width) for part in second.numbers)),
        cells=(
            *first.cells,
            *(replace(part, positions=part.positions + first.width) for part in second.cells),
        ),
    )
    return checked_factor(both, None, frame, design, errors)


def _strata(errors: Design, design: Design, triangle: Floats, rows: int) -> dict[str, Stratum]:
    errors_fit = solve(triangle, triangle.shape[1] - len(errors.column_names))
    if errors_fit.rank < len(errors.column_names):
        warn("Error() model is singular")
    blocks = {name: (block, len(block)) for name, block in term_effects(errors, errors_fit).items()}
    if rows > errors_fit.rank:
        blocks[_WITHIN] = errors_fit.residual_factor, rows - errors_fit.rank
    width = len(design.column_names)
    norms = np.linalg.norm(triangle[:, len(errors.column_names) :][:, :width], axis=0)
    # R's bound on a column's length in a stratum is absolute, and loses a covariate with small units.
    least = np.maximum(_LEAST_LENGTH * np.minimum(norms, 1.0), LM_TOLERANCE * norms)
    strata = {}
    for name, (block, df) in blocks.items():
        varying = np.flatnonzero(np.linalg.norm(block[:, :width], axis=0) > least)
        solution = solve(block, block.shape[1] - width, varying)
        strata[name] = Stratum(design, solution, df - solution.rank, varying)
    return strata


def with_sum_contrasts(fit: Strata) -> Strata:
    """The same fit with every factor coded to sum to zero, which keeps balanced terms within their strata."""
    terms = expand(fit.formula)
    design = Design.of(fit.design.terms, fit.frame, dict.fromkeys(fit.design.contrasts, "contr.sum"))
    return replace(fit, design=design, **_fitted(design, _split(terms, error_terms(terms)[0])[1], fit.frame))


def _fitted(design: Design, inside: Formula, frame: ModelFrame) -> dict[str, Any]:
    with temporarily(contrasts=("contr.treatment",) * 2):  # any coding spans the same strata
        errors = Design.of(expand(inside), frame)
    triangle = strata_triangle(errors, design, frame)
    strata = _strata(errors, design, triangle, frame.rows)
    return {"triangle": triangle[:, len(errors.column_names) :], "strata": strata}


def _may_draw(response: Expr) -> bool:
    called = (node.function for node in walk(response) if isinstance(node, Call) and node.function)
    return any(name not in FUNCTIONS or FUNCTIONS[name].role == "random" for name in called)


def fit_strata(
    site: Site, terms: Terms, number: int, data: Any, contrasts: Any, dots: dict[str, Any]
) -> Strata:
    if dots.get("weights") is not None:
        raise RError("weights are not supported in a multistratum aov() fit")
    if terms.offsets or dots.keys() - {"subset", "na_action", "weights"}:
        raise RError("a multistratum aov() fit takes no offset, 'tol' or 'singular_ok'")
    fixed, inside = _split(terms, number)
    everything = Formula(fixed.response, joined([Group(fixed.right), Group(inside.right)], "+"))
    if fixed.response is not None and _may_draw(fixed.response):
        gather(site, inside, data, **dots)  # seen in R: the response is drawn twice, and the second counts
    site, _, frame = gather(site, everything, data, **dots)
    check_rows(frame)
    design = Design.of(expand(fixed), frame, contrasts)
    return Strata(site, design, frame, terms.formula, **_fitted(design, inside, frame))
