"""R's graphical parameters: colours, symbols and line types, in matplotlib's terms."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd

from rstyle.core.checks import checked_number
from rstyle.core.errors import RError, did_you_mean
from rstyle.core.from_python import as_vector
from rstyle.core.keywords import unused_argument
from rstyle.core.vector import Floats
from rstyle.plots.session import DEFAULTS, device_in_force
from rstyle.plots.session import font_size as font_size

PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "gray62")
POINTS_PER_LWD = 0.75
LITERAL: dict[str, Any] = {"parse_math": False, "usetex": False}
"""Text properties under which `cars$speed` and `a_b` stay as they are."""
_LINE_NAMES = ("blank", "solid", "dashed", "dotted", "dotdash", "longdash", "twodash")
_DASHES = ("", "44", "13", "1343", "73", "2262")
"""Lengths of dashes and gaps, for the line types from solid on."""
_TYPES = ("p", "l", "b", "c", "o", "h", "s", "S", "n")
_CAPS = {"round": "round", "butt": "butt", "square": "projecting", 0: "round", 1: "butt", 2: "projecting"}
_FAMILIES = {
    "sans": "sans-serif", "Helvetica": "sans-serif", "Arial": "sans-serif", "Times": "serif",
    "Times New Roman": "serif", "mono": "monospace", "Courier": "monospace",
}  # fmt: skip
BOX_SIDES = {
    "o": "bottom left top right", "l": "bottom left", "7": "top right", "c": "bottom left top",
    "[": "bottom left top", "]": "bottom top right", "u": "bottom left right", "n": "",
}  # fmt: skip
"""For each value of `bty`."""
_CHOICES: dict[str, Collection[Any]] = {
    "log": ("", "x", "y", "xy", "yx"),
    "bty": (*BOX_SIDES, "O", "L", "C", "U"),
    "las": range(4),
    "lend": list(_CAPS),
    "pty": ("m", "s"),
    **dict.fromkeys(("xaxt", "yaxt"), ("s", "l", "t", "n", "none")),
    **dict.fromkeys(("xaxs", "yaxs"), ("r", "i")),
    **dict.fromkeys(("font_main", "font_lab", "font_axis", "font_sub"), range(1, 5)),
}
_TEXT_COLOURS = ("fg", "col_main", "col_lab", "col_axis", "col_sub")


@cache
def _named_colours() -> dict[str, str]:
    rows = files("rstyle.plots").joinpath("colours.txt").read_text("ascii").splitlines()
    return dict(row.split() for row in rows) | {"transparent": "none"}


def colour(value: str | float) -> tuple[float, float, float, float]:
    """RGBA for a place in R's palette, one of R's names, or anything that matplotlib knows."""
    from matplotlib.colors import to_rgba

    if not isinstance(value, str) or value.isdecimal():
        if not 0 <= float(value) < np.inf:
            raise RError(f"numerical color values must be >= 0, found {value}")
        value = PALETTE[(int(value) - 1) % len(PALETTE)] if int(value) else "transparent"
    try:
        return to_rgba(_named_colours().get(value.lower().replace(" ", ""), value))
    except ValueError:
        raise RError(f"invalid color name '{value}'{did_you_mean(value, _named_colours())}") from None


def distinct(value: Any, name: str) -> tuple[np.ndarray, list[Any]]:
    """Codes, with -1 for NA, into a parameter's distinct strings or numbers. A factor counts from 1."""
    if type(value) is str or (type(value) in (int, float) and value == value):
        return np.zeros(1, np.intp), [value if type(value) is str else float(value)]
    if isinstance(value, list | tuple) and any(isinstance(item, str) for item in value):
        codes, values = pd.factorize(np.array(value, dtype=object))  # names and numbers may be mixed
        return codes, values.tolist()
    vector = as_vector(value, f"'{name}'").flat()
    if not len(vector):
        raise RError(f"graphical parameter '{name}' has no values")
    if vector.coded:
        levels = vector.levels if vector.kind == "character" else range(1, len(vector.levels) + 1)
        return vector.values, list(levels)
    codes, numbers = pd.factorize(vector.values)
    return codes, numbers.tolist()


def colours(value: Any, name: str = "col") -> Floats:
    """One RGBA row for each value; NA is transparent."""
    codes, values = distinct(value, name)
    return np.array([*map(colour, values), (0.0, 0.0, 0.0, 0.0)])[codes]


def line_type(value: str | float | None) -> Any:
    if value in _LINE_NAMES:
        value = _LINE_NAMES.index(value)
    if isinstance(value, str) and len(value) > 1:
        if not re.fullmatch(r"([1-9A-Fa-f]{2}){1,4}", value):
            raise RError(f"invalid line type '{value}': use 0 to 6, hex digits or {', '.join(_LINE_NAMES)}")
        pattern = value
    elif value is None or value in (0, "0"):
        return "none"
    elif str(value)[:1].isdecimal():
        pattern = _DASHES[(int(value) - 1) % len(_DASHES)]
    else:
        raise RError(f"invalid line type {value!r}: use 0 to 6, hex digits or {', '.join(_LINE_NAMES)}")
    return (0, tuple(1.25 * int(digit, 16) for digit in pattern)) if pattern else "solid"


def nth(value: Any, position: int) -> Any:
    """A parameter's value for one line or label, recycled as in R."""
    if isinstance(value, list | tuple | range) or (isinstance(value, np.ndarray) and value.ndim == 1):
        value = [value[position % len(value)]] if len(value) else []
    elif type(value) in (int, str) or (type(value) is float and value == value):
        return value
    elif not np.isscalar(value):
        vector = as_vector(value).flat()
        value = vector.take(np.array([position % len(vector)]))
    codes, values = distinct(value, "parameter")
    return [*values, None][codes[0]]


def one_letter_each(value: Any) -> Any:
    """In `matplot` and `legend`, a string of types or symbols has one for each series."""
    return list(value) if isinstance(value, str) and value else value


MARKS = ("type", "pch", "col", "bg", "cex", "lty", "lwd")
STROKES = ("col", "lty", "lwd")
_OF_ANY_MARK = ("xpd", "lend")
_NOT_FROM_PAR = ("bg", "cex")
"""In `par` these mean the page's colour and the size of everything."""


@dataclass(frozen=True)
class Look:
    """The graphical parameters that R passes through `...`."""

    type: Any = "p"
    pch: Any = 1
    col: Any = 1
    bg: Any = 0
    cex: Any = 1
    lty: Any = 1
    lwd: Any = 1
    main: Any = ""
    sub: Any = ""
    xlab: Any = ""
    ylab: Any = ""
    xlim: Any = None
    ylim: Any = None
    log: str = ""
    asp: float | None = None
    las: int = 1
    xaxt: str = "s"
    yaxt: str = "s"
    bty: str = "o"
    cex_main: float = 1.2
    cex_lab: float = 1.0
    cex_axis: float = 1.0
    cex_sub: float = 1.0
    font_main: int = 2
    font_lab: int = 1
    font_axis: int = 1
    font_sub: int = 1
    col_main: Any = None
    col_lab: Any = None
    col_axis: Any = None
    col_sub: Any = None
    fg: Any = None
    """None, here and for the colours of text, leaves matplotlib's own."""
    font: Any = 1
    family: str = ""
    adj: Any = 0.5
    srt: float = 0.0
    axes: bool = True
    frame_plot: bool | None = None
    ann: bool = True
    xaxs: str = "r"
    yaxs: str = "r"
    pty: str = "m"
    mgp: Any = DEFAULTS["mgp"]
    tcl: float = DEFAULTS["tcl"]
    tck: float = np.nan
    lend: Any = None
    xpd: Any = False
    """True or NA lets marks leave the panel."""

    @classmethod
    def of(cls, given: Mapping[str, Any], allowed: Collection[str] = (), /, **defaults: Any) -> "Look":
        """`given` over `defaults` over `par`, checked before anything is drawn. None stands for the default."""
        every = [parameter.name for parameter in fields(cls)]
        allowed = [*allowed, *_OF_ANY_MARK] if allowed else every
        for name in given:
            if name not in allowed:
                raise unused_argument(name, allowed, f'"{name}" is not a graphical parameter')
        settings = device_in_force().changes.items()
        defaults = {name: v for name, v in settings if name in every and name not in _NOT_FROM_PAR} | defaults
        look = cls(**(defaults | {name: value for name, value in given.items() if value is not None}))
        look._check()
        return look

    def _check(self) -> None:
        from rstyle.plots.symbols import symbol

        for kind in distinct(self.type, "type")[1]:
            if kind not in _TYPES:
                raise RError(f"invalid plot type {kind!r}: use one of {', '.join(_TYPES)}")
        for name, convert in (("col", colour), ("bg", colour), ("lty", line_type), ("pch", symbol)):
            for value in distinct(getattr(self, name), name)[1]:
                convert(value)
        for name in ("cex", "lwd"):
            if (as_vector(getattr(self, name)).numbers(f"'{name}'") < 0).any():
                raise RError(f"graphical parameter '{name}' must not be negative")
        for name, limits in (("xlim", self.xlim), ("ylim", self.ylim)):
            ends = np.zeros(2) if limits is None else as_vector(limits).numbers(f"'{name}'")
            if ends.shape != (2,) or not np.isfinite(ends).all():
                raise RError(f"invalid '{name}' value: give two finite numbers")
        for name, valid in _CHOICES.items():
            if (value := getattr(self, name)) is not None and (np.size(value) != 1 or value not in valid):
                raise RError(f'invalid value specified for graphical parameter "{name}"')
        for name in _TEXT_COLOURS:
            if (value := getattr(self, name)) is not None:
                colours(value, name)
        for name in ("cex_main", "cex_lab", "cex_axis", "cex_sub"):
            checked_number(getattr(self, name), name, 0)
        for name, sizes in (("mgp", [3]), ("adj", [1, 2]), ("srt", [1]), ("tcl", [1]), ("tck", [1])):
            if len(as_vector(getattr(self, name)).numbers(f"'{name}'")) not in sizes:
                raise RError(f'graphical parameter "{name}" has the wrong length')

    def but(self, **changes: Any) -> "Look":
        return replace(self, **changes)

    def series(self, position: int) -> "Look":
        """The look of one of several lines."""
        chosen = {name: nth(getattr(self, name), position) for name in MARKS}
        return self.but(**{name: np.nan if value is None else value for name, value in chosen.items()})

    def stroke(self, position: int = 0) -> dict[str, Any]:
        """matplotlib's properties for a line."""
        return {
            "color": colour(nth(self.col, position) or 0),
            "linestyle": line_type(nth(self.lty, position)),
            "linewidth": POINTS_PER_LWD * (nth(self.lwd, position) or 0),
            **({} if self.lend is None else {"solid_capstyle": _CAPS[self.lend]}),
            **self.clipping,
        }

    @property
    def clipping(self) -> dict[str, Any]:
        return {"clip_on": False} if self.xpd else {}

    def lettering(self, part: str = "", position: int = 0) -> dict[str, Any]:
        """matplotlib's properties for text in the panel, or for the `part` "main", "sub", "lab" or "axis"."""
        cex, col, font = (
            getattr(self, f"{name}_{part}" if part else name) for name in ("cex", "col", "font")
        )
        font = nth(font, position)
        return {
            "size": font_size((nth(cex, position) or 1) * (0.9 if part == "axis" else 1)),
            "weight": "bold" if font in (2, 4) else "normal",
            "style": "italic" if font in (3, 4) else "normal",
            **({} if col is None else {"color": colour(nth(col, position) or 0)}),
            **({"family": _FAMILIES.get(self.family, self.family)} if self.family else {}),
        }
