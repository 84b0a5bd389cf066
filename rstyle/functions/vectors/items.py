"""Any value as the items of a list, which is how `lapply` and `c` see it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from rstyle.core.errors import Unsupported
from rstyle.core.from_python import as_typed
from rstyle.core.generics import by_class
from rstyle.core.labelled import Matrix
from rstyle.core.labels import labels_of
from rstyle.core.lists import ItemList, make_list
from rstyle.core.positions import Integer
from rstyle.core.printable import RList
from rstyle.core.table import table_or_none
from rstyle.core.to_python import plain_values, to_python
from rstyle.core.vector import NA, Vector
from rstyle.functions.fits import is_result
from rstyle.printing.display import list_items


class Items(NamedTuple):
    values: list[Any]
    names: Sequence[str] | None = None

    def pairs(self) -> list[tuple[str, Any]]:
        """Each value after its name, which may be ""."""
        return list(zip(self.names or [""] * len(self.values), self.values, strict=True))

    def picked(self, positions: Iterable[int]) -> "Items":
        chosen = list(positions)
        return Items([self.values[i] for i in chosen], self.names and [self.names[i] for i in chosen])

    def as_list(self) -> RList | ItemList:
        return RList() if self.names is not None and not self.values else make_list(*self)


@by_class
def item_names(x: object) -> Sequence[str] | None:
    """R's names for the items of a dict, or for the components of a fit or another result."""
    if isinstance(x, Mapping):
        return list(map(str, x))
    raise Unsupported(f"rstyle cannot tell the names that R has for the parts of this {type(x).__name__}")


def holds_items(x: object) -> bool:
    """Whether R would hold `x` as a list. A plain dict or Python list of scalars is a vector."""
    if isinstance(x, RList | ItemList):
        return True
    return list_items(list(x.values()) if isinstance(x, Mapping) else x) is not None


def has_columns(x: object) -> bool:
    """Whether `x` is a data frame, which R takes for a list of its columns."""
    return not isinstance(x, Matrix | Mapping) and table_or_none(x) is not None


def names_of(x: Vector) -> list[str] | None:
    return labels_of(x.index) if x.named and x.index is not None and not x.is_matrix else None


def single_values(x: Vector) -> list[Any]:
    """Python's scalars where they can tell the type, and otherwise vectors of one value."""
    x = x.flat()
    if x.kind == "double":
        return list(x.values.tolist())
    if x.kind == "factor" or x.is_time:
        whole = plain_values(x)
        return [whole[i : i + 1] for i in range(len(x))]
    if x.coded:
        return [pd.array([None], "string") if text is None else text for text in x.strings().tolist()]
    if x.kind == "logical":
        return [NA if value != value else bool(value) for value in x.values.tolist()]
    if not x.missing().any():
        return list(map(Integer, x.values.tolist()))
    return [pd.array([None], "Int64") if value != value else Integer(value) for value in x.values.tolist()]


def _column(x: Vector) -> Any:
    """Row labels stay behind, as R's column has no names."""
    return to_python(x if x.is_matrix else x.holding(x.values))


def items_of(x: Any) -> Items:
    """A list's items, a data frame's columns or a vector's values."""
    if isinstance(x, Mapping):
        return Items([to_python(item) for item in x.values()], item_names(x))
    if holds_items(x):
        return Items(list(x), getattr(x, "names", None))
    if has_columns(x) and (table := table_or_none(x)) is not None:
        return Items([_column(column) for _, column in table.items()], table.names)
    if callable(x) or (is_result(x) and not isinstance(x, float | str)):
        raise Unsupported(
            f"this {type(x).__name__} cannot be taken apart as a list: read its components by name"
        )
    vector = as_typed(x)
    values = list(x) if isinstance(x, list | tuple) and {*map(type, x)} == {int} else single_values(vector)
    return Items(values, names_of(vector))


def prefixed(name: str, inner: Sequence[str], several: bool | None = None) -> list[str]:
    """The names that `c` and `unlist` give to the values within an item: `a`, or `a.x`, `a2`, `a3`."""
    if not name:
        return list(inner)
    several = len(inner) > 1 if several is None else several
    return [f"{name}.{own}" if own else f"{name}{i}" if several else name for i, own in enumerate(inner, 1)]
