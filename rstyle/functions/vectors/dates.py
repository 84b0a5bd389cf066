"""Reading, writing and taking apart dates and times. A time without a zone counts as UTC."""

import re
import zoneinfo
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, overload

import numpy as np
import pandas as pd

from rstyle.core.aliases import Flag, Pandas, Values, VectorLike
from rstyle.core.checks import match_arg
from rstyle.core.errors import RError
from rstyle.core.from_python import as_vector, scalar
from rstyle.core.r_function import r_function, raw
from rstyle.core.recycling import recycled, result_of
from rstyle.core.vector import SECONDS_PER_DAY, Floats, Vector, timestamps

_DATE_FORMATS = ("%Y-%m-%d", "%Y/%m/%d")
_TIME_FORMATS = tuple(day + time for time in (" %H:%M:%OS", " %H:%M", "") for day in _DATE_FORMATS)
_SHORTHANDS = {"%F": "%Y-%m-%d", "%T": "%H:%M:%S", "%R": "%H:%M", "%D": "%m/%d/%y", "%e": "%d", "%OS": "%S"}
SECONDS = {"secs": 1, "mins": 60, "hours": 3600, "days": SECONDS_PER_DAY, "weeks": 7 * SECONDS_PER_DAY}


def _elapsed(moments: pd.DatetimeIndex) -> Floats:
    return np.asarray((moments.to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "s"))


def _read(texts: Sequence[str], format: str) -> Floats:
    """Seconds since 1970 on the clock that the texts show. As in R, what follows the format is ignored."""
    spelled = re.sub("%OS|%.", lambda code: _SHORTHANDS.get(code[0], code[0]), format)
    seconds = np.full(len(texts), np.nan)
    for attempt in [spelled + ".%f"] * format.endswith("%OS") + [spelled]:
        # pandas would find the format anywhere in a text, so a mark ties it to the start.
        marked = pd.Index(["\1" + text.lstrip() for text in texts], dtype=object)
        moments = pd.to_datetime(marked, format="\1" + attempt, exact=False, errors="coerce", utc=True)
        seconds = np.where(np.isnan(seconds), _elapsed(moments.tz_localize(None)), seconds)
    return seconds


def _parsed(x: Vector, format: Any, formats: Any) -> Floats:
    """Without a `format`, each text is read by the first of `formats` that fits it, whatever the other rows."""
    texts, seconds = np.array(x.levels, dtype=object), np.full(len(x.levels) + 1, np.nan)
    for tried in as_vector(formats).strings() if format is None else [scalar(format)]:
        if len(unread := np.flatnonzero(np.isnan(seconds[:-1]))):
            seconds[unread] = _read(texts[unread].tolist(), tried)
    first = next((code for code in x.values.flat if code >= 0 and texts[code]), None)
    if format is None and first is not None and np.isnan(seconds[first]):
        raise RError(
            f"character string is not in a standard unambiguous format: give format= to read {texts[first]!r}"
        )
    return seconds[x.values]


def _zone(tz: Any) -> str | None:
    if not (name := scalar(tz)):
        return None
    try:
        zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, TypeError, OSError):
        raise RError(f'unknown time zone {name!r}: use a name such as "Europe/Paris"') from None
    return str(name)


def _clock(x: Vector, timezone: str | None) -> Floats:
    """The seconds that a clock in `timezone` shows at each moment."""
    return _elapsed(timestamps(x.values, timezone).tz_localize(None))


@overload
def as_Date(
    x: Pandas,
    format: str | None = None,
    tryFormats: VectorLike = _DATE_FORMATS,
    *,
    origin: VectorLike | None = None,
    tz: str = "UTC",
) -> pd.Series: ...
@overload
def as_Date(
    x: VectorLike,
    format: str | None = None,
    tryFormats: VectorLike = _DATE_FORMATS,
    *,
    origin: VectorLike | None = None,
    tz: str = "UTC",
) -> pd.arrays.PeriodArray: ...
@r_function("rowwise", fixed=("format", "tryFormats"))
def as_Date(
    x: VectorLike,
    format: str | None = None,
    tryFormats: VectorLike = _DATE_FORMATS,
    *,
    origin: VectorLike | None = None,
    tz: str = "UTC",
) -> Vector | pd.Series | pd.arrays.PeriodArray:
    """Dates, from text, times, or days since `origin` (by default 1970). They count in days."""
    x = as_vector(x).flat()
    if x.coded:
        days = np.floor(_parsed(x, format, tryFormats) / SECONDS_PER_DAY)
    elif x.kind == "datetime":
        days = np.floor(_clock(x, _zone(tz) or x.timezone) / SECONDS_PER_DAY)
    else:
        # R takes a number's second argument as the origin.
        origin = format if origin is None else origin
        days = x.values if origin is None or x.kind == "date" else x.values + raw(as_Date)(origin).values
    return x.like(days, "date")


@overload
def as_POSIXct(
    x: Pandas,
    tz: str = "",
    format: str | None = None,
    tryFormats: VectorLike = _TIME_FORMATS,
    *,
    origin: VectorLike | None = None,
) -> pd.Series: ...
@overload
def as_POSIXct(
    x: VectorLike,
    tz: str = "",
    format: str | None = None,
    tryFormats: VectorLike = _TIME_FORMATS,
    *,
    origin: VectorLike | None = None,
) -> pd.arrays.DatetimeArray: ...
@r_function("rowwise", fixed=("format", "tryFormats"))
def as_POSIXct(
    x: VectorLike,
    tz: str = "",
    format: str | None = None,
    tryFormats: VectorLike = _TIME_FORMATS,
    *,
    origin: VectorLike | None = None,
) -> Vector | pd.Series | pd.arrays.DatetimeArray:
    """Times, from text, dates, or seconds since `origin` (by default 1970). They count in seconds."""
    x, timezone = as_vector(x).flat(), _zone(tz)
    if x.coded:
        seconds = _parsed(x, format, tryFormats)
        if timezone and "%z" not in (scalar(format) or ""):
            summer = np.ones(len(seconds), dtype=bool)
            local = timestamps(seconds, None).tz_localize(timezone, ambiguous=summer, nonexistent="NaT")
            seconds = _elapsed(local.tz_convert(None))
    elif x.kind == "date":
        seconds = x.values * SECONDS_PER_DAY
    else:
        seconds = (
            x.values if origin is None or x.kind == "datetime" else x.values + raw(as_POSIXct)(origin).values
        )
    result = x.like(seconds, "datetime")
    result.timezone = timezone or x.timezone
    return result


def _distinct_moments(x: Any) -> tuple[Vector, Any, pd.DatetimeIndex]:
    x = as_vector(x)
    if not x.is_time:
        raise RError("expected dates or times: convert the values with as.Date() or as.POSIXct()")
    codes, distinct = pd.factorize(x.values.ravel(order="F"))
    return x, codes, timestamps(distinct * (SECONDS_PER_DAY if x.kind == "date" else 1), x.timezone)


def _as_text(x: Vector, codes: Any, labels: Any) -> Vector:
    return replace(Vector.of_codes(codes, labels), index=None if x.is_matrix else x.index)


@r_function("rowwise")
def strftime(x: VectorLike, format: str = "") -> Vector | Values:
    """Dates or times as text, by the codes of C's `strftime`."""
    x, codes, moments = _distinct_moments(x)
    usual = "%Y-%m-%d" if (moments == moments.normalize()).all() else "%Y-%m-%d %H:%M:%S"
    return _as_text(x, codes, moments.strftime(scalar(format) or usual).to_numpy(object))


@r_function("rowwise")
def months(x: VectorLike, abbreviate: Flag = False) -> Vector | Values:
    """The English name of each date's month."""
    x, codes, moments = _distinct_moments(x)
    return _as_text(
        x, codes, (name[: 3 if scalar(abbreviate) else None] for name in moments.month_name().tolist())
    )


@r_function("rowwise")
def weekdays(x: VectorLike, abbreviate: Flag = False) -> Vector | Values:
    """The English name of each date's day of the week."""
    x, codes, moments = _distinct_moments(x)
    return _as_text(
        x, codes, (name[: 3 if scalar(abbreviate) else None] for name in moments.day_name().tolist())
    )


@r_function("rowwise")
def quarters(x: VectorLike) -> Vector | Values:
    """Each date's quarter, from `Q1` to `Q4`."""
    x, codes, moments = _distinct_moments(x)
    return _as_text(x, codes, (f"Q{quarter}" for quarter in moments.quarter))


def automatic_units(seconds: Floats) -> str:
    """R's choice for differences of times: the largest unit up to days that the smallest one reaches."""
    smallest = np.nanmin(np.abs(seconds), initial=np.inf)
    reached = [unit for unit in ("mins", "hours", "days") if SECONDS[unit] <= smallest < np.inf]
    return reached[-1] if reached else "secs"


@r_function("transform", fixed=("tz", "units"))
def difftime(time1: VectorLike, time2: VectorLike, tz: str = "", units: str = "auto") -> Vector | Values:
    """`time1 - time2` as plain numbers of `units`: secs, mins, hours, days or weeks."""
    first, second = raw(as_POSIXct)(time1, tz), raw(as_POSIXct)(time2, tz)
    seconds = np.subtract(*recycled(first.values, second.values))
    units = match_arg(scalar(units), ("auto", *SECONDS), "units")
    units = automatic_units(seconds) if units == "auto" else units
    result = result_of(seconds / SECONDS[units], "double", first, second)
    result.learned = {"units": units}
    return result
