"""Translating a whole script: its comments, its calls about the R session, and the statements that cannot be."""

import ast
from collections.abc import Iterable
from functools import cached_property

from rstyle.core.catalogue import CATALOGUE, PACKAGES, Entry
from rstyle.core.names import python_name
from rstyle.core.settings import Settings
from rstyle.language.deparse import deparse
from rstyle.language.script import Source, text_of
from rstyle.language.syntax import Call, Expr, Literal, Symbol, children, walk
from rstyle.porting import knowledge, python, tree
from rstyle.porting.context import Gap, Untranslatable
from rstyle.porting.ggplot.figures import Figures
from rstyle.porting.plot_calls import adds_to_a_plot
from rstyle.porting.statements import Destination, To
from rstyle.porting.variables import ARITHMETIC, COMPARISONS
from rstyle.porting.verbs import Verbs


def _check_nesting(lines: list[str]) -> None:
    try:
        compile("\n".join(lines), "port", "exec")
    except (SyntaxError, MemoryError) as error:  # such as 21 loops within each other
        raise Untranslatable(f"Python cannot take its translation: {error}") from None


class Script(Verbs, Figures):
    lacks_plot = False
    """Whether the last plot was not ported, so that there is nothing to add to."""
    unported: frozenset[str] = frozenset()
    """The variables that `not_ported` has given."""

    def statement(self, expr: Expr, source: Source, to: Destination) -> None:
        for note in source.above:
            self.write(python.comment(note))
        start, gaps, self.line = len(self.lines), len(self.gaps), source.line
        try:
            if self._only_prepares_r(expr, to is To.NOWHERE) and not callable(to):
                for line in source.text.split("\n"):
                    self.write(python.comment(f"# {line}"))
                if "lmer" in self.imports and "lmerTest" in source.text:
                    self.write("from rstyle.packages.lmerTest import lmer")
            else:
                self._check_definition(expr)
                self._check_drawing(expr)
                self.deliver(expr, to)
                if not self.depth:
                    _check_nesting(self.lines[start:])
        except Untranslatable as error:
            del self.lines[start:], self.gaps[gaps:]
            self._not_ported(expr, Gap(source.line, source.text, str(error)), to, error.stops)
        if source.beside and len(self.lines) > start:
            self.lines[-1] += "  " + python.comment(source.beside)

    def call(self, call: Call) -> ast.expr:
        if not (isinstance(call.head, Symbol) and call.head.name == "lmer" and call.head.package in PACKAGES):
            return super().call(call)
        written = self.known_call(call, CATALOGUE["lmer"])  # two packages have one
        assert isinstance(written, ast.Call)
        written.func = ast.Attribute(self.imported(call.head.package), "lmer")
        return written

    def known_call(self, call: Call, entry: Entry) -> ast.expr:
        written = super().known_call(call, entry)
        if isinstance(written, ast.Call) and entry.package == "utils" and entry.r_name.startswith("read."):
            written.keywords += python.keywords(
                {"repair": python.constant(False)}
            )  # the script expects R's result
        return written

    def _only_prepares_r(self, expr: Expr, is_quiet: bool = False) -> bool:
        """As `library(car)` does, or `if (!require(car)) install.packages("car")`."""
        if not isinstance(expr, Call) or self.scope.function_owner(name := expr.function, True):
            return False
        if name in ("library", "require", "p_load"):
            is_computed = "character.only" in expr.names
            self._attach_packages(self._packages_in_text if is_computed else map(text_of, expr.arguments))
        if name in ("lapply", "sapply") and {"library", "require"} & set(map(text_of, expr.arguments[1:2])):
            self._attach_packages(self._packages_in_text)
            return is_quiet
        if name == "<-" and isinstance(value := expr.arguments[1], Symbol) and value.package:
            # As in `select <- dplyr::select`, which says which of two packages is meant.
            is_known = value.name in knowledge.VERBS and value.package in knowledge.TIDYVERSE
            return is_known and value.name == text_of(expr.arguments[0])
        if name in ("if", "for"):
            return all(
                map(self._only_prepares_r, expr.arguments[1 + (name == "for") :])
            ) and not self._has_work(expr.arguments[0])
        if name in (
            "{",
            "suppressMessages",
            "suppressWarnings",
            "suppressPackageStartupMessages",
            "invisible",
        ):
            return bool(expr.arguments) and all(
                self._only_prepares_r(each, is_quiet or name == "invisible") for each in expr.arguments
            )
        if deparse(expr.head).removeprefix("knitr::") in ("opts_chunk$set", "knit_hooks$set"):
            return True
        if name == "detach":
            return any("package:" in deparse(given).replace(" ", "") for given in expr.arguments)
        if name == "options":
            pairs = expr.named().items()
            return bool(pairs) and all(
                label in knowledge.HARMLESS_OPTIONS
                or (label == "stringsAsFactors" and given in (Literal.of(False), Symbol("F")))
                for label, given in pairs
            )
        is_clearing = name in ("rm", "remove") and "list" in expr.names and "attach" not in self.calls
        return is_clearing or name in knowledge.SETUP - knowledge.PRINTS_THE_SESSION

    def _attach_packages(self, names: Iterable[str | None]) -> None:
        self.packages += [name or "" for name in names]
        self.has_other_packages |= not knowledge.OWN_PACKAGES.issuperset(self.packages)

    @cached_property
    def _packages_in_text(self) -> list[str]:
        """For a computed name of a package: the names in each vector that holds one that rstyle knows."""
        vectors = (
            node.arguments for node in walk(self.script) if isinstance(node, Call) and node.function == "c"
        )
        texts = ([text_of(item) or "" for item in items if isinstance(item, Literal)] for items in vectors)
        known = knowledge.TIDYVERSE | PACKAGES.keys() | {"ggplot2"}
        return [name for names in texts if not known.isdisjoint(names) for name in names] or [""]

    def _has_work(self, condition: Expr) -> bool:
        return any(True for _ in tree.assignments(condition)) or self.may_draw(condition)

    def session_call(self, call: Call) -> bool:
        name = call.function
        if self.scope.function_owner(name, True):
            return False
        if name == "data":
            package = text_of(tree.argument(call, "package") or tree.NULL)
            if "list" in call.names or not (names := tree.data_set_names(call)):
                raise Untranslatable("data() is ported only with the names of data sets")
            for each in names:
                self.write(self.load(each, package))
                self.scope.assigned.add(each)
        elif name in ("rm", "remove"):
            self._remove(call)
        elif name == "setwd" and len(call.arguments) == 1:
            self.write(ast.unparse(self.helper("chdir", self.expression(call.arguments[0]))))
        elif name in ("q", "quit") and "status" not in call.names:
            self.write("raise SystemExit")
        elif name == "options":
            for label in filter(None, call.names):
                if python_name(label) not in Settings.__annotations__:
                    raise Untranslatable(f"rstyle has no option '{label}'")
            return False
        else:
            return False
        return True

    def _remove(self, call: Call) -> None:
        if self.is_deferred or ("list" in call.names and call.named()["list"] != Call(Symbol("ls"), (), ())):
            raise Untranslatable("rm() is ported only with the names of variables")
        names = sorted(self.scope.assigned) if "list" in call.names else tree.data_set_names(call)
        for name in [name for name in names if name in self.scope.assigned or self.scope.in_data]:
            self.scope.assigned.discard(name)
            variable = self.variable(name)
            # A variable that only some branch assigns may not be there.
            self.write(
                f"globals().pop({variable!r}, None)" if self.scope is self.module else f"{variable} = None"
            )

    def _check_definition(self, expr: Expr) -> None:
        """R would call these where the script does not name them."""
        name = text_of(expr.arguments[0]) or "" if tree.is_definition(expr) else ""
        generic, _, kind = name.partition(".")
        is_method = kind in knowledge.CLASSES and generic in knowledge.GENERICS
        if is_method or name in (*ARITHMETIC, *COMPARISONS, "[", "[[", "$"):
            raise Untranslatable(f"it replaces R's own `{name}`", stops=True)

    def _check_drawing(self, expr: Expr) -> None:
        """What adds to a plot that was not ported, or restores what was not set, is not ported either."""
        name = tree.called(expr)
        if adds_to_a_plot(expr) and self.lacks_plot and self.scope is self.module:
            raise Untranslatable("it adds to a plot that is not ported")
        if name in knowledge.GRAPHICS and (
            needed := sorted(self.unported.intersection(tree.free_names(expr)))
        ):
            raise Untranslatable(f"it needs '{needed[0]}', which is not ported")
        if tree.functions_called(expr) & knowledge.NEW_PLOTS:
            self.lacks_plot = False
        if name == "<-" and isinstance(expr, Call):
            self.unported -= {text_of(expr.arguments[0])}

    def _not_ported(self, expr: Expr, gap: Gap, to: Destination, stops: bool) -> None:
        self.gaps.append(gap)
        is_definition = tree.is_definition(expr)
        calls = set[str]() if is_definition else self.calls_reached(expr)
        self.lacks_plot |= any(
            name in knowledge.NEW_PLOTS or knowledge.DRAWS_A_PLOT.search(name) for name in calls
        )
        flags = {
            "stops": self._has_effects(expr, calls)
            or (stops and (is_definition or tree.called(expr) != "<-")),
            "draws": "set.seed" in self.calls and not is_definition and self.may_draw(expr),
        }
        texts = python.constant(gap.text), python.constant(gap.reason)
        value = self.helper(
            "not_ported", *texts, **{name: python.constant(True) for name, is_set in flags.items() if is_set}
        )
        names = list(dict.fromkeys(name for name, _ in tree.assignments(expr)))
        self.scope.assigned.update(names)
        self.unported |= set(names)
        targets = "".join(f"{self.variable(name)} = " for name in names)
        if callable(to) and not names:
            to(value)
            return
        self.write(targets + ("return " if to is To.CALLER and not names else "") + ast.unparse(value))
        if names and (callable(to) or to is To.CALLER):
            self.deliver(Symbol(names[0]), to)

    def _has_effects(self, expr: Expr, calls: set[str]) -> bool:
        """Whether later code may need something of `expr` other than the variables that it assigns."""
        own = {tree.called(node) for node in tree.in_own_scope(expr)}
        appliers = (node for node in walk(expr) if tree.called(node) in ("lapply", "sapply", "map", "walk"))
        own |= {text_of(given) or "" for node in appliers for given in children(node)[1:2]}
        local = {"return", "break", "next", "stop", "stopifnot", "on.exit", "UseMethod", "eval"}
        if (calls - local | own) & knowledge.HAS_EFFECTS - (
            {"break", "next"} if tree.called(expr) in tree.LOOPS else set()
        ):
            return True
        if not any(map(knowledge.WRITES_FILES.match, calls)):
            return False
        written = {node.value for node in walk(expr) if isinstance(node, Literal)}
        return (
            bool(written & self._files_read)
            if any(isinstance(text, str) and "." in text for text in written)
            else bool(self._files_read)
        )

    @cached_property
    def _files_read(self) -> set[object]:
        readers = (node for node in walk(self.script) if tree.called(node).startswith(("read", "load")))
        return {
            node.value
            for reader in readers
            for node in walk(reader)
            if isinstance(node, Literal) and "." in str(node.value)
        }
