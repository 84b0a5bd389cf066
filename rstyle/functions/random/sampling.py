"""R's `sample`.

?sample names the methods. Which uniform decides what is seen in R's draws: see tests/functions/test_draws.py.
"""

import math
from operator import length_hint
from typing import Any

import numpy as np
import scipy

from rstyle.core.aliases import Count, Flag, Unusual, VectorLike
from rstyle.core.checks import count_of
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.r_function import r_function
from rstyle.core.recycling import check_length
from rstyle.core.vector import Floats, Integers, Vector
from rstyle.functions.random.stream import Stream, joined, stream, walk

_FEW = 200  # below this a plain loop beats array operations
_BLOCK = 16384
_MOST_FROM_ONE_UNIFORM = 2**15
# ?sample: aliases serve "more than 200 reasonably probable values". Seen in R: above a tenth of the average.
_MOST_WITHOUT_ALIASES, _REASONABLE_SHARE = 200, 0.1
_MOST_ITEMS = 4.5e15  # seen in R


def _candidates(source: Stream, bound: int, count: int, overlapping: bool = False) -> tuple[Integers, int]:
    """The next `count` integers with just enough bits for `bound`, and the uniforms that each one uses.

    `overlapping` starts one at every uniform.
    """
    bits = (bound - 1).bit_length()
    used = bits // 16 + 1
    step = 1 if overlapping else used
    pieces = (source.peek(count * step + used) * 65536.0).astype(np.intp)
    values = pieces[: count * step : step]
    for piece in range(1, used):
        values = values << 16 | pieces[piece::step][:count]
    return values & ((1 << bits) - 1), used


def _with_replacement(source: Stream, n: int, size: int) -> Integers:
    """Rejection sampling: a candidate of `n` or more is passed over."""
    parts = list[Integers]()
    while size:
        values, used = _candidates(source, n, min(2 * size + 16, _BLOCK))
        kept = (values < n).nonzero()[0][:size]
        size -= len(kept)
        source.skip(used * (len(values) if size else kept.item(-1) + 1))
        parts.append(values[kept])
    return joined(parts, np.intp)


def _few_slots(source: Stream, n: int, size: int) -> list[int]:
    """`_slots`, where one uniform gives a candidate."""
    slots, last, stop = list[int](), n - 1, n - 1 - size
    mask = (1 << last.bit_length()) - 1
    while last > stop:
        values = iter(_candidates(source, n, count := 2 * size + 8)[0].tolist())
        for value in values:
            if (slot := value & mask) <= last:
                slots.append(slot)
                if (last := last - 1) == stop:
                    break
                if last + last < mask:
                    mask >>= 1
        source.skip(count - length_hint(values))
    return slots


def _below_falling_bound(values: Integers, bound: int) -> Integers:
    """The positions of the candidates kept, when each one kept lowers the bound by one.

    Each verdict depends only on those before it, so repeating settles them from the left.
    """
    room = bound - values[1:]
    kept, before = values < bound, b""
    while before != (before := kept.tobytes()):
        np.less(kept[:-1].cumsum(), room, out=kept[1:])
    return kept.nonzero()[0]


def _slots(source: Stream, n: int, size: int) -> Integers:
    """Uniform integers below n, n - 1, n - 2, ..."""
    parts = list[Integers]()
    while size >= _FEW or (size and n > _MOST_FROM_ONE_UNIFORM):
        # Candidates lose a bit when the bound reaches a power of two.
        span = 1 << (n - 1).bit_length()
        wanted = min(size, n - span // 2)
        expected = span * math.log(n / (n - wanted))
        values, used = _candidates(source, n, min(int(expected + 2 * expected**0.5) + 2, _BLOCK))
        kept = _below_falling_bound(values, n)[:wanted]
        source.skip(used * (kept.item(-1) + 1 if len(kept) == wanted else len(values)))
        parts.append(values[kept])
        n, size = n - len(kept), size - len(kept)
    return joined([*parts, np.array(_few_slots(source, n, size), np.intp)])


def without_replacement(source: Stream, n: int, size: int) -> Integers:
    """Each draw empties a slot, and the last item left moves into it."""
    if n > 1e7 and size <= n / 2:  # `useHash` in ?sample: draw with replacement and skip repeats
        seen = dict[int, None]()
        while len(seen) < size:
            seen.update(dict.fromkeys(_with_replacement(source, n, size - len(seen)).tolist()))
        return np.array(list(seen), dtype=np.intp)
    if size < _FEW and n <= _MOST_FROM_ONE_UNIFORM:
        pool: Any = list(range(n)) if n < _FEW else np.arange(n).data
        drawn = []
        for slot in _few_slots(source, n, size):
            n -= 1
            drawn.append(pool[slot])
            pool[slot] = pool[n]
        return np.array(drawn, np.intp)
    # With the items in reverse, these are the row exchanges of an LU decomposition, which LAPACK makes.
    items = np.arange(n - 1.0, -1.0, -1.0)[:, None]
    if size:
        items = scipy.linalg.lapack.dlaswp(items, n - 1 - _slots(source, n, size), overwrite_a=True)
    return items[:size, 0].astype(np.intp)


def _falling_order(weights: list[float]) -> list[int]:
    """Heapsort (Williams 1964). It is not stable, and its order among equal weights decides R's draws."""
    heap = list(range(len(weights)))

    def sift(item: int, parent: int, end: int) -> None:
        while (child := 2 * parent + 1) < end:
            child += child + 1 < end and weights[heap[child]] > weights[heap[child + 1]]
            if weights[item] <= weights[heap[child]]:
                break
            heap[parent], parent = heap[child], child
        heap[parent] = item

    for parent in reversed(range(len(heap) // 2)):
        sift(heap[parent], parent, len(heap))
    for end in reversed(range(1, len(heap))):
        item, heap[end] = heap[end], heap[0]
        sift(item, 0, end)
    return heap


def _cells_and_uniforms(source: Stream, n: int, size: int) -> tuple[Integers, Floats]:
    """Pairs drawn in turn: an integer below `n`, then a uniform."""
    cells, uniforms = [np.empty(0, np.intp)], [np.empty(0)]
    while size:
        values, used = _candidates(source, n, min(3 * size, _BLOCK), overlapping=True)
        starts, end = walk(used + (values < n), size)
        starts = starts[values[starts] < n]
        cells.append(values[starts])
        uniforms.append(source.take(end)[starts + used])
        size -= len(starts)
    return np.concatenate(cells), np.concatenate(uniforms)


def _alias_table(p: Floats) -> tuple[Floats, Integers]:
    """Walker's equal cells, one for each item: the share that the item keeps, and who gets the rest."""
    shares, fillers = p * len(p), np.arange(len(p))
    underfull, overfull = np.flatnonzero(shares < 1).tolist(), np.flatnonzero(shares >= 1).tolist()
    share, filler, waiting = shares.data, fillers.data, iter(underfull)
    # Any pairing is valid. R's draws follow from filling the first cell in need from the last with a surplus.
    for giver in reversed(overfull):
        left = share[giver]
        for cell in waiting:
            filler[cell] = giver
            left += share[cell] - 1
            if left < 1:
                share[giver] = left
                underfull.append(giver)
                break
    return shares, fillers


def _by_aliases(source: Stream, p: Floats, size: int) -> Integers:
    kept, filler = _alias_table(p)
    cells, uniforms = _cells_and_uniforms(source, len(p), size)
    return np.where(uniforms < kept[cells], cells, filler[cells])


def _weighted(source: Stream, weights: Floats, size: int, replace: bool) -> Integers:
    if not np.isfinite(weights).all():
        raise RError("NA in probability vector")
    if (weights < 0).any():
        raise RError("negative probability")
    if np.count_nonzero(weights) < (1 if replace else max(size, 1)):
        raise RError("too few positive probabilities")
    p = weights / weights.cumsum()[-1]
    if replace and (p * len(p) > _REASONABLE_SHARE).sum() > _MOST_WITHOUT_ALIASES:
        return _by_aliases(source, p, size)
    order = np.argsort(-p)
    if not np.diff(p[order]).all():
        order = np.array(_falling_order(p.tolist()))
    p = p[order]
    if replace:
        return order[p.cumsum()[:-1].searchsorted(source.take(size))]
    chosen, mass = [], 1.0
    for uniform in source.take(size).tolist():
        position = p.cumsum()[:-1].searchsorted(uniform * mass)
        chosen.append(order[position])
        mass -= p[position]
        p[position:-1], order[position:-1] = p[position + 1 :], order[position + 1 :]
        p, order = p[:-1], order[:-1]
    return np.array(chosen, dtype=np.intp)


def sample_positions(n: int, size: int, replace: bool = False, weights: Floats | None = None) -> Integers:
    """What R's `sample.int` draws, counted from 0."""
    check_length(size)
    if size > n and not replace:
        raise RError("cannot take a sample larger than the population when 'replace = FALSE'")
    if not 0 < n <= _MOST_ITEMS and size:
        raise RError(f"invalid first argument: cannot sample from {n} items")
    if weights is not None and len(weights) != n:
        raise RError(f"incorrect number of probabilities: {len(weights)} for {n} items")
    with stream() as source:
        if weights is not None:
            return _weighted(source, weights, size, replace)
        return (_with_replacement if replace else without_replacement)(source, n, size)


@r_function("random", "sample", "sample.int")
def sample(
    x: VectorLike, size: Count | None = None, replace: Flag = False, prob: VectorLike | None = None
) -> Vector | np.ndarray | Unusual:
    """Draw a random sample. After `set_seed`, it is the one that R draws.

    Parameters
    ----------
    x : vector or int
        The values to draw from. One number stands for 1 to that number.
    size : int, optional
        How many to draw. The default is all, in a random order.
    replace : bool
        Let a value be drawn more than once.
    prob : vector, optional
        A weight for each value.

    Returns
    -------
    ndarray
        The values drawn, or a `NamedVector` if they have names. As positions, they count from 1.

    Examples
    --------
    >>> set_seed(1)
    >>> rprint(sample(10, 4))
    [1] 9 4 7 1
    """
    items = as_vector(x, "'x' of sample()").flat()
    counts = len(items) == 1 and items.kind in ("integer", "double") and 1 <= items.values.item() < math.inf
    n = int(items.values.item()) if counts else len(items)
    weights = None if prob is None else as_vector(prob, "'prob'").flat().numbers("sample()")
    chosen = sample_positions(n, n if size is None else count_of(size, "size"), scalar(replace), weights)
    if counts:
        return Vector(chosen + 1.0, "integer")
    return items.picked(chosen)
