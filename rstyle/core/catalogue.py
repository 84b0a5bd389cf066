"""The catalogue: each of R's functions by R's name, with its package, its Python name and its role in formulas."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, get_args

from rstyle.core import loading
from rstyle.core.keywords import keywords_of
from rstyle.core.loading import Lazy
from rstyle.core.names import r_name

Role = Literal["rowwise", "transform", "summary", "whole", "random"]
"""How a result depends on the rows of the arguments.

rowwise: each row of the result comes from that row alone.
transform: likewise, once given the arguments in the result's `learned`.
summary: the result describes all the rows, and prediction reuses its training value.
whole: anything else, such as `cumsum` or `t`. Its result is tried on a few rows to see what it depends on.
random: it draws from the random stream.
"""

Trait = Literal[
    "starts a plot", "adds to a plot", "sets up plots", "returns NULL", "is invisible", "prints as text",
    "shows its call", "takes a formula", "evaluates in the data", "names its items", "makes a frame", "draws",
]  # fmt: skip
"""What a translator must know of a function. A package lists these in its `TRAITS`, by R's names.

returns NULL, is invisible: R prints nothing for its result. Plots are invisible without saying so.
prints as text: Python's `print` shows its result as R does.
shows its call: its result prints the text of its arguments, as in a `Call:` or `data:` line.
takes a formula: a formula may be given to it as text.
evaluates in the data: so may `subset`, `weights` and the like.
names its items: the names of its further arguments are data, and keep their dots.
draws: it may take from the random stream, though its role is not "random".
"""


@dataclass(frozen=True)
class RFunction:
    """How a formula calls a function."""

    run: Callable[..., Any]
    """Takes Python values or `Vector`s, and may return a `Vector`."""
    role: Role
    fixed: tuple[str, ...] = ()
    """The parameters that are never per-row values, such as knots. They keep their training values."""
    takes_formula: bool = False
    names: tuple[str, ...] = ()
    """R's names for it, the usual one first."""


class Entry(NamedTuple):
    r_name: str
    package: str
    python_name: str | None = None
    """None if only formulas have it."""

    @property
    def public(self) -> Any:
        """What that name stands for. Its file is imported now."""
        return self.python_name and getattr(loading.package(self.package), self.python_name)

    @property
    def parameters(self) -> list[str]:
        """By their Python names. A generic has those of all its methods."""
        function = FUNCTIONS[self.r_name].run if self.public is None else self.public
        if hasattr(function, "registry"):
            return list(dict.fromkeys(name for m in function.registry.values() for name in keywords_of(m)))
        return list(inspect.signature(function).parameters) if callable(function) else []

    @property
    def role(self) -> Role | None:
        """None if formulas cannot call it."""
        return FUNCTIONS[self.r_name].role if self.r_name in FUNCTIONS else None


AT_THE_ROOT = ("base", "broom", "graphics", "grDevices", "knitr", "pls", "splines", "stats", "utils")
"""The packages whose names `rstyle` itself has."""
ADD_ONS = (
    "MASS", "boot", "car", "dplyr", "emmeans", "forcats", "foreign", "ggplot2", "haven", "leaps", "lme4",
    "lmerTest", "lmtest", "prospectr", "readxl", "sandwich", "tibble",
)  # fmt: skip
"""Those that are imported as `rstyle.packages.car`. A later package's name hides an earlier one's."""
_ALL = (*AT_THE_ROOT, *ADD_ONS)


def _listed(package: str, name: str) -> Any:
    return vars(loading.package(package)).get(name, {})


def _names_in_r(package: str, name: str) -> list[str]:
    """Those in the package's `NAMES_IN_R`, or by the usual rule. `with_names` is `names<-`."""
    if irregular := _listed(package, "NAMES_IN_R").get(name):
        return list(irregular.split())
    replaces = name.startswith("with_") and name != "with_"
    return [f"{r_name(name.removeprefix('with_'))}<-" if replaces else r_name(name)]


@cache
def _public() -> dict[str, Entry]:
    """By R's names. No function is imported for this."""
    return {
        each: Entry(each, package, name)
        for package in _ALL
        for name in PACKAGES[package]
        for each in _names_in_r(package, name)
    }


def _in_formulas(function: Any) -> dict[str, RFunction]:
    """By R's names. It is empty unless the function is an `RFunction`, or was made by `r_function`."""
    found = getattr(function, "in_formulas", function)
    return dict.fromkeys(found.names, found) if isinstance(found, RFunction) else {}


@cache
def _formulas_only(package: str) -> dict[str, RFunction]:
    functions = vars(loading.package(package)).get("formulas_only", list)()
    return {name: found for function in functions for name, found in _in_formulas(function).items()}


def _all_names() -> list[str]:
    return [*(name for package in AT_THE_ROOT for name in _formulas_only(package)), *_public()]


def _only_for_formulas_in(name: str) -> str | None:
    return next((package for package in AT_THE_ROOT if name in _formulas_only(package)), None)


@lru_cache(1024)
def _entry(name: str) -> Entry | None:
    return _public().get(name) or (Entry(name, package) if (package := _only_for_formulas_in(name)) else None)


@lru_cache(1024)
def _python_entry(name: str) -> Entry | None:
    packages = [package for package in _ALL if name in PACKAGES[package]]
    return _public()[_names_in_r(packages[-1], name)[0]] if packages else None


@lru_cache(1024)
def _function(name: str) -> RFunction | None:
    if (entry := _public().get(name)) and (found := _in_formulas(entry.public).get(name)):
        return found
    return _formulas_only(package)[name] if (package := _only_for_formulas_in(name)) else None


@cache
def _with_trait(trait: Trait) -> set[str]:
    return {name for package in _ALL for name in _listed(package, "TRAITS").get(trait, "").split()}


PACKAGES = Lazy[str, list[str]](
    lambda package: loading.package(package).__all__ if package in _ALL else None, lambda: _ALL
)
"""The public Python names of each R package."""
CATALOGUE = Lazy(_entry, _all_names)
BY_PYTHON_NAME = Lazy(_python_entry, lambda: (name for names in PACKAGES.values() for name in names))
FUNCTIONS = Lazy(_function, _all_names)
"""Those that formulas can call, by R's names."""
TRAITS = Lazy(_with_trait, lambda: get_args(Trait))


@dataclass(frozen=True)
class Named:
    """One of R's functions as a value, as in `FUN = mean`."""

    name: str

    @property
    def __name__(self) -> str:
        return self.name

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return FUNCTIONS[self.name].run(*args, **kwargs)
