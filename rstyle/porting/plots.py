"""Translating base graphics: labels and curves that are code, the numbers of plots, and the devices."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rstyle.core.catalogue import CATALOGUE, Entry
from rstyle.core.keywords import keywords_of
from rstyle.core.names import python_name
from rstyle.language.deparse import deparse
from rstyle.language.script import text_of
from rstyle.language.syntax import EMPTY, Call, Expr, Literal, Symbol, call_of, rewrite
from rstyle.plots.histograms import plot_histogram
from rstyle.plots.parameters import SETTINGS
from rstyle.plots.signatures import Graphical, Marks
from rstyle.porting import knowledge, python, tree
from rstyle.porting.context import Untranslatable, public_entry
from rstyle.porting.definitions import Definitions
from rstyle.porting.matching import DOTS, Parameters, matched
from rstyle.porting.plot_calls import FALSE, is_drawn, is_set, settings_read
from rstyle.porting.statements import Destination, To

_LABELS = frozenset({"expression", "bquote", "substitute", "as.expression"})
_RETURN_A_FIGURE = frozenset({"hist", "qqnorm"})
"""Where R's return numbers."""
_FILE_DEVICES = frozenset({"png", "jpeg", "tiff", "pdf", "svg"})
_WINDOWS = frozenset({"dev.new", "x11", "X11", "windows", "quartz"})
_OF_WHOLE_PLOTS = {*Graphical.__annotations__, "add"} - {*Marks.__annotations__, "type"}
_OF_SYMBOLS = {"pch", "cex", "bg", "type"}
_WITHOUT_EFFECT = {
    **dict.fromkeys(("points", "lines", "matlines", "matpoints"), _OF_WHOLE_PLOTS),
    **dict.fromkeys(("abline", "qqline", "segments", "arrows", "polygon"), _OF_WHOLE_PLOTS | _OF_SYMBOLS),
    **dict.fromkeys(_FILE_DEVICES, frozenset({"type", "antialias", "useDingbats"})),
    "plot": {"ask"},
}
"""Arguments that R takes and does not use, or that only choose among its own drawing libraries."""
_RUN_WITHIN_A_PLOT = ("panel.first", "panel.last")
"""Code such as `grid()`, which a port runs after the plot."""
_TITLES = {"main": "main", "sub": "sub", "xlab": "lab", "ylab": "lab"}
_REACHED_BY_PLOT = ("curve", "boxplot", "predplot", "validationplot", "coefplot", "corrplot", "biplot")


def _keywords(entry: Entry) -> Iterator[str]:
    """A generic takes those of its methods, and `plot` those of the functions that they pass them on to."""
    yield from (*keywords_of(entry.public), *entry.parameters)
    if hasattr(entry.public, "registry") or entry.public.__annotations__.get("graphical") is Any:
        yield from Graphical.__annotations__
    if entry.r_name == "plot":
        yield from keywords_of(plot_histogram)
        yield from (name for other in _REACHED_BY_PLOT for name in keywords_of(CATALOGUE[other].public))


def _spread(label: str, value: Expr) -> list[tuple[str, Expr]]:
    """`main = list("Title", cex = 2)` is `main = "Title", cex.main = 2`."""
    if label not in _TITLES or not isinstance(value, Call) or value.function != "list":
        return [(label, value)]
    parts = zip(value.names, value.arguments, strict=True)
    return [(f"{name}.{_TITLES[label]}" if name else label, part) for name, part in parts]


class Plots(Definitions):
    unused: Expr | None = None
    """The last call whose value goes nowhere."""
    keeps_figures = False
    open_files = 0
    has_screen = False
    """Whether a statement that was ported has opened the default device."""

    def _value(self, expr: Expr, to: Destination) -> None:
        if to not in (To.NOWHERE, To.CONSOLE) or not self.scope.calls_r(expr, knowledge.GRAPHICS):
            super()._value(expr, to)
            return
        assert isinstance(expr, Call)
        if to is To.CONSOLE and expr.function == "par" and set(expr.names) <= {"no.readonly"}:
            raise Untranslatable("it prints all of R's graphical parameters")
        pairs = list(zip(expr.names, expr.arguments, strict=True))
        self.unused = tree.with_arguments(expr, [pair for pair in pairs if pair[0] not in _RUN_WITHIN_A_PLOT])
        super()._value(self.unused, to)
        for label, code in pairs:
            if label in _RUN_WITHIN_A_PLOT:
                self.deliver(code, To.NOWHERE)

    def call(self, call: Call) -> ast.expr:
        if not self.calls & knowledge.GRAPHICS:  # the script quotes code for some other end
            return super().call(call)
        if self.scope.calls_r(call, _LABELS) and (label := self._label(call)) is not None:
            return label
        if self.scope.calls_r(call, frozenset({"c"})) and any(
            tree.called(a) in _LABELS for a in call.arguments
        ):
            return ast.List([self.expression(given) for given in call.arguments])
        return super().call(call)

    def _label(self, call: Call) -> ast.expr | None:
        """The code of a mathematical label goes as text, and the values in it by keyword."""
        code, *others = call.arguments or (EMPTY,)
        if call.function == "expression":
            return self.helper("expression", *(python.constant(deparse(part)) for part in call.arguments))
        if call.function == "as.expression":
            return self.expression(code) if tree.called(code) in _LABELS | {"c"} else None
        if call.function == "bquote" and others:
            raise Untranslatable("bquote() is ported only with one argument")
        replaced: dict[str, Expr] = {}
        if call.function == "substitute":
            if len(others) == 1 and isinstance(others[0], Call) and others[0].function == "list":
                replaced = others[0].named()
            elif others or tree.called(code) not in ("paste", "italic", "bold"):
                return None
        values: dict[str, ast.expr] = {}

        def marked(node: Expr) -> Expr | None:
            if isinstance(node, Call) and node.function == "." and len(node.arguments) == 1:
                value = node.arguments[0]
            elif isinstance(node, Symbol) and node.name in replaced:
                value = replaced[node.name]
            else:
                return None
            name = self.variable(value.name) if isinstance(value, Symbol) else f"value{len(values) + 1}"
            values[name] = self.expression(value)
            return call_of(".", Symbol(name))

        text = python.constant(deparse(rewrite(code, marked)))
        return self.helper("bquote", text, **values)

    def known_call(self, call: Call, entry: Entry) -> ast.expr:
        name = entry.r_name
        if name not in knowledge.GRAPHICS:
            return super().known_call(call, entry)
        is_unused = call is self.unused
        pairs = (pair for given in zip(call.names, call.arguments, strict=True) for pair in _spread(*given))
        call = tree.with_arguments(
            call, [p for p in pairs if python_name(p[0]) not in _WITHOUT_EFFECT.get(name, ())]
        )
        if name == "plot" and call.names[:3] == ("", "", ""):  # the generic itself takes only two by position
            third = "type" if isinstance(call.arguments[2], Literal) and text_of(call.arguments[2]) else "to"
            if third == "type" or self._is_function(call.arguments[0]):
                call = replace(call, names=("", "", third, *call.names[3:]))
        self._check(call, entry)
        written = super().known_call(self._curve(call) if name == "curve" else call, entry)
        if is_drawn(call):
            self._follow_devices(name)
        is_wanted = name in _RETURN_A_FIGURE and is_drawn(call) and not is_unused
        return self.helper("numbers_of", written) if is_wanted else written

    def _check(self, call: Call, entry: Entry) -> None:
        """A plot that rstyle would refuse must not stop the script."""
        name, parameters, known = entry.r_name, Parameters.of_r_function(entry.r_name), set(_keywords(entry))
        after_dots = parameters.takes_dots and not hasattr(entry.public, "registry")  # take no abbreviation
        for given in matched(call, parameters, parameters.positional + parameters.by_name * (not after_dots)):
            if given.label and not given.parameter and python_name(given.label) not in known:
                raise Untranslatable(f"rstyle's {name}() has no argument '{given.label}'")
        for setting in settings_read(call) if name == "par" else ():
            if python_name(setting) not in SETTINGS:
                raise Untranslatable(f"rstyle's par() has no setting '{setting}'")
        if name == "layout" and tree.argument(call, "respect", 3) not in (None, *FALSE):
            raise Untranslatable("rstyle's layout() has no argument 'respect'")
        if name == "box" and tree.argument(call, "which", 0) not in (None, Literal.of("plot")):
            raise Untranslatable("rstyle's box() is only around the plot")
        if name == "termplot" and is_set(call, "rug") and "set.seed" in self.calls:
            raise Untranslatable("R's termplot() draws random numbers for its rug", stops=True)
        may_lack_device = self.gaps or self.calls & _WINDOWS
        if name == "dev.off" and may_lack_device and not (self.open_files or self.has_screen):
            raise Untranslatable("what opens its device is not ported")

    def _is_function(self, expr: Expr) -> bool:
        name = text_of(expr) or ""
        is_rs = not self.has_value(name) and public_entry(name) is not None
        return is_rs or tree.called(expr) == "function" or self.scope.definition(name) is not None

    def _curve(self, call: Call) -> Call:
        """With a function in the place of its expression in x, which R shows on the y axis."""
        code, variable = tree.argument(call, "expr", 0), call.named().get("xname", Literal.of("x"))
        if code is None or isinstance(code, Symbol):
            return call
        if not isinstance(variable, Literal) or DOTS in call.arguments[:1]:
            raise Untranslatable("curve() is ported only where the name of its variable is written out")
        function = Call(Symbol("function"), (EMPTY, code), (str(variable.value), ""))
        pairs = [
            (label, function if value is code else value)
            for label, value in zip(call.names, call.arguments, strict=True)
        ]
        is_labelled = "ylab" in call.names or is_set(call, "add")
        return tree.with_arguments(call, pairs + [("ylab", Literal.of(deparse(code)))] * (not is_labelled))

    def _follow_devices(self, name: str) -> None:
        if name in _FILE_DEVICES:
            self.open_files += 1
        elif name == "dev.off" and self.open_files:
            self.open_files -= 1
        elif not self.open_files:
            self.has_screen = name not in ("dev.off", "graphics.off")
        if name in knowledge.NEW_PLOTS and not self.keeps_figures:
            self.keeps_figures = True
            self.preamble.append(
                f"{ast.unparse(self.helper('keep_figures'))}  # in Rplots.pdf, as Rscript does"
            )
