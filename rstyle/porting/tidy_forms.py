"""The tidyverse's shorthands, written out with its main verbs. Each follows the function's help page."""

from collections.abc import Callable

from rstyle.language.script import text_of
from rstyle.language.syntax import (
    DOT,
    EMPTY,
    Call,
    Chain,
    Expr,
    Literal,
    Symbol,
    Unary,
    call_of,
    children,
    rewrite,
)
from rstyle.porting import tree
from rstyle.porting.context import Untranslatable

Items = list[tuple[str, Expr]]
TRUE, FALSE, ONE = Literal.of(True), Literal.of(False), Literal.of(1)
_ELEMENTWISE = ("abs", "as.character", "as.numeric", "case_when", "exp", "if_else", "ifelse",
                "is.na", "log", "log10", "log2", "round", "sqrt")  # fmt: skip
_LETTERS = {"col_character": "c", "col_double": "d", "col_integer": "i", "col_factor": "f", "col_guess": "?"}


def call_with(function: str, items: Items) -> Call:
    return tree.with_arguments(Call(Symbol(function), (), ()), items)


def taken_apart(
    call: Call, positional: str, by_name: str = "", dots: bool = True
) -> tuple[dict[str, Expr], Items]:
    """The arguments of the parameters that are named here, and the others in order."""
    items = [
        (label, value) for label, value in zip(call.names, call.arguments, strict=True) if value != EMPTY
    ]
    known = [*positional.split(), *by_name.split()]
    options = {label: value for label, value in items if label in known}
    free, rest = [name for name in positional.split() if name not in options], Items()
    for label, value in items:
        if not label and free:
            options[free.pop(0)] = value
        elif label not in known:
            # The tidyverse's own parameters start with a dot.
            if not dots or label.startswith("."):
                raise Untranslatable(
                    f"{call.function}() is not ported with {f'{label}=' if label else 'further arguments'}"
                )
            rest.append((label, value))
    if positional and positional.split()[0] not in options:
        raise Untranslatable(f"{call.function}() has no data")
    return options, rest


def flag(options: dict[str, Expr], name: str) -> bool:
    if (given := options.get(name, FALSE)) not in (TRUE, FALSE, Symbol("T"), Symbol("F")):
        raise Untranslatable(f"{name}= is ported only as TRUE or FALSE")
    return given in (TRUE, Symbol("T"))


def is_elementwise(expr: Expr) -> bool:
    """Whether each row's value surely comes from that row alone, so that groups make no difference."""
    match expr:
        case Chain((left, right), ("%in%",)):
            return is_elementwise(left) and tree.is_constant(right)
        case Chain(_, operators) if any(op == ":" or op[0] == "%" for op in operators):
            return False
        case Call() if expr.function not in _ELEMENTWISE:
            return False
    return all(map(is_elementwise, children(expr)))


def as_function(expr: Expr) -> Expr:
    """`~ .x + 1` as the function that it stands for."""
    if not (isinstance(expr, Unary) and expr.operator == "~"):
        return expr

    def with_one_name(node: Expr) -> Expr | None:
        return Symbol(".x") if node == DOT else node if tree.is_formula(node) else None

    return Call(Symbol("function"), (EMPTY, rewrite(expr.operand, with_one_name)), (".x", ""))


def column_types(given: Expr) -> dict[str | int, str]:
    """readr's `col_types` as its letters, by the name of each column or its position from 1."""
    if isinstance(given, Literal):
        found: dict[str | int, str] = dict(enumerate(text_of(given) or "", 1))
    elif isinstance(given, Call) and given.function in ("cols", "list") and all(given.names):
        found = {
            name: _LETTERS.get(kind.function, "")
            if isinstance(kind, Call) and not kind.arguments
            else text_of(kind) or ""
            for name, kind in given.named().items()
        }
    else:
        found = {"": ""}
    if ".default" in found or not set(_LETTERS.values()).issuperset(found.values()):
        raise Untranslatable(f"col_types= is ported only with plain {', '.join(_LETTERS)}")
    return found


def _scoped(call: Call) -> Expr:
    """`mutate_at`, `summarise_if` and the like."""
    verb, _, scope = call.function.partition("_")
    options, rest = taken_apart(
        call, {"at": ".tbl .vars .funs", "if": ".tbl .predicate .funs"}.get(scope, ".tbl .funs")
    )
    chosen = options.get(".vars") or call_of("everything")
    if isinstance(chosen, Call) and chosen.function == "vars":
        chosen = Call(Symbol("c"), chosen.arguments, chosen.names)
    elif scope != "all":
        chosen = (
            call_of("all_of", chosen) if scope == "at" else call_of("where", options.get(".predicate", EMPTY))
        )
    if tree.called(function := options.get(".funs", EMPTY)) in ("funs", "list") or function == EMPTY:
        raise Untranslatable(f"{call.function}() is ported only with one function: use across()")
    return call_of(verb, options[".tbl"], call_with("across", [("", chosen), ("", function), *rest]))


def _select_if(call: Call) -> Expr:
    options, _ = taken_apart(call, ".tbl .predicate", dots=False)
    return call_of("select", options[".tbl"], call_of("where", options.get(".predicate", EMPTY)))


def _tibble(call: Call) -> Expr:
    """From the first column that uses an earlier one, they are added in turn."""
    _, items = taken_apart(call, "")
    labels = [label for label, _ in items]
    uses = (
        place for place, (_, value) in enumerate(items) if set(tree.free_names(value)) & set(labels[:place])
    )
    cut = next(uses, len(items))
    frame = call_of("as_tibble", call_with("data.frame", [*items[:cut], ("check.names", FALSE)]))
    return call_with("mutate", [("", frame), *items[cut:]]) if items[cut:] else frame


def _tribble(call: Call) -> Expr:
    heads = [
        text_of(given.operand) or ""
        for given in call.arguments
        if isinstance(given, Unary) and given.operator == "~"
    ]
    cells = [given for given in call.arguments[len(heads) :] if given != EMPTY]
    if not heads or len(cells) % len(heads) or any(map(tree.called, cells)):
        raise Untranslatable("tribble() is ported only with one plain value in each cell")
    return call_with(
        "tibble", [(head, call_of("c", *cells[j :: len(heads)])) for j, head in enumerate(heads)]
    )


def _slice_of(call: Call) -> Expr:
    """`slice_head`, `slice_tail`, `slice_sample` and `sample_n`."""
    name, is_random = call.function, "sample" in call.function
    positional = "tbl size replace" if name == "sample_n" else ".data"
    options, _ = taken_apart(call, positional, "n replace" if is_random else "n", dots=False)
    data, size = options.get(".data") or options["tbl"], options.get("n") or options.get("size") or ONE
    if isinstance(size, Unary):
        raise Untranslatable(f"{name}() is not ported with a negative size")
    if not is_random:
        return call_of("slice", data, call_of(name.removeprefix("slice_"), call_of("row_number"), size))
    if flag(options, "replace"):
        return call_of("slice", data, call_of("sample", call_of("n"), size, replace=TRUE))
    return call_of("slice", data, call_of("sample", call_of("n"), call_of("min", size, call_of("n"))))


def _map(call: Call) -> Expr:
    options, rest = taken_apart(call, ".x .f")
    if isinstance(function := as_function(options.get(".f", EMPTY)), Literal):
        raise Untranslatable(f"{call.function}() is ported only with a function")
    return call_with("lapply", [("", options[".x"]), ("", function), *rest])


SHORTHANDS: dict[str, Callable[[Call], Expr]] = {
    **{
        f"{verb}_{scope}": _scoped
        for verb in ("mutate", "summarise", "summarize")
        for scope in ("at", "if", "all")
    },
    **dict.fromkeys(["slice_head", "slice_tail", "slice_sample", "sample_n"], _slice_of),
    **dict.fromkeys(["tibble", "data_frame"], _tibble),
    "select_if": _select_if,
    "tribble": _tribble,
    "map": _map,
}
