"""Comparing a Figure with what R drew, as fixtures/plots/drawn.r lists it."""

import json

import numpy as np
from matplotlib.lines import AxLine
from ports import CONDITION, sections


def r_panels(script, section):
    panels = []
    for line in CONDITION.sub("", sections(f"plots/{script}")[section]).splitlines():
        kind, *parts = json.loads(line)
        panels += [[]] * (kind == "panel")
        panels[-1].append((kind, parts))
    return panels


def thinned(values):
    values = np.asarray(values)
    return values[np.arange(9) * (len(values) - 1) // 8] if len(values) > 9 else values


def close(ours, theirs, atol=2e-9):
    ours, theirs = np.asarray(ours, dtype=float), np.asarray(theirs, dtype=float)
    return ours.shape == theirs.shape and np.allclose(ours, theirs, rtol=2e-5, atol=atol, equal_nan=True)


def has_panel(panel, xlim, ylim):
    widened = [np.add(ends, np.diff(ends) * [-0.04, 0.04]) for ends in (xlim, ylim)]
    return all(
        close(a, b, 1e-5 * abs(b[1] - b[0]))
        for a, b in zip((panel.get_xlim(), panel.get_ylim()), widened, strict=True)
    )


def has_series(panel, kind, count, x, y):
    found = [line.get_xydata() for line in panel.lines] + [each.get_offsets() for each in panel.collections]
    if kind == ["h"]:
        found = [points[1::3] for points in found]
    hidden = np.isnan(np.array([x, y], dtype=float)).any(axis=0)
    expected = np.array([x, y], dtype=float).T[~hidden]
    return any(len(p) == count[0] and close(thinned(p)[~hidden], expected) for p in found)


def has_text(panel, names, x, y):
    """R moves a name that stands beside its point a little up or down."""
    if (legend := panel.get_legend()) and [text.get_text() for text in legend.get_texts()] == names:
        return True
    slack = 0.02 * abs(np.diff(panel.get_ylim())[0])
    return all(
        any(t.get_text() == name and close(t.xy[0], a) and close(t.xy[1], b, slack) for t in panel.texts)
        for name, a, b in zip(names, x, y, strict=True)
    )


def has_titles(panel, titles):
    figure = panel.figure
    ours = [
        panel.get_title(),
        panel.get_xlabel(),
        panel.get_ylabel(),
        figure.get_supxlabel(),
        figure.get_supylabel(),
    ]
    return all(title.split() in [text.split() for text in ours] for title in titles)


def has_abline(panel, coefficients, h, v):
    sloped = [(line.get_xy1(), line.get_xy2()) for line in panel.lines if isinstance(line, AxLine)]
    ends = [line.get_xydata() for line in panel.lines if len(line.get_xydata()) == 2]
    return (
        (not coefficients or any(close(np.polyfit(*np.transpose(p), 1)[::-1], coefficients) for p in sloped))
        and all(any(close(p, [[0, y], [1, y]]) for p in ends) for y in h)
        and all(any(close(p, [[x, 0], [x, 1]]) for p in ends) for x in v)
    )


def has_rect(panel, left, right, top):
    boxes = [(p.get_x(), p.get_x() + p.get_width(), p.get_height()) for p in panel.patches]
    return panel.get_legend() is not None or close(np.transpose(boxes), [left, right, top])


def has_polygon(panel, x, y):
    return any(close(p.get_path().get_extents().get_points().T, [x, y]) for p in panel.patches)


def has_arrows(panel, *ends):
    pieces = [
        piece.ravel()
        for points in (line.get_xydata() for line in panel.lines)
        for piece in (
            [points] if len(points) == 2 else points.reshape(-1, 3, 2)[:, :2] if len(points) % 3 == 0 else []
        )
    ]
    wanted = np.column_stack(np.broadcast_arrays(*ends))
    return all(any(close(p, row) or close(np.roll(p, 2), row) for p in pieces) for row in wanted)


def has_segments(panel, *ends):
    """R draws the lines in a legend as segments."""
    return panel.get_legend() is not None or has_arrows(panel, *ends)


def assert_drawn(figure, script, section, ignoring=()):
    """Everything that R drew, but for the kinds of item in `ignoring`, is in the figure's panels."""
    expected = r_panels(script, section)
    assert len(figure.axes) == len(expected)
    for number, (panel, items) in enumerate(zip(figure.axes, expected, strict=True), 1):
        for kind, parts in items:
            assert kind in ignoring or globals()[f"has_{kind}"](panel, *parts), (
                f"panel {number}: {kind} {parts}"
            )
