"""Where a formula finds the names that are not in its data."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import FrameType
from typing import Any

from rstyle.base.errors import RError, calling_frame


@dataclass(frozen=True)
class Scope:
    """The caller's variables, or the `env=` that replaces them. Python's builtins are never among them."""

    local: Mapping[str, Any]
    outer: Mapping[str, Any]

    @classmethod
    def of_frame(cls, frame: FrameType) -> "Scope":
        local: Any = frame.f_locals
        # Before Python 3.12 a comprehension has its own frame, which sees only the locals that it names.
        while frame.f_code.co_name in ("<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>") and frame.f_back:
            inner, frame = frame.f_code, frame.f_back
            if inner not in frame.f_code.co_consts:
                break
            local = ChainMap(local, frame.f_locals)
        return cls(local, frame.f_globals)

    @classmethod
    def of_caller(cls, env: Any = None) -> "Scope":
        if env is None:
            return cls.of_frame(calling_frame()[0])
        if isinstance(env, Scope):
            return env
        if not isinstance(env, Mapping):
            raise RError(f"'env' must be a dict of variables, not {type(env).__name__}")
        return cls({}, env)

    def __contains__(self, name: str) -> bool:
        return not name.startswith("__") and (name in self.local or name in self.outer)

    def __getitem__(self, name: str) -> Any:
        return self.local[name] if name in self.local else self.outer[name]

    def names(self) -> list[str]:
        return [name for name in [*self.local, *self.outer] if isinstance(name, str) and name[:1] != "_"]

    def names_of(self, value: Any) -> list[str]:
        """The public names that may stand for this very object."""
        pairs = (*self.local.items(), *self.outer.items())
        return [name for name, held in pairs if held is value and str(name)[:1] != "_"]

    def keeping(self, names: Iterable[str]) -> "Scope":
        """A scope that can outlive the call: of a function's locals it holds only `names`."""
        if self.local is self.outer:
            return self
        return Scope({name: self.local[name] for name in names if name in self.local}, self.outer)

    def before(self, other: "Scope") -> "Scope":
        """This scope, and `other` for the names that it lacks."""
        outer: Any = (self.outer, other.local, other.outer)
        return Scope(self.local, ChainMap(*outer))
