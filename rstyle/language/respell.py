"""Python source and values as the R that would mean the same. The result is only ever printed."""

import ast
from typing import Any

import numpy as np

from rstyle.base.options import r_name
from rstyle.language.syntax import (
    EMPTY,
    Call,
    Chain,
    Expr,
    Literal,
    Member,
    Symbol,
    Unary,
    bound,
    call_of,
    joined,
)

_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "^",
    ast.Mod: "%%",
    ast.FloorDiv: "%/%",
    ast.MatMult: "%*%",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.USub: "-",
    ast.UAdd: "+",
    ast.Not: "!",
    ast.Invert: "!",
}
_MODULES = ("np", "numpy", "math", "rstyle", "rs")
_LONGEST_SPELLED = 20


def _span(first: float, last: float) -> Expr:
    return Chain((Literal.of(first), Literal.of(last)), (":",))


def _is_ours(value: Any) -> bool:
    return callable(value) and str(getattr(value, "__module__", "")).startswith("rstyle.")


def spell_value(value: Any) -> Expr:
    """A value whose source is unknown: written out if it is short, and otherwise by its type."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, str | int | float):
        return Literal.of(value)
    if isinstance(value, range) and value.step == 1 and value:
        return _span(value[0], value[-1])
    if isinstance(value, list | tuple) and len(value) <= _LONGEST_SPELLED:
        flat = all(np.isscalar(item) for item in value)
        return call_of("c" if flat else "list", *map(spell_value, value))
    if isinstance(value, dict) and len(value) <= _LONGEST_SPELLED:
        return Call(Symbol("list"), tuple(map(spell_value, value.values())), tuple(map(str, value)))
    if _is_ours(value) and hasattr(value, "__name__"):
        return Symbol(r_name(value))
    return Literal(f"<{type(value).__name__}>")


def _is_whole(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def _position(node: ast.expr) -> Expr | None:
    """A subscript of `iloc`, counted from 1."""
    match node:
        case ast.Constant(int(position)):
            return Literal.of(position + 1)
        case ast.Slice(None, None, None):
            return EMPTY
        case ast.Slice(None, ast.Constant(int(stop)), None):
            return _span(1, stop)
        case ast.Slice(ast.Constant(int(start)), ast.Constant(int(stop)), None):
            return _span(start + 1, stop)
        case ast.List(items) if all(map(_is_whole, items)):
            return call_of("c", *(_position(item) or EMPTY for item in items))
    return None


def _subscript(node: ast.Subscript) -> Expr | None:
    def indexed(owner: ast.expr, *subscripts: Expr | None) -> Expr | None:
        known = tuple(subscript for subscript in subscripts if subscript is not None)
        return Call(respell(owner), known, ("", ""), "[") if len(known) == 2 else None

    match node.value, node.slice:
        case ast.Attribute(owner, "iloc"), ast.Tuple([rows, columns]):
            return indexed(owner, _position(rows), _position(columns))
        case (ast.Attribute(owner, "iloc"), rows) | (owner, ast.Slice() as rows):
            return indexed(owner, _position(rows), EMPTY)
        case owner, ast.Constant(str(name)):
            return Member(respell(owner), Symbol(name))
        case owner, ast.List() as columns:
            return indexed(owner, EMPTY, respell(columns))
        case (
            (ast.Attribute(owner, "loc") | owner),
            (ast.Compare() | ast.BinOp() | ast.UnaryOp(ast.Invert()) as mask),
        ):
            return indexed(owner, respell(mask), EMPTY)
    return None


def _call(node: ast.Call) -> Expr | None:
    match node.func, node.args:
        case ast.Name("range"), [ast.Constant(int(start)), ast.Constant(int(stop))]:
            return _span(start, stop - 1)
        case ast.Name("data"), [ast.Constant(str(name))]:
            return Symbol(name)
        case ast.Attribute(ast.Name("np"), "array"), [ast.List() as items]:
            return respell(items)
        case ast.Attribute(ast.Name("pd"), "DataFrame"), [ast.Dict() as columns]:
            spelled = respell(columns)
            return (
                Call(Symbol("data.frame"), spelled.arguments, spelled.names)
                if isinstance(spelled, Call)
                else None
            )
        case ast.Name(name), _:
            pass
        case ast.Attribute(ast.Name(module), name), _ if module in _MODULES:
            pass
        case _:
            return None
    import rstyle

    ours = name in rstyle.__all__
    names = [r_name(k.arg.strip("_")) if ours and k.arg else k.arg or "" for k in node.keywords]
    arguments = (*map(respell, node.args), *(respell(keyword.value) for keyword in node.keywords))
    return Call(
        Symbol(r_name(name.strip("_")) if ours else name), arguments, ("",) * len(node.args) + tuple(names)
    )


def _translate(node: ast.expr) -> Expr | None:
    match node:
        case ast.Constant(value):
            return spell_value(value)
        case ast.Name(name):
            return Symbol(name)
        case ast.Attribute(owner, name):
            return Member(respell(owner), Symbol(name))
        case ast.List(items) | ast.Tuple(items):
            nested = any(isinstance(item, ast.List | ast.Tuple | ast.Call) for item in items)
            return call_of("list" if nested else "c", *map(respell, items))
        case ast.Dict(keys, values):
            names = [
                key.value for key in keys if isinstance(key, ast.Constant) and isinstance(key.value, str)
            ]
            return (
                Call(Symbol("list"), tuple(map(respell, values)), tuple(names))
                if len(names) == len(keys)
                else None
            )
        case ast.UnaryOp(operator, operand):
            return Unary(_OPERATORS[type(operator)], bound(respell(operand), "^"))
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if type(op) in _OPERATORS:
            symbol, second = _OPERATORS[type(op)], respell(right)
            tighter = {"-": "*", "/": ":"}.get(symbol, symbol)  # a - (b + c) keeps its parentheses
            return joined([respell(left), bound(second, tighter)], symbol)
        case ast.Subscript():
            return _subscript(node)
        case ast.Call():
            return _call(node)
    return None


def respell(node: ast.expr, value: Any = None) -> Expr:
    """Python source as R, given its `value` where known. What R has no spelling for stays as written."""
    if _is_ours(value) and getattr(node, "id", getattr(node, "attr", "")) == getattr(value, "__name__", None):
        return spell_value(value)
    return _translate(node) or Literal(ast.unparse(node))
