"""The operators between sets of terms, on formulaic. A term is a rising tuple of variable numbers."""

import math
from functools import cache
from typing import Any

from rstyle.base.errors import RError

Term = tuple[int, ...]

MAX_TERMS = 50_000


def check_count(count: float) -> None:
    if count > MAX_TERMS:
        raise RError(f"the formula expands to too many terms: the limit is {MAX_TERMS:,}")


@cache
def _operators() -> dict[str, Any]:
    from formulaic.parser import DefaultOperatorResolver  # a slow import that a plain sum can do without

    return {
        operator.symbol: operator for operator in DefaultOperatorResolver().operators if operator.arity == 2
    }


def _apply(symbol: str, left: list[Term], right: list[Term]) -> list[Term]:
    from formulaic.parser import types

    def placeholders(terms: list[Term]) -> Any:
        return types.OrderedSet(types.Term([types.Factor(str(number)) for number in term]) for term in terms)

    result = _operators()[symbol].to_terms(placeholders(left), placeholders(right))
    return [tuple(sorted(int(factor.expr) for factor in term.factors)) for term in result]


def combine(operator: str, left: list[Term], right: list[Term]) -> list[Term]:
    """`left` and `right` under `:`, `*`, `/` or `%in%`, in R's order."""
    if not left:
        return []
    if operator == "%in%":
        operator, right = ":", [tuple(sorted({number for term in right for number in term}))]
    check_count(len(left) + len(right) if operator == "/" else len(left) * len(right) / 4)
    terms = _apply(operator, left, right)
    check_count(len(terms))
    return terms


def power(terms: list[Term], exponent: int) -> list[Term]:
    """All interactions of up to `exponent` of the terms."""
    exponent = min(exponent, len(terms))
    # Terms that share no variable give a new term for each subset, so this many come out at least.
    seen, disjoint = set[int](), 0
    for term in terms:
        if seen.isdisjoint(term):
            seen.update(term)
            disjoint += 1
    total = 0
    for size in range(1, exponent + 1):
        check_count(total := total + math.comb(disjoint, size))
    result = terms
    for _ in range(exponent - 1):
        check_count(len(terms) * len(result) / 20)
        result = _apply(":", terms, result)
    return result
