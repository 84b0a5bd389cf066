"""R's operators on whole values: arrays, tables and data frames, by position and with their labels."""

from typing import Any

import numpy as np

from rstyle.core.catalogue import FUNCTIONS
from rstyle.core.errors import RError, Unsupported, warn
from rstyle.core.labelled import Matrix, NamedVector
from rstyle.core.labels import is_default
from rstyle.core.printable import Printable
from rstyle.core.recycling import repeated
from rstyle.core.vector import Vector
from rstyle.functions.frames.data_frames import frame_of
from rstyle.functions.subscripts.brackets import is_fit, parts_of
from rstyle.functions.subscripts.cells import Cells, cells_of, like, value_of
from rstyle.functions.subscripts.sheet import Sheet
from rstyle.functions.vectors.combine import concatenate
from rstyle.functions.vectors.dates import SECONDS, automatic_units
from rstyle.functions.vectors.items import Items
from rstyle.functions.vectors.time_difference import TimeDifference, time_difference

ARITHMETIC = frozenset({"+", "-", "*", "/", "^", "%%", "%/%", "unary -", "unary +"})
LARGEST_INTEGER = 2**31 - 1


def _run(operator: str, *operands: Vector) -> Vector:
    compares = operator in ("<", ">", "<=", ">=")
    if operator not in ("==", "!=") and any(
        x.kind == "factor" and not (x.ordered and compares) for x in operands
    ):
        raise Unsupported(f"‘{operator.removeprefix('unary ')}’ not meaningful for factors")
    if operator in ("unary -", "unary !", "&", "|") and any(x.is_time for x in operands):
        raise RError(f"{operator} is not defined for dates")
    with np.errstate(all="ignore"):
        result: Vector = FUNCTIONS[operator].run(*operands)
    if result.kind == "integer" and (np.abs(result.values) > LARGEST_INTEGER).any():
        result.kind = "double"
    return result


def _shaping(operands: list[Cells]) -> list[Cells]:
    """The arrays among the operands that give the result its shape."""
    arrays, longest = [x for x in operands if x.is_array], max(x.size for x in operands)
    if len({x.shape for x in arrays}) > 1:
        shapes = " and ".join(" x ".join(map(str, x.shape)) for x in arrays)
        raise RError(f"non-conformable arrays: {shapes}")
    if arrays and arrays[0].size and not min(x.size for x in operands):
        return []
    if arrays and 1 < arrays[0].size < longest:
        raise RError(f"dims [product {arrays[0].size}] do not match the length of object [{longest}]")
    return [] if arrays and arrays[0].size == 1 < longest else arrays


def _on_cells(operator: str, operands: list[Cells]) -> Cells:
    arrays = _shaping(operands)
    flat = _run(operator, *(x.flat() for x in operands))
    if not arrays and len(flat) > 1 and any(x.is_array for x in operands):
        if operator not in ARITHMETIC:
            raise RError(f"dims [product 1] do not match the length of object [{len(flat)}]")
        order = "array-vector" if operands[0].is_array else "vector-array"
        warn(
            f"Recycling array of length 1 in {order} arithmetic is deprecated. Use c() or as.vector() instead."
        )
    if not arrays:
        names = (x.names for x in operands if x.names is not None and x.size == len(flat) and not x.is_array)
        return Cells(flat, [next(names, None)])
    labelled = next((x for x in arrays if any(axis is not None for axis in x.axes)), arrays[0])
    keeps_class = operator in ARITHMETIC and any(x.is_table for x in arrays)
    result = labelled.filled(flat)
    result.is_table = keeps_class
    return result


def _by_column(operand: Cells | Items | Sheet, frame: Sheet, operator: str) -> list[Cells]:
    """What each column of `frame` is paired with. A vector runs down one column after another."""
    rows, count = frame.rows, len(frame.names)
    if isinstance(operand, Sheet):
        if (operand.rows, len(operand.names)) != (rows, count):
            raise RError(f"‘{operator}’ only defined for equally-sized data frames")
        return [Cells.of(operand.column(j)) for j in range(count)]
    if isinstance(operand, Items):
        if len(operand.values) not in (1, count):
            raise RError(f"list of length {len(operand.values)} not meaningful")
        return [cells_of(item) for item in operand.values] * (count // len(operand.values))
    flat = operand.flat()
    if not len(flat) or flat.kind == "factor" or flat.is_time:
        raise Unsupported("a data frame cannot be paired with a factor, a date or a vector of length zero")
    if len(flat) == 1:
        return [operand] * count
    return [Cells.of(flat.holding(v)) for v in repeated(flat.values, rows * count).reshape(count, rows)]


def _on_frames(operator: str, operands: list[Cells | Items | Sheet]) -> Any:
    """Arithmetic gives a data frame, and anything else a matrix."""
    frames = [x for x in operands if isinstance(x, Sheet)]
    index = frames[0].index
    pairs = zip(*(_by_column(x, frames[0], operator) for x in operands), strict=True)
    columns = [_on_cells(operator, list(pair)).labelled() for pair in pairs]
    if any(column.is_matrix or len(column) != len(index) for column in columns):
        raise Unsupported("operators cannot take a data frame that has a matrix for a column")
    if operator in ARITHMETIC:
        return frame_of(list(zip(frames[0].names, columns, strict=True)), index)
    values = concatenate(columns).values.reshape(len(columns), len(index)).T
    named = not is_default(index)
    return value_of(
        Cells.of(Vector(values, "logical", index=index, named=named, columns=tuple(frames[0].names)))
    )


def _with_attributes(result: Cells, given: tuple[Any, ...]) -> Any:
    """The result of arithmetic has the class and the attributes of its operands."""
    for x in given:
        if isinstance(x, float) and isinstance(x, Printable) and x.attributes and result.shape == (1,):
            return type(x)(result.vector.item(), **vars(x))
    sources = [x for x in given if isinstance(x, (NamedVector, Matrix)) and x.shape == result.shape]
    special = (x for x in sources if x.attributes or type(x).r_text is not Printable.r_text)
    return like(next(special, None), result)


def _on_times(operator: str, given: tuple[Any, ...], operands: list[Cells]) -> Any:
    """For two dates or times, or a difference of them with anything."""
    units = [x.units for x in given if isinstance(x, TimeDifference)]
    times = {x.vector.kind for x in operands if x.vector.is_time}
    if len(times) > 1 or len(set(units)) > 1 or (units and times and (units, times) != (["days"], {"date"})):
        raise Unsupported("these times are in different units: convert them with as_numeric()")
    result = _on_cells(operator, operands)
    if operator not in ARITHMETIC or result.vector.is_time or (operator == "/" and len(units) == 2):
        return value_of(result)
    by_difference = isinstance(given[-1], TimeDifference) and operator == "/"
    if operator in ("^", "%%", "%/%") or by_difference or (operator == "*" and len(units) == 2):
        raise RError(f"'{operator}' not defined for these time differences: convert them with as_numeric()")
    if "datetime" in times:
        units = [automatic_units(result.vector.values)]
        result.vector = Vector(result.vector.values / SECONDS[units[0]])
    return time_difference(value_of(result), units[0] if units else "days")


def operate(operator: str, *given: Any) -> Any:
    """One of R's operators, by its name in the catalogue, on one or two values."""
    if any(is_fit(x) or callable(x) for x in given) or (given[0] is None and len(given) == 1):
        raise RError(
            "non-numeric argument to binary operator" if given[1:] else "invalid argument to unary operator"
        )
    operands = list(map(parts_of, given))
    cells = [x for x in operands if isinstance(x, Cells)]
    if operator == "%*%":
        return _matrix_product([] if any(x is None for x in given) else cells)
    if any(isinstance(x, Sheet) for x in operands):
        return _on_frames(operator, operands)
    if len(cells) < len(operands):
        error = RError if operator in ARITHMETIC else Unsupported
        raise error("non-numeric argument to binary operator: it is a list")
    if any(isinstance(x, TimeDifference) for x in given) or all(x.vector.is_time for x in cells):
        return _on_times(operator, given, cells)
    result = _on_cells(operator, cells)
    return _with_attributes(result, given) if operator in ARITHMETIC else value_of(result)


def _matrix_product(operands: list[Cells]) -> Any:
    if len(operands) < 2 or any(x.vector.coded for x in operands):
        raise RError("requires numeric/complex matrix/vector arguments")
    if all(len(x.shape) != 2 for x in operands) and operands[0].size not in (1, operands[1].size):
        raise RError(f"non-conformable arguments: lengths {operands[0].size} and {operands[1].size}")
    product = Cells.of(_run("%*%", *(x.labelled() if len(x.shape) == 2 else x.flat() for x in operands)))
    left, right = (x.titles if x.titles and len(x.shape) == 2 else None for x in operands)
    if left or right:
        product.titles = [left[0] if left else "", right[1] if right else ""]
    return value_of(product)
