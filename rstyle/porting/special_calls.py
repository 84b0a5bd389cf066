"""Translating the calls that are no plain call in Python, such as `with`, `missing` and `attach`."""

import ast
from typing import ClassVar

from rstyle.language.script import text_of
from rstyle.language.syntax import EMPTY, Call, Symbol, call_of
from rstyle.porting import python, tree
from rstyle.porting.calls import Calls, Special
from rstyle.porting.context import Untranslatable, public_entry
from rstyle.porting.matching import Argument, Parameters, matched


class SpecialCalls(Calls):
    def _with(self, call: Call) -> ast.expr:
        data, code = (
            tree.argument(call, "data", 0),
            tree.argument(call, "expr", 0 if "data" in call.names else 1),
        )
        if data is None or code is None or len(call.arguments) != 2:
            raise Untranslatable(f"{call.function}() needs data and one expression")
        frame = self._plain_argument(Argument(data, "", ""), "frame")
        is_within = call.function == "within"
        return self.helper("within" if is_within else "with_", frame, self.in_data(code, is_within))

    def _local(self, call: Call) -> ast.expr:
        if len(call.arguments) != 1:
            raise Untranslatable("local() takes no environment here")
        return python.call(self.function(call_of("function", call.arguments[0])))

    def _print(self, call: Call) -> ast.expr:
        """As a value. `rprint` gives None, where R gives the value back."""
        printing = self.print_call(call)
        printing.func = self.imported("printed")
        return printing

    def print_call(self, call: Call) -> ast.Call:
        parameters = Parameters(
            ["x", "digits"], ["quote", "right", "row_names", "signif_stars", "na_print"], False, True
        )
        arguments = matched(call, parameters, [*parameters.positional, *parameters.by_name])
        with self.setting(labels_matter=False):
            values = [self._plain_argument(given) for given in arguments]
        return self._written(self.imported("rprint"), arguments, values, parameters, False, {})

    def _str(self, call: Call) -> ast.expr:
        """R's prints, where rstyle's gives the text."""
        entry = public_entry("str")
        assert entry is not None
        return python.call(python.name("print"), self.known_call(call, entry))

    def _missing(self, call: Call) -> ast.expr:
        name = text_of(call.arguments[0]) if len(call.arguments) == 1 else None
        if name is None or name not in self.scope.parameters:
            raise Untranslatable("missing() needs a parameter of its own function")
        return ast.Compare(python.name(self.variable(name)), [ast.Is()], [self.imported("MISSING")])

    def _match_arg(self, call: Call) -> ast.expr:
        given, choices = tree.argument(call, "arg", 0), tree.argument(call, "choices", 1)
        if isinstance(given, Symbol):
            choices = choices or self.scope.parameters.get(given.name)
        if given is None or choices in (None, EMPTY) or "several.ok" in call.names:
            raise Untranslatable("match.arg() needs one argument and its choices")
        return self.helper("match_arg", self.expression(given), self.expression(choices or EMPTY))

    def _load(self, call: Call) -> ast.expr:
        if len(call.arguments) != 1 or self.scope is not self.module:
            raise Untranslatable("load() is ported only at top level, with a file alone")
        return self.helper("load_variables", self.expression(call.arguments[0]))

    def _attach(self, call: Call) -> ast.expr:
        frames = [self._plain_argument(Argument(given, "", ""), "frame") for given in call.arguments[:1]]
        self.has_attached = True
        return self.helper(call.function, *frames)

    def _require(self, call: Call) -> ast.expr:
        """As a value: a port needs no package installed."""
        self.has_other_packages = True
        return python.constant(True)

    def _not_a_value(self, call: Call) -> ast.expr:
        raise Untranslatable(f"{call.function} is ported only as a statement of its own")

    special: ClassVar[Special] = {
        "with": _with,
        "within": _with,
        "local": _local,
        "print": _print,
        "str": _str,
        "missing": _missing,
        "match.arg": _match_arg,
        "load": _load,
        "attach": _attach,
        "detach": _attach,
        "require": _require,
        "requireNamespace": _require,
        **dict.fromkeys(
            ("data", "return", "break", "next", "library", "rm", "source", "setwd"), _not_a_value
        ),
    }
