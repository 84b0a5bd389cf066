"""Values to their saved state and back.

In a state, None, numbers, text, bytes, lists and numpy arrays stand for themselves. Anything else is a pair: the
name of its kind, and a dict of its parts by what they mean.
"""

import pickle
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rstyle.core import rooms
from rstyle.core.catalogue import BY_PYTHON_NAME
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector
from rstyle.core.keywords import unchecked
from rstyle.core.positions import Integer
from rstyle.core.to_python import to_python

Parts = dict[str, Any]
ATOMS = frozenset({type(None), bool, int, float, str, bytes})


class Kind(NamedTuple):
    """How one kind of value is saved. Its name and its parts are the format; its class may change freely."""

    name: str
    type: type
    describe: Callable[[Any], Parts]
    build: Callable[[Parts], Any]


class Own(NamedTuple):
    """A value of the user's own, with what to call it if pickle cannot store it."""

    value: Any
    name: str


_BY_NAME: dict[str, Kind] = {}
_BY_TYPE: dict[type, Kind] = {}


@cache
def _register() -> None:
    """Each item of a room's `SAVED` is a `Kind`, or a class with `saved_as`, `saved()` and `restored(parts)`."""
    for kind in rooms.saved_kinds():
        if not isinstance(kind, Kind):
            kind = Kind(kind.saved_as, kind, lambda value: value.saved(), kind.restored)
        _BY_NAME[kind.name] = _BY_TYPE[kind.type] = kind


def _pickled(value: Any, name: str) -> Parts:
    try:
        return {"name": name, "bytes": pickle.dumps(value, protocol=5)}
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise RError(
            f"the fit cannot be saved, since pickle cannot store {name}: "
            f"define it at the top level of a module, or compute its result as a column ({error})"
        ) from error


def _unpickled(parts: Parts) -> Any:
    try:
        return pickle.loads(parts["bytes"])
    except (AttributeError, ImportError) as error:
        raise RError(f"the saved fit needs {parts['name']}: define or install it first ({error})") from error


def _described(value: Any) -> tuple[str, Parts]:
    if kind := _BY_TYPE.get(type(value)):
        return kind.name, kind.describe(value)
    value, name = value if isinstance(value, Own) else (value, getattr(value, "__name__", None))
    if callable(value) and (
        public := [n for n, entry in BY_PYTHON_NAME.items() if unchecked(entry.public) is unchecked(value)]
    ):
        return "public", {"name": public[0]}
    if isinstance(value, pd.Index | dict | tuple):
        base = next(_BY_TYPE[each] for each in (pd.Index, dict, tuple) if isinstance(value, each))
        return base.name, base.describe(value)
    if hasattr(value, "__array__"):
        return "values", {"vector": as_vector(value)}
    is_ours = type(value).__module__.startswith("rstyle.")
    if is_ours and (kind := next((_BY_TYPE[c] for c in type(value).__mro__ if c in _BY_TYPE), None)):
        return kind.name, kind.describe(value)
    if is_ours:
        raise RError(f"the fit cannot be saved: the format has no place for {type(value).__name__}")
    if hasattr(type(value), "saved_parts"):  # a model of the user's own
        return "own fit", {
            "class": Own(type(value), f"the class {type(value).__name__}"),
            "parts": value.saved(),
        }
    return "pickle", _pickled(value, name or f"a {type(value).__name__}")


_BUILDERS: dict[str, Callable[[Parts], Any]] = {
    "public": lambda parts: BY_PYTHON_NAME[parts["name"]].public,
    "values": lambda parts: to_python(parts["vector"]),
    "own fit": lambda parts: parts["class"].restored(parts["parts"]),
    "pickle": _unpickled,
}


def converted(tree: Any, convert: Callable[[Any, Callable[[Any], Any]], Any]) -> Any:
    """`convert(node, again)` for each node of a tree but its atoms and lists. What occurs twice is done once."""
    done: dict[int, tuple[Any, Any]] = {}

    def again(node: Any) -> Any:
        if type(node) in ATOMS:
            return node
        if type(node) is list:
            return list(node) if ATOMS.issuperset(map(type, node)) else [again(item) for item in node]
        if id(node) not in done:
            done[id(node)] = node, convert(node, again)  # kept alive, so that its id stays its own
        return done[id(node)][1]

    return again(tree)


def _save(value: Any, again: Callable[[Any], Any]) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind != "O" and not isinstance(value, np.ma.MaskedArray):
        # Older numpy cannot load what newer numpy writes for an array with other orders of axes.
        return np.asarray(value, order="F" if value.flags.f_contiguous else "C")
    if isinstance(value, np.bool_ | np.integer | np.floating | np.str_):
        return value.item()
    if isinstance(value, float):
        return float(value)
    if isinstance(value, Integer):
        return int(value)
    name, parts = _described(value)
    return name, {meaning: again(part) for meaning, part in parts.items()}


def _load(state: Any, again: Callable[[Any], Any]) -> Any:
    if isinstance(state, np.ndarray):
        return state
    name, parts = state
    build = _BUILDERS.get(name) or _BY_NAME[name].build
    return build({meaning: again(part) for meaning, part in parts.items()})


def saved_state(value: Any) -> Any:
    _register()
    return converted(value, _save)


def from_state(state: Any) -> Any:
    _register()
    return converted(state, _load)
