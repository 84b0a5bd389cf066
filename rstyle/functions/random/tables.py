"""Random two-way tables with given totals, by the method of Patefield (1981) that ?chisq.test names.

Each cell outside the last row and column takes one uniform number, unless nothing is left to place.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate

import numpy as np
import scipy

from rstyle.core.vector import Floats, Integers
from rstyle.functions.random.readers import FEW, Numbers, One
from rstyle.functions.random.sampling import sample_positions
from rstyle.functions.random.stream import Stream, stream
from rstyle.numerics import densities

_FARTHEST = 8  # in standard deviations, and as many counts again: no uniform number reaches further
_MOST_TABULATED = 100_000  # past this total, differences of log-factorials lose too many digits
_CELLS_AT_ONCE = 2**19
_MOST_AT_ONCE = 4096

Chance = Callable[[Numbers, Numbers, Numbers, Numbers], Numbers]
"""The probability of a cell's count, given what is left in its row, its column, and the columns from there on."""


def _chance_within(cases: int) -> Chance:
    if cases > _MOST_TABULATED:
        return lambda k, row, column, total: np.exp(densities.hypergeometric(k, column, total - column, row))
    logs = scipy.special.gammaln(np.arange(1.0, cases + 2))

    def chance(k: Numbers, row: Numbers, column: Numbers, total: Numbers) -> Numbers:
        margins = logs[row] + logs[column] + logs[total - row] + logs[total - column] - logs[total]
        return np.exp(margins - logs[k] - logs[row - k] - logs[column - k] - logs[total - row - column + k])

    return chance


def _outwards(
    chance: Chance, start: Numbers, row: Numbers, column: Numbers, total: Numbers
) -> Iterator[Numbers]:
    """The probabilities of a cell's counts, from `start` up and down by turns."""
    # The cell, the rest of its row, the rest of its column, and the opposite corner.
    a, b, c, d = (1.0 * n for n in (start, row - start, column - start, total - row - column + start))
    yield (up := (down := chance(start, row, column, total)))
    for k in range(1, _FARTHEST * (int(np.asarray(start).max() ** 0.5) + 2)):
        yield (up := up * ((b - (k - 1)) * (c - (k - 1)) / ((a + k) * (d + k))))
        yield (down := down * ((a - (k - 1)) * (d - (k - 1)) / ((b + k) * (c + k))))


def _count_at(turn: Numbers, start: Numbers) -> Numbers:
    return start + (turn + 1 >> 1) * (2 * (turn & 1) - 1)


def _filled(rows: Integers, columns: Integers, cell: Callable[..., Numbers]) -> list[Numbers]:
    """The counts row by row, where `cell` draws one."""
    counts, left = [], columns.tolist()
    for row in rows[:-1].tolist():
        total = sum(left)
        for j, column in enumerate(left[:-1]):
            counts.append(count := cell(row, column, total))
            row, total, left[j] = row - count, total - column, column - count
        counts.append(row)
        left[-1] = left[-1] - row
    return counts + left


def _together(source: Stream, rows: Integers, columns: Integers, chance: Chance, size: int) -> Integers:
    """`size` tables, or as far as the first that takes fewer uniforms than it has free cells."""
    free = (len(rows) - 1) * (len(columns) - 1)
    uniforms, used = iter(source.peek(size * free).reshape(size, free).T), np.zeros(size, np.intp)

    def cell(row: Numbers, column: Numbers, total: Numbers) -> Integers:
        np.add(used, total > 0, out=used)
        start = (row * (column / np.maximum(total, 1)) + 0.5).astype(np.intp)
        rest, turns = next(uniforms).copy(), np.zeros(size, np.intp)
        for mass in _outwards(chance, start, row, column, total):
            rest -= mass
            if not np.count_nonzero(beyond := rest > 0):
                break
            turns += beyond
        return _count_at(turns * ~beyond, start)  # only rounding leaves one beyond all counts

    tables = np.array(_filled(rows, columns, cell)).T
    kept = short[0] + 1 if len(short := np.flatnonzero(used < free)) else size
    source.skip(used[:kept].sum())
    return tables[:kept]


def _singly(source: Stream, rows: Integers, columns: Integers, chance: Chance, size: int) -> Integers:
    one = One(source.peek(size * len(rows) * len(columns)))

    @lru_cache(maxsize=2**14)
    def outcomes(row: int, column: int, total: int) -> tuple[list[int], list[float], Iterator[float]]:
        """The counts and their cumulative probabilities as far as any draw has gone, and those to come."""
        start = int(row * (column / total) + 0.5)
        further = accumulate(map(float, _outwards(chance, start, row, column, total)))
        return [start], [next(further)], further

    def cell(row: int, column: int, total: int) -> int:
        if not total:
            return 0
        (counts, cumulative, further), uniform = outcomes(row, column, total), one.uniform()
        while cumulative[-1] < uniform:
            cumulative.append(reached := next(further, 2.0))
            counts.append(_count_at(len(counts) * (reached < 2), counts[0]))
        return counts[bisect_left(cumulative, uniform)]

    tables = np.array([_filled(rows, columns, cell) for _ in range(size)])
    source.skip(one.at)
    return tables


def random_tables(rows: Integers, columns: Integers, count: int) -> Iterator[Integers]:
    """`count` tables, in blocks."""
    chance, most = (
        _chance_within(rows.sum()),
        min(_CELLS_AT_ONCE // (len(rows) * len(columns)) + 1, _MOST_AT_ONCE),
    )
    done = tries = 0
    with stream() as source:
        while done < count:
            size = min(most, count - done)
            # In a sparse table the last columns often run out, and so cut `_together` short.
            if done >= FEW * (tries - 1):
                tables, tries = _together(source, rows, columns, chance, size), tries + 1
            else:
                tables = _singly(source, rows, columns, chance, size)
            done += len(tables)
            yield tables.reshape(-1, len(rows), len(columns))


def random_counts(cases: int, shares: Floats, count: int) -> Iterator[Integers]:
    """`count` one-way tables, in blocks."""
    cells = len(shares)
    most = _CELLS_AT_ONCE // max(cases, cells) + 1
    for done in range(0, count, most):
        size = min(most, count - done)
        drawn = sample_positions(cells, size * cases, True, shares).reshape(size, cases)
        yield np.bincount((drawn + cells * np.arange(size)[:, None]).ravel(), None, size * cells).reshape(
            size, cells
        )
