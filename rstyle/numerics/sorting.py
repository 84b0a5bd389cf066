"""Sorting whole numbers from 0: stably, and with the order of ties that Shell's method leaves."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.intp]

_PLACE_BITS = 32
_PLACE_MASK = (1 << _PLACE_BITS) - 1


def stable_order(keys: Integers) -> Integers:
    """The order along the last axis of keys below 2³¹.

    With its place in the low bits no key is tied, so numpy's unstable sort will do, which is much the quickest.
    """
    packed = keys.astype(np.int64, order="C")
    packed <<= _PLACE_BITS
    packed |= np.arange(keys.shape[-1])
    packed.sort()
    packed &= _PLACE_MASK
    return packed.astype(np.intp, copy=False)


def shell_order(keys: Integers) -> Integers:
    """The order that Shellsort gives, with the gaps 1, 4, 13, ... of Sedgewick's Algorithms in C, section 6.6.

    A pass sorts each chain of keys that lie a gap apart, and keeps the order of the ties within a chain.
    """
    count, gaps = len(keys), [1]
    while gaps[-1] <= count // 9:
        gaps.append(3 * gaps[-1] + 1)
    # The filling completes the last row of each pass, and stays at the end.
    rows = np.arange(count + gaps[-1])
    keys = np.concatenate([keys, np.full(gaps[-1], keys.max(initial=0) + 1)], dtype=np.int32)
    for gap in reversed(gaps):
        size = -(-count // gap) * gap
        moves = (stable_order(keys[:size].reshape(-1, gap).T).T * gap + np.arange(gap)).ravel()
        keys[:size], rows[:size] = keys[moves], rows[moves]
    return rows[:count]


def first_positions(numbers: Integers) -> Integers:
    """Where each number first stands. `np.unique` would find that by a far slower sort."""
    first = np.full(numbers.max(initial=-1) + 1, len(numbers))
    np.minimum.at(first, numbers, np.arange(len(numbers)))
    return first


def crossed_ranks(ranks: Sequence[Integers]) -> Integers:
    """One key below 2³¹ that orders as several do, of which the first leads."""
    crossed = ranks[0].astype(np.intp)
    for each in ranks[1:]:
        crossed = crossed * (int(each.max(initial=0)) + 1) + each
        if crossed.max(initial=0) >> (_PLACE_BITS - 1):
            crossed = np.unique(crossed, return_inverse=True)[1]
    return crossed
