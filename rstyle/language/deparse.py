"""Expressions back to text, spelled and wrapped as R does it."""

import sys
from functools import lru_cache

from rstyle.language.syntax import EMPTY, Call, Chain, Expr, Group, Literal, Member, Symbol, Unary
from rstyle.printing.text import backticked

VECTOR = Literal("c")
"""The head of a vector's values, which R wraps otherwise than a call of `c`."""

_TIGHT = frozenset({"/", "^", ":", "%%", "%/%"})
_CLOSERS = {"(": ")", "[": "]", "[[": "]]"}


class _Writer:
    """Starts a new line at the first comma or spaced operator past the cutoff."""

    def __init__(self, cutoff: int) -> None:
        self.cutoff = cutoff
        self.lines: list[list[str]] = [[]]
        self.length = 0
        self.indent = 0

    def put(self, text: str) -> None:
        self.lines[-1].append(text)
        self.length += len(text.encode(errors="replace"))

    def may_break(self, indented: bool) -> bool:
        """Break if the line is full. A construct indents once, however often it breaks."""
        if self.length <= self.cutoff:
            return indented
        self.indent += not indented
        self.lines.append([])
        self.length = 0
        self.put("    " * min(self.indent, 4) + "  " * (self.indent - 4))
        return True

    def write(self, expr: Expr) -> None:
        match expr:
            case Symbol(name, package):
                self.put(f"{package}::{backticked(name)}" if package else backticked(name))
            case Literal(text):
                self.put(text)
            case Group(inner):
                self.put("(")
                self.write(inner)
                self.put(")")
            case Unary(operator, operand):
                self.put(operator)
                self.write(operand)
            case Member(owner, member):
                self.write(owner)
                self.put("$")
                self.write(member)
            case Chain():
                self.write_chain(expr)
            case Call(head) if head == VECTOR:
                self.write_vector(expr)
            case Call(Symbol("function"), (*defaults, body), names):
                self.write_call(Call(Symbol("function"), tuple(defaults), names[:-1]), in_definition=True)
                self.put(" ")
                self.write(body)
            case Call(Symbol("if"), (condition, *branches)):
                for text, part in zip(("if (", ") ", " else "), (condition, *branches), strict=False):
                    self.put(text)
                    self.write(part)
            case Call(Symbol("<-" | "<<-" as operator), (target, value)):
                self.write_chain(Chain((target, value), (operator,)))
            case Call():
                self.write_call(expr)

    def write_vector(self, vector: Call) -> None:
        self.put("c(")
        for position, (name, item) in enumerate(zip(vector.names, vector.arguments, strict=True), 1):
            self.put(f"{backticked(name)} = " if name else "")
            self.write(item)
            self.put(", " if position < len(vector.names) else "")
            self.may_break(True)
        self.put(")")

    def write_chain(self, chain: Chain) -> None:
        self.write(chain.operands[0])
        for operator, operand in zip(chain.operators, chain.operands[1:], strict=True):
            self.put(operator if operator in _TIGHT else f" {operator} ")
            indented = operator not in _TIGHT and self.may_break(False)
            self.write(operand)
            self.indent -= indented

    def write_call(self, call: Call, in_definition: bool = False) -> None:
        self.write(Literal("function") if in_definition else call.head)
        self.put(call.bracket)
        indented = False
        for position, (name, argument) in enumerate(zip(call.names, call.arguments, strict=True)):
            if position:
                self.put(", ")
                indented = self.may_break(indented)
            if name:
                self.put(backticked(name) + ("" if in_definition and argument == EMPTY else " = "))
            self.write(argument)
        self.indent -= indented
        self.put(_CLOSERS[call.bracket])


@lru_cache(maxsize=256)
def deparse_lines(expr: Expr, cutoff: int = 60) -> tuple[str, ...]:
    """R's `deparse`."""
    writer = _Writer(cutoff)
    writer.write(expr)
    return tuple("".join(line) for line in writer.lines)


def deparse(expr: Expr) -> str:
    """`expr` on one line."""
    if isinstance(expr, Symbol) and not expr.package:
        return backticked(expr.name)
    return deparse_lines(expr, sys.maxsize)[0]


def wrapped(expr: Expr) -> str:
    """`expr` as R prints a call or a formula."""
    return "\n".join(deparse_lines(expr))


def variable_name(expr: Expr) -> str:
    """The name of a model frame's column, where a plain name has no backticks."""
    return expr.name if isinstance(expr, Symbol) else deparse(expr)
