"""R's generic functions, for every room to call.

Each room lists its methods in a `methods.py`, which is imported when a call needs it. The signatures
and the docstrings are in the room `generics`, which stands high enough to name the classes.
"""

import threading
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, singledispatch, wraps
from typing import Any, Protocol, TypeVar, cast

from rstyle.core import rooms
from rstyle.core.errors import RError
from rstyle.core.keywords import blame_keyword
from rstyle.core.loading import Lazy

T_co = TypeVar("T_co", covariant=True)

_REGISTERING = threading.RLock()  # `singledispatch` cannot look a class up while another thread adds one


class ByClass(Protocol[T_co]):
    """A function that calls the method for the class of its first argument, as `singledispatch` makes one."""

    __name__: str
    register: Callable[..., Any]
    dispatch: Callable[[type], Callable[..., Any]]
    registry: Mapping[type, Callable[..., Any]]
    methods: Any
    """The `singledispatch` function itself, which may lack methods so far."""

    def __call__(self, *args: Any, **kwargs: Any) -> T_co: ...


Generic = ByClass[Any]


@cache
def _register(room: str) -> None:
    """A method that the user has registered already stays."""
    table = rooms.methods(room)
    with _REGISTERING:
        for kind, functions in table.items():
            for function, method in functions.items():
                if function.methods.registry.get(kind) in (None, function.methods.__wrapped__):
                    function.methods.register(kind, method)


def by_class(default: Callable[..., T_co], variable: str = "") -> ByClass[T_co]:
    """`singledispatch` for a function whose methods are in the rooms' `METHODS`, and are loaded on first use.

    Those lists know it as `variable`, by default its own name.
    """
    methods, variable = singledispatch(default), variable or default.__name__

    @lru_cache
    def load(kind: type) -> None:
        for ancestor in kind.__mro__:
            for room in rooms.with_method(variable, ancestor):
                _register(room)
            if ancestor in methods.registry:
                return

    def dispatch(kind: type) -> Callable[..., T_co]:
        load(kind)
        with _REGISTERING:
            return methods.dispatch(kind)

    def classes() -> list[type]:
        for room in rooms.with_methods(variable):
            _register(room)
        return list(methods.registry)

    @wraps(default)
    def call(first: Any, /, *args: Any, **kwargs: Any) -> T_co:
        return dispatch(first.__class__)(first, *args, **kwargs)

    registry = Lazy(lambda kind: dispatch(kind) if kind in classes() else None, classes)
    vars(call).update(register=methods.register, dispatch=dispatch, registry=registry, methods=methods)
    return cast(ByClass[T_co], call)


def generic(name: str, first: str = "object", variable: str = "") -> Generic:
    """A generic whose first parameter R calls `first`."""

    def refuse(object: Any, /, *args: Any, **kwargs: Any) -> Any:
        raise RError(
            f"no applicable method for '{name}' applied to an object of class {type(object).__name__}"
        )

    refuse.__name__ = name
    methods = by_class(refuse, variable)

    def call_method(*args: Any, **kwargs: Any) -> Any:
        if not args:
            if first not in kwargs:
                raise RError(f'argument "{first}" is missing, with no default, in {name}()')
            args = (kwargs.pop(first),)
        method = methods.dispatch(args[0].__class__)
        try:
            return method(*args, **kwargs)
        except TypeError as error:
            blame_keyword(error, method, kwargs, f"{name}() for class {type(args[0]).__name__}")
            raise

    call_method.__name__ = call_method.__qualname__ = name
    vars(call_method).update(
        {key: vars(methods)[key] for key in ("register", "dispatch", "registry", "methods")}
    )
    return cast(Generic, call_method)


Methods = dict[type, dict[Any, Any]]
"""For each class, the function that each generic calls."""


summary = generic("summary")
coef = coefficients = generic("coef")
fitted = fitted_values = generic("fitted")
residuals = resid = generic("residuals")
predict = generic("predict")
vcov = generic("vcov")
confint = generic("confint")
anova = generic("anova")
update = generic("update")
formula = generic("formula", "x")
terms = generic("terms", "x")
model_frame = generic("model_frame", "formula")
model_matrix = generic("model_matrix")
nobs = generic("nobs")
deviance = generic("deviance")
df_residual = generic("df_residual")
sigma = generic("sigma")
weights = generic("weights")
logLik = generic("logLik")
extractAIC = generic("extractAIC", "fit")
plot = generic("plot", "x")
tidy = generic("tidy", "x")
glance = generic("glance", "x")
augment = generic("augment", "x")
drop1 = generic("drop1")
add1 = generic("add1")
rstandard = generic("rstandard", "model")
rstudent = generic("rstudent", "model")
cooks_distance = generic("cooks_distance", "model")
influence = generic("influence", "model")
family = generic("family")
jack_test = generic("jack_test")
plain_text = generic("print", variable="plain_text")
cell_text = generic("display", variable="cell_text")
