"""The cubic spline of Forsythe, Malcolm and Moler (1977), which is R's default."""

import numpy as np

from rstyle.numerics.columns import Floats


def _third_derivative(x: Floats, y: Floats) -> float:
    """Of the cubic through four points; zero for three."""
    for order in range(1, 4):
        y = np.diff(y) / (x[order:] - x[:-order])
    return 6 * float(y.sum())


def fmm_spline(x: Floats, y: Floats, at: Floats) -> Floats:
    """Interpolate at rising `x`. Each end has the third derivative of the cubic through its four points."""
    count, gaps = len(x), np.diff(x)
    slopes, curvature = np.diff(y) / gaps, np.zeros(count)
    if count > 2:
        system, right, inner = np.zeros((count, count)), np.empty(count), np.arange(1, count - 1)
        system[inner, inner - 1], system[inner, inner + 1] = gaps[:-1], gaps[1:]
        system[inner, inner], right[inner] = 2 * (gaps[:-1] + gaps[1:]), 6 * np.diff(slopes)
        system[0, :2], right[0] = (-gaps[0], gaps[0]), gaps[0] ** 2 * _third_derivative(x[:4], y[:4])
        system[-1, -2:], right[-1] = (-gaps[-1], gaps[-1]), gaps[-1] ** 2 * _third_derivative(x[-4:], y[-4:])
        curvature = np.linalg.solve(system, right).astype(float)
    i = np.clip(np.searchsorted(x, at) - 1, 0, count - 2)
    past, short = at - x[i], x[i + 1] - at
    bend = curvature[i] * (gaps[i] + short) + curvature[i + 1] * (gaps[i] + past)
    return y[i] + past * slopes[i] - past * short * bend / (6 * gaps[i])
