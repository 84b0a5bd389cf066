"""A formula expanded into variables and terms, in R's order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from rstyle.core.errors import RError
from rstyle.core.labelled import labelled
from rstyle.core.printable import Printable
from rstyle.core.settings import settings
from rstyle.formulas.algebra import Term, check_count, check_crossing, combine, power
from rstyle.formulas.formula import Code, Formula, as_formula
from rstyle.language.deparse import deparse, variable_name
from rstyle.language.parser import parse
from rstyle.language.syntax import (
    DOT,
    Call,
    Chain,
    Expr,
    Group,
    Literal,
    Symbol,
    Unary,
    call_of,
    joined,
    names_used,
    rewrite,
    variable_names,
)
from rstyle.printing.display import attributes_text

_TERM_OPERATORS = frozenset({"+", "-", "*", "/", ":", "%in%", "^"})


@dataclass(frozen=True, repr=False)
class Terms(Printable):
    formula: Formula
    """With `.` written out."""
    variables: tuple[Expr, ...]
    """In order of first appearance, so the response comes first. Those of removed terms stay, as in R."""
    terms: tuple[Term, ...]
    intercept: bool

    def __hash__(self) -> int:
        return hash(self.names)

    @cached_property
    def has_response(self) -> bool:
        return self.formula.response is not None

    @cached_property
    def has_dot(self) -> bool:
        return DOT in self.variables[self.has_response :]

    @cached_property
    def has_interactions(self) -> bool:
        return any(len(term) > 1 for term in self.terms)

    @property
    def holds_no_data(self) -> bool:
        """Whether a cache may keep it. A scope holds the user's variables, and a fit's terms what it learned."""
        return type(self) is Terms and self.formula.scope is None

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The variables' names in a model frame."""
        return tuple(map(variable_name, self.variables))

    @cached_property
    def names_used(self) -> list[str]:
        """All that the formula may look up in a scope."""
        return names_used(self.formula.expr)

    @cached_property
    def _plain_variables(self) -> tuple[Expr, ...]:
        return tuple(v if isinstance(v, Symbol) else rewrite(v, _untyped) for v in self.variables)

    @cached_property
    def variable_labels(self) -> tuple[str, ...]:
        """The variables as terms and coefficients spell them, backticks included."""
        return tuple(map(deparse, self._plain_variables))

    @cached_property
    def term_labels(self) -> tuple[str, ...]:
        return tuple(":".join(self.variable_labels[i] for i in term) for term in self.terms)

    @cached_property
    def offsets(self) -> tuple[int, ...]:
        return tuple(
            i for i, variable in enumerate(self.variables) if i >= self.has_response and _is_offset(variable)
        )

    @cached_property
    def has_margin(self) -> tuple[tuple[bool, ...], ...]:
        """For each variable of each term: whether the rest of the term lies within an earlier term.

        A factor is coded by contrasts where it does, and by a dummy for every level where it does not.
        """
        containing = [0] * len(self.variables)  # per variable, a bit for each earlier term
        result = []
        for position, term in enumerate(self.terms):
            flags = []
            for left_out in term:
                common = -1
                for variable in term:
                    if variable != left_out:
                        common &= containing[variable]
                flags.append(common != 0)
            result.append(tuple(flags))
            for variable in term:
                containing[variable] |= 1 << position
        return tuple(result)

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(map(len, self.terms))

    @property
    def factors(self) -> Any:
        """Variables by terms: 1 where a factor would be coded by contrasts, 2 where by all its levels."""
        codes = np.zeros((len(self.variables), len(self.terms)), dtype=int)
        for j, (term, margins) in enumerate(zip(self.terms, self.has_margin, strict=True)):
            codes[term, j] = [2 - margin for margin in margins]
        return labelled(codes, self.variable_labels, self.term_labels) if self.terms else codes.ravel()

    @property
    def attributes(self) -> dict[str, Any]:
        """What R's `attr` finds on terms."""
        return {
            "variables": Code(call_of("list", *self.variables)),
            **({"offset": np.add(self.offsets, 1)} if self.offsets else {}),
            "factors": self.factors,
            "term.labels": np.array(self.term_labels, dtype=str),
            "order": np.array(self.order, dtype=int),
            "intercept": int(self.intercept),
            "response": int(self.has_response),
            ".Environment": Code(Literal("<environment: R_GlobalEnv>")),
        }

    def r_text(self) -> str:
        return self.formula.r_text() + attributes_text(self.attributes)

    def simplified(self, terms: Sequence[Term] | None = None) -> Formula:
        """The formula as a plain sum of its terms, or of the given ones."""
        chosen = [*(self.terms if terms is None else terms), *((i,) for i in self.offsets)]
        parts = [joined([self._plain_variables[i] for i in term], ":") for term in chosen]
        # R puts any term that holds a | in parentheses.
        parts = [Group(part) if "|" in deparse(part) else part for part in parts]
        right = joined(parts or [Literal.of(1)], "+")
        if not self.intercept:
            right = Chain((right, Literal.of(1)), ("-",))
        return Formula(self.formula.response, right)


def _untyped(node: Expr) -> Expr | None:
    """Labels spell `2L` as 2 and `NA_real_` as NA."""
    if isinstance(node, Literal) and node.text.startswith("NA_"):
        return Literal("NA", node.value)
    return Literal.of(node.value) if isinstance(node, Literal) and node.text.endswith("L") else None


def _is_offset(variable: Expr) -> bool:
    return isinstance(variable, Call) and variable.head == Symbol("offset")


class _Expansion:
    """Sums are handled here, with their 0 and 1, since formulaic takes quadratic time over a long one."""

    def __init__(self, response: Expr | None) -> None:
        self.numbers: dict[Expr, int] = {} if response is None else {response: 0}
        self.intercept = True

    def terms(self, expr: Expr, adding: bool = True) -> list[Term]:
        match expr:
            case Group(inner) | Unary("+", inner):
                return self.terms(inner, adding)
            case Unary("-", inner):
                self.terms(inner, not adding)
                return []
            case Literal("NULL"):
                return []
            case Literal(text, value):
                if isinstance(value, str):
                    raise RError(f"invalid term in model formula: {text} is text; names go in `backticks`")
                if value not in (0, 1):
                    raise RError(
                        f"invalid model formula in ExtractVars: {text} is no term; put arithmetic in I()"
                    )
                self.intercept = bool(value) == adding
                return []
            case Unary("~") | Chain(_, ("~", *_)):
                raise RError("invalid model formula: it has more than one ~")
            case Chain(_, ("+" | "-", *_)):
                return self.sum(expr, adding)
            case Chain((base, exponent), ("^",)):
                value = exponent.value if isinstance(exponent, Literal) else None
                if not isinstance(value, int | float) or not 2 <= value < 2**31:
                    raise RError(f"invalid power in formula: for a numeric power write I({deparse(expr)})")
                return power(self.terms(base, adding), int(value))
            case Chain(operands, operators) if operators[-1] in _TERM_OPERATORS:
                # Other %op% share the precedence of %in%, and make one variable of all before them.
                start = max((i + 1 for i, op in enumerate(operators) if op not in _TERM_OPERATORS), default=0)
                first = Chain(operands[: start + 1], operators[:start]) if start else operands[0]
                terms, *rest = (self.terms(operand, adding) for operand in (first, *operands[start + 1 :]))
                if terms and set(operators) == {"*"}:
                    check_crossing([terms, *rest])
                for operator, right in zip(operators[start:], rest, strict=True):
                    terms = combine(operator, terms, right)
                return terms
        return [(self.numbers.setdefault(expr, len(self.numbers)),)]

    def sum(self, chain: Chain, adding: bool) -> list[Term]:
        total: dict[Term, None] = {}
        for operator, operand in zip(("+", *chain.operators), chain.operands, strict=True):
            if operator == "+":
                total.update(dict.fromkeys(self.terms(operand, adding)))
                check_count(len(total))
            else:
                for term in self.terms(operand, not adding):
                    total.pop(term, None)
        return list(total)


def _write_out_dot(expr: Expr, others: Expr) -> Expr:
    """`expr` with `others` wherever `.` stands as a term."""

    def change(node: Expr) -> Expr | None:
        if isinstance(node, Chain) and node.operators[0] in ("+", "-") and isinstance(others, Chain):
            # Only at the start of a sum does R leave it without parentheses.
            operands = tuple(
                Group(others) if part == DOT and (i or node.operators[0] == "-") else rewrite(part, change)
                for i, part in enumerate(node.operands)
            )
            return Chain(operands, node.operators)
        return others if node == DOT else node if isinstance(node, Call) else None

    return rewrite(expr, change)


@lru_cache(maxsize=256)
def _expand(formula: Formula, columns: tuple[str, ...] | None, keep_order: bool = False) -> Terms:
    if columns is not None:
        taken = set(variable_names(formula.response)) if formula.response else set()
        # A matrix response may be spread over the columns `Y.*`.
        spread = tuple(f"{name}." for name in taken.difference(columns))
        others = [Symbol(name) for name in columns if name not in taken and not name.startswith(spread)]
        formula = Formula(
            formula.response, _write_out_dot(formula.right, joined(others or [Literal("NULL")], "+"))
        )
    expansion = _Expansion(formula.response)
    terms = expansion.terms(formula.right)
    variables = tuple(expansion.numbers)
    offsets = {i for i, variable in enumerate(variables) if _is_offset(variable)}
    kept = [term for term in dict.fromkeys(terms) if offsets.isdisjoint(term)]
    return Terms(
        formula, variables, tuple(kept if keep_order else sorted(kept, key=len)), expansion.intercept
    )


def expand(formula: Formula, columns: Sequence[str] | None = None, keep_order: bool = False) -> Terms:
    """The terms of `formula`, where `.` stands for those of the data's `columns` that the response lacks."""
    if formula.scope is not None:
        formula = replace(formula, scope=None)  # or the cache would keep the user's variables alive
    return _with_columns(_expand(formula, None, keep_order), columns, keep_order)


def _with_columns(terms: Terms, columns: Sequence[str] | None, keep_order: bool = False) -> Terms:
    if not terms.has_dot:
        return terms
    if not columns:
        raise RError("'.' in formula and no 'data' argument")
    return _expand(terms.formula, tuple(columns), keep_order)


@lru_cache(maxsize=256)
def _terms_in_text(text: str, scipen: int) -> Terms:
    """`scipen` is part of the key, since it decides how numbers are spelled."""
    return _expand(as_formula(text), None)


def terms_of(given: Any, columns: Sequence[str]) -> Terms:
    """The terms of a model's `formula` argument. Terms that are given keep their order."""
    if isinstance(given, str):
        return _with_columns(_terms_in_text(given, settings().scipen), columns)
    if isinstance(given, Terms):
        return Terms(replace(given.formula, scope=None), given.variables, given.terms, given.intercept)
    return expand(as_formula(given), columns)


def _as_spelled_now(node: Expr) -> Expr | None:
    """The `scipen` option may have changed since a number was read."""
    is_double = isinstance(node, Literal) and isinstance(node.value, float) and node.text[0].isdigit()
    return parse(deparse(node)) if is_double else None


def update_formula(old: Formula, new: Formula) -> Formula:
    """`new` with each `.` replaced by the same side of `old`, simplified."""
    response = old.response
    if new.response is not None and old.response is not None:
        response = rewrite(new.response, lambda node: old.response if node == DOT else None)
    elif new.response is not None:
        response = new.response
    right = _write_out_dot(new.right, Group(rewrite(old.right, _as_spelled_now)))
    return _expand(Formula(response, right), None).simplified()
