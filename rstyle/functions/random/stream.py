"""The uniform stream: the Mersenne Twister (Matsumoto and Nishimura 1998), seeded as R seeds it."""

import os
import secrets
import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.core.aliases import Count
from rstyle.core.checks import match_arg, whole_number
from rstyle.core.errors import REHEARSING, NotPorted, RError
from rstyle.core.from_python import scalar
from rstyle.core.vector import Floats, Integers

_WORD = 2**32
_BURN_IN, _STATE_WORDS = 51, 624
_READ_AHEAD = 4096
_BLOCK = 32768


class Stream:
    """Uniform numbers in (0, 1). A sampler may look ahead in bulk, then use up only what R would."""

    def __init__(self, seed: int) -> None:
        # The congruential generator 69069 x + 1, with all its steps taken at once.
        powers = np.full(_BURN_IN + _STATE_WORDS, 69069, np.uint32).cumprod(dtype=np.uint32)
        words = powers * np.uint32(seed % _WORD) + (powers.cumsum(dtype=np.uint32) - powers + 1)
        self._bits = np.random.MT19937(0)
        key = words[_BURN_IN:]
        self._bits.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": _STATE_WORDS}}
        self._ahead: Floats = np.empty(0)
        self._used, self._seed, self.forks = 0, seed % _WORD, 0

    def __enter__(self) -> "Stream":
        """Hold the stream, so that a call's draws are consecutive even among threads."""
        _lock.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        _lock.release()

    def for_child(self) -> "Stream":
        """The stream of the latest forked process: unlike any other, and the same on every run from this seed."""
        return Stream(int(np.random.SeedSequence([self._seed, self.forks]).generate_state(1)[0]))

    def resume(self, other: "Stream") -> None:
        """Go on from where `other`, a copy that has drawn further, stands."""
        self._bits.state, self._ahead, self._used = other._bits.state, other._ahead, other._used

    def peek(self, count: int) -> Floats:
        if (lacking := self._used + count - len(self._ahead)) > 0:
            fresh: Any = self._bits.random_raw(lacking + _READ_AHEAD).view(np.int64) * (1 / _WORD)
            np.maximum(fresh, 0.5 / (_WORD - 1), out=fresh)  # never exactly zero
            left = self._ahead[self._used :]
            self._ahead, self._used = np.concatenate([left, fresh]) if len(left) else fresh, 0
        return self._ahead[self._used : self._used + count]

    def skip(self, count: int) -> None:
        self._used += int(count)

    def take(self, count: int) -> Floats:
        values = self.peek(count)
        self.skip(count)
        return values


def candidates(source: Stream, bound: int, count: int, overlapping: bool = False) -> tuple[Integers, int]:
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


def walk(lengths: Integers, most: int) -> tuple[Integers, int]:
    """Where up to `most` draws start and where the last ends, if one at i uses `lengths[i]` uniforms.

    Python's loop goes in leaps of many draws, and the draws within all leaps are then found side by side.
    """
    end, doublings = len(lengths), min(5, most.bit_length() // 3)
    following = np.arange(end + 1)
    following[:-1] += lengths
    leap = following
    for _ in range(doublings):
        leap = leap.take(leap, mode="clip")
    landings, position, ahead = list[int](), 0, leap.data
    for _ in range(-(-most >> doublings)):
        landings.append(position)
        if (position := ahead[position]) >= end:
            break
    steps = [np.array(landings)]
    for _ in range(2**doublings - 1):
        steps.append(following.take(steps[-1], mode="clip"))
    starts = np.array(steps).T.ravel()[:most]
    starts = starts[starts < end]
    return starts, int(following[starts[-1]])


def joined(parts: list[NDArray[Any]], dtype: type = float) -> NDArray[Any]:
    return parts[0] if len(parts) == 1 else np.concatenate(parts) if parts else np.empty(0, dtype)


def in_blocks(count: int, draw: Callable[[int], Floats]) -> Floats:
    """`count` numbers from a sampler that gives at most as many as it is asked for."""
    parts = []
    while count:
        parts.append(draw(min(count, _BLOCK)))
        count -= len(parts[-1])
    return joined(parts)


_lock = threading.RLock()
_stream: Stream | None = None
_lost = ""
"""Why the stream no longer stands where R's would, if that is so."""


def _count_fork() -> None:
    if _stream:
        _stream.forks += 1


def _start_child() -> None:
    global _lock, _stream
    _lock = threading.RLock()  # another thread may have held it
    _stream = _stream and _stream.for_child()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_count_fork, after_in_child=_start_child)


def stream() -> Stream:
    """The process's one stream. Draw from it in a `with` block."""
    global _stream
    if REHEARSING.get():
        raise RError("a formula that draws random numbers cannot be computed again")
    if _lost:
        raise NotPorted(_lost)
    with _lock:
        _stream = _stream or Stream(secrets.randbits(32))
        return _stream


def lose_stream(why: str) -> None:
    """Refuse to draw until the next `set_seed`."""
    global _lost
    _lost = why


def set_seed(
    seed: Count | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """Start R's random stream from `seed`, or afresh for None. Only R's default generators exist."""
    global _stream, _lost
    for name, given, only in (
        ("kind", kind, "Mersenne-Twister"),
        ("normal_kind", normal_kind, "Inversion"),
        ("sample_kind", sample_kind, "Rejection"),
    ):
        if given is not None:
            match_arg(given, (only, "default"), name)
    seed = scalar(seed)
    if seed is not None:
        seed = whole_number(np.trunc(seed) if isinstance(seed, float) else seed, "seed", 1 - 2**31, 2**31 - 1)
    with _lock:
        _stream, _lost = None if seed is None else Stream(seed), ""
