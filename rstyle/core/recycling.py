"""R's recycling of operands of different lengths, and the labels that a result takes from them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rstyle.core.errors import RError, warn
from rstyle.core.vector import Floats, Kind, Vector

MAX_GENERATED = 200_000_000


def check_length(length: float) -> None:
    """Refuse to generate a vector that would exhaust memory."""
    if not length <= MAX_GENERATED:
        raise RError(f"result would be too long a vector: the limit is {MAX_GENERATED:,} values")


def repeated(values: Any, size: int) -> NDArray[Any]:
    """A new array of `values` over and over, cut to `size`. `np.resize` is far slower on a short one."""
    flat = np.ravel(values)
    if size and not len(flat):
        raise RError("cannot recycle a vector of length zero")
    return np.tile(flat, -(-size // max(len(flat), 1)))[:size]


def stretched(values: NDArray[Any], shape: tuple[int, ...]) -> NDArray[Any]:
    """`values` repeated or cut to fill `shape`, column by column. A single value is left to broadcast."""
    if values.shape in (shape, (1,)):
        return values
    return repeated(values.ravel(order="F"), int(np.prod(shape))).reshape(shape, order="F")


def recycled(a: NDArray[Any], b: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Two arrays that numpy pairs as R does."""
    if a.shape == b.shape or a.shape == (1,) or b.shape == (1,):
        return a, b
    if a.ndim == b.ndim == 2:
        raise RError(f"non-conformable arrays: {a.shape[0]} x {a.shape[1]} and {b.shape[0]} x {b.shape[1]}")
    if not a.size or not b.size:
        return a.ravel()[:0], b.ravel()[:0]
    longer = max(a, b, key=lambda x: (x.ndim, x.size))
    if max(a.size, b.size) > longer.size:
        raise RError(
            f"dims [product {longer.size}] do not match the length of object [{max(a.size, b.size)}]"
        )
    if longer.size % a.size or longer.size % b.size:
        warn("longer object length is not a multiple of shorter object length")
    return stretched(a, longer.shape), stretched(b, longer.shape)


def result_of(values: Floats, kind: Kind, *operands: Vector) -> Vector:
    """`values` with the labels of the first operand that has them."""
    indexed = None
    for operand in operands:
        if operand.values.shape == values.shape:
            if operand.named or operand.columns:
                return operand.like(values, kind)
            if indexed is None and operand.index is not None:
                indexed = operand
    return Vector(values, kind) if indexed is None else indexed.like(values, kind)
