import io

import numpy as np
import pytest
from drawn import assert_drawn, has_series, r_panels
from matplotlib import pyplot
from matplotlib.lines import AxLine

from rstyle import *

cars, mtcars = data("cars"), data("mtcars")
FIVE = range(1, 6)


def test_cars():
    figure = lm("dist ~ speed", cars).plot()
    assert_drawn(figure, "diagnostics", "cars")
    assert figure.axes[0].get_gridspec().get_geometry() == (2, 2)
    assert figure.get_suptitle() == "lm(dist ~ speed)"
    assert [text.get_text() for text in figure.axes[3].texts] == ["0.5", "49", "23", "39"]


def test_weights_with_a_zero():
    fit = lm("mpg ~ wt + qsec", mtcars, weights="(cyl > 4 | am == 1) / hp")
    assert_drawn(plot(fit, FIVE, id_n=5, cook_levels=0.2), "diagnostics", "weights_with_a_zero")


def test_excluded_rows():
    fit = lm("Ozone ~ Wind + Solar.R", data("airquality"), na_action=na_exclude)
    assert_drawn(plot(fit, FIVE, cook_levels=[]), "diagnostics", "excluded_rows")


def test_leverage_one():
    with pytest.warns(RWarning, match="leverage one: Ferrari Dino, Maserati Bora"):
        figure = plot(lm("mpg ~ wt + factor(carb)", mtcars), [2, 3, 5], cook_levels=[])
    assert_drawn(figure, "diagnostics", "leverage_one")


def test_glm():
    assert_drawn(plot(glm("am ~ wt", binomial, mtcars), FIVE), "diagnostics", "logistic")
    assert_drawn(plot(glm("mpg ~ wt + hp", Gamma, mtcars, weights="carb"), FIVE), "diagnostics", "gamma")


def test_balanced():
    (panel,) = (figure := plot(aov("yield ~ block + N", data("npk")), 5)).axes
    assert_drawn(figure, "diagnostics", "balanced", ignoring=["titles"])
    assert "Factor Levels" in panel.get_title()
    assert [label.get_text() for label in panel.get_xticklabels()] == list("123456")


def test_distance_by_leverage():
    """Cook's distance is the squared standardised residual times h/(1 - h), over the 2 coefficients."""
    (panel,), (items,) = (
        plot(lm("dist ~ speed", cars), 6).axes,
        r_panels("diagnostics", "distance_by_leverage"),
    )
    assert all(has_series(panel, *parts) for kind, parts in items if kind == "series" and parts[1] == [50])
    slopes = [
        np.divide(*np.subtract(line.get_xy2(), line.get_xy1())[::-1])
        for line in panel.lines
        if isinstance(line, AxLine)
    ]
    assert np.sqrt(2 * np.array(slopes)) == pytest.approx(np.arange(0, 3.5, 0.5))


def test_panels_follow_par_or_the_axes_given():
    fit = lm("dist ~ speed", cars)
    figure, axes = pyplot.subplots(1, 2)
    assert plot(fit, [4, 1], ax=axes, labels_id=[f"car {n}" for n in range(50)], id_n=1) is figure
    assert [(a.get_title(), a.texts[0].get_text()) for a in axes] == [
        ("Residuals vs Fitted", "car 48"),
        ("Cook's distance", "car 48"),
    ]
    par(mfrow=(1, 5))
    assert plot(cars) is plot(fit)


@pytest.mark.parametrize(
    "formula", ["dist ~ 1", "dist ~ 0", "speed ~ I(2 * speed)", "dist ~ speed + offset(speed)"]
)
@pytest.mark.filterwarnings("ignore::rstyle.RWarning")
def test_degenerate_fits_draw_or_say_why(formula):
    try:
        figure = plot(lm(formula, cars[:7]), range(1, 7))
    except RError as error:
        assert "which=" in str(error)
    else:
        figure.savefig(io.BytesIO(), dpi=20)
        assert all(panel.lines for panel in figure.axes)


def test_long_names_keep_apart_and_inside():
    figure = plot(lm("mpg ~ wt + hp", mtcars), cook_levels=[])
    figure.draw_without_rendering()
    for panel in figure.axes:
        boxes = [name.get_window_extent().padded(-2) for name in panel.texts]
        assert [box.count_overlaps(boxes) for box in boxes] == [1, 1, 1]
        assert all(panel.bbox.x0 < box.x0 and box.x1 < panel.bbox.x1 for box in boxes)


def test_refusals():
    with pytest.raises(RError, match="1:6"):
        plot(lm("dist ~ speed", cars), 7)
    with pytest.raises(RError, match="one response"):
        plot(lm("cbind(mpg, hp) ~ wt", mtcars))
    with pytest.raises(RError, match="no applicable method"):
        plot(summary(lm("dist ~ speed", cars)))
