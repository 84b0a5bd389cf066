"""Where the columns of a model matrix lie and what they are called. It follows from shapes, and holds no rows."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial, reduce
from typing import Any, NamedTuple

import numpy as np
import scipy

from rstyle.core.vector import NA_LEVEL, Floats, Integers, Kind, Vector, level_name
from rstyle.formulas.contrasts import Contrast
from rstyle.formulas.frame import OFFSET
from rstyle.formulas.terms import Terms
from rstyle.numerics.columns import Cells, Columns, Numbers

Codings = tuple[tuple[tuple[int, bool], ...], ...]
"""Per term, each variable's number and whether, if a factor, it is coded by its contrasts."""


class Shape(NamedTuple):
    """All that a variable's columns depend on, besides its contrasts."""

    kind: Kind
    width: int
    columns: tuple[str, ...] | None
    levels: tuple[str, ...]

    @property
    def is_factor(self) -> bool:
        return bool(self.levels) or self.kind in ("character", "factor")


def shape_of(vector: Vector) -> Shape:
    width = vector.width
    levels = ("FALSE", "TRUE") if vector.kind == "logical" and width == 1 else vector.levels
    return Shape(vector.kind, width, vector.columns, levels)


class _FactorTerm(NamedTuple):
    """A term with factors: one group of columns for each combination of its numeric columns."""

    factors: list[str]
    numeric: list[str]
    sizes: list[int]
    """The number of levels of each factor."""
    coding: Any
    groups: list[tuple[Integers, tuple[int, ...]]]
    """The positions of a group's columns, and which column it takes of each numeric variable."""

    def cells(self, variables: Mapping[str, Vector]) -> list[Cells]:
        codes, coding = [_codes(variables[name]) for name in self.factors], self.coding
        cells = lowest = codes[0]
        if len(codes) > 1:
            cells = np.ravel_multi_index(codes, self.sizes, mode="clip", order="F")
            lowest = reduce(np.minimum, codes)
        if len(lowest) and lowest.item(lowest.argmin()) < 0:
            cells = np.where(lowest < 0, coding.shape[0], cells.astype(np.intp))
            with_missing = [coding, np.full((1, coding.shape[1]), np.nan)]
            dense = isinstance(coding, np.ndarray)
            coding = np.vstack(with_missing) if dense else scipy.sparse.vstack(with_missing, format="csr")
        numeric = [np.atleast_2d(variables[name].values.T) for name in self.numeric]
        return [
            Cells(positions, cells, coding, tuple(map(np.ndarray.__getitem__, numeric, choice)))
            for positions, choice in self.groups
        ]


@dataclass(eq=False)
class Layout:
    terms: Terms
    shapes: Mapping[str, Shape]
    contrasts: Mapping[str, Contrast]
    codings: Codings

    def suffixes(self, number: int, by_contrasts: bool) -> tuple[str, ...]:
        name = self.terms.names[number]
        shape = self.shapes[name]
        if shape.is_factor:
            return self.contrasts[name].suffixes if by_contrasts else shape.levels
        if shape.width == 1:
            return ("",)
        return shape.columns or _numbered(shape.width)

    @cached_property
    def _names_by_term(self) -> list[list[str]]:
        labels = self.terms.variable_labels
        by_term = [["(Intercept)"] if self.terms.intercept else []]
        for term in self.codings:
            parts = [
                [labels[number] + suffix for suffix in _within_names(self.suffixes(number, by))]
                for number, by in term
            ]
            if len(parts) > 1:
                parts = [[":".join(reversed(pieces)) for pieces in itertools.product(*reversed(parts))]]
            by_term.append(parts[0] if parts else [])
        return by_term

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        return tuple(itertools.chain.from_iterable(self._names_by_term))

    @cached_property
    def assign(self) -> Integers:
        terms = np.repeat(np.arange(len(self._names_by_term)), [len(names) for names in self._names_by_term])
        terms.flags.writeable = False  # fits share a layout
        return terms

    @cached_property
    def offsets(self) -> list[str]:
        return [self.terms.names[i] for i in self.terms.offsets] + [OFFSET] * (OFFSET in self.shapes)

    @cached_property
    def predictors(self) -> list[str]:
        """The variables that the columns and the offset are made of."""
        used = {self.terms.names[number] for term in self.codings for number, _ in term}.union(self.offsets)
        return [name for name in self.shapes if name in used]

    @cached_property
    def has_many_levels(self) -> bool:
        return any(contrast.is_sparse for contrast in self.contrasts.values())

    @cached_property
    def _parts(self) -> tuple[list[tuple[int, list[str]]], list[_FactorTerm]]:
        """The start and the variables of each numeric term, the intercept among them, and the other terms."""
        numeric: list[tuple[int, list[str]]] = [(0, [])] if self.terms.intercept else []
        start, with_factors = len(numeric), []
        for term, columns in zip(self.codings, self._names_by_term[1:], strict=True):
            parts = {self.terms.names[number]: by_contrasts for number, by_contrasts in term}
            if any(name in self.contrasts for name in parts):
                with_factors.append(self._factor_term(parts, start))
            elif columns:
                numeric.append((start, list(parts)))
            start += len(columns)
        return numeric, with_factors

    def _factor_term(self, parts: dict[str, bool], start: int) -> _FactorTerm:
        codings = {
            name: self.contrasts[name].columns(by) for name, by in parts.items() if name in self.contrasts
        }
        numeric = [name for name in parts if name not in codings]
        widths = [codings[name].shape[1] if name in codings else self.shapes[name].width for name in parts]
        dense = all(isinstance(coding, np.ndarray) for coding in codings.values())
        kron: Any = _crossed if dense else partial(scipy.sparse.kron, format="csr")
        grid = start + np.arange(math.prod(widths)).reshape(widths, order="F")
        groups = []
        for choice in itertools.product(*(range(self.shapes[name].width) for name in numeric)):
            picks = iter(choice)
            where = tuple(slice(None) if name in codings else next(picks) for name in parts)
            groups.append((grid[where].ravel(order="F"), choice))
        sizes = [coding.shape[0] for coding in codings.values()]
        return _FactorTerm(list(codings), numeric, sizes, reduce(kron, reversed(codings.values())), groups)

    def matrix(self, variables: Mapping[str, Vector], rows: int) -> Columns:
        numeric, with_factors = self._parts
        numbers = [
            Numbers(start, tuple([variables[name].values for name in names])) for start, names in numeric
        ]
        cells = [group for term in with_factors for group in term.cells(variables)]
        return Columns(rows, len(self.column_names), tuple(numbers), tuple(cells))


def _codes(factor: Vector) -> np.ndarray:
    values = factor.values.ravel()
    return values if factor.coded else np.nan_to_num(values, nan=-1).astype(np.int8)


@lru_cache(maxsize=8)
def _numbered(width: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, width + 1)))


def _within_names(suffixes: tuple[str, ...]) -> Iterable[str]:
    return map(level_name, suffixes) if NA_LEVEL in suffixes else suffixes


def _crossed(slow: Floats, fast: Floats) -> Floats:
    """`np.kron`, which takes several times as long for small matrices."""
    return (slow[:, None, :, None] * fast[:, None, :]).reshape(len(slow) * len(fast), -1)
