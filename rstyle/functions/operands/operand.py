"""`as_r`, and the results that carry R's operators along a chain such as `as_r(a) * b + 1`.

A result is an ordinary float, array or pandas value, of a subclass that overrides the operators. These are
R's only in modules that call `as_r`: numpy, pandas, matplotlib and rstyle itself get the ordinary ones.
"""

import functools
import operator
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.arithmetic import R_PRIORITY
from rstyle.core.array import Array
from rstyle.core.labelled import recast
from rstyle.core.positions import Integer
from rstyle.core.vector import NA
from rstyle.functions.control.flow import holds
from rstyle.functions.operands.pairs import LARGEST_INTEGER, operate
from rstyle.functions.operands.plain import on_plain_vectors
from rstyle.printing.display import r_text

_MODULES: set[str | None] = set()
"""Those that have called `as_r`."""

_UFUNCS: dict[Any, str] = {
    np.add: "+",
    np.subtract: "-",
    np.multiply: "*",
    np.divide: "/",
    np.power: "^",
    np.remainder: "%%",
    np.floor_divide: "%/%",
    np.matmul: "%*%",
    np.bitwise_and: "&",
    np.bitwise_or: "|",
    np.less: "<",
    np.greater: ">",
    np.less_equal: "<=",
    np.greater_equal: ">=",
    np.equal: "==",
    np.not_equal: "!=",
}
_ON_NUMBERS = frozenset({"+", "-", "*", "/", "^", "%%", "%/%", "<", ">", "<=", ">=", "==", "!="})
_PANDAS = (pd.Series, pd.DataFrame)


def _result(name: str, left: Any, right: Any) -> Any:
    if type(left) is type(right) is str and name in ("==", "!="):
        return (left == right) is (name == "==")
    value = on_plain_vectors(name, left, right)
    return carrying(operate(name, left, right) if value is None else value)


def _binary(
    name: str, function: Callable[[Any, Any], Any], reflected: bool = False
) -> Callable[[Any, Any], Any]:
    on_numbers, stays_whole = name in _ON_NUMBERS, name not in "/^"

    def method(self: Any, other: Any) -> Any:
        left = self._x if type(self) is Operand else self
        right = other._x if type(other) is Operand else other
        if reflected:
            left, right = right, left
        if type(self) is not Operand and sys._getframe(1).f_globals.get("__name__") not in _MODULES:
            return function(ordinary(left), ordinary(right))
        # Where two numbers and their result are finite, Python's answer is R's. Loops depend on this shortcut.
        if on_numbers and type(left) in _IS_WHOLE and type(right) in _IS_WHOLE:
            try:
                a, b = float(left), float(right)
                value = function(a, b)
            except ArithmeticError:
                value = None
            if type(value) is bool and a == a and b == b:
                return value
            if type(value) is float and a - a == b - b == value - value:
                is_whole = stays_whole and _IS_WHOLE[type(left)] and _IS_WHOLE[type(right)]
                return _Integer(value) if is_whole and abs(value) <= LARGEST_INTEGER else _Double(value)
        return _result(name, left, right)

    return method


def _unary(name: str, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def method(self: Any) -> Any:
        x = self._x if type(self) is Operand else self
        if type(self) is not Operand and sys._getframe(1).f_globals.get("__name__") not in _MODULES:
            return function(ordinary(x))
        if name == "unary !" and type(x) is bool:
            return not x
        if name == "unary -" and type(x) in _IS_WHOLE and x is not NA:
            return _Integer(-int(x)) if _IS_WHOLE[type(x)] else _Double(-float(x))
        return carrying(operate(name, x))

    return method


def _pair(name: str, function: Callable[[Any, Any], Any]) -> tuple[Callable[[Any, Any], Any], ...]:
    return _binary(name, function), _binary(name, function, reflected=True)


class ROperators:
    __slots__ = ()
    __pandas_priority__ = __array_priority__ = R_PRIORITY  # so that `their_value + ours` comes here

    __add__, __radd__ = _pair("+", operator.add)
    __sub__, __rsub__ = _pair("-", operator.sub)
    __mul__, __rmul__ = _pair("*", operator.mul)
    __truediv__, __rtruediv__ = _pair("/", operator.truediv)
    __floordiv__, __rfloordiv__ = _pair("%/%", operator.floordiv)
    __mod__, __rmod__ = _pair("%%", operator.mod)
    __pow__, __rpow__ = _pair("^", operator.pow)
    __matmul__, __rmatmul__ = _pair("%*%", operator.matmul)
    __and__, __rand__ = _pair("&", operator.and_)
    __or__, __ror__ = _pair("|", operator.or_)
    __lt__, __gt__ = _binary("<", operator.lt), _binary(">", operator.gt)
    __le__, __ge__ = _binary("<=", operator.le), _binary(">=", operator.ge)
    __eq__, __ne__ = _binary("==", operator.eq), _binary("!=", operator.ne)  # type: ignore[assignment]
    __neg__, __pos__ = _unary("unary -", operator.neg), _unary("unary +", operator.pos)
    __invert__ = _unary("unary !", operator.invert)


class Operand(ROperators):
    """What `as_r` returns. It is only for use with an operator."""

    __slots__ = ("_x",)
    __array_ufunc__ = None

    def __init__(self, x: object) -> None:
        self._x: Any = x

    def __bool__(self) -> bool:
        return holds(self._x)

    def __repr__(self) -> str:
        return r_text(self._x).removesuffix("\n")


class _Result(ROperators):
    __slots__ = ()
    _ordinary: type

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        """numpy turns `array + result` into a call of this."""
        frame = sys._getframe(1)
        if frame.f_globals.get("__name__") == "numpy.lib.mixins" and frame.f_back:  # the operators of `Array`
            frame = frame.f_back
        if (
            ufunc in _UFUNCS
            and method == "__call__"
            and not kwargs
            and frame.f_globals.get("__name__") in _MODULES
        ):
            return _result(_UFUNCS[ufunc], *inputs)
        if "out" in kwargs:
            kwargs["out"] = tuple(map(ordinary, kwargs["out"]))
        return getattr(ufunc, method)(*map(ordinary, inputs), **kwargs)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return operator.getitem, ((ordinary(self),), 0)


def _recast(value: Any, kind: Any) -> Any:
    """`value` as another class of the same layout."""
    if isinstance(value, np.ndarray):
        return value.view(kind)
    if isinstance(value, (float, np.int64)):
        return kind(value, **getattr(value, "__dict__", {}))
    if isinstance(value, Array):
        return kind(value.values, value.axes, value.titles)
    return recast(value.copy(deep=False) if isinstance(value, _PANDAS) else value.view(), kind)


def ordinary(value: Any) -> Any:
    """`value` without R's operators."""
    return _recast(value, value._ordinary) if isinstance(value, _Result) else value


@functools.cache
def _carrier(kind: Any) -> Any:
    """The subclass of `kind` that has R's operators. Parts and copies of a pandas value are ordinary again.

    It gets copies of the methods, since numpy takes a scalar's type from its first base class.
    """
    own: dict[str, Any] = {**vars(ROperators), **vars(_Result)}
    own |= {"_ordinary": kind, "__hash__": kind.__hash__, "__doc__": kind.__doc__}
    if issubclass(kind, pd.Series | pd.DataFrame):
        own["_constructor"] = property(lambda self: kind)
    elif issubclass(kind, pd.api.extensions.ExtensionArray):
        own["copy"] = lambda self, *args, **kwargs: ordinary(self).copy(*args, **kwargs)
        own["__bool__"] = holds
    elif kind is np.int64:
        own |= {"_ordinary": Integer, "counts_from_one": True, "__repr__": lambda self: str(int(self))}
    return type(kind.__name__, (kind, _Result), own)


_Double = _carrier(float)
_Integer = _carrier(np.int64)  # not an `int`, with which `2.5 * result` would be a plain float
_IS_WHOLE = {
    **dict.fromkeys([float, int, np.float64, _Double], False),
    **dict.fromkeys([Integer, bool, np.int64, np.bool_, _Integer], True),
}


def carrying(value: Any) -> Any:
    """A new `value` with R's operators."""
    if value is NA:
        value = pd.array([None], dtype="boolean")
    if type(value) in (bool, float, Integer):
        return value if type(value) is bool else _Double(value) if type(value) is float else _Integer(value)
    kind: Any = type(value)
    if isinstance(value, _Result):
        return value
    return (recast if isinstance(value, _PANDAS) else _recast)(value, _carrier(kind))


def as_r(x: object, /) -> Operand:
    """`x` with R's operators, for use in an expression such as `as_r(x) * 2 + y`.

    They pair values by position and recycle the shorter, keep names and dimensions, and follow R on NA,
    integers, factors, dates and data frames. `**`, `%`, `//`, `@` and `~` are R's `^`, `%%`, `%/%`, `%*%`
    and `!`. A result is a float, a numpy array or a pandas value that keeps these operators, so one `as_r`
    serves a whole chain. The exception is a single TRUE or FALSE, which is Python's own.

    Examples
    --------
    >>> from rstyle import as_r
    >>> rprint(as_r([1, 2, 3, 4]) * [1, 10])
    [1]  1 20  3 40
    >>> rprint((as_r([1, NA, 3]) > 2) | False)
    [1] FALSE    NA  TRUE
    """
    _MODULES.add(sys._getframe(1).f_globals.get("__name__"))
    return x if isinstance(x, Operand) else Operand(x)
