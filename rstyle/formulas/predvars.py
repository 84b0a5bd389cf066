"""The terms of a fit, which in R also show what the transforms learned and each variable's class."""

from dataclasses import dataclass, field
from typing import Any

from rstyle.core.from_python import as_vector
from rstyle.core.labelled import labelled
from rstyle.core.labels import labels_of
from rstyle.core.vector import Vector
from rstyle.formulas.design import Design
from rstyle.formulas.formula import Code
from rstyle.formulas.frame import ModelFrame
from rstyle.formulas.terms import Terms
from rstyle.language.deparse import VECTOR
from rstyle.language.recipe import Apply, Constant, Recipe
from rstyle.language.syntax import Call, Expr, Literal, call_of

_CLASSES = {"double": "numeric", "integer": "numeric", "date": "other", "datetime": "other"}


@dataclass(frozen=True, repr=False)
class FittedTerms(Terms):
    design: Design = field(compare=False)
    classes: dict[str, str] = field(compare=False)

    @property
    def attributes(self) -> dict[str, Any]:
        recipes = [self.design.recipes[name] for name in self.names]
        return super().attributes | {
            "predvars": Code(call_of("list", *map(_as_fitted, self.variables, recipes))),
            "dataClasses": labelled(list(self.classes.values()), list(self.classes)),
        }


def _spelled(value: Any) -> Expr:
    if isinstance(value, dict):
        return call_of("list", **{name: _spelled(item) for name, item in value.items()})
    if isinstance(value, list):
        return call_of("list", *map(_spelled, value))
    vector = as_vector(value)
    items = tuple(Literal.of(bool(v) if vector.kind == "logical" else v) for v in vector.values.tolist())
    if vector.named and vector.index is not None:
        return Call(VECTOR, items, tuple(labels_of(vector.index)))
    if len(items) < 2:
        return items[0] if items else Literal("numeric(0)")
    return Call(VECTOR, items, ("",) * len(items))


def _as_fitted(expr: Expr, recipe: Recipe) -> Expr:
    """The call of a transform with the arguments that it learned."""
    if not (isinstance(expr, Call) and expr.function and expr.arguments and isinstance(recipe, Apply)):
        return expr
    given = {key: part.value for key, part in recipe.keywords.items() if isinstance(part, Constant)}
    if expr.function in ("ns", "bs"):
        degree = {"degree": Literal(f"{as_vector(given.get('degree', 3)).item():.0f}L")}
        learned: dict[str, Expr] = {
            **(degree if expr.function == "bs" else {}),
            "knots": _spelled(given["knots"]),
            "Boundary.knots": _spelled(given["Boundary_knots"]),
            "intercept": _spelled(given.get("intercept", False)),
        }
        return Call(expr.head, (expr.arguments[0], *learned.values()), (expr.names[0], *learned))
    keys = {"poly": ("coefs",), "polym": ("coefs",), "scale": ("center", "scale")}.get(expr.function, ())
    learned = {key: _spelled(given[key]) for key in keys if given.get(key, False) is not False}
    pairs = [(name, learned.pop(name, item)) for name, item in zip(expr.names, expr.arguments, strict=True)]
    names, arguments = zip(*pairs, *learned.items(), strict=True)
    return Call(expr.head, arguments, names, expr.bracket)


def _data_class(variable: Vector) -> str:
    if variable.is_matrix:
        return f"nmatrix.{variable.width}"
    return "ordered" if variable.ordered else _CLASSES.get(variable.kind, variable.kind)


def fitted_terms(design: Design, frame: ModelFrame) -> FittedTerms:
    terms = design.terms
    classes = {name: _data_class(variable) for name, variable in frame.variables.items()}
    fitted = FittedTerms(terms.formula, terms.variables, terms.terms, terms.intercept, design, classes)
    vars(fitted).update(vars(terms) | vars(fitted))  # the names and labels are spelled already
    return fitted
