"""The table of distributions: for each family, its valid parameters, density, probabilities and quantiles.

Nearly all are the normal, t, chi-squared or F distribution in other coordinates, and so share their far tails.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import scipy

from rstyle.numerics import densities, studentized_range
from rstyle.numerics.tails import CHI_SQUARED, FISHER, NORMAL, STUDENT, Distribution

Formula = Callable[..., Any]

_MOST_EXACT_TRIALS = 30
_FUZZ = 64 * 2.0**-52  # a count's own probability must lead back to it, although that was rounded


class Tails(NamedTuple):
    """Both take whether the tail is the lower one, whether it is a logarithm, a value and the parameters."""

    probability: Formula
    quantile: Formula


@dataclass(frozen=True)
class Family:
    valid: Formula
    """Whether the parameters are those of a distribution."""
    log_density: Formula
    tails: Tails | Distribution
    point: Formula = lambda *parameters: np.nan
    """Where all the mass lies, for the parameters that put it in one place."""
    counts: bool = False
    plain_density: Formula | None = None
    """For the densities that people know as exact fractions, which a logarithm would blur. NaN elsewhere."""


def certain(below: Any, lower: bool, log: bool) -> Any:
    """A tail's probability, if all the mass is `below` the value or none is."""
    return np.where(below == lower, 0.0 if log else 1.0, -np.inf if log else 0.0)


def lower_share(lower: bool, log: bool, p: Any) -> Any:
    """The lower tail's plain probability, or NaN if `p` stands for none."""
    share = (np.exp(p) if lower else -np.expm1(p)) if log else (p if lower else 1 - p)
    return np.where((p <= 0) if log else (p >= 0) & (p <= 1), share, np.nan)


def _through(
    base: Tails | Distribution, to_base: Formula, back: Formula, shapes: Formula = lambda *_: ()
) -> Tails:
    """The tails of a variable that rises with one from `base`, whose parameters are the `shapes` of its own."""
    return Tails(
        lambda lower, log, x, *given: base.probability(lower, log, to_base(x, *given), *shapes(*given)),
        lambda lower, log, p, *given: back(base.quantile(lower, log, p, *shapes(*given)), *given),
    )


def _located(standard: Tails | Distribution) -> Tails:
    return _through(standard, lambda x, at, scale: (x - at) / scale, lambda z, at, scale: at + scale * z)


def _standard_normal_quantile(lower: bool, log: bool, p: Any) -> Any:
    return (scipy.special.ndtri_exp if log else scipy.special.ndtri)(p) * (1 if lower else -1)


_NORMAL = _located(Tails(NORMAL.probability, _standard_normal_quantile))
_LOGISTIC = Tails(
    lambda lower, log, z: (scipy.special.log_expit if log else scipy.special.expit)(z if lower else -z),
    lambda lower, log, p: (
        (p - np.log(-np.expm1(p)) if log else scipy.special.logit(p)) * (1 if lower else -1)
    ),
)
_CAUCHY = Distribution(
    lambda lower, z: np.arctan2(1, -z if lower else z) / np.pi,
    lambda lower, z: -np.log(np.abs(z)) - np.log(np.pi),
    lambda lower, p: np.where(p == 0.5, 0, (-1 if lower else 1) / np.abs(np.tan(np.pi * p))),
)
_EXPONENTIAL = Distribution(
    lambda lower, x: -np.expm1(-np.maximum(x, 0)) if lower else np.exp(-np.maximum(x, 0)),
    lambda lower, x: np.log(x) if lower else -x,
    lambda lower, p: -np.log1p(-p) if lower else -np.log(p),
)


def _uniform_probability(lower: bool, log: bool, x: Any, low: Any, high: Any) -> Any:
    share = np.clip((x - low if lower else high - x) / (high - low), 0, 1)
    return np.log(share) if log else share


def _as_beta(f: Tails | Distribution) -> Tails:
    return _through(
        f,
        lambda x, a, b, *_: b * np.clip(x, 0, 1) / (a * (1 - np.clip(x, 0, 1))),
        lambda ratio, a, b, *_: 1 / (1 + b / (a * ratio)),
        lambda a, b, *ncp: (2 * a, 2 * b, *ncp),
    )


def _beta_point(a: Any, b: Any) -> Any:
    at_zero, at_one = (a == 0) | np.isinf(b), (b == 0) | np.isinf(a)
    return np.select([at_zero & at_one, at_zero, at_one], [0.5, 0.0, 1.0], np.nan)


def _where(condition: Any, value: Any) -> Any:
    return np.where(condition, value, np.nan)


NORM = Family(lambda mean, sd: sd >= 0, densities.normal, _NORMAL, lambda mean, sd: _where(sd == 0, mean))
LNORM = Family(
    NORM.valid,
    densities.log_normal,
    _through(_NORMAL, lambda x, *_: np.log(np.maximum(x, 0)), lambda z, *_: np.exp(z), lambda *same: same),
    lambda meanlog, sdlog: _where(sdlog == 0, np.exp(meanlog)),
)
LOGIS = Family(lambda at, scale: scale > 0, densities.logistic, _located(_LOGISTIC))
CAUCHY = Family(
    LOGIS.valid,
    lambda x, at, scale: densities.student((x - at) / scale, 1.0) - np.log(scale),
    _located(_CAUCHY),
)
UNIF = Family(
    lambda low, high: (low <= high) & np.isfinite(high - low),
    lambda x, low, high: np.where((x >= low) & (x <= high), -np.log(high - low), -np.inf),
    Tails(
        _uniform_probability, lambda lower, log, p, low, high: low + lower_share(lower, log, p) * (high - low)
    ),
    lambda low, high: _where(low == high, low),
    plain_density=lambda x, low, high: _where((x >= low) & (x <= high), 1 / (high - low)),
)
T = Family(lambda df: df > 0, densities.student, STUDENT)
F = Family(lambda df1, df2: (df1 > 0) & (df2 > 0), densities.fisher, FISHER)
CHISQ = Family(
    lambda df: df >= 0,
    lambda x, df: densities.gamma(x, df / 2, 2.0),
    CHI_SQUARED,
    lambda df: _where(df == 0, 0.0),
)
GAMMA = Family(
    lambda shape, scale: (shape >= 0) & (scale > 0),
    densities.gamma,
    _through(
        CHI_SQUARED,
        lambda x, _, scale: 2 * x / scale,
        lambda x, _, scale: x * scale / 2,
        lambda shape, _: (2 * shape,),
    ),
    lambda shape, scale: _where(shape == 0, 0.0),
)
EXP = Family(
    lambda rate: rate >= 0,
    lambda x, rate: np.where(x < 0, -np.inf, np.log(rate) - rate * x),
    _through(_EXPONENTIAL, np.multiply, np.divide),
)
WEIBULL = Family(
    lambda shape, scale: (shape > 0) & (scale > 0),
    densities.weibull,
    _through(
        _EXPONENTIAL,
        lambda x, shape, scale: (np.maximum(x, 0) / scale) ** shape,
        lambda z, shape, scale: scale * z ** (1 / shape),
    ),
)
BETA = Family(lambda a, b: (a >= 0) & (b >= 0), densities.beta, _as_beta(FISHER), _beta_point)


def _from_scipy(name: str, method: str, x: Any, *parameters: Any) -> Any:
    """A function of one of scipy's noncentral distributions."""
    # scipy takes no zero degrees of freedom, and a noncentrality of 0 gives ncf's upper tail the wrong sign.
    nudged = [np.where(value == 0, 1e-100, value) for value in parameters]
    values = getattr(getattr(scipy.stats, name), method)(x, *nudged)
    if name != "ncf" or not np.isinf(parameters[1]).any():
        return values
    df1, df2, ncp = parameters  # where df2 is infinite, df1 times F is chi-squared
    if method in ("ppf", "isf"):
        limit = _from_scipy("ncx2", method, x, df1, ncp) / df1
    else:
        limit = _from_scipy("ncx2", method, x * df1, df1, ncp) * (df1 if method == "pdf" else 1)
    return np.where(np.isinf(df2), limit, values)


def _noncentral(name: str, valid: Formula, log_density_at_zero: Formula) -> Family:
    def tail(lower: bool, *arguments: Any) -> Any:
        return _from_scipy(name, "cdf" if lower else "sf", *arguments)

    def log_density(x: Any, *given: Any) -> Any:
        elsewhere = np.log(np.where(np.isinf(x), 0, _from_scipy(name, "pdf", x, *given)))
        return np.where(x == 0, log_density_at_zero(x, *given), elsewhere)

    return Family(
        valid,
        log_density,
        Distribution(
            tail,
            lambda *arguments: np.log(tail(*arguments)),
            lambda lower, *arguments: _from_scipy(name, "ppf" if lower else "isf", *arguments),
        ),
    )


def _noncentral_beta(x: Any, a: Any, b: Any, ncp: Any) -> Any:
    inside = (
        NONCENTRAL_F.log_density(b * x / (a * (1 - x)), 2 * a, 2 * b, ncp) + np.log(b / a) - 2 * np.log1p(-x)
    )
    # At the ends, the Poisson mixture of beta densities has a closed form.
    at_ends = densities.beta(x, a, b) + np.where(x == 0, -ncp / 2, np.log1p(ncp / (2 * a)))
    return np.where((x > 0) & (x < 1), inside, at_ends)


NONCENTRAL_T = _noncentral(
    "nct", lambda df, ncp: df > 0, lambda x, df, ncp: densities.student(x, df) - ncp**2 / 2
)
NONCENTRAL_CHISQ = _noncentral(
    "ncx2", lambda df, ncp: (df >= 0) & (ncp >= 0), lambda x, df, ncp: CHISQ.log_density(x, df) - ncp / 2
)
NONCENTRAL_F = _noncentral(
    "ncf",
    lambda df1, df2, ncp: F.valid(df1, df2) & (ncp >= 0),
    lambda x, df1, df2, ncp: densities.fisher(x, df1, df2) - ncp / 2,
)
NONCENTRAL_BETA = Family(NONCENTRAL_F.valid, _noncentral_beta, _as_beta(NONCENTRAL_F.tails))


def _of_counts(
    valid: Formula,
    log_density: Formula,
    tail: Formula,
    ends: Formula,
    point: Formula,
    moments: Formula,
    plain: Formula | None = None,
) -> Family:
    """`tail` is asked about whole numbers from the first of the `ends` to one short of the last.

    `moments` gives the mean and the variance, which need only be rough.
    """

    def probability(lower: bool, log: bool, x: Any, *given: Any) -> Any:
        k, (first, last) = np.floor(x + 1e-7), ends(*given)  # seen in R: so near a count is that count
        inside = (k >= first) & (k < last)
        return np.where(
            inside, tail(lower, log, np.where(inside, k, first), *given), certain(k >= last, lower, log)
        )

    def reaches(lower: bool, log: bool, target: Any, k: Any, *given: Any) -> Any:
        if all(np.size(value) == 1 for value in given) and (span := np.ptp(k) + 1) < len(k):
            each_once = probability(lower, log, k.min() + np.arange(span), *given)
            found = each_once[(k - k.min()).astype(np.intp)]
        else:
            found = probability(lower, log, k, *given)
        return found >= target if lower else found <= target

    def quantile(lower: bool, log: bool, p: Any, *given: Any) -> Any:
        """The first count that reaches `p`. From a guess, steps double until they pass it, and then halve."""
        p, first, last, *_ = np.broadcast_arrays(p, *ends(*given), *given)
        at_first, at_last = (p == certain(below, lower, log) for below in (False, True))
        is_open = valid(*given) & np.isnan(point(*given)) & ~np.isnan(lower_share(lower, log, p))
        result = np.select([at_first, at_last], [first, last], np.nan)
        places = np.flatnonzero(is_open & ~at_first & ~at_last)
        target = (p - np.abs(p) * _FUZZ * (1 if lower else -1)).ravel()
        mean, variance = moments(*given)
        guess = np.round(mean + np.sqrt(variance) * _standard_normal_quantile(lower, log, p))
        trial = np.clip(np.where(np.isfinite(guess), guess, first), first, last).ravel()[places]
        short, enough = first.ravel()[places] - 1.0, np.full(len(places), np.inf)
        step = np.maximum(1, np.spacing(trial))
        while len(places):
            own = [
                value if np.size(value) == 1 else np.broadcast_to(value, p.shape).flat[places]
                for value in given
            ]
            reached = reaches(lower, log, target[places], trial, *own)
            short, enough = np.where(reached, short, trial), np.where(reached, trial, enough)
            middle = np.floor((short + enough) / 2)
            trial = np.where(reached, np.maximum(trial - step, middle), np.minimum(trial + step, middle))
            result.flat[places] = enough + 0.0  # a guess may round to -0
            left = np.flatnonzero((trial > short) & (trial < enough))
            places, trial, short, enough = (each[left] for each in (places, trial, short, enough))
            step = 2 * step[left]
        return result

    return Family(valid, log_density, Tails(probability, quantile), point, True, plain)


def is_whole(x: Any) -> Any:
    return ~(np.abs(x - np.round(x)) > 1e-9 * np.maximum(1, np.abs(x)))  # seen in R


def _is_count(n: Any) -> Any:
    return (n >= 0) & (n < np.inf) & is_whole(n)


def _hypergeometric_tail(lower: bool, log: bool, x: Any, white: Any, black: Any, drawn: Any) -> Any:
    family = scipy.stats.hypergeom
    tails = Distribution(
        lambda lower, *given: (family.cdf if lower else family.sf)(*given),
        lambda lower, *given: (family.logcdf if lower else family.logsf)(*given),
        family.ppf,
    )
    return tails.probability(lower, log, x, *np.round(np.broadcast_arrays(white + black, white, drawn)))


def _small_binomial(k: Any, size: Any, prob: Any) -> Any:
    small = (k >= 0) & (k <= size) & (size <= _MOST_EXACT_TRIALS) & (k % 1 == 0)
    return _where(small, np.round(scipy.special.binom(size, k)) * prob**k * (1 - prob) ** (size - k))


BINOM = _of_counts(
    lambda size, prob: _is_count(size) & (prob >= 0) & (prob <= 1),
    densities.binomial,
    lambda lower, log, k, size, prob: BETA.tails.probability(not lower, log, prob, k + 1, size - k),
    lambda size, prob: (0.0, np.round(size)),
    lambda size, prob: _where(size * prob * (1 - prob) == 0, size * prob),
    lambda size, prob: (size * prob, size * prob * (1 - prob)),
    _small_binomial,
)
POIS = _of_counts(
    lambda mean: mean >= 0,
    densities.poisson,
    lambda lower, log, k, mean: CHI_SQUARED.probability(not lower, log, 2 * mean, 2 * (k + 1)),
    lambda mean: (0.0, np.inf),
    lambda mean: _where(mean == 0, 0.0),
    lambda mean: (mean, mean),
)
NBINOM = _of_counts(
    lambda size, mu: (size >= 0) & (mu >= 0) & (mu < np.inf),
    densities.negative_binomial,
    lambda lower, log, k, size, mu: FISHER.probability(not lower, log, mu / (k + 1), 2 * (k + 1), 2 * size),
    lambda size, mu: (0.0, np.inf),
    lambda size, mu: _where((size == 0) | (mu == 0), 0.0),
    lambda size, mu: (mu, mu + mu**2 / size),
)
HYPER = _of_counts(
    lambda white, black, drawn: (
        _is_count(white) & _is_count(black) & _is_count(drawn) & (drawn <= white + black)
    ),
    densities.hypergeometric,
    _hypergeometric_tail,
    lambda white, black, drawn: (np.maximum(drawn - black, 0), np.minimum(white, drawn)),
    lambda *parameters: np.nan,
    lambda white, black, drawn: (
        drawn * white / (white + black),
        drawn * white * black / (white + black) ** 2,
    ),
)


def _range_probability(lower: bool, log: bool, q: Any, means: Any, df: Any) -> Any:
    q, means, df = np.broadcast_arrays(q, means, df)
    below = np.full(q.shape, np.nan)
    for m, d in set(zip(means.flat, df.flat, strict=True)):
        if (chosen := (means == m) & (df == d)).any():
            below[chosen] = studentized_range.probability(np.maximum(q[chosen], 0), m, d)
    p = below if lower else 1 - below
    return np.log(p) if log else p


def _range_quantile(lower: bool, log: bool, p: Any, means: Any, df: Any) -> Any:
    def one(share: float, means: int, df: float) -> float:
        return np.nan if np.isnan(share + means + df) else studentized_range.quantile(share, means, df)

    return np.vectorize(one, [float])(lower_share(lower, log, p), means, df)


TUKEY = Family(
    lambda means, df: (means >= 2) & (df >= 2),
    lambda *_: np.nan,  # R has no density for it
    Tails(_range_probability, _range_quantile),
)
