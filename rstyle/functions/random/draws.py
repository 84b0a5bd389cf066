"""Draws from distributions, with R's recycling of parameters."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import scipy

from rstyle.core.aliases import Number, Unusual, Values, VectorLike
from rstyle.core.checks import count_of, real_number
from rstyle.core.errors import RError, warn
from rstyle.core.from_python import as_vector
from rstyle.core.notation import NOT_A_NUMBER
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import repeated
from rstyle.core.vector import Floats, Kind, Vector
from rstyle.functions.random.binomial import binomials
from rstyle.functions.random.continuous import normals
from rstyle.functions.random.gamma import gamma
from rstyle.functions.random.poisson import poisson, poissons
from rstyle.functions.random.readers import FEW, Numbers, Reader, side_by_side, singly
from rstyle.functions.random.stream import Stream, stream
from rstyle.functions.statistics.of_counts import mean_failures
from rstyle.functions.statistics.of_measurements import gamma_scale
from rstyle.numerics.rounding import round_half_even


def _parameter(value: Any, count: int) -> Any:
    """One number for each draw, or one for all: as a numpy scalar, whose arithmetic is far quicker."""
    if type(value) in (int, float):
        return np.float64(value)
    values = as_vector(value).flat().numbers("a distribution")
    if len(values) == 1:
        return values[0]
    return values if len(values) == count else repeated(values if len(values) else np.nan, count)


def _parameters(n: Any, *parameters: Any) -> tuple[int, list[Floats]]:
    """The number of draws, and each parameter."""
    if type(n) is not int and (n := as_vector(n, "'n'")).values.size != 1:
        count = n.values.size
    else:
        count = count_of(n, "n")
    return count, [_parameter(value, count) for value in parameters]


def _any(truths: Any) -> bool:
    """`truths.any()`, in a fraction of its time on a scalar or a short array."""
    return bool(np.count_nonzero(truths) if truths.ndim else truths)


def _draw(
    sampler: Callable[..., Floats],
    count: int,
    parameters: list[Floats],
    valid: Any,
    constant: Any,
    value: Any,
    kind: Kind = "double",
) -> Vector:
    """Where the distribution is `constant` the draw is `value`, and uses up no random number."""
    random = valid & ~constant
    with stream() as source:
        if count and not _any(~random):
            return Vector(sampler(source, count, *parameters), kind)
        values = repeated(np.where(valid, value, NOT_A_NUMBER if kind == "double" else np.nan), count)
        if (chosen := repeated(random, count)).any():
            values[chosen] = sampler(
                source, int(chosen.sum()), *(repeated(p, count)[chosen] for p in parameters)
            )
    if count and not valid.all():
        warn("NAs produced")
    return Vector(values, kind)


@r_function("random")
def runif(n: VectorLike, min: VectorLike = 0.0, max: VectorLike = 1.0) -> Vector | np.ndarray:
    """`n` uniform numbers."""

    def sampler(source: Stream, count: int, low: Floats, high: Floats) -> Floats:
        return low + (high - low) * source.take(count)

    count, (low, high) = _parameters(n, min, max)
    return _draw(sampler, count, [low, high], (high - low < np.inf) & (low <= high), low == high, low)


def _located(standard: Callable[[Stream, int], Floats], n: Any, location: Any, scale: Any) -> Vector:
    def sampler(source: Stream, count: int, centre: Floats, spread: Floats) -> Floats:
        return centre + spread * standard(source, count)

    count, (centre, spread) = _parameters(n, location, scale)
    valid = (centre == centre) & (spread >= 0) & (spread < np.inf)
    return _draw(sampler, count, [centre, spread], valid, (spread == 0) | (abs(centre) == np.inf), centre)


@r_function("random")
def rnorm(n: VectorLike, mean: VectorLike = 0.0, sd: VectorLike = 1.0) -> Vector | np.ndarray:
    """`n` normal numbers."""
    return _located(normals, n, mean, sd)


@r_function("random")
def rexp(n: VectorLike, rate: VectorLike = 1.0) -> Vector | np.ndarray:
    """`n` exponential numbers."""

    def sampler(source: Stream, count: int, rates: Floats) -> Floats:
        return 1 / rates * side_by_side(lambda read: read.exponential(), source, count, few=FEW)

    count, (rates,) = _parameters(n, rate)
    return _draw(sampler, count, [rates], rates > 0, rates == np.inf, 0.0)


@r_function("random")
def rbinom(n: VectorLike, size: VectorLike, prob: VectorLike) -> Vector | np.ndarray | Unusual:
    """`n` counts of successes in `size` trials."""
    count, (trials, p) = _parameters(n, size, prob)
    valid = (trials >= 0) & (trials % 1 == 0) & (p >= 0) & (p <= 1)
    if _any((trials >= 2**31 - 1) & (trials < np.inf)):
        raise RError("rbinom() takes a 'size' below 2147483647")
    return _draw(binomials, count, [trials, p], valid, (trials * p == 0) | (p == 1), trials * p, "integer")


@r_function("random")
def rpois(n: VectorLike, lambda_: VectorLike) -> Vector | np.ndarray | Unusual:
    """`n` Poisson counts with mean `lambda_`."""
    count, (means,) = _parameters(n, lambda_)
    if _any((means > 1e9) & (means < np.inf)):  # the probabilities lose their digits
        raise RError("rpois() takes a 'lambda' of at most 1e9")
    return _draw(poissons, count, [means], (means >= 0) & (means < np.inf), means == 0, 0.0, "integer")


@r_function("random")
def rlnorm(n: VectorLike, meanlog: VectorLike = 0.0, sdlog: VectorLike = 1.0) -> Vector | np.ndarray:
    """`n` log-normal numbers."""
    return Vector(np.exp(raw(rnorm)(n, meanlog, sdlog).values))


@r_function("random")
def rlogis(n: VectorLike, location: VectorLike = 0.0, scale: VectorLike = 1.0) -> Vector | np.ndarray:
    """`n` logistic numbers."""
    return _located(lambda source, count: scipy.special.logit(source.take(count)), n, location, scale)


@r_function("random")
def rcauchy(n: VectorLike, location: VectorLike = 0.0, scale: VectorLike = 1.0) -> Vector | np.ndarray:
    """`n` Cauchy numbers."""
    return _located(lambda source, count: np.tan(np.pi * source.take(count)), n, location, scale)


@r_function("random")
def rweibull(n: VectorLike, shape: VectorLike, scale: VectorLike = 1.0) -> Vector | np.ndarray:
    """`n` Weibull numbers."""

    def sampler(source: Stream, count: int, shapes: Floats, scales: Floats) -> Floats:
        return np.asarray(scales * (-np.log(source.take(count))) ** (1 / shapes))

    count, (shapes, scales) = _parameters(n, shape, scale)
    valid = (shapes > 0) & (scales >= 0) & np.isfinite(shapes + scales)
    return _draw(sampler, count, [shapes, scales], valid, scales == 0, 0.0)


@r_function("random")
def rgamma(
    n: VectorLike, shape: VectorLike, rate: VectorLike | None = None, scale: VectorLike | None = None
) -> Vector | np.ndarray:
    """`n` gamma numbers. Give their `rate` or their `scale`, which are 1 by default."""

    def sampler(source: Stream, count: int, shapes: Floats, scales: Floats) -> Floats:
        return scales * side_by_side(gamma, source, count, shapes)

    count, (shapes, scales) = _parameters(n, shape, gamma_scale(rate, scale))
    zero, infinite = (shapes == 0) | (scales == 0), np.isinf(shapes + scales)
    valid = (shapes >= 0) & (scales >= 0)
    return _draw(sampler, count, [shapes, scales], valid, zero | infinite, np.where(zero, 0, np.inf))


def _chi_squared(read: Reader, df: float, ncp: float) -> Numbers:
    """A noncentral one has a Poisson number of further pairs of degrees of freedom."""
    further = gamma(read, poisson(read, ncp / 2)) if ncp else 0.0
    return 2 * (further + gamma(read, df / 2))


def _variance(read: Reader, df: float) -> Numbers:
    return 1.0 if df == math.inf else 2 * gamma(read, df / 2) / df


def _student(read: Reader, df: float) -> Numbers:
    return read.normal() / np.sqrt(_variance(read, df))


def _variance_ratio(read: Reader, df1: float, df2: float) -> Numbers:
    return _variance(read, df1) / np.float64(_variance(read, df2))  # which may underflow to 0


@r_function("random")
def rchisq(n: VectorLike, df: VectorLike, ncp: VectorLike = 0.0) -> Vector | np.ndarray:
    """`n` chi-squared numbers."""
    count, (dfs, shifts) = _parameters(n, df, ncp)
    valid = (dfs >= 0) & (shifts >= 0) & np.isfinite(dfs + shifts)
    sampler = partial(singly if _any(shifts > 0) else side_by_side, _chi_squared)  # its shape then varies
    return _draw(sampler, count, [dfs, shifts], valid, np.False_, 0.0)


@r_function("random")
def rt(n: VectorLike, df: VectorLike, ncp: VectorLike | None = None) -> Vector | np.ndarray:
    """`n` numbers from Student's t distribution."""
    count, (dfs, shifts) = _parameters(n, df, 0 if ncp is None else ncp)
    if ncp is not None:  # seen in R: all the numerators are drawn first
        return Vector(raw(rnorm)(count, shifts).values / np.sqrt(raw(rchisq)(count, dfs).values / dfs))
    return _draw(partial(side_by_side, _student), count, [dfs], dfs > 0, np.False_, 0.0)


@r_function("random")
def rf(n: VectorLike, df1: VectorLike, df2: VectorLike, ncp: VectorLike | None = None) -> Vector | np.ndarray:
    """`n` numbers from the F distribution."""
    count, (first, second) = _parameters(n, df1, df2)
    if ncp is not None:  # likewise
        return Vector(
            raw(rchisq)(count, first, ncp).values / first / (raw(rchisq)(count, second).values / second)
        )
    sampler = partial(side_by_side, _variance_ratio)
    return _draw(sampler, count, [first, second], (first > 0) & (second > 0), np.False_, 0.0)


def _widened(counts: Vector) -> Vector:
    """As in R, counts that no integer holds are doubles."""
    return Vector(counts.values) if (counts.values >= 2**31).any() else counts


@r_function("random")
def rnbinom(
    n: VectorLike, size: VectorLike, prob: VectorLike | None = None, mu: VectorLike | None = None
) -> Vector | np.ndarray | Unusual:
    """`n` negative binomial counts, given `prob` or the mean `mu`."""
    count, (sizes, given) = _parameters(n, size, mu if prob is None else prob)
    sizes = np.minimum(sizes, 1e300)  # where the gamma number is its mean
    means = _parameter(
        mean_failures(sizes, None if prob is None else given, None if mu is None else given), count
    )
    sampler = partial(side_by_side, lambda read, size, mean: poisson(read, mean / size * gamma(read, size)))
    valid = (sizes > 0) & (means >= 0) & (means < np.inf)
    kind: Kind = "integer" if mu is None else "double"
    return _widened(_draw(sampler, count, [sizes, means], valid, means == 0, 0.0, kind))


@r_function("random")
def rgeom(n: VectorLike, prob: VectorLike) -> Vector | np.ndarray | Unusual:
    """`n` counts of the failures before a first success."""
    count, (p,) = _parameters(n, prob)
    sampler = partial(side_by_side, lambda read, p: poisson(read, read.exponential() * ((1 - p) / p)))
    return _widened(_draw(sampler, count, [p], (p > 0) & (p <= 1), np.False_, 0.0, "integer"))


@r_function("random")
def jitter(x: VectorLike, factor: Number = 1, amount: Number | None = None) -> Vector | Values:
    """`x` plus uniform noise of up to `amount`: by default, `factor` fifths of the least gap between values."""
    x = as_vector(x, "'x'")
    if x.kind not in ("integer", "double"):
        raise RError(f"'x' must be numeric, not {x.kind}")
    if not len(finite := x.values[np.isfinite(x.values)]):
        return x
    span = np.ptp(finite) or abs(finite[0]) or 1.0
    if amount is None:
        # Seen in R: values count as equal if they agree to four digits of the range.
        distinct = np.unique(round_half_even(finite, 3 - math.floor(math.log10(span))))
        gap = np.diff(distinct).min() if len(distinct) > 1 else (abs(distinct[0]) or span) / 10
        reach = real_number(factor, "factor") / 5 * gap
    else:
        reach = real_number(amount, "amount") or real_number(factor, "factor") * span / 50
    noise = raw(runif)(x.values.size, -reach, reach).values
    return x.like(x.values + noise.reshape(x.values.shape, order="F"))
