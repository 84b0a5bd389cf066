"""Giving a call's arguments to parameters as R does, and writing them in a way that Python allows."""

import ast
import inspect
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from rstyle.core.catalogue import CATALOGUE
from rstyle.core.keywords import keywords_of
from rstyle.core.names import python_name
from rstyle.language.syntax import EMPTY, Call, Expr, Symbol
from rstyle.porting import tree
from rstyle.porting.context import Untranslatable

DOTS = Symbol("...")
_PASSED_BY_POSITION = ("coef", "resid", "residuals")
"""Generics whose methods all have R's order, as in `coef(subsets, 3)` and `resid(fit, "pearson")`."""


class Parameters(NamedTuple):
    """By their Python names."""

    positional: list[str]
    by_name: list[str]
    takes_dots: bool
    takes_any_name: bool

    @classmethod
    @cache
    def of_r_function(cls, name: str) -> "Parameters":
        entry = CATALOGUE[name]
        every = inspect.signature(entry.public).parameters.values()
        kinds = {parameter.kind for parameter in every}
        positional = [p.name for p in every if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
        starred = {p.name for p in every if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
        named = dict.fromkeys([*entry.parameters, *keywords_of(entry.public)])
        by_name = [name for name in named if name not in positional and name not in starred]
        return cls(
            positional,
            by_name,
            inspect.Parameter.VAR_POSITIONAL in kinds or name in _PASSED_BY_POSITION,
            inspect.Parameter.VAR_KEYWORD in kinds,
        )

    @classmethod
    def of_definition(cls, definition: Call) -> "Parameters":
        names = [name if name == "..." else python_name(name) for name in tree.parameters(definition)]
        dots = names.index("...") if "..." in names else len(names)
        return cls(names[:dots], names[dots + 1 :], "..." in names, "..." in names)


ANY = Parameters([], [], True, True)


class Argument(NamedTuple):
    value: Expr
    label: str
    """Its name as written, if it has one."""
    parameter: str
    """Empty if it goes to the dots."""


def matched(call: Call, parameters: Parameters, abbreviable: list[str]) -> list[Argument]:
    """The arguments in the order written. Names match in full, then by their start, and the rest by position."""
    known, targets = [*parameters.positional, *parameters.by_name], dict[int, str]()
    spelled = {i: python_name(label) for i, label in enumerate(call.names) if label}
    targets.update({i: name for i, name in spelled.items() if name in known})
    for i, name in spelled.items():
        fitting = [
            p for p in abbreviable if p.startswith(name.removesuffix("_")) and p not in targets.values()
        ]
        if i not in targets and len(fitting) == 1:
            targets[i] = fitting[0]
        elif i not in targets and not parameters.takes_any_name:
            raise Untranslatable(f"rstyle's {call.function}() has no argument '{call.names[i]}'")
    free = (name for name in parameters.positional if name not in targets.values())
    for i, (value, label) in enumerate(zip(call.arguments, call.names, strict=True)):
        if value == DOTS:  # what comes after it has no place that is known here
            break
        if not label and (name := next(free, "")):
            targets[i] = name
        elif not label and not parameters.takes_dots and value != EMPTY:
            raise Untranslatable(
                f"rstyle's {call.function}() takes at most {len(parameters.positional)} arguments"
            )
    pairs = enumerate(zip(call.arguments, call.names, strict=True))
    return [Argument(value, label, targets.get(i, "")) for i, (value, label) in pairs if value != EMPTY]


def python_call(
    function: ast.expr,
    arguments: list[tuple[Argument, ast.expr]],
    positional: list[str],
    keyword: Callable[[Argument], str | None],
    named_item: Callable[[str, ast.expr], ast.expr],
) -> ast.Call:
    """The call with each argument where R's stood, as far as Python's rules allow.

    `keyword` gives an argument's name in Python, or None if it can only be a `named_item` among the dots.
    """
    in_dots = [i for i, (a, _) in enumerate(arguments) if not a.parameter and not (a.label and keyword(a))]
    by_parameter = {a.parameter: i for i, (a, _) in enumerate(arguments) if a.parameter}
    leading: list[int] = []
    for name in positional:
        if (i := by_parameter.get(name)) is None:
            break
        # Before the dots, all must go by position. Otherwise only those that R's call gave so.
        if not any(arguments[j][0].value != DOTS for j in in_dots) and (
            arguments[i][0].label or i != len(leading)
        ):
            break
        leading.append(i)
    call = ast.Call(function, [arguments[i][1] for i in leading], [])
    has_gap = len(leading) < len(positional) and any(arguments[j][0].value != DOTS for j in in_dots)
    if (
        has_gap
        and DOTS not in [a.value for a, _ in arguments]
        and not all(arguments[j][0].label for j in in_dots)
    ):
        raise Untranslatable("an argument is left empty before further ones")
    for i, (given, value) in enumerate(arguments):
        if given.value == DOTS:
            call.args.append(ast.Starred(ast.Name("args")))
            call.keywords.append(ast.keyword(None, ast.Name("kwargs")))
        elif i in in_dots:
            call.args.append(named_item(given.label, value) if given.label else value)
        elif i not in leading:
            call.keywords.append(ast.keyword(keyword(given), value))
    if len({each.arg for each in call.keywords}) < len(call.keywords):
        raise Untranslatable("an argument is given twice")
    return call
