"""Proving that nothing comes to share a variable's value while a loop fills it, so that one copy is enough.

`copy_once` sees to what shared the value before the loop. What is left to prove is that each use of the name in
the loop, and in any function that the loop may call, takes a copy of a part or computes something new from it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from rstyle.language.script import text_of
from rstyle.language.syntax import EMPTY, Call, Chain, Expr, Group, Member, Symbol, Unary, children, walk
from rstyle.porting import knowledge, tree
from rstyle.porting.variables import ARITHMETIC, COMPARISONS, Variables

_OPERATORS = frozenset({*ARITHMETIC, *COMPARISONS, "&", "|", "&&", "||", ":", "%in%"})


@dataclass(frozen=True)
class _Filled:
    name: str
    has_filled_items: bool
    """Whether an item of a list may be filled too, as by `x$a[i] <- v`."""
    readers: frozenset[str]
    """The functions whose results hold nothing of their arguments."""

    def is_shared_by(self, expr: Expr) -> bool:
        """Whether `expr` is the value itself, or a part of it that may be no copy."""
        match expr:
            case Symbol(name, ""):
                return name == self.name
            case Group(whole) | Member(whole):
                return self.is_shared_by(whole)
            case Call(whole, _, _, "[" | "[[") if self.is_shared_by(whole):
                subscripts = [
                    given for given, label in zip(expr.arguments, expr.names, strict=True) if not label
                ]
                if subscripts in ([], [EMPTY]):
                    return True
                is_of_item = isinstance(whole, Member) or getattr(whole, "bracket", "") == "[["
                return self.has_filled_items and len(subscripts) == 1 and not is_of_item
        return False

    def only_read_by(self, expr: Expr) -> tuple[Expr, ...]:
        """The direct parts of `expr` of which its value keeps nothing."""
        match expr:
            case Call(Symbol("<-" | "<<-"), (target, _), _, "("):
                return (target,)
            case Call(whole, _, _, "[" | "[["):
                return children(expr)[1:] if self.is_shared_by(expr) else (whole, *expr.arguments)
            case Chain(operands, operators) if _OPERATORS.issuperset(operators):
                return operands
            case Unary("-" | "+" | "!", operand):
                return (operand,)
            case Call() if expr.function in self.readers:
                return expr.arguments
        return ()

    def stays_alone_in(self, code: Expr) -> bool:
        uses = harmless = 0
        for node in walk(code):
            uses += node == Symbol(self.name)
            # A fit keeps the variables of its call, for `update`.
            if tree.is_formula(node) or tree.called(node) in knowledge.SHOWS_ITS_CALL:
                if Symbol(self.name) in walk(node):
                    return False
            elif count := sum(map(self.is_shared_by, self.only_read_by(node))):
                # An operand that waits for the next one must not change meanwhile.
                if tree.called(node) not in ("<-", "<<-") and self.name in dict(tree.assignments(node)):
                    return False
                harmless += count
        return uses == harmless


def _functions_in(code: Expr) -> list[Call]:
    return [node for node in walk(code) if isinstance(node, Call) and node.function == "function"]


def _targets(loop: Call) -> Iterator[tuple[str, Expr]]:
    """The parts that the loop assigns to, each after the name of its variable."""
    for name, assignment in tree.assignments(loop):
        if assignment.function == "<-" and tree.container(target := assignment.arguments[0]) is not None:
            yield name, target


class Sharing:
    """What the proof needs to know of the whole script."""

    def __init__(self, script: Expr) -> None:
        self._functions = _functions_in(script)
        self._free_names = {id(function): set(tree.free_names(function)) for function in self._functions}
        # Functions come outermost first, so each loop ends up with the nearest.
        self._home = {id(n): f for f in self._functions for n in walk(f) if tree.called(n) in tree.LOOPS}
        own = {text_of(node.arguments[0]) for node in walk(script) if tree.is_definition(node)}
        self._readers = knowledge.ONLY_READS - own.union(*(function.names for function in self._functions))
        named = tree.functions_called(script) | tree.names_passed(script)
        self._reads_by_name = not knowledge.READS_BY_NAME.isdisjoint(named)

    def filled_alone(self, loop: Call, scope: Variables) -> list[str]:
        """The variables that `loop` assigns to by subscript, and whose values it never hands on."""
        targets = list(_targets(loop))
        names = dict.fromkeys(
            n for n, target in targets if isinstance(target, Call) and target.bracket != "("
        )
        if not names or self._reads_by_name:
            return []
        readers = frozenset(name for name in self._readers if not scope.function_owner(name, True))
        # The values of a `for` are computed before anything is copied.
        rounds = loop.arguments[-1:] if loop.function == "for" else loop.arguments
        # A function's variable is seen only by the functions within it.
        others = _functions_in(home)[1:] if (home := self._home.get(id(loop))) else self._functions

        def is_alone(name: str) -> bool:
            is_nested = any(n == name and not text_of(tree.container(part) or EMPTY) for n, part in targets)
            reached = [*rounds, *(function for function in others if name in self._free_names[id(function)])]
            return all(map(_Filled(name, is_nested, readers).stays_alone_in, reached))

        return list(filter(is_alone, names))
