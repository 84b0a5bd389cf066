"""The files that list `METHODS` of generics, or kinds of value as `SAVED`.

They are read as text to see which of them a call needs, since importing one imports all that it lists.
"""

import ast
import importlib
import re
from functools import cache
from pathlib import Path
from typing import Any

ROOMS = (
    "saving.kinds", "functions.methods", "formulas.methods",
    "models.methods", "models.linear.lm.methods", "models.linear.glm.methods", "models.linear.aov.methods",
    "models.mixed.methods", "models.pls.methods",
    "stats.grouped.by", "stats.grouped.cross_tables", "stats.htest.methods", "stats.multivariate.methods",
    "inference.methods", "inference.aliasing", "inference.negative_binomial", "inference.means.methods",
    "inference.resampling.methods", "inference.selection.mixed",
    "plots.methods", "plots.pls.methods", "plots.bootstrap", "plots.means", "plots.mixed", "plots.subsets",
    "plots.tukey",
    "reports.methods", "reports.classical", "reports.after_the_fit", "reports.mixed",
)  # fmt: skip


@cache
def _statement(room: str, name: str) -> str:
    """The text that assigns to `name`, or ""."""
    path = Path(__file__).parents[1].joinpath(*room.split(".")).with_suffix(".py")
    found = re.search(rf"\n({name}\b.*(?:\n[ }}\]].*)*)", path.read_text("utf-8"))
    return found[1] if found else ""


def _last_name(key: ast.expr | None) -> str:
    return key.attr if isinstance(key, ast.Attribute) else getattr(key, "id", "")


@cache
def _listed_methods(room: str) -> set[tuple[str, str]]:
    """The names of the class and the generic of each method."""
    table: Any = ast.parse(_statement(room, "METHODS").partition(" = ")[2], mode="eval").body
    return {
        (_last_name(kind), _last_name(generic))
        for kind, methods in zip(table.keys, table.values, strict=True)
        for generic in methods.keys
    }


@cache
def with_methods(generic: str) -> list[str]:
    """The rooms that may have methods of `generic`."""
    return [room for room in ROOMS if generic in _statement(room, "METHODS")]


def with_method(generic: str, kind: type) -> list[str]:
    """The rooms that list a method for a class of the name of `kind`."""
    name = kind.__name__
    likely = (room for room in with_methods(generic) if f"{name}:" in _statement(room, "METHODS"))
    return [room for room in likely if (name, generic) in _listed_methods(room)]


def methods(room: str) -> dict[type, dict[Any, Any]]:
    return dict(importlib.import_module(f"rstyle.{room}").METHODS)


def saved_kinds() -> list[Any]:
    rooms = (room for room in ROOMS if _statement(room, "SAVED"))
    return [kind for room in rooms for kind in importlib.import_module(f"rstyle.{room}").SAVED]
