"""Data from R's `.rds` and `.RData` files. rdata parses them; the values are built here."""

import re
import warnings
from collections.abc import MutableMapping
from dataclasses import replace
from itertools import starmap
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.convert import to_python
from rstyle.base.errors import RError, warn
from rstyle.base.frames import frame_of
from rstyle.base.labelled import Array, RList
from rstyle.base.names import make_unique
from rstyle.base.vector import Kind, Vector
from rstyle.printing.numbers import NOT_A_NUMBER
from rstyle.reading.source import contents

_KINDS: dict[str, Kind] = {"LGL": "logical", "INT": "integer", "REAL": "double"}
_LATIN1, _UTF8 = 1 << 2, 1 << 3  # flags of a string
_XDR = re.compile(rb"(RDX[23]\n)?X\n")
_NA_PAYLOAD = 1954  # the low word that tells R's NA from other NaNs


def _target(node: Any) -> Any:
    return node.referenced_object or node


class _Converter:
    def __init__(self, encoding: str | None) -> None:
        self.encoding = encoding or "utf-8"

    def _decoded(self, flags: int, raw: bytes | None) -> str | None:
        encoding = "utf-8" if flags & _UTF8 else "latin1" if flags & _LATIN1 else self.encoding
        try:
            return None if raw is None else raw.decode(encoding)
        except (UnicodeDecodeError, LookupError):
            raise RError(f"the text {raw!r} is not {encoding}: convert it in R with iconv()") from None

    def string(self, node: Any) -> str | None:
        return self._decoded(_target(node).info.gp, _target(node).value)

    def _text(self, items: list[Any]) -> Vector:
        """From the pairs of `QuickTextParser`, or from nodes."""
        are_pairs = bool(items) and isinstance(items[0], tuple)
        return Vector.of_strings(starmap(self._decoded, items) if are_pairs else map(self.string, items))

    def pairs(self, node: Any) -> dict[str, Any]:
        """The nodes of a pairlist, by name."""
        found = {}
        while node is not None and node.info.type.name == "LIST":
            found[str(self.string(_target(node.tag).value))], node = node.value
        return found

    def strings(self, node: Any) -> list[str]:
        value = None if node is None else self.value(node, "a label")
        return [] if value is None else ["NA" if label is None else label for label in value.strings()]

    def value(self, node: Any, what: str) -> Any:
        """A `Vector` for a vector or a matrix, and the final Python value for anything else."""
        node = _target(node)
        kind, attributes = node.info.type.name, self.pairs(node.attributes)
        classes = self.strings(attributes.get("class"))
        if kind in ("NIL", "NILVALUE"):
            return None
        if kind == "VEC" and "POSIXlt" not in classes:
            return self._list(node, attributes, classes, what)
        if kind == "STR":
            return self._shaped(self._text(node.value), attributes)
        if kind in _KINDS:
            return self._shaped(self._numbers(node, attributes, classes), attributes)
        name = classes[0] if classes else {"CLO": "function", "CPLX": "complex"}.get(kind, kind.lower())
        raise RError(f"{what} is an R object of class '{name}': only vectors, lists and data frames are read")

    def _numbers(self, node: Any, attributes: dict[str, Any], classes: list[str]) -> Vector:
        values = np.ma.filled(np.ma.asarray(node.value).astype(float), np.nan)
        if "integer64" in classes:  # bit64 keeps its integers in the bits of doubles
            whole = values.view(np.int64)
            return Vector(np.where(whole == np.iinfo(np.int64).min, np.nan, whole), "integer")
        if node.info.type.name == "REAL":
            is_na = values.view(np.uint64) & 0xFFFFFFFF == _NA_PAYLOAD
            values = np.where(np.isnan(values), np.where(is_na, np.nan, NOT_A_NUMBER), values)
        if "factor" in classes:
            codes = np.nan_to_num(values).astype(np.intp) - 1
            levels = make_unique(self.strings(attributes.get("levels")))
            return Vector(codes, "factor", tuple(levels), "ordered" in classes)
        if "POSIXct" in classes:
            zones = self.strings(attributes.get("tzone"))
            return Vector(values, "datetime", timezone=zones[0] if zones and zones[0] else "UTC")
        return Vector(values, "date" if "Date" in classes else _KINDS[node.info.type.name])

    def _shaped(self, vector: Vector, attributes: dict[str, Any]) -> Any:
        if "dim" not in attributes:
            names = self.strings(attributes.get("names"))
            return replace(vector, index=pd.Index(names), named=True) if names else vector
        shape = [int(size) for size in attributes["dim"].value]
        labels = attributes.get("dimnames")
        axes = [self.strings(axis) or None for axis in labels.value] if labels else [None] * len(shape)
        vector = replace(vector, values=vector.values.reshape(shape, order="F"))
        if len(shape) > 2:
            titles = self.strings(self.pairs(labels.attributes).get("names")) if labels else None
            return Array(vector.strings() if vector.coded else vector.values, axes, titles or None)
        if axes[0]:
            vector.index, vector.named = pd.Index(axes[0]), True
        if len(shape) == 2 and axes[1]:
            vector.columns = tuple(axes[1])
        return vector

    def _list(self, node: Any, attributes: dict[str, Any], classes: list[str], what: str) -> Any:
        names = self.strings(attributes.get("names"))
        keys = [names[j] if names and names[j] else str(j + 1) for j in range(len(node.value))]
        try:
            items = [
                self.value(item, f"'{key}' in {what}") for key, item in zip(keys, node.value, strict=True)
            ]
        except RError:
            if classes and "data.frame" not in classes:
                raise RError(f"{what} is an R object of class '{classes[0]}': only data is read") from None
            raise
        if "data.frame" in classes:
            return self._frame(list(zip(keys, items, strict=True)), attributes["row.names"], what)
        values = map(to_python, items)
        return RList(zip(make_unique(keys), values, strict=True)) if names else list(values)

    def _frame(self, columns: list[tuple[str, Any]], row_names: Any, what: str) -> pd.DataFrame:
        for name, column in columns:
            if not isinstance(column, Vector):
                raise RError(f"column '{name}' of {what} is a list: drop or unnest it in R")
        labels = self.value(row_names, what)
        if labels.coded:
            index = pd.Index(labels.strings())
        elif len(labels) == 2 and labels.missing()[0]:  # R's short form of 1 to n
            index = pd.RangeIndex(abs(int(labels.values[1])))
        else:
            index = pd.Index(labels.values.astype(np.int64) - 1)
        return pd.DataFrame(frame_of(columns, index))


def _parse(file: Any) -> tuple[Any, _Converter]:
    try:
        from rdata.parser import parse_data

        from rstyle.reading.xdr import QuickTextParser
    except ImportError:
        raise ImportError("reading R's data files needs rdata: pip install 'rstyle[rdata]'") from None
    held = contents(file)
    if isinstance(held, str):
        raise RError("the file is open as text: open it with 'rb'")
    try:
        if start := _XDR.match(held):
            parsed = QuickTextParser(memoryview(held)[start.end() :]).parse_all()
        else:
            with warnings.catch_warnings(action="ignore"):  # about the file's extension
                parsed = parse_data(held)
    except Exception as error:  # rdata has no error class of its own
        raise RError(f"unknown input format: the file is not R data, or is damaged ({error})") from error
    return parsed.object, _Converter(parsed.extra.encoding)


def readRDS(file: Any) -> Any:
    """The data frame, vector, matrix or list in a file that R's `saveRDS` wrote."""
    node, converter = _parse(file)
    if node.info.type.name == "LIST":
        raise RError("unknown input format: R's save() wrote this file, so read it with load()")
    return to_python(converter.value(node, "the file's value"))


def load(file: Any, envir: MutableMapping[str, Any] | None = None) -> RList:
    """The data in a file that R's `save` wrote, by name. `envir=globals()` also makes them variables."""
    node, converter = _parse(file)
    if node.info.type.name not in ("LIST", "NILVALUE"):
        raise RError(
            "bad restore file magic number: R's saveRDS() wrote this file, so read it with readRDS()"
        )
    objects = RList()
    for name, item in converter.pairs(node).items():
        try:
            objects[name] = to_python(converter.value(item, f"'{name}'"))
        except RError as error:
            warn(f"'{name}' is left out: {error}")
    if envir is not None:
        envir.update(objects)
    return objects
