"""The scale that a model is linear on, and the way back from it to the response."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector
from rstyle.core.notation import format_number
from rstyle.core.vector import Floats
from rstyle.formulas.design import Design
from rstyle.language.recipe import Apply, Constant, Fold, Recipe, parts_of
from rstyle.models.linear.glm.family import Family
from rstyle.models.linear.glm.link import Link, StandardLink

_INVERSES: dict[str, Callable[[Floats], tuple[Floats, Floats]]] = {
    "identity": lambda eta: (eta, np.ones_like(eta)),
    "scale": lambda eta: (eta, np.ones_like(eta)),
    "log": lambda eta: (np.exp(eta), np.exp(eta)),
    "log1p": lambda eta: (np.expm1(eta), np.exp(eta)),
    "log2": lambda eta: (2**eta, 2**eta * math.log(2)),
    "log10": lambda eta: (10**eta, 10**eta * math.log(10)),
    "sqrt": lambda eta: (eta.clip(0) ** 2, 2 * eta.clip(0)),
    "exp": lambda eta: (np.log(eta.clip(0)), 1 / eta),
    "asin.sqrt": lambda eta: (np.sin(eta.clip(0, np.pi / 2)) ** 2, np.sin(2 * eta.clip(0, np.pi / 2))),
}
"""For each transformation of a response, its inverse and the derivative of that."""
_RATIOS = {"log": "ratio", "log2": "ratio", "log10": "ratio", "logit": "odds.ratio"}
_POSITIVE_LINKS = ("sqrt", "inverse", "1/mu^2")


@dataclass(frozen=True)
class Scale:
    """`factor * function(mu + shift)`, or a `link`."""

    name: str
    """As the notes under a table call it."""
    response_name: str = "response"
    """The heading of estimates that are transformed back."""
    function: str = ""
    link: Link | None = None
    factor: float = 1
    shift: float = 0

    @property
    def of_differences(self) -> "Scale | None":
        """Differences of logarithms go back to ratios. No other differences can be transformed back."""
        function = self.link.name if self.link else self.function
        if function not in _RATIOS or self.shift or self.factor != 1:
            return None
        if function == "logit":
            return Scale("log odds ratio", _RATIOS[function], "log")
        return Scale(self.name, _RATIOS[function], function)

    @property
    def name_for_contrasts(self) -> str:
        return self.function if self.function == "asin.sqrt" else self.name  # seen in R

    @np.errstate(all="ignore")
    def inverse(self, eta: Floats) -> tuple[Floats, Floats]:
        """The values on the scale of the response, and their derivatives."""
        if self.link:
            eta = eta.clip(0) if self.link.name in _POSITIVE_LINKS else eta
            return self.link.curve.backward(eta.copy())
        if self.function not in _INVERSES:
            raise RError(f'cannot transform back from the {self.name} scale: leave out type = "response"')
        values, slopes = _INVERSES[self.function](eta / self.factor)
        return values - self.shift, slopes / self.factor


def _constant(recipe: Recipe) -> float | None:
    value = recipe.value if isinstance(recipe, Constant) else None
    return float(value) if isinstance(value, int | float) else None


def _peeled(recipe: Recipe, operator: str, neutral: float) -> tuple[Recipe, float]:
    """`y` and 1 from `y + 1` or `1 + y`."""
    if isinstance(recipe, Fold) and recipe.operators in ((operator,), ("-",) * (operator == "+")):
        first, second = recipe.operands
        if (number := _constant(second)) is not None:
            return first, number if recipe.operators == (operator,) else -number
        if (number := _constant(first)) is not None and recipe.operators == (operator,):
            return second, number
    return recipe, neutral


def _standardising(call: Apply) -> Scale:
    def learned(name: str, neutral: float) -> float:
        value = getattr(call.keywords.get(name), "value", False)
        return neutral if value is False else float(as_vector(value).values.flat[0]) or neutral

    centre, spread = learned("center", 0), learned("scale", 1)
    name = f"scale({format_number(centre, 3)}, {format_number(spread, 3)})"
    return Scale(name, function="scale", factor=1 / spread, shift=-centre)


def _transformation(recipe: Recipe) -> Scale | None:
    """One that is not known has no `function`, so it is named but cannot be undone."""
    recipe, factor = _peeled(recipe, "*", 1)
    if isinstance(recipe, Apply) and recipe.function == "unary -":
        recipe, factor = parts_of(recipe)[0], -factor
    if not isinstance(recipe, Apply) or recipe.function in ("cbind", "$", "[", "[[") or not parts_of(recipe):
        return None
    function, (inner, *others) = "identity" if recipe.function == "I" else recipe.function, parts_of(recipe)
    inner, shift = _peeled(inner, "+", 0)
    if isinstance(inner, Apply) and inner.function in _INVERSES:
        function = f"{function}.{inner.function}"
    if function == "scale" and factor == 1 and not shift:
        return _standardising(recipe)
    if function == "asin.sqrt" and factor == 1 and not shift:
        return Scale("asin(sqrt(mu))", function=function)
    if function == "log" and others and (base := _constant(others[0])):
        function = f"log{base:g}"
    name = f"{function}(mu {'+' if shift > 0 else '-'} {format_number(abs(shift), 3)})" if shift else function
    name = name if factor == 1 else f"{format_number(factor, 3)}*{name}"
    is_known = len(parts_of(recipe)) == 1 or function in ("log2", "log10")
    return Scale(name, function=function if is_known and not recipe.own else "", factor=factor, shift=shift)


def scale_of(design: Design, family: Family | None) -> Scale | None:
    """From the link, or else from the function around the response."""
    response = design.variables[design.terms.names[0]]
    transformation = None if response.is_factor else _transformation(design.recipes[design.terms.names[0]])
    if family is None or family.link_function == StandardLink("identity"):
        return transformation
    if transformation and transformation.function in _INVERSES.keys() - {"identity"}:
        return Scale(family.link)  # one step back would not reach the response
    name = "prob" if "binomial" in family.family else "rate" if "poisson" in family.family else "response"
    return Scale(family.link, name, link=family.link_function)
