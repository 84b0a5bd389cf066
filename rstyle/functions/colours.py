"""Colours as R's strings of hexadecimal digits."""

import colorsys

import numpy as np

from rstyle.core.aliases import Count, Flag, Number, Values, VectorLike
from rstyle.core.checks import checked_number, count_of
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.notation import format_number
from rstyle.core.r_function import r_function, raw
from rstyle.core.vector import Vector


@r_function("rowwise")
def rgb(
    red: VectorLike,
    green: VectorLike | None = None,
    blue: VectorLike | None = None,
    alpha: VectorLike | None = None,
    names: VectorLike | None = None,
    maxColorValue: Number = 1,
) -> Vector | str | Values:
    """Colours such as `"#FF000080"` from intensities up to `maxColorValue`. `red` alone may have three columns."""
    given = [as_vector(part).numbers("rgb") for part in (red, green, blue) if part is not None]
    if len(given) == 1 and given[0].ndim == 2:
        given = list(given[0].T[:3])
    if len(given) != 3:
        raise RError("rgb() needs 'red', 'green' and 'blue', or a matrix with a column for each")
    given += [] if alpha is None else [as_vector(alpha).numbers("rgb")]
    count, top = (
        max(part.size for part in given) * all(part.size for part in given),
        float(scalar(maxColorValue)),
    )
    levels = np.column_stack([np.resize(part, count) for part in given])
    if len(wrong := levels[~((levels >= 0) & (levels <= top))]):
        raise RError(f"color intensity {format_number(wrong[0])}, not in [0,{top:g}]")
    codes = (levels if top == 255 else 255 * (levels / top) + 0.5).astype(np.uint8)
    colours = Vector.of_strings(
        "#" + digits for digits in codes.tobytes().hex(" ", codes.shape[1]).upper().split()
    )
    return colours if names is None else colours.with_names(as_vector(names).strings())


@r_function("rowwise")
def gray(level: VectorLike, alpha: VectorLike | None = None) -> Vector | str | Values:
    """Greys from 0 for black to 1 for white."""
    levels = as_vector(level).numbers("gray")
    if not ((levels >= 0) & (levels <= 1)).all():
        raise RError("invalid gray level, must be in [0,1].")
    return raw(rgb)(levels.ravel(), levels.ravel(), levels.ravel(), alpha)


@r_function("rowwise")
def grey(level: VectorLike, alpha: VectorLike | None = None) -> Vector | str | Values:
    """The same as `gray`."""
    return raw(gray)(level, alpha)


@r_function("whole", "gray.colors", "grey.colors")
def gray_colors(
    n: Count,
    start: Number = 0.3,
    end: Number = 0.9,
    gamma: Number = 2.2,
    alpha: VectorLike | None = None,
    rev: Flag = False,
) -> Vector | Values:
    """`n` greys from dark to light, in steps that look even."""
    power = checked_number(gamma, "gamma", 0)
    ends = [checked_number(level, name, 0, 1) ** power for level, name in ((start, "start"), (end, "end"))]
    levels = np.linspace(ends[0], ends[1], count_of(n, "n")) ** (1 / power)
    return raw(gray)(levels[::-1] if scalar(rev) else levels, alpha)


@r_function("whole")
def rainbow(
    n: Count,
    s: Number = 1,
    v: Number = 1,
    start: Number = 0,
    end: Number | None = None,
    alpha: VectorLike | None = None,
    rev: Flag = False,
) -> Vector | Values:
    """`n` colours around the circle of hues, from red."""
    count, first = count_of(n, "n"), checked_number(start, "start", 0, 1)
    last = max(1, count - 1) / max(1, count) if end is None else checked_number(end, "end", 0, 1)
    hues = np.linspace(first, last + (first > last), count) % 1
    shade = checked_number(s, "s", 0, 1), checked_number(v, "v", 0, 1)
    levels = np.reshape([colorsys.hsv_to_rgb(hue, *shade) for hue in hues], (count, 3))
    return raw(rgb)(levels[::-1] if scalar(rev) else levels, alpha=alpha)
