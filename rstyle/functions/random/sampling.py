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
from rstyle.core.strings import as_strings
from rstyle.core.vector import Floats, Integers, Vector
from rstyle.functions.random.stream import Stream, candidates, joined, stream
from rstyle.functions.random.weighted import weighted

_FEW = 200  # below this a plain loop beats array operations
_BLOCK = 16384
_MOST_FROM_ONE_UNIFORM = 2**15
_MOST_ITEMS = 4.5e15  # seen in R


def _with_replacement(source: Stream, n: int, size: int) -> Integers:
    """Rejection sampling: a candidate of `n` or more is passed over."""
    parts = list[Integers]()
    while size:
        values, used = candidates(source, n, min(2 * size + 16, _BLOCK))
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
        values = iter(candidates(source, n, count := 2 * size + 8)[0].tolist())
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
        values, used = candidates(source, n, min(int(expected + 2 * expected**0.5) + 2, _BLOCK))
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
            return weighted(source, weights, size, replace)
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
    items = as_strings(x) or as_vector(x, "'x' of sample()").flat()
    number = 0.0
    if isinstance(items, Vector) and len(items) == 1 and items.kind in ("integer", "double"):
        number = items.values.item()
    n = int(number) if (counts := 1 <= number < math.inf) else len(items)
    weights = None if prob is None else as_vector(prob, "'prob'").flat().numbers("sample()")
    chosen = sample_positions(n, n if size is None else count_of(size, "size"), scalar(replace), weights)
    return Vector(chosen + 1.0, "integer") if counts else items.picked(chosen)
