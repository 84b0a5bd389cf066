"""A model matrix kept as the variables that it is made of, and written out a block of rows at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Blocks = Iterator[tuple[slice, Floats]]

_BLOCK_VALUES = 1 << 16  # half a megabyte, so that a block stays in the processor's cache
_MIN_BLOCK_ROWS = 2048
# Few columns are copied in longer runs, since each numpy call then costs more than the cache saves.
_NARROW_BLOCK_ROWS, _WIDEST_NARROW = 10_000, 48
# Counting costs a pass over the rows for each pair of factors; up to this width, writing a block is cheaper.
_WIDEST_UNCOUNTED = 4
_MOST_WRITTEN_WHOLE = 5000  # planning the blocks of a product would take longer
_NARROWEST_UNCOPIED = 4  # a matrix this wide is multiplied where it lies


@dataclass(eq=False, slots=True, init=False)
class Numbers:
    """Adjacent columns: all products of one column from each variable, the first varying fastest.

    With no variables it is the column of ones.
    """

    start: int
    variables: tuple[Floats, ...]
    width: int = field(init=False)

    def __init__(self, start: int, variables: tuple[Floats, ...]) -> None:
        self.start, self.variables, self.width = start, variables, 1
        for variable in variables:
            if variable.ndim == 2:
                self.width *= variable.shape[1]

    def transposed(self, rows: slice | NDArray[Any]) -> Floats | float:
        if len(self.variables) == 1:
            return self.variables[0][rows].T
        product: Any = 1.0
        for variable in self.variables:
            part = variable[rows].T
            if part.ndim == 2 and np.ndim(product) == 2:
                product = (part[:, None, :] * product).reshape(len(part) * len(product), part.shape[1])
            else:
                product = part * product
        return product


def _side_by_side(parts: Iterable[Numbers]) -> list[Numbers]:
    """`parts`, with each run of columns that are evenly spaced in one array as a single matrix."""
    runs: list[tuple[Numbers, list[int]]] = []
    for part in parts:
        if len(part.variables) != 1 or (column := part.variables[0]).ndim != 1 or column.base is None:
            runs.append((part, []))
            continue
        first, addresses = runs[-1] if runs else (part, [])
        address = column.ctypes.data
        if (
            addresses
            and part.start == first.start + len(addresses)
            and column.base is first.variables[0].base
            and column.strides == first.variables[0].strides
            and (len(addresses) == 1 or address - addresses[-1] == addresses[1] - addresses[0])
        ):
            addresses.append(address)
        else:
            runs.append((part, [address]))

    def matrix(first: Numbers, addresses: list[int]) -> Numbers:
        (column,) = first.variables
        shape, strides = (len(column), len(addresses)), (*column.strides, addresses[1] - addresses[0])
        return Numbers(
            first.start, (np.lib.stride_tricks.as_strided(column, shape, strides, writeable=False),)
        )

    return [matrix(first, addresses) if len(addresses) > 1 else first for first, addresses in runs]


@dataclass(eq=False, slots=True)
class Cells:
    """Columns from factors: row i is `coding[cells[i]]`, times the product of the `scales` at i."""

    positions: NDArray[np.intp]
    cells: NDArray[Any]
    coding: Any
    """An array, which for many cells may be one of scipy's sparse ones."""
    scales: tuple[Floats, ...] = ()

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.coding, np.ndarray)

    def scaled(self, values: Any, rows: slice | NDArray[Any] = slice(None)) -> Any:
        """`values`, whose last axis is the rows, times the scales. None stands for ones."""
        if not self.scales:
            return values
        return reduce(
            np.multiply, [scale[rows] for scale in self.scales] + ([] if values is None else [values])
        )

    def rows_of_coding(self, rows: slice) -> Floats:
        cells = self.cells[rows]
        return dense(self.coding[cells] if self.is_sparse else self.coding.take(cells, axis=0))

    def totals(self, values: Floats | None, rows: slice = slice(None)) -> Floats:
        """Per cell, the sum of each row of `values` times the scales."""
        cells, count, values = (
            self.cells[rows].astype(np.intp, copy=False),
            self.coding.shape[0],
            self.scaled(values, rows),
        )
        if values is None or values.ndim == 1:
            return np.bincount(cells, values, count).astype(float, copy=False)
        return np.array([np.bincount(cells, row, count) for row in values], dtype=float).reshape(-1, count)


@dataclass(frozen=True)
class Deferred:
    """Weights and a last column that follow from the other columns, and are worked out as those are read."""

    coefficients: Floats
    """Zero for the last column."""
    fill: Callable[[slice, Floats], None]
    """Writes the weights and the last column of some rows, from their product with `coefficients`."""


@dataclass(eq=False)
class Columns:
    """A matrix of `rows` by `width`, less `shift` in each row. Only `Numbers` columns can be shifted."""

    rows: int
    width: int
    numbers: tuple[Numbers, ...] = ()
    cells: tuple[Cells, ...] = ()
    shift: Floats | None = None

    @classmethod
    def of(cls, matrix: Floats, intercept: bool = False) -> "Columns":
        """A plain matrix or vector, after a column of ones if `intercept`."""
        ones = cls(len(matrix), 1, (Numbers(0, ()),)) if intercept else cls(len(matrix), 0)
        return ones.beside(matrix)

    @property
    def has_intercept(self) -> bool:
        return bool(self.numbers) and self.numbers[0].start == 0 and not self.numbers[0].variables

    def beside(self, matrix: Floats) -> "Columns":
        part = Numbers(self.width, (matrix,))
        return Columns(self.rows, self.width + part.width, (*self.numbers, part), self.cells, self.shift)

    def take(self, rows: slice | NDArray[Any]) -> "Columns":
        """Some of the rows, by slice or by position."""
        return replace(
            self,
            rows=len(range(self.rows)[rows]) if isinstance(rows, slice) else len(rows),
            numbers=tuple(Numbers(p.start, tuple(v[rows] for v in p.variables)) for p in self.numbers),
            cells=tuple(
                Cells(p.positions, p.cells[rows], p.coding, tuple(s[rows] for s in p.scales))
                for p in self.cells
            ),
        )

    def covering(self, wanted: NDArray[np.bool_]) -> tuple["Columns", NDArray[np.bool_]]:
        """The parts that hold a wanted column, side by side, and which columns those are. Not shifted."""
        numbers = [p for p in self.numbers if wanted[p.start : p.start + p.width].any()]
        cells, chosen = [g for g in self.cells if wanted[g.positions].any()], np.zeros_like(wanted)
        for part in numbers:
            chosen[part.start : part.start + part.width] = True
        for group in cells:
            chosen[group.positions] = True
        place = np.cumsum(chosen) - 1
        return Columns(
            self.rows,
            int(chosen.sum()),
            tuple(replace(p, start=int(place[p.start])) for p in numbers),
            tuple(replace(g, positions=place[g.positions]) for g in cells),
        ), chosen

    def spans(self, width: int | None = None, least: int = _MIN_BLOCK_ROWS) -> Iterator[slice]:
        """Row ranges of a size that suits blocks of `width` columns."""
        step = max(least, _BLOCK_VALUES // max(1, self.width if width is None else width))
        return (slice(start, min(start + step, self.rows)) for start in range(0, self.rows, step))

    def block(self, rows: slice = slice(None)) -> Floats:
        """The rows as a new dense array, stored column by column."""
        out = np.empty((self.width, len(range(self.rows)[rows])))
        for part in self.numbers:
            out[part.start : part.start + part.width] = part.transposed(rows)
        for group in self.cells:
            out[group.positions] = group.scaled(group.rows_of_coding(rows).T, rows)
        if self.shift is not None:
            out -= self.shift[:, None]
        return out.T

    def _write(self, part: Numbers, rows: slice, out: Floats) -> None:
        if self.shift is None:
            out[...] = part.transposed(rows)
        else:
            np.subtract(part.transposed(rows), self.shift[part.start : part.start + len(out), None], out=out)

    def _parts(self) -> Sequence[Numbers]:
        return _side_by_side(self.numbers) if self.rows > _MIN_BLOCK_ROWS else self.numbers

    def _narrow_blocks(self, groups: list[Cells]) -> tuple[NDArray[np.intp], Blocks]:
        """The positions of the numeric columns and of `groups`, and those columns' transposed blocks.

        Every block is written to the same buffer.
        """
        parts = self._parts()
        widths = [part.width for part in parts]
        positions = [
            j for part, w in zip(parts, widths, strict=True) for j in range(part.start, part.start + w)
        ]
        positions += [j for group in groups for j in group.positions.tolist()]

        def blocks() -> Blocks:
            buffer = np.empty((len(positions), 0))
            least = _NARROW_BLOCK_ROWS if len(positions) <= _WIDEST_NARROW else _MIN_BLOCK_ROWS
            for rows in self.spans(len(positions), least):
                if buffer.shape[1] != rows.stop - rows.start:
                    buffer = np.empty((len(positions), rows.stop - rows.start))
                at = 0
                for part, width in zip(parts, widths, strict=True):
                    self._write(part, rows, buffer[at : at + width])
                    at += width
                for group in groups:
                    width = len(group.positions)
                    buffer[at : at + width] = group.scaled(
                        group.coding.T.take(group.cells[rows], axis=1), rows
                    )
                    at += width
                yield rows, buffer

        return np.array(positions, dtype=np.intp), blocks()

    def _plain_matrix(self) -> Floats | None:
        if len(self.numbers) != 1 or self.cells or self.shift is not None:
            return None
        variables = self.numbers[0].variables
        return variables[0] if len(variables) == 1 and variables[0].ndim == 2 else None

    def dot(self, coefficients: Floats) -> Floats:
        """This matrix times a vector or a matrix."""
        if (plain := self._plain_matrix()) is not None:
            return plain @ coefficients
        if self.rows * self.width <= _MOST_WRITTEN_WHOLE:
            return Columns.block(self).dot(coefficients)  # a subclass adds its own part to this
        out = np.empty((self.rows, *coefficients.shape[1:]))
        wide, narrow = list[Numbers](), list[Numbers]()
        for part in self._parts():
            is_wide = self.shift is None and len(part.variables) == 1 and part.width >= _NARROWEST_UNCOPIED
            (wide if is_wide else narrow).append(part)
        if len(wide) == 1 and not (narrow or self.cells):
            return np.matmul(wide[0].variables[0], coefficients, out=out)
        positions, blocks = (replace(self, numbers=tuple(narrow)) if wide else self)._narrow_blocks([])
        numeric = coefficients[positions]
        by_cell = [group.coding @ coefficients[group.positions] for group in self.cells]
        for rows, block in blocks:
            out[rows] = block.T @ numeric
            for group, effects in zip(self.cells, by_cell, strict=True):
                out[rows] += group.scaled(effects.take(group.cells[rows], axis=0).T, rows).T
            for part in wide:
                out[rows] += part.variables[0][rows] @ coefficients[part.start : part.start + part.width]
        return out

    def transposed_blocks(self) -> tuple[NDArray[np.intp], Blocks]:
        """The order of the columns, and all of them for a span of rows at a time, in one buffer."""
        return self._narrow_blocks(list(self.cells))

    def transpose_dot(self, values: Floats) -> Floats:
        """This matrix's transpose times a vector or a matrix."""
        out = np.zeros((self.width, *values.shape[1:]))
        positions, blocks = self._narrow_blocks([])
        out[positions] = sum(block @ values[rows] for rows, block in blocks)
        for group in self.cells:
            out[group.positions] = group.coding.T @ group.totals(values.T).T
        return out

    def row_squares(self) -> Floats:
        """The sum of squares of each row."""
        out = np.empty(self.rows)
        for rows, block in self._narrow_blocks([])[1]:
            out[rows] = np.einsum("ij,ij->j", block, block)
        for group in self.cells:
            out += group.scaled(group.scaled((group.coding**2).sum(axis=1)[group.cells]))
        return out

    def totals_by(self, factor: Cells, weights: Floats | None, out: Floats) -> None:
        """Write the weighted sums of the columns, with a row for each cell of `factor`."""
        factor = replace(factor, cells=factor.cells.astype(np.intp))
        for part in self.numbers:
            values = np.empty((part.width, self.rows))
            self._write(part, slice(None), values)
            totals = factor.totals(values if weights is None else np.multiply(values, weights, out=values))
            out[:, part.start : part.start + part.width] = totals.T
        for group in self.cells:
            table = _pair_table(group, factor, weights)
            for cells in Columns.of(table.T).spans():
                out.T[group.positions, cells] = group.coding.T @ table[:, cells].astype(float, copy=False)

    def _completed(
        self, positions: NDArray[np.intp], blocks: Blocks, counted: list[Cells], deferred: Deferred
    ) -> Blocks:
        """`blocks`, each with its deferred values filled in while it is in the cache."""
        coefficients, last = deferred.coefficients, int(positions.argmax())
        by_cell = [group.coding @ coefficients[group.positions] for group in counted]
        numeric, level = coefficients[positions], 0.0 if self.shift is None else self.shift @ coefficients
        for rows, block in blocks:
            products = numeric @ block + level
            for group, effects in zip(counted, by_cell, strict=True):
                products += group.scaled(effects.take(group.cells[rows]), rows)
            deferred.fill(rows, products)
            self._write(self.numbers[-1], rows, block[last : last + 1])
            yield rows, block

    def cross_products(self, weights: Floats | None = None, deferred: Deferred | None = None) -> Floats:
        """X'WX. Factors with many levels enter by counting."""
        counted = [group for group in self.cells if len(group.positions) > _WIDEST_UNCOUNTED]
        positions, blocks = self._narrow_blocks(
            [g for g in self.cells if len(g.positions) <= _WIDEST_UNCOUNTED]
        )
        if deferred:
            blocks = self._completed(positions, blocks, counted, deferred)
        narrow = np.zeros((len(positions), len(positions)))
        totals = [np.zeros((len(positions), group.coding.shape[0])) for group in counted]
        for rows, block in blocks:
            if weights is not None:
                root = np.sqrt(weights[rows])
                block *= root
            narrow += block @ block.T
            if counted and weights is not None:
                block *= root
            for group, total in zip(counted, totals, strict=True):
                total += group.totals(block, rows)

        out = np.empty((self.width, self.width))

        def place(first: NDArray[np.intp], second: NDArray[np.intp], products: Floats) -> None:
            out[np.ix_(first, second)] = products
            out[np.ix_(second, first)] = products.T

        place(positions, positions, narrow)
        for i, (group, total) in enumerate(zip(counted, totals, strict=True)):
            place(positions, group.positions, total @ group.coding)
            for other in counted[: i + 1]:
                place(group.positions, other.positions, _count_pairs(group, other, weights))
        return out


def dense(array: Any) -> Floats:
    return array if isinstance(array, np.ndarray) else array.toarray()


def _pair_table(first: Cells, second: Cells, weights: Floats | None) -> NDArray[Any]:
    shape = first.coding.shape[0], second.coding.shape[0]
    pairs = np.multiply(first.cells, shape[1], dtype=np.intp)
    pairs += second.cells
    return np.bincount(pairs, first.scaled(second.scaled(weights)), shape[0] * shape[1]).reshape(shape)


def _count_pairs(first: Cells, second: Cells, weights: Floats | None) -> Floats:
    if first.cells is second.cells:
        return dense((first.coding.T * first.totals(second.scaled(weights))) @ second.coding)
    return dense(first.coding.T @ _pair_table(first, second, weights) @ second.coding)
