"""Standard normal and exponential numbers from the uniform stream, compared with R's in test_draws.py."""

import math
import statistics

import numpy as np
import scipy

from rstyle.core.vector import Floats, Integers
from rstyle.functions.random.stream import Stream, in_blocks

LOG_2 = math.log(2)
# The series of exp(log 2) - 1, which reaches 1 in doubles after 16 terms.
EXPONENTIAL_STEPS = np.cumsum([LOG_2**k / math.factorial(k) for k in range(1, 17)]).tolist()
# A normal number inverts two uniforms, since one has only 32 bits: seen in R, 27 of the first.
COARSE = 2.0**27
normal_quantile = statistics.NormalDist().inv_cdf

# Numerators and denominators in algorithm AS 241 of Wichura (1988), as Python's `statistics` has them.
_CENTRE = (
    (2509.0809287301227, 33430.57558358813, 67265.7709270087, 45921.95393154987,
     13731.69376550946, 1971.5909503065513, 133.14166789178438, 3.3871328727963665),
    (5226.495278852854, 28729.085735721943, 39307.89580009271, 21213.794301586597,
     5394.196021424751, 687.1870074920579, 42.31333070160091, 1.0),
)  # fmt: skip
_TAILS = (
    (0.0007745450142783414, 0.022723844989269184, 0.2417807251774506, 1.2704582524523684,
     3.6478483247632045, 5.769497221460691, 4.630337846156546, 1.4234371107496835),
    (1.0507500716444169e-09, 0.0005475938084995345, 0.015198666563616457, 0.14810397642748008,
     0.6897673349851, 1.6763848301838038, 2.053191626637759, 1.0),
)  # fmt: skip


def _polynomial(coefficients: tuple[float, ...], x: Floats) -> Floats:
    """`np.polyval`, in place."""
    total = coefficients[0] * x
    for coefficient in coefficients[1:-1]:
        total += coefficient
        total *= x
    return total + coefficients[-1]


def normal_quantiles(p: Floats) -> Floats:
    """`normal_quantile` of each, which is R's to the last bit. On short arrays scipy's is far quicker."""
    q = p - 0.5
    r = 0.180625 - q * q
    z = _polynomial(_CENTRE[0], r) * q / _polynomial(_CENTRE[1], r)
    tails = np.flatnonzero(np.abs(q) > 0.425)
    outer = p[tails]
    r = np.sqrt(scipy.special.xlogy(-1, np.minimum(outer, 1 - outer)))  # np.log may round otherwise
    z[tails] = np.copysign(_polynomial(_TAILS[0], r - 1.6) / _polynomial(_TAILS[1], r - 1.6), q[tails])
    for far in tails[r > 5]:
        z[far] = normal_quantile(p[far])
    return z


def fine_uniforms(first: Floats, second: Floats) -> Floats:
    return (np.floor(first * COARSE) + second) * (1 / COARSE)


def normals(source: Stream, count: int) -> Floats:
    def draw(size: int) -> Floats:
        pairs = source.take(2 * size)
        return scipy.special.ndtri(fine_uniforms(pairs[::2], pairs[1::2]))

    return in_blocks(count, draw)


def exponentials_at(uniforms: Floats, starts: Integers) -> tuple[Floats, Integers]:
    """Algorithm SA of Ahrens and Dieter (1972), the paper that ?rexp names: the draws, and where they end."""
    first = uniforms.take(starts)
    exponent = np.frexp(first * (1 - 2**-53))[1]  # a power of two belongs with the numbers below it
    rest, ends = np.ldexp(first, 1 - exponent) - 1, starts + 1
    longer = (rest > LOG_2).nonzero()[0]
    level, at = rest[longer], ends[longer]
    least = uniforms.take(at)
    for step in EXPONENTIAL_STEPS[1:]:
        at += 1
        least = np.minimum(least, uniforms.take(at))
        rest[longer], ends[longer] = least * LOG_2, at + 1
        if not len(going := (level > step).nonzero()[0]):
            break
        longer, level, at, least = longer[going], level[going], at[going], least[going]
    return rest - exponent * LOG_2, ends
