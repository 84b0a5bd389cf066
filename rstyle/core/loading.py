"""Public names whose files are imported on first use, so that a script loads only what it needs."""

import importlib
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar

from rstyle.core.keywords import checked

K = TypeVar("K")
V = TypeVar("V")


class Lazy(Mapping[K, V]):
    """`find` gives a key's value, or None. `listing` gives every key that may have one."""

    def __init__(self, find: Callable[[K], V | None], listing: Callable[[], Iterable[K]]) -> None:
        self._find, self._listing = find, listing

    def __getitem__(self, key: K) -> V:
        if (value := self._find(key)) is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: Any) -> bool:
        return self._find(key) is not None

    def __iter__(self) -> Iterator[K]:
        return iter([key for key in dict.fromkeys(self._listing()) if key in self])

    def __len__(self) -> int:
        return sum(1 for _ in self)


@cache
def package(name: str) -> ModuleType:
    """The list of an R package's names."""
    return importlib.import_module(f"rstyle.packages.{name}")


@cache
def homes(module: str) -> dict[str, tuple[str, str]]:
    """For each name that `module` imports for type checkers alone, the module that has it and its name there."""
    source = Path(str(sys.modules[module].__file__)).read_text("utf-8")
    block = source.partition("TYPE_CHECKING:")[2].partition("\nelse:")[0]
    found = {
        alias or name: (home, name)
        for home, names in re.findall(r"from (\S+) import (\([^)]*\)|.*)", block)
        for name, alias in re.findall(r"(\w+)(?: as (\w+))?", names)
    }
    return found | {alias: found[name] for alias, name in re.findall(r"\n    (\w+) = (\w+)", block)}


def imported(module: str, name: str) -> Any:
    """What `module` would hold as `name`, if it ran the imports that it shows to type checkers."""
    if name not in homes(module):
        raise AttributeError(f"module '{module}' has no attribute '{name}'")
    home, name_there = homes(module)[name]
    return getattr(importlib.import_module(home), name_there)


def _published(value: Any, module: str, name: str) -> Any:
    """A package's `name` as users get it: a function then explains a misspelt keyword.

    Generics explain it already. A function of positional-only parameters stays bare, next to its caller's frame.
    """
    if not isinstance(value, FunctionType) or vars(value).keys() & {"registry", "unchecked"}:
        return value
    code = value.__code__
    if code.co_kwonlyargcount or not 0 < code.co_posonlyargcount == code.co_argcount:
        value = checked(value, name)
        value.__module__, value.__qualname__ = module, name  # where pickle finds it
    return value


def on_first_use(module: str) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` of a package's list."""
    held = vars(sys.modules[module])
    return (
        lambda name: held.setdefault(name, _published(imported(module, name), module, name)),
        lambda: sorted({*held, *homes(module)}),
    )
