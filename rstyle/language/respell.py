"""Python source and values as the R that would mean the same. The result is only ever printed."""

import ast
import itertools
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from rstyle.core.catalogue import BY_PYTHON_NAME
from rstyle.core.errors import RError
from rstyle.core.names import r_name
from rstyle.core.options import CONTRASTS
from rstyle.language.parser import parse
from rstyle.language.script import parse_script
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
    bound,
    call_of,
    joined,
    precedence,
)

R_CODE_ARGUMENTS = frozenset(
    {"formula", "formula_", "subset", "weights", "offset", "Y_add", "select", "etastart", "mustart"}
)
"""The arguments whose strings are R code."""
# Generics name no parameters of their own.
_CODE_BY_POSITION = {
    "update": ["formula"] * 2,
    "terms": ["formula"],
    "model_frame": ["formula"],
    "model_matrix": ["formula"],
}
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
_CONSTANTS = {"inf": Literal("Inf"), "nan": Literal("NA")}
_RENAMED = {"dict": "list", "len": "length", "column_stack": "cbind"}
_LONGEST_SPELLED = 20


def _span(first: float, last: float) -> Expr:
    return Chain((Literal.of(first), Literal.of(last)), (":",))


def is_ours(value: Any) -> bool:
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
    if is_ours(value) and hasattr(value, "__name__"):
        return Symbol(r_name(value))
    if type(value).__module__.startswith("rstyle.") and isinstance(
        expr := getattr(value, "expr", None), Expr
    ):
        return expr
    return Literal(f"<{type(value).__name__}>")


def _whole(node: ast.expr | None) -> int | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _position(node: ast.expr, count: int | None = None) -> Expr | None:
    """A subscript of `iloc`, counted from 1, given how many rows it selects where that is known."""
    match node:
        case ast.Constant(int(position)):
            return Literal.of(position + 1)
        case ast.Slice(None, None, None):
            return EMPTY
        case ast.Slice(None, ast.Name(stop), None):
            return Chain((Literal.of(1), Symbol(stop)), (":",))
        case ast.Slice(None | ast.Constant(int()) as lower, upper, None):
            start = _whole(lower) or 0
            last = _whole(upper) if upper is not None or not count else start + count
            return None if last is None else _span(start + 1, last)
        case ast.List(items) if all(_whole(item) is not None for item in items):
            return call_of("c", *(_position(item) or EMPTY for item in items))
        case ast.Name(name):
            return Symbol(name)
    return None


def _subscript(node: ast.Subscript, value: Any) -> Expr | None:
    shape = getattr(value, "shape", None)
    count = shape[0] if shape and isinstance(shape[0], int) else None

    def indexed(owner: ast.expr, *subscripts: Expr | None) -> Expr | None:
        known = tuple(subscript for subscript in subscripts if subscript is not None)
        return Call(respell(owner), known, ("",) * len(known), "[") if len(known) == len(subscripts) else None

    def by_rows(owner: ast.expr, rows: Expr | None) -> Expr | None:
        is_vector = isinstance(value, list) or (shape is not None and len(shape) == 1)
        return indexed(owner, rows) if is_vector else indexed(owner, rows, EMPTY)

    match node.value, node.slice:
        case ast.Call(ast.Name("at"), [owner, *column], keywords), index:
            owner = ast.Call(ast.Name("component"), [owner, *column], []) if column else owner
            items = index.elts if isinstance(index, ast.Tuple) else [index]
            subscripts = [EMPTY if isinstance(item, ast.Slice) else respell(item) for item in items]
            names = [""] * len(items) + [keyword.arg or "" for keyword in keywords]
            subscripts += [respell(keyword.value) for keyword in keywords]
            return Call(respell(owner), tuple(subscripts), tuple(names), "[")
        case ((ast.Attribute(owner, "iloc") | (ast.Name() as owner)), ast.Tuple([rows, columns])):
            return indexed(owner, _position(rows, count), _position(columns))
        case (ast.Attribute(owner, "loc"), ast.Name(name)):
            return by_rows(owner, Symbol(name))
        case ((ast.Attribute(owner, "loc") | owner), mask) if _is_condition(mask):
            return by_rows(owner, respell(mask))
        case ast.Attribute(_, "loc"), _:
            return None
        case (ast.Attribute(owner, "iloc"), rows) | (owner, ast.Slice() as rows):
            return by_rows(owner, _position(rows, count))
        case owner, ast.Constant(str(name)):
            return Member(respell(owner), Symbol(name))
        case owner, ast.List(items) as columns if all(_whole(item) is None for item in items):
            return indexed(owner, EMPTY, respell(columns))
    return None


def _is_condition(node: ast.expr) -> bool:
    match node:
        case ast.Compare() | ast.BinOp(_, ast.BitAnd() | ast.BitOr()) | ast.UnaryOp(ast.Invert()):
            return True
        case ast.Attribute() | ast.Subscript(_, ast.Constant(str())):  # a logical column
            return True
        case ast.Call(ast.Attribute(_, "isin" | "notna") | ast.Name("complete_cases" | "is_na" | "grepl")):
            return True
    return False


def _range(start: ast.expr, stop: ast.expr) -> Expr:
    match stop:
        case ast.Constant(int(number)):
            last: Expr = Literal.of(number - 1)
        case ast.BinOp(inner, ast.Add(), ast.Constant(1)):
            last = respell(inner)
        case _:
            last = joined([respell(stop), Literal.of(1)], "-")
    return joined([respell(start), last], ":")


def _as_code(node: ast.expr) -> Expr:
    """A string that holds R code, without its quotes."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        with suppress(RError):
            return parse(node.value)
    return respell(node)


def _named_call(name: str, node: ast.Call) -> Expr | None:
    keywords = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}
    if len(keywords) < len(node.keywords):
        return None
    names, parameters = list(keywords), list[str]()
    if entry := BY_PYTHON_NAME.get(name):
        is_generic = hasattr(entry.public, "registry")  # whose parameters would load all its methods
        parameters = _CODE_BY_POSITION.get(name, ["object"]) if is_generic else entry.parameters
        name, names = entry.r_name, [r_name(keyword) for keyword in names]
    given = [
        *zip(itertools.chain(parameters, itertools.repeat("")), node.args, strict=False),
        *keywords.items(),
    ]
    code = R_CODE_ARGUMENTS if parameters else ()
    arguments = tuple(_as_code(value) if parameter in code else respell(value) for parameter, value in given)
    return Call(Symbol(_RENAMED.get(name, name)), arguments, ("",) * len(node.args) + tuple(names))


def written_text(node: ast.expr | None) -> str | None:
    """The R code in a call of `written_as`."""
    match node:
        case ast.Call(ast.Name("written_as"), [_, ast.Constant(str(text))]):
            return text
    return None


def _syntax_call(node: ast.Call) -> Expr | None:
    """A call that stands for a piece of R's syntax."""
    match getattr(node.func, "id", ""), node.args:
        case "as_r", [inner]:
            return respell(inner)
        case "colon", [first, last]:
            return _binary(respell(first), ":", respell(last))
        case "is_element", [values, among]:
            return _binary(respell(values), "%in%", respell(among))
        case "component", [owner, ast.Constant(str(name))]:
            return Member(respell(owner), Symbol(name))
        case "element", [owner, *subscripts]:
            return Call(respell(owner), tuple(map(respell, subscripts)), ("",) * len(subscripts), "[[")
        case "attached", [ast.Constant(str(name))]:
            return Symbol(name)
    text = written_text(node)
    return None if text is None else parse_script(text).arguments[0]


def _call(node: ast.Call) -> Expr | None:
    match node.func, node.args:
        case ast.Name("range"), [stop]:
            return _range(ast.Constant(0), stop)
        case ast.Name("range"), [start, stop]:
            return _range(start, stop)
        case (
            (ast.Name("data") | ast.Attribute(ast.Name("rstyle" | "rs"), "data")),
            [ast.Constant(str(name))],
        ):
            return Symbol(name)
        case ((ast.Name("list") | ast.Attribute(ast.Name("np" | "numpy"), "array" | "asarray")), [inner]):
            return respell(inner)
        case ast.Attribute(inner, "to_numpy" | "tolist" | "copy"), []:
            return respell(inner)
        case ast.Attribute(inner, "isin"), [values]:
            return _binary(respell(inner), "%in%", respell(values))
        case ast.Attribute(inner, "isna" | "notna" as test), []:
            missing = call_of("is.na", respell(inner))
            return missing if test == "isna" else Unary("!", missing)
        case ast.Attribute(inner, "dropna"), [] if not node.keywords:
            return call_of("na.omit", respell(inner))
        case ast.Attribute(ast.Name("pd" | "pandas"), "DataFrame"), [ast.Dict() as columns]:
            spelled = respell(columns)
            return replace(spelled, head=Symbol("data.frame")) if isinstance(spelled, Call) else None
        case ast.Name(name), _:
            return _named_call(name, node)
        case ast.Attribute(ast.Name(module), name), _ if module in _MODULES:
            return _named_call(name, node)
    return None


def is_plain_call(node: ast.expr | None) -> bool:
    """Whether `node` is a call that R would write alike, such as `reformulate(names, "y")`."""
    return isinstance(node, ast.Call) and not any(isinstance(n, ast.JoinedStr) for n in ast.walk(node))


def is_pasted(node: ast.expr | None) -> bool:
    """Whether `node` puts a string together as R would, which then shows the call and not its value."""
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("paste", "paste0", "sprintf")


def _binary(left: Expr, operator: str, right: Expr) -> Expr:
    """Python's tree has lost the parentheses, so those that R needs are put back."""

    def is_level(operand: Expr) -> bool:
        return isinstance(operand, Chain) and precedence(operand.operators[0]) == precedence(operator)

    if operator == "^":
        left = Group(left) if is_level(left) or isinstance(left, Unary) else left
    elif is_level(right):
        right = Group(right)
    return joined([left, right], operator)


def _translate(node: ast.expr, value: Any) -> Expr | None:
    match node:
        case ast.Constant(constant):
            return spell_value(constant)
        case ast.JoinedStr() if isinstance(value, str):
            return spell_value(value)
        case ast.Attribute(ast.Name(module), name) if module in _MODULES:
            return _CONSTANTS.get(name) or Symbol(r_name(name))
        case ast.Attribute(owner, "values"):
            return respell(owner, value)
        case ast.Attribute(owner, "T"):
            return call_of("t", respell(owner))
        case ast.Name(name):
            return Symbol(r_name(name) if r_name(name) in CONTRASTS else name)
        case ast.Attribute(owner, name):
            return Member(respell(owner), Symbol(name))
        case ast.List(items) | ast.Tuple(items):
            nested = any(isinstance(item, ast.List | ast.Tuple | ast.Call) for item in items)
            return call_of("list" if nested else "c", *map(respell, items))
        case ast.Dict(keys, values):
            names = [k.value for k in keys if isinstance(k, ast.Constant) and isinstance(k.value, str)]
            if len(names) == len(keys):
                return Call(Symbol("list"), tuple(map(respell, values)), tuple(names))
        case ast.UnaryOp(operator, operand):
            return Unary(_OPERATORS[type(operator)], bound(respell(operand), "^"))
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]) if type(op) in _OPERATORS:
            return _binary(respell(left), _OPERATORS[type(op)], respell(right))
        case ast.Subscript():
            return _subscript(node, value)
        case ast.Call():
            return _syntax_call(node) or _call(node)
    return None


def respell(node: ast.expr, value: Any = None) -> Expr:
    """Python source as R, given its `value` where known. What R has no spelling for stays as written."""
    if is_ours(value) and getattr(node, "id", getattr(node, "attr", "")) == getattr(value, "__name__", None):
        return spell_value(value)
    return _translate(node, value) or Literal(ast.unparse(node))


def renamed(node: ast.expr, names: Mapping[str, str]) -> ast.expr:
    if not names:
        return node
    node = ast.parse(ast.unparse(node), mode="eval").body  # a copy
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            part.id = names.get(part.id, part.id)
    return node
