"""`sample` with weights.

?sample names the methods. Which uniform decides what is seen in R's draws: see tests/functions/test_draws.py.
"""

import math

import numpy as np

from rstyle.core.errors import RError
from rstyle.core.notation import EPSILON
from rstyle.core.vector import Floats, Integers
from rstyle.functions.random.stream import Stream, candidates, walk

_BLOCK = 32768
# ?sample: aliases serve "more than 200 reasonably probable values". Seen in R: above a tenth of the average.
_MOST_WITHOUT_ALIASES, _REASONABLE_SHARE = 200, 0.1


def _falling_order(weights: list[float]) -> list[int]:
    """Heapsort (Williams 1964). It is not stable, and its order among equal weights decides R's draws."""
    heap, keys = list(range(len(weights))), weights.copy()

    def sift(item: int, parent: int, end: int) -> None:
        weight = weights[item]
        while (child := parent + parent + 1) < end:
            if child + 1 < end and keys[child] > keys[child + 1]:
                child += 1
            if weight <= keys[child]:
                break
            heap[parent], keys[parent], parent = heap[child], keys[child], child
        heap[parent], keys[parent] = item, weight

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
        values, used = candidates(source, n, min(3 * size, _BLOCK), overlapping=True)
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


def _by_falling_mass(p: Floats, uniforms: Floats) -> list[int]:
    """Each draw takes the first item left at which the running sum of `p` reaches its share of the mass left.

    A binary tree of sums finds that item. It adds in another order, so the running sum decides close calls.
    """
    leaves = 1 << (len(p) - 1).bit_length()
    levels = [np.concatenate([p, np.zeros(leaves - len(p))])]
    while len(levels[-1]) > 1:
        levels.append(levels[-1][::2] + levels[-1][1::2])
    sums = np.concatenate([[0.0], *levels[::-1]]).tolist()
    chosen, mass, doubt = list[int](), 1.0, 4 * len(p) * EPSILON
    for uniform in uniforms.tolist():
        node, rest = 1, uniform * mass
        while node < leaves:
            node += node
            if rest > sums[node]:
                rest -= sums[node]
                node += 1
        if not doubt * sums[1] < rest < sums[node] - doubt * sums[1]:
            left = np.delete(np.arange(len(p)), chosen)
            node = leaves + left.item(p[left].cumsum()[:-1].searchsorted(uniform * mass))
        chosen.append(node - leaves)
        mass -= sums[node]
        sums[node] = total = 0.0
        while node > 1:
            total += sums[node ^ 1]
            node >>= 1
            sums[node] = total
    return chosen


def weighted(source: Stream, weights: Floats, size: int, replace: bool) -> Integers:
    if not 0 <= weights.min(initial=0) <= weights.max(initial=0) < math.inf:
        raise RError("negative probability" if np.isfinite(weights).all() else "NA in probability vector")
    if np.count_nonzero(weights) < (1 if replace else max(size, 1)):
        raise RError("too few positive probabilities")
    p = weights / weights.cumsum()[-1]
    if replace and np.count_nonzero(p * len(p) > _REASONABLE_SHARE) > _MOST_WITHOUT_ALIASES:
        return _by_aliases(source, p, size)
    order = (-p).argsort()
    falling, uniforms = p[order], source.take(size)
    if np.count_nonzero(falling[1:] == falling[:-1]):
        order = np.array(_falling_order(p.tolist()))
    if replace or size == 1:
        return order[falling.cumsum()[:-1].searchsorted(uniforms)]
    return order[_by_falling_mass(falling, uniforms)]
