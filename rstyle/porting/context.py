"""What the translation of a script keeps track of, and how an R name becomes a Python one."""

import ast
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rstyle import chains
from rstyle.core.catalogue import AT_THE_ROOT, CATALOGUE, PACKAGES, Entry
from rstyle.io.datasets import shipped
from rstyle.language.script import Block
from rstyle.language.syntax import EMPTY, Call, Expr, Symbol, walk
from rstyle.porting import knowledge, python, tree
from rstyle.porting.columns import plain_columns
from rstyle.porting.variables import Variables, by_name


class Untranslatable(Exception):
    """Its text is the reason. The statement that it is raised in becomes a call of `not_ported`."""

    def __init__(self, reason: str, stops: bool = False) -> None:
        super().__init__(reason)
        self.stops = stops


class Gap(NamedTuple):
    """A statement that was not ported."""

    line: int
    text: str
    reason: str


class DataSet(NamedTuple):
    """One that rstyle does not ship. The port reads it from `name.rds`, beside itself."""

    name: str
    package: str | None


def lacking(name: str, stops: bool = False) -> Untranslatable:
    library = knowledge.ALTERNATIVES.get(name)
    shown = f"{name}()" if name[:1].isalpha() else name
    return Untranslatable(
        f"rstyle has no {shown}" + (f"; in Python, see {library}" if library else ""), stops
    )


def public_entry(name: str) -> Entry | None:
    entry = CATALOGUE.get(name)
    return entry if entry and entry.python_name else None


class Context(ABC):
    """`reserved` are the Python names that the port imports, which no variable may take."""

    def __init__(self, script: Block, folder: Path, reserved: frozenset[str]) -> None:
        self.script, self.folder = script, folder
        self.calls = tree.functions_called(script)
        self.symbols = {node.name for node in walk(script) if isinstance(node, Symbol)}
        self.columns = plain_columns(script, folder)
        self.passed = tree.names_passed(script)
        assignments, shared = by_name(script), tree.outer_assignments(walk(script))
        self.module = self.scope = Variables(None, {}, assignments, frozenset(shared))
        self.module.is_open = bool(self.calls & {"assign", "load"})
        self.lines: list[str] = []
        self.depth = 0
        self.preamble: list[str] = []
        """Lines that must come before the top-level statement in hand."""
        self.imports: set[str] = set()
        self.imports_for_text: set[str] = set()
        self.gaps: list[Gap] = []
        self.data_sets: dict[str, DataSet] = {}
        self.python_names: dict[str, str] = {}
        self.r_names: dict[str, str] = {}
        self._taken = set(reserved)
        self.packages: list[str] = []
        """Those that the script has attached so far."""
        self.packages_at_first_use: dict[str, int] = {}
        self.has_attached = self.has_other_packages = self.reads_columns_in_text = False

    @abstractmethod
    def expression(self, expr: Expr) -> ast.expr:
        """Any definitions that it needs are written first."""

    @abstractmethod
    def function(self, definition: Call, name: str = "") -> ast.expr:
        """A lambda, or the name of a function that is written first."""

    @abstractmethod
    def deferred(self, code: Expr) -> ast.expr:
        """A function of no arguments that runs `code` in the present scope."""

    @abstractmethod
    def in_data(self, code: Expr, gives_columns: bool = False) -> ast.expr:
        """A function of the variables that `code` reads, which may be a data frame's columns."""

    def write(self, line: str) -> None:
        self.lines.append("    " * self.depth + line if line else "")

    @contextmanager
    def setting(self, **values: object) -> Iterator[None]:
        before = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        try:
            yield
        finally:
            vars(self).update(before)

    def imported(self, name: str) -> ast.Name:
        self.imports.add(name)
        self.packages_at_first_use.setdefault(name, len(self.packages))
        return python.name(name)

    def home_of(self, name: str) -> str:
        """The module to import `name` from. lmerTest hides lme4's `lmer` from when it is attached."""
        if name in ("lme4", "lmerTest"):
            return "rstyle.packages"
        if name in chains.__all__:
            return "rstyle.chains"
        homes = [package for package, names in PACKAGES.items() if name in names]
        if not homes or homes[0] in AT_THE_ROOT:
            return "rstyle"
        attached = self.packages[: self.packages_at_first_use.get(name, 0)]
        return f"rstyle.packages.{next((home for home in homes[::-1] if home in attached), homes[0])}"

    def helper(self, name: str, /, *arguments: ast.expr, **keywords: ast.expr) -> ast.Call:
        return python.call(self.imported(name), *arguments, **keywords)

    def variable(self, r_name: str) -> str:
        """The same Python name in every scope, and one that no other R name has."""
        if r_name not in self.python_names:
            name = python.identifier_for(r_name)
            while name in self._taken or (name != r_name and name in self.symbols):
                name += "_"
            self._taken.add(name)
            self.python_names[r_name], self.r_names[name] = name, r_name
        return self.python_names[r_name]

    def calls_reached(self, expr: Expr) -> set[str]:
        """The functions that `expr` calls, also through the script's own."""
        pending, calls = [expr], set[str]()
        for code in pending:
            for name in (
                tree.functions_called(code) | set(tree.free_names(code)) & self.module.assignments.keys()
            ) - calls:
                calls.add(name)
                if (definition := self.scope.definition(name)) is not None:
                    pending.append(definition)
        return calls & self.calls

    def may_draw(self, expr: Expr) -> bool:
        """Whether `expr` may take numbers from the random stream."""
        pending, seen = [expr], set[str]()
        for code in pending:
            for name in (tree.functions_called(code) | set(tree.free_names(code))) - seen:
                seen.add(name)
                entry = public_entry(name)
                if (definition := self.scope.definition(name)) is not None:
                    pending.append(definition)
                elif name not in self.calls:
                    continue
                elif (
                    entry.role == "random" or name in knowledge.RANDOM
                    if entry
                    else knowledge.MAY_DRAW_AT_RANDOM.search(name)
                ):
                    return True
        return False

    def fresh_name(self, stem: str) -> str:
        """For a function or a value that R did not name."""
        candidates = (
            stem if number == 1 else f"{stem}_{number}" for number in range(1, len(self._taken) + 9999)
        )
        name = next(
            n for n in candidates if n not in self._taken and n not in self.symbols and n not in self.calls
        )
        self._taken.add(name)
        return name

    def load(self, name: str, package: str | None = None) -> str:
        """The line that gives the data set `name` to its variable."""
        if name in knowledge.OTHER_DATA_SETS or not re.fullmatch(r"[A-Za-z][\w.]*", name):
            raise Untranslatable(
                f"rstyle cannot hold the data set {name}, which is a time series or the like"
            )
        if name in shipped() and package in (None, "datasets", "pls"):
            value = self.helper("data", python.constant(name))
        else:
            self.data_sets[name] = DataSet(
                name, package or ("datasets" if name in knowledge.R_DATA_SETS else None)
            )
            here = ast.Attribute(self.helper("Path", python.name("__file__")), "with_name")
            value = self.helper("readRDS", python.call(here, python.constant(f"{name}.rds")))
            value = self.helper("as_tibble", value) if name in knowledge.TIBBLE_DATA_SETS else value
        return f"{self.variable(name)} = {ast.unparse(value)}"

    def is_data_set(self, name: str) -> bool:
        return name in shipped() or name in knowledge.R_DATA_SETS or name in knowledge.OTHER_DATA_SETS

    def load_first(self, name: str, package: str | None = None) -> ast.expr:
        """R finds its data sets without being asked to load them."""
        if name not in self.module.assigned:
            self.preamble.append(self.load(name, package))
            self.module.assigned.add(name)
        return python.name(self.variable(name))

    def has_value(self, name: str) -> bool:
        """Whether a variable of the script may hold `name` by now. A function may be called later."""
        owner = self.scope.owner(name)
        if owner is not None and owner is not self.module:
            return True
        is_late = self.scope is not self.module and not self.scope.in_data and not self.is_data_set(name)
        return name in self.module.assigned or (owner is not None and (is_late or name in self.module.shared))

    def symbol(self, symbol: Symbol, role: str = "") -> ast.expr:
        """What R would find under a name. Its `role` is "function" or "frame" if its place shows that."""
        name, entry = symbol.name, public_entry(symbol.name)
        if symbol.package:
            if entry and entry.package in (symbol.package, "base"):
                return self.imported(entry.python_name or "")
            if role == "function" or symbol.package == "knitr":
                raise lacking(f"{symbol.package}::{name}")
            return self.load_first(name, symbol.package)
        if role == "function" and entry and not self.scope.function_owner(name, True):
            owner = self.scope.owner(name)
            if owner is None or name not in owner.parameters or owner.in_data:
                return self._function_value(entry)
        if self.has_value(name):
            return python.name(self.variable(name))
        if name in ("T", "F"):
            return python.constant(name == "T")
        is_constant = entry is not None and not callable(entry.public)
        may_be_attached = self.has_attached or (self.scope is not self.module and "attach" in self.calls)
        if (
            may_be_attached
            and not is_constant
            and role != "function"
            and not (role and self.is_data_set(name))
        ):
            # `get` also finds R's function of that name, and what an earlier round of a loop has assigned.
            may_be_other = (entry and name not in self.columns) or (self.depth and self.scope.owner(name))
            return self.helper("get" if may_be_other else "attached", python.constant(name))
        if self.is_data_set(name):
            return self.load_first(name)
        if entry and (role != "frame" or not self.calls & {"load", "assign"}):
            return self._function_value(entry)
        return self._unknown(name, role)

    def _function_value(self, entry: Entry) -> ast.expr:
        if entry.r_name in ("str", "print") or entry.r_name in knowledge.NEW_PLOTS:
            value = Call(Symbol(entry.r_name), (Symbol("x"), Symbol("...")), ("", ""))
            return self.function(Call(Symbol("function"), (EMPTY, EMPTY, value), ("x", "...", "")))
        return self.imported(entry.python_name or "")

    @cached_property
    def _owners(self) -> set[str | None]:
        return tree.owners(self.script)

    def _unknown(self, name: str, role: str) -> ast.expr:
        if self.scope.owner(name) and role != "frame":  # assigned further down, as in a loop
            return python.name(self.variable(name))
        if role == "function":
            raise lacking(name)
        if self.calls & {"load", "assign"}:
            self.variable(name)  # so that it gets a name of its own
            return self.helper("get", python.constant(name))
        if self.has_other_packages and (role == "frame" or name in self._owners):
            return self.load_first(name)
        if self.scope.owner(name):
            return python.name(self.variable(name))
        raise Untranslatable(
            f"object '{name}' is not defined in the script, and rstyle has none of that name"
        )
