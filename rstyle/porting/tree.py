"""Questions about a script's tree: what it assigns, reads and calls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeGuard

from rstyle.language.script import text_of
from rstyle.language.syntax import (
    EMPTY,
    Call,
    Chain,
    Expr,
    Group,
    Literal,
    Member,
    Symbol,
    Unary,
    children,
    walk,
)

NULL = Literal.of(None)
LOOPS = ("for", "while", "repeat")
# The code in these runs in a scope of its own.
_OWN_SCOPE = frozenset({"function", "local", "with", "within", "replicate"})


def called(expr: Expr) -> str:
    """The name of the function that `expr` calls, or ""."""
    return expr.function if isinstance(expr, Call) else ""


def functions_called(expr: Expr) -> set[str]:
    return {node.function for node in walk(expr) if isinstance(node, Call)} - {""}


def is_formula(expr: Expr) -> bool:
    return (isinstance(expr, Unary) and expr.operator == "~") or (
        isinstance(expr, Chain) and expr.operators[0] == "~"
    )


def is_definition(expr: Expr) -> TypeGuard[Call]:
    """Whether `expr` assigns a function."""
    return isinstance(expr, Call) and expr.function == "<-" and called(expr.arguments[-1]) == "function"


def ungrouped(expr: Expr) -> Expr:
    while isinstance(expr, Group):
        expr = expr.inner
    return expr


def argument(call: Call, name: str, position: int | None = None) -> Expr | None:
    """The argument `name`, or else the unnamed one at `position`."""
    unnamed = [given for given, label in zip(call.arguments, call.names, strict=True) if not label]
    by_position = unnamed[position] if position is not None and position < len(unnamed) else None
    return call.named().get(name, by_position)


def with_arguments(call: Call, pairs: Sequence[tuple[str, Expr]]) -> Call:
    """`call` with other arguments, each after its name or ""."""
    return replace(call, names=tuple(name for name, _ in pairs), arguments=tuple(value for _, value in pairs))


def parameters(function: Call) -> dict[str, Expr]:
    """Those of a definition, each with its default or `EMPTY`."""
    return dict(zip(function.names[:-1], function.arguments[:-1], strict=True))


def container(target: Expr) -> Expr | None:
    """What an assignment changes a part of: `x` for `x$a`, `x[1]` and `names(x)`."""
    if isinstance(target, Member):
        return target.owner
    if isinstance(target, Call):
        return target.head if target.bracket != "(" else next(iter(target.arguments), None)
    return None


def assigned_name(target: Expr) -> str | None:
    while (inner := container(target)) is not None:
        target = inner
    return text_of(target)


def data_set_names(call: Call) -> list[str]:
    """Those that a call of `data` loads."""
    given = [text_of(item) for item, name in zip(call.arguments, call.names, strict=True) if not name]
    return [name for name in given if name]


def in_own_scope(expr: Expr) -> Iterator[Expr]:
    """`expr` and what it evaluates in the same scope, in reading order."""
    pending = [expr]
    while pending:
        yield (node := pending.pop())
        if called(node) not in _OWN_SCOPE and not is_formula(node):
            pending.extend(reversed(children(node)))


def assignments(expr: Expr) -> Iterator[tuple[str, Call]]:
    """Each name that `expr` assigns in its own scope, with the `<-`, `for` or `data` that does it."""
    for node in in_own_scope(expr):
        match node:
            case Call(Symbol("<-" | "for"), (target, *_), _, "(") if name := assigned_name(target):
                yield name, node
            case Call(Symbol("data"), _, _, "("):
                yield from ((name, node) for name in data_set_names(node))


def outer_assignments(nodes: Iterator[Expr]) -> list[str]:
    """The names that `<<-` assigns among `nodes`."""
    targets = [node.arguments[0] for node in nodes if isinstance(node, Call) and node.function == "<<-"]
    return list(dict.fromkeys(filter(None, map(assigned_name, targets))))


def free_names(expr: Expr) -> list[str]:
    """The variables that `expr` may read before it assigns them, in reading order."""
    found: dict[str, None] = {}

    def visit(node: Expr, certain: set[str]) -> None:
        match node:
            case Symbol(name, "") if name not in certain:
                found[name] = None
            case Call(Symbol("function"), parts, names, "("):
                inner = certain | set(names)
                for part in parts:
                    visit(part, inner)
            case Call(Symbol("<-"), (target, value), _, "("):
                visit(value, certain)
                if container(target) is not None:
                    visit(target, certain)
                certain.add(assigned_name(target) or "")
            case Call(Symbol("for"), (Symbol(name), values, body), _, "("):
                visit(values, certain)
                visit(body, certain | {name})
            case Call(Symbol("if" | "while"), (condition, *branches), _, "("):
                visit(condition, certain)
                outcomes = [set(certain) for _ in branches]
                for branch, outcome in zip(branches, outcomes, strict=True):
                    visit(branch, outcome)
                certain |= set.intersection(*outcomes) if len(branches) == 2 else set()
            case _:
                for part in children(node):
                    visit(part, certain)

    visit(expr, set())
    return [name for name in found if name != "..."]


def returned(body: Expr) -> list[Expr]:
    """What the calls of `return` in a function's body return."""
    calls = (node for node in in_own_scope(body) if isinstance(node, Call) and node.function == "return")
    return [call.arguments[0] if call.arguments else NULL for call in calls]


def results(body: Expr) -> list[Expr]:
    """The expressions whose value a function with this body may give."""
    found, pending = [], [body, *returned(body)]
    for expr in pending:
        if isinstance(expr, Call) and expr.function in ("{", "if"):
            pending += expr.arguments[-1:] if expr.function == "{" else expr.arguments[1:]
        elif called(expr) != "return":
            found.append(expr)
    return found


def is_constant(expr: Expr) -> bool:
    """Whether `expr` is written out of literals alone."""
    if isinstance(expr, Symbol):
        return expr.name in ("T", "F")
    if isinstance(expr, Member) or (isinstance(expr, Call) and expr.function != "c") or is_formula(expr):
        return False
    return expr != EMPTY and all(map(is_constant, children(expr)))


def outside_formulas(expr: Expr) -> Iterator[Expr]:
    """`expr` and what is within it, but for formulas and the conditions beside them, which stay R text."""
    yield expr
    if not is_formula(expr):
        labels = expr.names if isinstance(expr, Call) and expr.function else [""] * len(children(expr))
        for label, part in zip(labels, children(expr), strict=True):
            if label not in ("subset", "weights", "select"):
                yield from outside_formulas(part)


def unlabelled_names(expr: Expr) -> list[str]:
    """The variables that `expr` names other than as the whole value of a named argument."""
    if isinstance(expr, Symbol):
        return [expr.name]
    labelled = [given for label, given in expr.named().items() if label] if isinstance(expr, Call) else []
    parts = (part for part in children(expr) if not (isinstance(part, Symbol) and part in labelled))
    return [name for part in parts for name in unlabelled_names(part)]


def owners(expr: Expr) -> set[str | None]:
    """The names that `expr` takes a part of, as `d` in `d$x` and `d[1, ]`."""
    parts = (node for node in walk(expr) if isinstance(node, Member | Call) and not called(node))
    return {text_of(container(part) or NULL) for part in parts}


def names_passed(expr: Expr) -> set[str | None]:
    """The names that `expr` hands on, as `f` in `g <- f`, `sapply(x, f)` and `do.call("f", x)`."""
    calls = (node for node in walk(expr) if isinstance(node, Call))
    given = (call.arguments[1:] if call.function in ("<-", "<<-") else call.arguments for call in calls)
    return {text_of(argument) for arguments in given for argument in arguments}
