"""Counts of doubles in bins of bounded number, which merge across partitions and close in on any rank.

Doubles map to integers in the same order. A bin is all the integers that share their leading bits, so a
histogram coarsens by dropping bits and is exact when it drops none.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rstyle.numerics.columns import Floats

MAX_BINS = 1 << 15

Keys = NDArray[np.int64]


def _flip_negatives(bits: Keys) -> Keys:
    return bits ^ ((bits >> 63) & np.int64(2**63 - 1))


def sorted_keys(values: Floats) -> Keys:
    return np.sort(_flip_negatives(np.ascontiguousarray(values).view(np.int64)))


def value_of(key: int) -> float:
    return float(_flip_negatives(np.array([key], dtype=np.int64)).view(np.float64)[0])


def _starts(bins: Keys) -> NDArray[np.intp]:
    return np.flatnonzero(np.diff(bins, prepend=bins[:1] - 1))


@dataclass(frozen=True, eq=False)
class Histogram:
    bins: Keys
    """Rising, and only those that are occupied."""
    counts: Keys
    dropped_bits: int

    @classmethod
    def of(cls, keys: Keys, counts: Keys | None = None, dropped_bits: int = 0) -> "Histogram":
        """From rising keys, with as few further bits dropped as keep it within `MAX_BINS`."""
        extra = 0
        if len(keys) > MAX_BINS:
            # Neighbours stay apart while the highest bit in which they differ is kept.
            differences = (keys[1:] ^ keys[:-1]).view(np.uint64)
            extra = min(63, int(np.partition(differences, -MAX_BINS)[-MAX_BINS]).bit_length())
        bins = keys >> extra
        starts = _starts(bins)
        totals = np.diff(starts, append=len(keys)) if counts is None else np.add.reduceat(counts, starts)
        return cls(bins[starts], totals, dropped_bits + extra)

    def __add__(self, other: "Histogram") -> "Histogram":
        if not len(self.bins) or not len(other.bins):
            return self if len(self.bins) else other
        dropped = max(self.dropped_bits, other.dropped_bits)
        bins = np.concatenate([part.bins >> (dropped - part.dropped_bits) for part in (self, other)])
        order = np.argsort(bins, kind="stable")
        return Histogram.of(bins[order], np.concatenate([self.counts, other.counts])[order], dropped)

    def locate(self, rank: int) -> tuple[int, int, int]:
        """The first and last key of the bin that holds `rank`, counted from 0, and the rank within it."""
        ends = np.cumsum(self.counts)
        place = int(np.searchsorted(ends, rank, side="right"))
        first = int(self.bins[place]) << self.dropped_bits
        return first, first + (1 << self.dropped_bits) - 1, rank - int(ends[place] - self.counts[place])
