"""The formula object and the functions that make or change one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rstyle.base.convert import as_vector
from rstyle.base.errors import RError
from rstyle.base.labelled import Printable
from rstyle.language.deparse import wrapped
from rstyle.language.parser import parse
from rstyle.language.syntax import (
    Chain,
    Expr,
    Member,
    Symbol,
    Unary,
    call_of,
    joined,
    rewrite,
    variable_names,
)
from rstyle.printing.text import backticked


@dataclass(frozen=True, repr=False)
class Code(Printable):
    """An R expression as a value."""

    expr: Expr

    def r_text(self) -> str:
        return wrapped(self.expr) + "\n"


@dataclass(frozen=True, repr=False)
class Formula(Printable):
    """`response ~ right`; a one-sided formula has no response."""

    response: Expr | None
    right: Expr

    @property
    def expr(self) -> Expr:
        return Unary("~", self.right) if self.response is None else Chain((self.response, self.right), ("~",))

    def r_text(self) -> str:
        return wrapped(self.expr) + "\n"


def _from_formulaic(formula: Any) -> str:
    """The R text of a formulaic `Formula`, whose terms are already expanded."""

    def spelled(factor: Any) -> str:
        return str(backticked(factor.expr) if factor.eval_method.name == "LOOKUP" else factor.expr)

    def side(terms: Any) -> list[str]:
        if not all(hasattr(term, "factors") for term in terms):
            raise RError("invalid formula: R's formulas have no parts joined by |")
        return [":".join(map(spelled, term.factors)) for term in terms]

    left, right = side(getattr(formula, "lhs", ())), side(getattr(formula, "rhs", formula))
    response = f"cbind({', '.join(left)})" if len(left) > 1 else "".join(left)
    labels = [label for label in right if label != "1"]
    return f"{response} ~ {' + '.join(labels) or '1'}{'' if '1' in right else ' - 1'}"


def as_formula(object: Any) -> Formula:
    """A formula from R text, from a formulaic `Formula`, or from a fit."""
    if isinstance(object, Formula):
        return object
    if isinstance(own := getattr(object, "formula", None), Formula):
        return own
    if type(object).__module__.startswith("formulaic."):
        object = _from_formulaic(object)
    if not isinstance(object, str):
        raise RError(f'invalid formula: expected text such as "y ~ x", not {type(object).__name__}')
    match parse(object):
        case Unary("~", right):
            return Formula(None, right)
        case Chain((response, right), ("~",)):
            return Formula(response, right)
    raise RError(f'invalid formula "{object[:80]}": it needs exactly one ~, as in "y ~ x"')


def reformulate(
    termlabels: str | Sequence[str], response: str | None = None, intercept: bool = True
) -> Formula:
    """The formula that sums `termlabels`, each of them R text."""
    given = as_vector(termlabels, "'termlabels'").flat()
    if len(given) and (not given.coded or given.missing().any()):
        raise RError("'termlabels' must be a character vector")
    labels = given.strings().tolist()
    right = joined([parse(label) for label in labels or ["1"]], "+")
    try:
        left = None if response is None else parse(response)
    except RError:
        left = Symbol(str(response))
    return Formula(left, right if intercept else Chain((right, parse("1")), ("-",)))


def _as_pair(node: Expr) -> Expr | None:
    """R counts both names of `cars$speed`."""
    return call_of("$", rewrite(node.owner, _as_pair), node.name) if isinstance(node, Member) else None


def all_vars(expr: Any) -> list[str]:
    """The names of the variables in a formula or an R expression."""
    return variable_names(rewrite(parse(expr) if isinstance(expr, str) else as_formula(expr).expr, _as_pair))
