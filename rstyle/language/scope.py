"""Where R text finds the names that are not in its data: among the variables of the code that wrote it."""

import ast
import inspect
import weakref
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

from rstyle.core.errors import RError, calling_frame
from rstyle.language.search_path import SEARCH_PATH, attached_with


class Unreachable(NamedTuple):
    """Stands for a variable that is out of reach, so that a global of the same name is never taken for it."""

    why: str


@lru_cache(maxsize=256)
def _ended(function: str) -> Unreachable:
    return Unreachable(f"it belongs to {function}(), which has returned")


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


@lru_cache(maxsize=256)
def _outer_names(qualname: str) -> list[str]:
    """The qualified names of the functions and comprehensions around a function, from the nearest."""
    parts = qualname.split(".")
    ends = [
        end
        for end in range(1, len(parts))
        if parts[end] == "<locals>" or (parts[end - 1][0] == "<" and parts[end - 1] != "<locals>")
    ]
    return [".".join(parts[:end]) for end in reversed(ends)]


def _code_named(qualname: str, module: Mapping[str, Any]) -> CodeType | None:
    """The code of a function that is not running, found from the module's top level."""
    first, *attributes = qualname.partition(".<")[0].split(".")
    found = module.get(first)
    for name in attributes:
        found = inspect.getattr_static(found, name, None)
    pending = [getattr(inspect.unwrap(found), "__code__", None) if callable(found) else None]
    for code in pending:
        if isinstance(code, CodeType):
            if code.co_qualname == qualname:
                return code
            pending += code.co_consts
    return None


def _enclosing_variables(frame: FrameType) -> Iterator[Mapping[str, Any]]:
    """Python gives a nested function only the outer variables that its own code names, and R text is not code."""
    own = frame.f_locals
    captured = {name: own[name] for name in frame.f_code.co_freevars if name in own}
    for qualname in _outer_names(frame.f_code.co_qualname):
        running = (
            outer.f_locals
            for outer in _stack(frame.f_back)
            if outer.f_code.co_qualname == qualname and outer.f_globals is frame.f_globals
        )
        # Another call of the same function has other values for what this one captured.
        matching = (found for found in running if all(found.get(n, v) is v for n, v in captured.items()))
        if (variables := next(matching, None)) is not None:
            yield variables
        elif code := _code_named(qualname, frame.f_globals):
            yield dict.fromkeys(code.co_varnames + code.co_cellvars, _ended(code.co_name))


@dataclass(eq=False, slots=True)
class Notes:
    """What is known of one call in the user's code."""

    latest: dict[str, int]
    """The `id` that each name had when it last ran."""
    source: list[ast.Call] | None = None


_NOTES: dict[int, dict[int, Notes]] = {}
"""By the `id` of a code object, since hashing one reads all of it, and then by instruction."""


def notes_on(frame: FrameType) -> Notes:
    if (notes := _NOTES.get(key := id(frame.f_code))) is None:
        notes = _NOTES.setdefault(key, {})
        weakref.finalize(frame.f_code, _NOTES.pop, key, None)
    return notes.get(frame.f_lasti) or notes.setdefault(frame.f_lasti, Notes({}))


@dataclass(eq=False, slots=True)
class _Place:
    """A running call in the user's code. It refers to no frame, which would keep every variable alive."""

    code: CodeType
    frame_id: int
    notes: Notes


_NOTHING: Mapping[str, Any] = {}


@dataclass(eq=False, slots=True)
class Scope:
    """The caller's variables, or the `env=` that replaces them. Python's builtins are never among them."""

    local: Mapping[str, Any]
    outer: Mapping[str, Any]
    place: _Place | None = None
    pinned: Mapping[str, Any] = field(default_factory=dict)
    """Values that come first, and are not looked up again."""
    kept: Mapping[str, Any] | None = None
    """After `keeping`, the values that the names had then."""
    fallback: "Scope | None" = None
    python_names: Mapping[str, str] = field(default_factory=dict)
    """A port's `R_NAMES`: the variables that R text knows under another name, such as `my.data`."""

    @classmethod
    def of_frame(cls, frame: FrameType) -> "Scope":
        local: Any = frame.f_locals
        if "<" in frame.f_code.co_qualname.rpartition(".")[0]:
            local = ChainMap(local, *_enclosing_variables(frame))  # type: ignore[arg-type]
        place, outer = _Place(frame.f_code, id(frame), notes_on(frame)), frame.f_globals
        return cls(local, outer, place, _NOTHING, None, None, outer.get("R_NAMES", _NOTHING))

    @classmethod
    def of_caller(cls, env: Any = None) -> "Scope":
        if env is None:
            return cls.of_frame(calling_frame()[0])
        if isinstance(env, Scope):
            return env
        if not isinstance(env, Mapping):
            raise RError(f"'env' must be a dict of variables, not {type(env).__name__}")
        return cls({}, env)

    @property
    def is_env(self) -> bool:
        return self.place is None

    @property
    def in_python(self) -> "Scope":
        """The same variables under the names that Python code has for them."""
        if not self.python_names:
            return self
        return Scope(self.local, self.outer, self.place, self.pinned, self.kept, self.fallback, _NOTHING)

    def python_name(self, name: str) -> str:
        return self.python_names.get(name, name)

    def _by_r_name(self, variables: Mapping[str, Any]) -> dict[str, Any]:
        r_names = {python: r for r, python in self.python_names.items()}
        return {r_names.get(n, n): value for n, value in variables.items() if n not in self.python_names}

    def _has_variable(self, name: str) -> bool:
        """Whether the code or an attachment has `name`."""
        spelled = self.python_names.get(name, name)
        return spelled in self.local or spelled in self.outer or bool(SEARCH_PATH and self._attached(name))

    def __contains__(self, name: str) -> bool:
        found = self._has_variable(name) or name in self.pinned or (self.fallback and name in self.fallback)
        return bool(found) and not name.startswith("__")

    def get(self, name: str) -> Any:
        """The value, an `Unreachable`, or None."""
        if name in self.pinned:
            return self.pinned[name]
        attached, spelled = SEARCH_PATH and self._attached(name), self.python_names.get(name, name)
        for variables in (self.local, self.outer):
            # As in R, an attached column named `weights` hides the function, but no variable.
            if spelled in variables and not (attached and callable(variables[spelled])):
                return variables[spelled]
        if attached and not (self.fallback and name in self.fallback):
            return attached[name]
        return self.fallback.get(name) if self.fallback else None

    def _attached(self, name: str) -> Mapping[str, Any] | None:
        return None if self.is_env else attached_with(name)

    def __getitem__(self, name: str) -> Any:
        if isinstance(value := self.get(name), Unreachable):
            raise RError(
                f"object '{name}' cannot be used here: {value.why}. Put it in the data, or pass it as "
                f'in env={{"{name}": {name}}}'
            )
        return value

    def names(self) -> list[str]:
        every = [*self.pinned, *self._by_r_name(self.local), *self._by_r_name(self.outer)]
        public = [name for name in every if isinstance(name, str) and name[:1] != "_"]
        return [name for name in public if type(self.get(name)) is not Unreachable]

    def names_of(self, value: Any) -> list[str]:
        """The public names that may stand for this very object."""
        pairs = (*self.local.items(), *self.outer.items())
        return [name for name, held in pairs if held is value and str(name)[:1] != "_"]

    def with_values(self, values: Mapping[str, Any]) -> "Scope":
        return replace(self, pinned={**self.pinned, **values}) if values else self

    def keeping(self, names: Iterable[str]) -> "Scope":
        """A scope that can outlive the call: of a function's variables it holds only `names`."""
        values, lasting, held = {}, {}, {}
        for name in names:
            is_variable = self._has_variable(name)
            if (is_variable or self.pinned or self.fallback) and name in self:
                values[name] = held[self.python_names.get(name, name)] = value = self.get(name)
                if name in self.pinned or not is_variable:
                    lasting[name] = value
        local = self.local
        if self.place is not None and self.kept is None:
            self.place.notes.latest.update(zip(held, map(id, held.values()), strict=True))
        if self.place is not None and local is not self.outer:
            gone = _ended(self.place.code.co_name)
            local = {name: held.get(name, gone) for name in local}
        return Scope(local, self.outer, self.place, lasting, values, None, self.python_names)

    def now(self) -> "Scope":
        """A kept scope as it stands at present, since R looks names up again for `update`.

        A loop that has since run the same call with another value has not changed this one's: R would give
        every fit of the loop the last group's data.
        """
        if self.place is None or self.kept is None:
            return self
        latest = self.place.notes.latest
        passed = {
            name: value
            for name, value in self.kept.items()
            if latest.get(self.python_name(name), id(value)) != id(value)
        }
        frame = self._running_frame()
        local = self.local if frame is None else Scope.of_frame(frame).local
        return Scope(
            local, self.outer, self.place, {**passed, **self.pinned}, self.kept, None, self.python_names
        )

    def _running_frame(self) -> FrameType | None:
        assert self.place is not None
        code, frame_id = self.place.code, self.place.frame_id
        return next((f for f in _stack(calling_frame()[0]) if id(f) == frame_id and f.f_code is code), None)

    def is_current(self, name: str) -> bool:
        """Whether `name` is a variable that can still change, and not a value that this scope holds on to."""
        is_global = self.local is self.outer or self.python_name(name) not in self.local
        return name not in self.pinned and (is_global or self._running_frame() is not None)

    def before(self, caller: "Scope") -> "Scope":
        """The scope of a fit for a later call, whose `caller` supplies the names that are new.

        An `env=` comes first. A new name that the caller's function and this scope both have is refused.
        """
        if caller.is_env:
            return self.with_values(caller.outer)
        clash = Unreachable("this function and the code that made the fit each have a variable of that name")
        own = {} if caller.local is caller.outer else caller._by_r_name(caller.local)
        new = {name: value for name, value in own.items() if name in self and name not in (self.kept or ())}
        differing = {n: v if callable(self.get(n)) else clash for n, v in new.items() if self.get(n) is not v}
        return replace(self.with_values(differing), fallback=caller)
