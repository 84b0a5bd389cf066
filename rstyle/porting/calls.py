"""Translating calls: of rstyle's functions, and of the script's own."""

import ast
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from rstyle.core.catalogue import FUNCTIONS, Entry
from rstyle.core.names import python_name
from rstyle.language.deparse import deparse
from rstyle.language.parser import parse
from rstyle.language.respell import renamed, respell
from rstyle.language.script import text_of
from rstyle.language.syntax import EMPTY, Call, Chain, Expr, Literal, Member, Symbol, call_of, walk
from rstyle.porting import knowledge, python, tree
from rstyle.porting.context import Context, Untranslatable, lacking, public_entry
from rstyle.porting.matching import ANY, DOTS, Argument, Parameters, matched, python_call
from rstyle.porting.pipes import shown_as
from rstyle.porting.redrawing import drawn_as_often

_NOT_IN_TEXT = frozenset({"function", "if", "{", "<-", "<<-", "@"})
_TAKES_A_FRAME = frozenset(
    {"head", "tail", "str", "summary", "names", "dim", "nrow", "attach", "na.omit", "subset", "transform"}
)


Special = dict[str, Callable[[Any, Call], ast.expr]]


class Calls(Context):
    special: ClassVar[Special]
    """The methods for R's functions that have a translation of their own."""
    in_shown_call = False
    """Whether the expression in hand will be printed again from its Python source."""
    labels_matter = True
    """Whether the row labels of a column could show in the result of the expression in hand."""

    def text(self, expr: Expr) -> ast.expr:
        """R text, for what R evaluates in data. All that it names must be there when it runs."""
        for node in walk(expr):
            if isinstance(node, Call) and node.function:
                self._need_in_text(node.function)
            elif isinstance(node, Chain):
                for operator in set(node.operators) - {"~"} - FUNCTIONS.keys():
                    raise lacking(operator)
            elif node == DOTS:
                raise Untranslatable("... cannot be passed into R text")
            elif isinstance(node, Symbol) and self.scope.owner(node.name):
                self.variable(node.name)
            if isinstance(node, Member | Call) and not tree.called(node):
                self.reads_columns_in_text = True
                owner = tree.container(node)
                if (
                    isinstance(owner, Symbol)
                    and self.is_data_set(owner.name)
                    and not self.has_value(owner.name)
                ):
                    self.load_first(owner.name)
        return python.constant(deparse(expr))

    def _need_in_text(self, name: str) -> None:
        if self.scope.function_owner(name, name in FUNCTIONS or bool(public_entry(name))):
            if name in FUNCTIONS:
                raise Untranslatable(f"in a formula, R's {name}() would hide the script's own")
            self.variable(name)
        elif name in _NOT_IN_TEXT:
            raise Untranslatable(f"a formula or a condition on the data cannot hold `{name}`")
        elif name not in FUNCTIONS and name != "Error":
            if (entry := public_entry(name)) is None or entry.python_name != python_name(name):
                # Without a package to supply it, it is most likely a slip at which R stops too.
                raise lacking(name, stops=not self.has_other_packages and self.in_shown_call)
            self.imports_for_text.add(python_name(name))

    def call(self, call: Call) -> ast.expr:
        name = call.function
        if isinstance(call.head, Member) and not self.has_value(tree.assigned_name(call.head) or ""):
            raise lacking(deparse(call.head))
        if not isinstance(call.head, Symbol):
            return self._call_of(self.expression(call.head), call, ANY, [])
        if name in knowledge.ALIASES and not self.scope.function_owner(name, False):
            if name.endswith(".lm") and "glm" in self.calls:
                raise Untranslatable(f"{name}() would treat a glm as an lm: call the generic")
            return self.call(replace(call, head=Symbol(knowledge.ALIASES[name])))
        if method := self._own_method(call):
            return self._own_call(replace(call, head=Symbol(method)))
        if name == "as.formula" and (fit := _whose_first_argument(call.arguments)):
            return self.call(replace(call, arguments=(fit,)))
        entry = public_entry(name)
        owner = (
            None
            if call.head.package
            else self.scope.function_owner(name, bool(entry) or name in self.special)
        )
        if owner and (owner is not self.module or not entry or self.has_value(name)):
            return self._own_call(call)
        if name in self.special:
            return self.special[name](self, call)
        if entry is None or not callable(entry.public) or name == "kable":  # whose padding is not knitr's
            raise lacking(name)
        if call.head.package not in ("", entry.package, "base", "stats", "graphics"):
            raise lacking(f"{call.head.package}::{name}")
        return self.known_call(call, entry)

    def _own_method(self, call: Call) -> str | None:
        """Such as the script's `predict.regsubsets`, for a variable that only `regsubsets()` gives its value."""
        name = text_of(call.arguments[0]) if call.arguments and call.function in knowledge.GENERICS else None
        owner = self.scope.owner(name) if name else None
        makers = {tree.called(value) for value in owner.values(name or "")} if owner else set()
        method = f"{call.function}.{makers.pop()}" if len(makers) == 1 else ""
        return method if self.scope.definition(method) else None

    def _own_call(self, call: Call) -> ast.expr:
        function, definition = python.name(self.variable(call.function)), self.scope.definition(call.function)
        if definition is None:
            if not all(map(python.is_identifier, filter(None, call.names))) and _names_its_dots(self.script):
                raise Untranslatable(
                    f"it is not known which function {call.function} is, or what its names mean"
                )
            return self._call_of(function, call, ANY, [])
        parameters = Parameters.of_definition(definition)
        takers = self._takers_of_dots(definition)
        names_items = any(map(_names_its_dots, takers))
        own = {python_name(name): name for taker in takers for name in tree.parameters(taker)}
        written = self._call_of(function, call, parameters, parameters.positional, names_items, own)
        # R lets a call leave out an argument that the function then does not use.
        given = {each.parameter for each in matched(call, parameters, parameters.positional)}
        if DOTS not in call.arguments and "missing" not in tree.functions_called(definition):
            for name, default in tree.parameters(definition).items():
                if default == EMPTY and name != "..." and python_name(name) not in given:
                    written.keywords.append(ast.keyword(self.variable(name), self.imported("MISSING")))
        return written

    def _takers_of_dots(self, definition: Call) -> list[Call]:
        """The function, and those of the script's to which it hands on its further arguments."""
        takers = [definition]
        for taker in takers:
            names = [
                node.function for node in walk(taker) if isinstance(node, Call) and DOTS in node.arguments
            ]
            takers += [each for each in map(self.scope.definition, names) if each and each not in takers]
        return takers

    def _call_of(
        self,
        function: ast.expr,
        call: Call,
        parameters: Parameters,
        abbreviable: list[str],
        names_items: bool = False,
        own: dict[str, str] | None = None,
    ) -> ast.Call:
        """A call of one of the script's functions, whose `own` parameters have the names of variables."""
        arguments = matched(call, parameters, abbreviable)
        with self.setting(in_shown_call=False, labels_matter=True):
            values = [self._plain_argument(given) for given in arguments]
        return self._written(
            function, arguments, values, parameters, names_items, own or self._own_parameters(call)
        )

    def _own_parameters(self, call: Call) -> dict[str, str]:
        """Those of the script's functions among the arguments, which get the further ones, as in `sapply`."""
        found = [self.scope.definition(a.name) if isinstance(a, Symbol) else a for a in call.arguments]
        functions = [f for f in found if isinstance(f, Call) and f.function == "function"]
        return {python_name(name): name for function in functions for name in tree.parameters(function)}

    def _written(
        self,
        function: ast.expr,
        arguments: list[Argument],
        values: list[ast.expr],
        parameters: Parameters,
        names_items: bool,
        own: dict[str, str],
    ) -> ast.Call:
        items = [given for given in arguments if not given.parameter]
        labels = [given.label for given in items]
        # Python puts keywords last, so items can be keywords only from where all the rest can.
        cannot = [
            i for i, label in enumerate(labels) if not python.is_identifier(label) or labels.count(label) > 1
        ]
        positional_items = items[: max(cannot, default=-1) + 1] if names_items else []

        is_ours = getattr(function, "id", "") in self.imports

        def keyword(given: Argument) -> str | None:
            if names_items and not given.parameter:
                return None if any(given is item for item in positional_items) else given.label
            name = given.parameter or python_name(given.label)
            name = self.variable(own[name]) if name in own and not (given.parameter and is_ours) else name
            return name if python.is_identifier(name) else None

        def named_item(label: str, value: ast.expr) -> ast.expr:
            return self.helper("named", python.constant(label), value)

        return python_call(
            function, list(zip(arguments, values, strict=True)), parameters.positional, keyword, named_item
        )

    def _plain_argument(self, given: Argument, role: str = "") -> ast.expr:
        if given.value == DOTS:
            return python.name("args")
        name = text_of(given.value)
        if role == "function" and name and name in FUNCTIONS and not name[0].isalpha():  # an operator
            return python.constant(name)
        if role == "function" and name and self.scope.definition(name):
            return self.symbol(Symbol(name), role)
        return (
            self.symbol(given.value, role)
            if isinstance(given.value, Symbol)
            else self.expression(given.value)
        )

    def known_call(self, call: Call, entry: Entry) -> ast.expr:
        name, parameters = entry.r_name, Parameters.of_r_function(entry.r_name)
        names_items = name in knowledge.NAMES_ITS_ITEMS
        is_generic = hasattr(entry.public, "registry")
        abbreviable = parameters.positional + (
            parameters.by_name if is_generic or not parameters.takes_dots else []
        )
        ignored = knowledge.IGNORED_BY_R.get(name, ())
        read = [pair for pair in zip(call.names, call.arguments, strict=True) if pair[0] not in ignored]
        arguments = matched(
            tree.with_arguments(call, read),
            parameters,
            [] if names_items else abbreviable,
        )
        if name == "aggregate" and "data" in call.names and all(a.parameter != "FUN" for a in arguments):
            arguments = [Argument(a.value, "FUN", "FUN") if a.parameter == "by" else a for a in arguments]
        shows = name in knowledge.SHOWS_ITS_CALL
        with self.setting(
            in_shown_call=shows or self.in_shown_call, labels_matter=name not in knowledge.IGNORES_ROW_LABELS
        ):
            values = [self._argument(call, name, given) for given in arguments]
        for i, given in enumerate(arguments):
            follows_formula = i == 1 and not given.label and tree.is_formula(arguments[0].value)
            is_data = (given.parameter or given.label) == "data" or (
                follows_formula and "data" not in parameters.positional[:3]
            )
            if is_data or given.parameter == "object":
                values[i] = drawn_as_often(self, call, arguments, given, values[i])
            is_unnamed_column = (
                name == "data.frame"
                and not given.label
                and tree.called(given.value) not in knowledge.MAKES_MATRICES
            )
            if (shows or is_unnamed_column) and given.value != DOTS and not (name == "update" and i == 0):
                values[i] = self._as_written(given, values[i])
        function = self.imported(entry.python_name or "")
        if is_generic and arguments and arguments[0].parameter == parameters.positional[0]:
            arguments[0] = arguments[0]._replace(label="")
        return self._written(function, arguments, values, parameters, names_items, self._own_parameters(call))

    def _as_written(self, given: Argument, value: ast.expr) -> ast.expr:
        """`value`, with its R text where that cannot be told from the Python."""
        is_text = isinstance(value, ast.Constant) and isinstance(value.value, str)
        if is_text and (
            tree.is_formula(given.value) or (given.parameter or given.label) in knowledge.IN_THE_DATA
        ):
            return value
        is_quoted_formula = is_text and given.parameter == "formula"
        if not is_quoted_formula and deparse(respell(renamed(value, self.r_names))) == deparse(given.value):
            return value
        return self.helper("written_as", value, python.constant(deparse(given.value)))

    def _argument(self, call: Call, function: str, given: Argument) -> ast.expr:
        value, parameter = given.value, given.parameter or python_name(given.label)
        if tree.is_formula(value) and function in knowledge.TAKES_FORMULA_TEXT:
            return self.text(value)
        if parameter in knowledge.IN_THE_DATA and function in knowledge.TAKES_R_TEXT and value != tree.NULL:
            return self.text(value)
        if function == "transform" and not given.parameter and value not in (tree.NULL, DOTS):
            return self.in_data(value)
        if parameter in knowledge.TAKES_CODE.get(function, ()):
            return (
                self.function(call_of("function", value)) if function == "replicate" else self.deferred(value)
            )
        if parameter in ("FUN", "f") and function in knowledge.NAME_OF_EACH and self._is_test(value):
            each = shown_as(Symbol("x"), parse(knowledge.NAME_OF_EACH[function]))
            test = Call(value, (each, DOTS), ("", ""))
            return self.function(Call(Symbol("function"), (EMPTY, EMPTY, test), ("x", "...", "")))
        if function in knowledge.FAMILIES and isinstance(value, Symbol) and not self.has_value(value.name):
            return python.constant(value.name)
        if function == "quasi" and parameter == "variance" and not text_of(value):
            return python.constant(deparse(value).replace(" ", ""))
        if (
            function in knowledge.FORMULA_PLOTS
            and given.label not in ("", "data")
            and (data := self._plotted_data(call))
        ) and not all(self.has_value(name) or name in ("T", "F") for name in tree.free_names(value)):
            return self.helper("with_", self.expression(data), self.in_data(value))
        place = call.arguments.index(value) if not given.label else None
        is_frame = parameter in ("data", "newdata") or (
            place == 0 and (function in _TAKES_A_FRAME or self._is_unknown(value))
        )
        is_frame |= (
            place == 1 and tree.is_formula(call.arguments[0]) and function not in knowledge.FAMILIES | {"glm"}
        )
        return self._plain_argument(
            given, "function" if parameter in knowledge.FUNCTION_PARAMETERS else "frame" * is_frame
        )

    def _is_unknown(self, expr: Expr) -> bool:
        """Such a first argument is most likely a data set of a package."""
        is_name = isinstance(expr, Symbol) and not (self.scope.owner(expr.name) or public_entry(expr.name))
        return is_name and not self.has_attached and "attach" not in self.calls

    def _is_test(self, expr: Expr) -> bool:
        name = expr.name if isinstance(expr, Symbol) else ""
        return name in knowledge.SHOWS_ITS_CALL and name.endswith(".test") and not self.has_value(name)

    def _plotted_data(self, call: Call) -> Expr | None:
        """The plot of a formula evaluates its other arguments in the data too."""
        return tree.argument(call, "data", 1) if any(map(tree.is_formula, call.arguments)) else None


def _whose_first_argument(arguments: tuple[Expr, ...]) -> Expr | None:
    """`fit` for `fit$call[[2]]`, which is its formula."""
    match arguments:
        case (Call(Member(fit, Symbol("call")), (Literal(_, 2),), _, "[["),):
            return fit
    return None


def _names_its_dots(code: Expr) -> bool:
    """Whether the names of further arguments become data, as in `list(...)`."""
    holders = (node for node in walk(code) if isinstance(node, Call) and DOTS in node.arguments)
    return any(node.function in knowledge.NAMES_ITS_ITEMS for node in holders)
