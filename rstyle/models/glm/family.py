"""Families and links, as users name them."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.errors import RError, did_you_mean
from rstyle.base.labelled import Printable
from rstyle.base.options import r_name
from rstyle.base.vector import Floats
from rstyle.language.syntax import Call, Literal, call_of
from rstyle.numerics.links import LINKS, Curve, power_curve
from rstyle.numerics.variances import VARIANCES
from rstyle.printing.text import lines


def _elementwise(function: Callable[..., Floats], first: Any, *others: Any) -> Any:
    """`function` on numbers in any form. The result has the shape and the labels of `first`."""
    arrays = np.broadcast_arrays(*(np.asarray(values, dtype=float) for values in (first, *others)))
    with np.errstate(all="ignore"):
        result = function(*(array.flatten() for array in arrays)).reshape(arrays[0].shape)
    if isinstance(first, pd.Series | pd.DataFrame):
        return first._constructor(result, *first.axes)
    return result if result.ndim else float(result)


@dataclass(frozen=True)
class Link:
    """A link function, with the components of R's."""

    name: str
    exponent: float | None = None

    @property
    def curve(self) -> Curve:
        return LINKS[self.name] if self.exponent is None else power_curve(self.exponent)

    def linkfun(self, mu: Any) -> Any:
        return _elementwise(self.curve.forward, mu)

    def linkinv(self, eta: Any) -> Any:
        return _elementwise(lambda values: self.curve.backward(values)[0], eta)

    def mu_eta(self, eta: Any) -> Any:
        return _elementwise(lambda values: self.curve.backward(values)[1], eta)

    def valideta(self, eta: Any) -> bool:
        return self.curve.allows(np.asarray(eta, dtype=float))


def make_link(link: str) -> Link:
    """The link of this name, such as `"logit"` or `"1/mu^2"`."""
    if not isinstance(link, str) or link not in LINKS:
        hint = did_you_mean(str(link), LINKS) or f"; the links are {', '.join(LINKS)}"
        raise RError(f"‘{link}’ link not recognised{hint}")
    return Link(link)


def power(lambda_: float = 1) -> Link:
    """The link `mu ** lambda_`; the logarithm if `lambda_` is not positive."""
    if not isinstance(lambda_, Real) or not np.isfinite(lambda_):
        raise RError(f"invalid argument 'lambda': expected a number, not {lambda_!r}")
    if lambda_ <= 0 or lambda_ == 1:
        return Link("log" if lambda_ <= 0 else "identity")
    return Link(f"mu^{round(lambda_, 3):.15g}", float(lambda_))


@dataclass(frozen=True, repr=False)
class Family(Printable):
    """An error distribution and a link, with the components of R's."""

    family: str
    varfun: str
    link_function: Link

    @property
    def link(self) -> str:
        return self.link_function.name

    @property
    def expr(self) -> Call:
        """How a call shows this family if its source text is unknown."""
        exponent = self.link_function.exponent
        link = Literal.of(self.link) if exponent is None else call_of("power", Literal.of(exponent))
        variance = {"variance": Literal.of(self.varfun)} if self.family == "quasi" else {}
        return call_of(self.family, link=link, **variance)

    @property
    def has_known_dispersion(self) -> bool:
        return self.family in ("binomial", "poisson")

    @property
    def dispersion(self) -> float:
        return 1.0 if self.has_known_dispersion else np.nan

    def linkfun(self, mu: Any) -> Any:
        return self.link_function.linkfun(mu)

    def linkinv(self, eta: Any) -> Any:
        return self.link_function.linkinv(eta)

    def mu_eta(self, eta: Any) -> Any:
        return self.link_function.mu_eta(eta)

    def valideta(self, eta: Any) -> bool:
        return self.link_function.valideta(eta)

    def variance(self, mu: Any) -> Any:
        return _elementwise(VARIANCES[self.varfun].at, mu)

    def validmu(self, mu: Any) -> bool:
        return bool(VARIANCES[self.varfun].allows(np.asarray(mu).min(), np.asarray(mu).max()))

    def dev_resids(self, y: Any, mu: Any, wt: Any) -> Any:
        return _elementwise(lambda y, mu, wt: wt * VARIANCES[self.varfun].deviance(y, mu), y, mu, wt)

    def r_text(self) -> str:
        return lines("", f"Family: {self.family} ", f"Link function: {self.link} ", "")


def _family(name: str, variance: str, link: str | Link) -> Family:
    if isinstance(link, np.ufunc):  # R's `link = log`
        link = link.__name__
    return Family(name, variance, link if isinstance(link, Link) else make_link(link))


def gaussian(link: str | Link = "identity") -> Family:
    """The normal family."""
    return _family("gaussian", "constant", link)


def binomial(link: str | Link = "logit") -> Family:
    """The binomial family: 0 or 1, logical, a factor, `cbind(successes, failures)` or weighted proportions."""
    return _family("binomial", "mu(1-mu)", link)


def poisson(link: str | Link = "log") -> Family:
    """The Poisson family, for counts."""
    return _family("poisson", "mu", link)


def Gamma(link: str | Link = "inverse") -> Family:
    """The gamma family, for positive responses."""
    return _family("Gamma", "mu^2", link)


def inverse_gaussian(link: str | Link = "1/mu^2") -> Family:
    """The inverse Gaussian family, for positive responses."""
    return _family("inverse.gaussian", "mu^3", link)


def quasibinomial(link: str | Link = "logit") -> Family:
    """The binomial family with an estimated dispersion."""
    return _family("quasibinomial", "mu(1-mu)", link)


def quasipoisson(link: str | Link = "log") -> Family:
    """The Poisson family with an estimated dispersion."""
    return _family("quasipoisson", "mu", link)


def quasi(link: str | Link = "identity", variance: str = "constant") -> Family:
    """Any link with a variance of `"constant"`, `"mu(1-mu)"`, `"mu"`, `"mu^2"` or `"mu^3"`."""
    if not isinstance(variance, str) or variance not in VARIANCES:
        choices = ", ".join(f'"{name}"' for name in VARIANCES)
        raise RError(f"'variance' \"{variance}\" is invalid: possible values are {choices}")
    return _family("quasi", variance, link)


_FAMILIES: dict[str, Callable[[], Family]] = {
    r_name(function): function
    for function in (gaussian, binomial, poisson, Gamma, inverse_gaussian, quasibinomial, quasipoisson, quasi)
}


def as_family(family: Any) -> Family:
    """The family that a function, its result or its name stands for."""
    if isinstance(family, Family):
        return family
    if callable(family) and family in _FAMILIES.values():
        return family()
    if isinstance(family, pd.DataFrame):
        raise RError("'family' not recognized: it is glm's second argument, so pass the data frame as data=")
    if isinstance(family, str) and r_name(family) in _FAMILIES:
        return _FAMILIES[r_name(family)]()
    hint = did_you_mean(family, _FAMILIES) if isinstance(family, str) else ""
    raise RError(f"'family' not recognized{hint or ': use one of ' + ', '.join(_FAMILIES)}")
