"""R's matching of a call's arguments to a function's parameters: by name, by prefix, then by position."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rstyle.core.errors import RError
from rstyle.core.names import python_name


class _Parameters(NamedTuple):
    positional: tuple[str, ...]
    keyword_only: tuple[str, ...]
    required: tuple[str, ...]
    takes_dots: bool
    takes_any_name: bool


@cache
def _parameters(function: Callable[..., object]) -> _Parameters:
    every = inspect.signature(function).parameters.values()
    positional = [p for p in every if p.kind is p.POSITIONAL_OR_KEYWORD]
    return _Parameters(
        tuple(p.name for p in positional),
        tuple(p.name for p in every if p.kind is p.KEYWORD_ONLY),
        tuple(p.name for p in positional if p.default is p.empty),
        any(p.kind is p.VAR_POSITIONAL for p in every),
        any(p.kind is p.VAR_KEYWORD for p in every),
    )


@lru_cache(maxsize=256)
def match_arguments(
    label: str, function: Callable[..., object], names: tuple[str, ...]
) -> tuple[Sequence[int], Mapping[str, int]]:
    """Which of the arguments go by position, and which by keyword. Unnamed ones have the name ""."""
    parameters = _parameters(function)
    known = parameters.positional + parameters.keyword_only
    # As in R, parameters that follow the dots must be named in full.
    abbreviable = parameters.positional if parameters.takes_dots else known
    exact = {python_name(name) for name in names}
    keywords: dict[str, int] = {}
    for position, name in enumerate(names):
        if not name:
            continue
        spelled = python_name(name)
        matches = (
            [spelled]
            if spelled in known
            else [p for p in abbreviable if p.startswith(spelled) and p not in exact]
        )
        if len(matches) != 1 and not parameters.takes_any_name:
            raise RError(f"unused argument ({name} = ...) in {label}()")
        target = matches[0] if len(matches) == 1 else name
        if target in keywords:
            raise RError(f'formal argument "{name}" matched by multiple actual arguments in {label}()')
        keywords[target] = position

    unnamed = [position for position, name in enumerate(names) if not name]
    free = [name for name in parameters.positional if name not in keywords]
    keywords.update(zip(free, unnamed, strict=False))
    dots = unnamed[len(free) :]
    if dots and not parameters.takes_dots:
        raise RError(f"unused argument in {label}(): it takes at most {len(parameters.positional)}")
    if absent := [name for name in parameters.required if name not in keywords]:
        raise RError(f'argument "{absent[0]}" is missing, with no default, in {label}()')
    return ([keywords.pop(name) for name in parameters.positional] + dots if dots else []), keywords
