"""Translating expressions: constants, operators, subscripts and conditions."""

import ast

from rstyle.io.datasets import shipped
from rstyle.language.parser import parse
from rstyle.language.script import Block, text_of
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
    call_of,
)
from rstyle.porting import knowledge, python, tree
from rstyle.porting.context import Untranslatable
from rstyle.porting.special_calls import SpecialCalls
from rstyle.porting.variables import COMPARISONS, PLAIN, Kind, kind_after

_BINARY: dict[str, ast.operator] = {
    "+": ast.Add(), "-": ast.Sub(), "*": ast.Mult(), "/": ast.Div(), "^": ast.Pow(), "%%": ast.Mod(),
    "%/%": ast.FloorDiv(), "%*%": ast.MatMult(), "&": ast.BitAnd(), "|": ast.BitOr(),
}  # fmt: skip
_COMPARING: dict[str, ast.cmpop] = dict(
    zip(COMPARISONS, (ast.Lt(), ast.Gt(), ast.LtE(), ast.GtE(), ast.Eq(), ast.NotEq()), strict=True)
)
_FUNCTIONS = {":": "colon", "%in%": "is_element"}
_TYPED_NA = {"NA_real_": "as_numeric", "NA_integer_": "as_integer", "NA_character_": "as_character"}
_FILLED_WITH = {"rep": "x", "matrix": "data", "array": "data"}
_LONGEST_CHAIN = 200  # Python's compiler nests a level for each operator
_NA = parse("NA")
CHOICE = "switch arm"
"""The name of a call that `as_conditions` makes, which no script can hold."""


def as_conditions(switch: Call, choice: Expr) -> Expr:
    """A call of `switch` as `if` and `else`, so that an arm may assign, return or break."""
    arms = list(zip(switch.names[1:], switch.arguments[1:], strict=True))
    is_by_name = any(name for name, _ in arms)
    defaults = [value for name, value in arms if not name] if is_by_name else []
    branches, names = list[tuple[Expr, Expr]](), list[Expr]()
    for position, (name, value) in enumerate(arms, 1):
        names += [Literal.of(name)] if name else [] if is_by_name else [Literal.of(position)]
        if value != EMPTY and names:
            branches, names = [*branches, (call_of(CHOICE, choice, *names), value)], []
    rest = defaults[:1]
    for condition, value in reversed(branches):
        rest = [call_of("if", condition, value, *rest)]
    return rest[0] if rest else tree.NULL


def _with_logical_na(call: Call, parameter: str) -> Call:
    """rstyle's `rep(NA, n)` holds doubles, so that Python can store a number in it. R's holds logicals."""
    pairs = list(zip(call.names, call.arguments, strict=True))
    by_name = [i for i, label in enumerate(call.names) if label and parameter.startswith(label)]
    place = next(iter(by_name or [i for i, label in enumerate(call.names) if not label]), len(pairs))
    label, given = pairs[place] if place < len(pairs) else (parameter, EMPTY)
    if given == _NA or (given == EMPTY and parameter == "data"):
        pairs[place : place + 1] = [(label, call_of("as.logical", _NA))]
    return tree.with_arguments(call, pairs)


class Expressions(SpecialCalls):
    can_break = False

    def expression(self, expr: Expr) -> ast.expr:
        if tree.is_formula(expr):
            return self.helper("as_formula", self.text(expr))
        match expr:
            case Literal():
                return self._literal(expr)
            case Symbol(name):
                if name.startswith(".."):
                    raise Untranslatable(f"{name} is ported only as an argument that is passed on whole")
                return self.symbol(expr)
            case Group(inner):
                return self.expression(inner)
            case Unary(operator, operand):
                return self._unary(operator, operand)
            case Chain():
                return self._chain(expr)
            case Member(owner, name):
                return self._member(owner, text_of(name) or "")
            case Call(owner, _, _, "["):
                drop = {
                    label: self.expression(given) for label, given in expr.named().items() if label == "drop"
                }
                return ast.Subscript(self.helper("at", *self._whole(expr), **drop), self.subscripts(expr))
            case Call(owner, arguments, names, "[["):
                if any(names) or EMPTY in arguments:
                    raise Untranslatable("[[ takes only subscripts")
                return self.helper("element", self._owner(owner), *map(self.expression, arguments))
        return self._control(expr) or self.call(expr)

    def _control(self, call: Call) -> ast.expr | None:
        """What Python has as statements, where R uses it as a value."""
        match call:
            case Block(_, (only,)):
                return self.expression(only)
            case Call(Symbol("c"), (Literal(_, str() | float()) as only,), ("",)) if self.scope.calls_r(
                call, {"c"}
            ):
                return self.expression(only)
            case Call(Symbol(name)) if self.scope.calls_r(call, _FILLED_WITH):
                return self.call(_with_logical_na(call, _FILLED_WITH[name]))
            case Call(Symbol("function")):
                return self.function(call)
            case Call(Symbol("if"), (condition, yes, *no)):
                parts = (
                    self.condition(condition),
                    self.expression(yes),
                    self.expression(no[0] if no else tree.NULL),
                )
                return ast.IfExp(*parts)
            case Call(Symbol("switch"), (Symbol() | Literal() as choice, *_)):
                return self.expression(as_conditions(call, choice))
            case Call(Symbol("{" | "<-" | "<<-" | "for" | "while" | "repeat" | "switch")):
                return python.call(self.deferred(call))
            case Call(Symbol(name), arguments) if name == CHOICE:
                return self.helper("chooses", *map(self.expression, arguments))
            case Call(Symbol(name), (left, right), ("", "")) if name in _BINARY or name in _COMPARING:
                return self.expression(Chain((left, right), (name,)))
        return None

    def _literal(self, literal: Literal) -> ast.expr:
        text, value = literal.text, literal.value
        if text == "NaN":
            return self.imported("NaN")
        if text.startswith("NA"):
            return (
                self.helper(_TYPED_NA[text], self.imported("NA"))
                if text in _TYPED_NA
                else self.imported("NA")
            )
        if type(value) is int:
            return self.helper("as_integer", python.constant(value))
        if isinstance(value, float):
            return python.number(value)
        return python.constant(value)

    def stored(self, expr: Expr) -> ast.expr:
        """A value that is kept or printed whole, which may be a data set."""
        return self.symbol(expr, "frame") if isinstance(expr, Symbol) else self.expression(expr)

    def _operand(self, expr: Expr) -> ast.expr:
        with self.setting(labels_matter=False):
            return self.expression(expr)

    def _unary(self, operator: str, operand: Expr) -> ast.expr:
        value = self._operand(operand)
        if operator == "!" or self.scope.kind(operand) not in (*PLAIN, "r"):
            value = self.helper("as_r", value)
        return ast.UnaryOp({"!": ast.Invert(), "-": ast.USub(), "+": ast.UAdd()}[operator], value)

    def _chain(self, chain: Chain) -> ast.expr:
        if len(chain.operands) > _LONGEST_CHAIN:
            raise Untranslatable(f"it has more than {_LONGEST_CHAIN} operators in a row")
        if unknown := next(
            (op for op in chain.operators if op[0] == "%" and op not in _BINARY | _FUNCTIONS), None
        ):
            at = len(chain.operators) - 1 - chain.operators[::-1].index(unknown)
            left = Chain(chain.operands[: at + 1], chain.operators[:at]) if at else chain.operands[0]
            operands = (call_of(unknown, left, chain.operands[at + 1]), *chain.operands[at + 2 :])
            return self.expression(
                Chain(operands, chain.operators[at + 1 :]) if operands[1:] else operands[0]
            )
        value, kind = self._operand(chain.operands[0]), self.scope.kind(chain.operands[0])
        for operator, operand in zip(chain.operators, chain.operands[1:], strict=True):
            other = self.scope.kind(operand)
            after = kind_after(operator, kind, other, operand)
            if operator in ("&&", "||"):
                value = self.helper("both" if operator == "&&" else "either", value, self.deferred(operand))
            elif operator in _FUNCTIONS:
                value = self.helper(_FUNCTIONS[operator], value, self._operand(operand))
            else:
                is_plain = after in PLAIN or (operator in _COMPARING and kind == other == "whole")
                value = self._binary(
                    operator, value, self._operand(operand), None if is_plain else (kind, other)
                )
            kind = after
        return value

    def _binary(
        self, operator: str, left: ast.expr, right: ast.expr, kinds: tuple[Kind, Kind] | None
    ) -> ast.expr:
        """One operand must have R's operators. A plain number on the left hands over to the one on the right."""
        if kinds is not None and kinds[0] != "r":
            is_logic = operator in ("&", "|") and kinds[0] == "logic"
            if not is_logic and (kinds[0] not in PLAIN or isinstance(right, ast.Constant)):
                left = self.helper("as_r", left)
            elif kinds[1] != "r" and not (is_logic and kinds[1] == "logic"):
                right = self.helper("as_r", right)
        if operator in _COMPARING:
            return ast.Compare(left, [_COMPARING[operator]], [right])
        return ast.BinOp(left, _BINARY[operator], right)

    def condition(self, expr: Expr) -> ast.expr:
        """As a Python bool."""
        match expr := tree.ungrouped(expr):
            case Unary("!", operand):
                return ast.UnaryOp(ast.Not(), self.condition(operand))
            case Chain(operands, operators) if set(operators) in ({"&&"}, {"||"}):
                return ast.BoolOp(
                    ast.And() if operators[0] == "&&" else ast.Or(), [*map(self.condition, operands)]
                )
            case Chain((left, right), (operator,)) if operator in _COMPARING:
                is_bool = self.scope.kind(left) == self.scope.kind(right) == "whole"
            case _:
                is_bool = isinstance(getattr(expr, "value", None), bool)
                is_bool |= self.scope.calls_r(expr, knowledge.PYTHON_BOOLS | {CHOICE})
        value = self._operand(expr)
        return (
            value
            if is_bool or (isinstance(value, ast.Constant) and type(value.value) is bool)
            else self.helper("holds", value)
        )

    def _owner(self, expr: Expr) -> ast.expr:
        with self.setting(labels_matter=False):
            return self.symbol(expr, "frame") if isinstance(expr, Symbol) else self.expression(expr)

    def _whole(self, part: Call) -> list[ast.expr]:
        """The arguments of `at`. Where `d$x[i]` may be read again and again, it does not copy the column."""
        whole, may_repeat = self._owner(part.head), self.can_break or self.scope is not self.module
        if isinstance(part.head, Member) and may_repeat and len(part.arguments) == 1:
            match whole:
                case ast.Subscript(owner, name) | ast.Call(ast.Name("component"), [owner, name]):
                    return [owner, name]
        return [whole]

    def _subscript(self, expr: Expr) -> ast.expr:
        if isinstance(expr, Unary) and expr.operator == "-" and self.scope.is_positions(expr.operand):
            return ast.UnaryOp(ast.USub(), self._operand(expr.operand))
        return ast.Slice() if expr == EMPTY else self._operand(expr)

    def subscripts(self, call: Call) -> ast.expr:
        given = [each for each, label in zip(call.arguments, call.names, strict=True) if label != "drop"]
        items = [self._subscript(each) for each in given or [EMPTY]]
        return items[0] if len(items) == 1 else ast.Tuple(items)

    def _member(self, owner: Expr, name: str) -> ast.expr:
        value = self._owner(owner)
        if name in knowledge.COMPONENTS and self.scope.kind(owner) == "result":
            return ast.Attribute(value, python.identifier_for(name))
        # A pandas column brings its frame's row labels, which R's does not. Only 1, 2, 3 ... come to the same.
        flat = {set_name: about for set_name, about in shipped().items() if not about.has_matrices}
        if self.labels_matter:
            makers, sets = (
                frozenset({"read.csv", "read.csv2"}),
                frozenset(n for n, about in flat.items() if not about.has_row_names),
            )
        else:
            makers, sets = knowledge.MAKES_FRAMES | knowledge.KEEPS_FRAMES, frozenset(flat)
        if name in self.columns and self.scope.is_frame(owner, makers, sets):
            return ast.Subscript(value, python.constant(name))
        return self.helper("component", value, python.constant(name))
