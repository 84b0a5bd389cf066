"""Arguments that R evaluates more than once, so that what they draw at random is drawn again.

All the counts are seen in R: fixtures/porting/drawn_data.R has the experiment.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from rstyle.language.script import text_of
from rstyle.language.syntax import Call, Expr, Literal, Symbol, walk
from rstyle.porting import python, tree
from rstyle.porting.context import Context, Untranslatable
from rstyle.porting.matching import Argument


class Evaluations(NamedTuple):
    times: int = 1
    used: int = 1
    """Which of the values the result comes from."""


_OF_DATA = {
    **dict.fromkeys(
        ("aov", "manova", "plsr", "pcr", "prcomp", "aggregate", "boxplot", "t.test", "var.test", "oneway.test",
         "cor.test", "kruskal.test", "wilcox.test", "bartlett.test"),
        Evaluations(2, 2),
    ),
    "glm": Evaluations(2, 1),
    "lmer": Evaluations(4, 2),
    "glmer": Evaluations(4, 2),
    "xtabs": Evaluations(3, 3),
}  # fmt: skip
_OF_STRATIFIED_DATA, _OF_LMERTEST_DATA = Evaluations(3, 3), Evaluations(8, 2)
_OF_FIT = {"MSEP": Evaluations(2, 2), "R2": Evaluations(2, 2), "RMSEP": Evaluations(3, 3)}
"""Its cross-validation may draw the segments."""
_MODELS = frozenset({"lm", "glm", "glm.nb", "aov", "manova", "plsr", "pcr", "lmer", "glmer"})
_REFITS = frozenset({"update", "step", "stepAIC", "crossval"})


def _calls_behind(context: Context, value: Expr) -> Iterator[Call | None]:
    """The calls that may have made `value`, through variables and refits. None for an origin out of sight."""
    pending, seen = [value], set[str]()
    for each in pending:
        if isinstance(each, Call) and each.function in _REFITS and each.arguments:
            pending.append(each.arguments[0])
        elif not isinstance(each, Symbol):
            yield each if isinstance(each, Call) else None
        elif each.name not in seen:
            seen.add(each.name)
            owner = context.scope.owner(each.name)
            if owner is None or each.name in owner.parameters or not owner.values(each.name):
                yield None
            else:
                pending += owner.values(each.name)


def _of_data(context: Context, call: Call) -> Evaluations:
    """`call` is one that takes a formula and its data."""
    if call.function == "aov" and "Error" in _functions_in_formula(context, call):
        return _OF_STRATIFIED_DATA
    if call.function == "lmer" and _is_of_lmertest(context, call):
        return _OF_LMERTEST_DATA
    return _OF_DATA.get(call.function, Evaluations())


def _functions_in_formula(context: Context, call: Call) -> set[str]:
    formula = call.named().get("formula", call.arguments[0] if call.arguments else call)
    owner = context.scope.owner(formula.name) if isinstance(formula, Symbol) else None
    written = owner.values(formula.name) if owner and isinstance(formula, Symbol) else [formula]
    return set[str]().union(*map(tree.functions_called, written))


def _is_of_lmertest(context: Context, call: Call) -> bool:
    package = call.head.package if isinstance(call.head, Symbol) else ""
    return package == "lmerTest" if package else "lmerTest" in context.packages


def _of_new_data(context: Context, fit: Expr) -> Evaluations:
    """`update` calls the function that made the fit. If that is out of sight, it is any that the script calls."""
    makers = list(_calls_behind(context, fit))
    if not all(maker and maker.function in _MODELS for maker in makers):
        makers = [
            node for node in walk(context.script) if isinstance(node, Call) and node.function in _MODELS
        ]
    found = {_of_data(context, maker) for maker in makers if maker}
    if len(found) > 1:
        raise Untranslatable(
            "how often R draws the data of this update() depends on the kind of fit: assign the data first"
        )
    return found.pop() if found else Evaluations()


def _of_plotted_fit(arguments: list[Argument]) -> Evaluations:
    measure = next((text_of(each.value) for each in arguments if each.parameter == "val_type"), "RMSEP")
    for name, evaluations in _OF_FIT.items():
        if measure and name.startswith(measure):
            return evaluations
    raise Untranslatable(
        "how often R draws the segments of this fit depends on val.type: assign the fit first"
    )


def _evaluations(context: Context, call: Call, arguments: list[Argument], given: Argument) -> Evaluations:
    if given.parameter != "object":
        return (
            _of_new_data(context, arguments[0].value)
            if call.function == "update"
            else _of_data(context, call)
        )
    if Literal.of("LOO") in walk(given.value):
        return Evaluations()
    if call.function == "validationplot":
        return _of_plotted_fit(arguments)
    return _OF_FIT.get(call.function, Evaluations())


def drawn_as_often(
    context: Context, call: Call, arguments: list[Argument], given: Argument, value: ast.expr
) -> ast.expr:
    """`value`, the Python for the data or the fit that is `given` to `call`, with all the draws that R makes."""
    if "set.seed" not in context.calls or not context.may_draw(given.value):
        return value
    times, used = _evaluations(context, call, arguments, given)
    if times == 1:
        return value
    rounds = ast.comprehension(
        python.name("_"), python.call(python.name("range"), python.constant(times)), [], 0
    )
    return ast.Subscript(ast.ListComp(value, [rounds]), python.constant(used - 1))
