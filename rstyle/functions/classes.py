"""R's class and type of a value, and the `is.*` tests of them. A Python int is a double, as a typed 5 is in R."""

from types import NoneType
from typing import Any

from rstyle.core.aliases import Flag, Values, VectorLike
from rstyle.core.array import Array
from rstyle.core.errors import Unsupported
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.generics import by_class
from rstyle.core.labelled import BareMatrix, BareVector, Matrix, NamedVector
from rstyle.core.printable import Printable
from rstyle.core.strings import as_strings
from rstyle.core.to_python import to_python
from rstyle.core.vector import Vector
from rstyle.functions.frames.tabulation import GroupVector, OneWayTable
from rstyle.functions.subscripts.cells import cells_of
from rstyle.functions.vectors.combine import is_atomic_value, unclassed
from rstyle.functions.vectors.items import has_columns, holds_items

Classes = tuple[str, ...]

_CLASSES = {"double": ("numeric",), "date": ("Date",), "datetime": ("POSIXct", "POSIXt")}
_TYPES = {"factor": "integer", "date": "double", "datetime": "double"}
_MODES = {"integer": "numeric", "double": "numeric", "closure": "function", "language": "call"}
_UNCLASSED = {"matrix", "array", "list", "numeric", "integer", "logical", "character", "NULL", "function"}


@by_class
def classes_of(x: object) -> Classes:
    """Each kind of result with a class of its own in R registers it."""
    attributes = x.attributes if isinstance(x, Matrix) else {}
    if (isinstance(x, Printable) and type(x).r_text is not Printable.r_text) or "degree" in attributes:
        raise Unsupported(f"rstyle cannot tell R's class of this {type(x).__name__}")
    if x is None or callable(x):
        return ("NULL" if x is None else "function",)
    if has_columns(x) or holds_items(x):
        return ("data.frame" if has_columns(x) else "list",)
    if as_strings(x):
        return ("character",)
    if (ways := (vector := cells_of(x).vector).values.ndim) > 1:
        return ("matrix", "array") if ways == 2 else ("array",)
    return ("ordered",) * vector.ordered + _CLASSES.get(vector.kind, (vector.kind,))


def _text(words: Classes) -> str | Values:
    return words[0] if len(words) == 1 else to_python(Vector.of_strings(words))


def class_(x: object) -> str | Values:
    """R's class of `x`, such as `"numeric"` or `"data.frame"`; an array if it has several."""
    return _text(classes_of(x))


def inherits(x: object, what: VectorLike, which: Flag = False) -> bool | Values:
    """Whether `x` has any of the classes `what`; with `which`, the place of each among them, or 0."""
    own = classes_of(x)
    places = [own.index(name) + 1 if name in own else 0 for name in as_vector(what).strings()]
    return to_python(as_vector(places)) if scalar(which) else any(places)


def typeof(x: object) -> str:
    """How R stores `x`: `"double"`, `"integer"`, `"logical"`, `"character"`, `"list"` and so on."""
    if x is None or callable(x):
        return "NULL" if x is None else "closure"
    if kind := _kind(x):
        return _TYPES.get(kind, kind)
    own = classes_of(x)
    return "language" if {"formula", "call"} & {*own} else "character" if "table" in own else "list"


def mode(x: object) -> str:
    """As `typeof`, with `"numeric"` for both kinds of number."""
    return _MODES.get(stored := typeof(x), stored)


def _kind(x: object) -> str:
    if x is None or not is_atomic_value(x):
        return ""
    return "character" if as_strings(x) else cells_of(x).vector.kind


def _ways(x: Any) -> int:
    """The length of R's `dim` attribute, which a data frame lacks."""
    return len(cells.shape) if _kind(x) and (cells := cells_of(x)).is_array else 0


def is_null(x: object) -> bool:
    """Whether `x` is None, which is R's `NULL`."""
    return isinstance(x, NoneType)  # unlike `is`, this lets what `not_ported` returns refuse


def is_numeric(x: object) -> bool:
    """Whether `x` holds numbers. Factors, dates and logicals do not count."""
    return _kind(x) in ("integer", "double")


def is_double(x: object) -> bool:
    """Whether `x` is stored as doubles."""
    return typeof(x) == "double"


def is_integer(x: object) -> bool:
    """Whether `x` is stored as integers, and is no factor."""
    return _kind(x) == "integer"


def is_logical(x: object) -> bool:
    """Whether `x` holds TRUE and FALSE."""
    return _kind(x) == "logical"


def is_character(x: object) -> bool:
    """Whether `x` is text, and no factor."""
    return _kind(x) == "character"


def is_factor(x: object) -> bool:
    """Whether `x` is a factor."""
    return _kind(x) == "factor"


def is_ordered(x: object) -> bool:
    """Whether `x` is an ordered factor."""
    return is_factor(x) and as_vector(x).ordered


def is_atomic(x: object) -> bool:
    """Whether `x` is a vector, matrix or array of plain values."""
    return bool(_kind(x))


def is_list(x: object) -> bool:
    """Whether R holds `x` as a list, as it does a data frame or a fit."""
    return typeof(x) == "list"


def is_data_frame(x: object) -> bool:
    """Whether `x` is a data frame, and no matrix."""
    return has_columns(x)


def is_matrix(x: object) -> bool:
    """Whether `x` is a matrix or a two-way table."""
    return _ways(x) == 2


def is_array(x: object) -> bool:
    """Whether `x` is an array, a matrix or a table."""
    return _ways(x) > 0


def is_table(x: object) -> bool:
    """Whether `x` is a table of counts."""
    return bool(_kind(x)) and "table" in classes_of(x)


def is_function(x: object) -> bool:
    """Whether `x` can be called."""
    return callable(x)


def is_vector(x: object, mode: str = "any") -> bool:
    """Whether `x` is a vector or a list with no attribute but names, and of this `mode`."""
    if not (_kind(x) or holds_items(x)) or (isinstance(x, Printable) and x.attributes):
        return False
    (own, *others), wanted = classes_of(x), scalar(mode)
    is_bare = not others and own in _UNCLASSED and own != "array"
    return is_bare and wanted in ("any", typeof(x), _MODES.get(typeof(x)))


def isTRUE(x: object) -> bool:
    """Whether `x` is one TRUE and nothing else."""
    return is_logical(x) and as_vector(x).values.ravel().tolist() == [1]


def isFALSE(x: object) -> bool:
    """Whether `x` is one FALSE and nothing else."""
    return is_logical(x) and as_vector(x).values.ravel().tolist() == [0]


def unclass(x: object) -> Values:
    """`x` without its class: a factor as its codes from 1, a date as its number, a table as an array."""
    own = classes_of(x)
    if set(own) <= _UNCLASSED:
        return x
    if isinstance(x, Array):
        return Array(x.values.copy(), x.axes, x.titles)
    if isinstance(x, Matrix):
        return (BareMatrix if isinstance(x, BareMatrix) else Matrix)(x.copy()).with_attributes(x.attributes)
    if isinstance(x, NamedVector) and "table" in own:
        return (GroupVector if isinstance(x, OneWayTable) else NamedVector)(x.copy())
    if not {"factor", "Date"} & {*own}:
        raise Unsupported(
            f"unclass() cannot take apart an object of class {own[0]}: read its components by name"
        )
    vector = as_vector(x)
    codes = to_python(unclassed(vector))
    if "Date" in own:
        return codes
    levels = to_python(Vector.of_strings(vector.levels))
    return (NamedVector if vector.named else BareVector)(codes).with_attributes({"levels": levels})
