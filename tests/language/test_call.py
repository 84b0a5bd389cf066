"""The Call: line, wherever and however the call is made."""

import doctest
import subprocess
import sys
import types
from functools import partial

import numpy as np
import pandas as pd
import pytest

import rstyle
from rstyle import *

cars = data("cars")
PLAIN = "lm(formula = dist ~ speed, data = cars)"


def call(fit):
    return " ".join(str(fit.call).split())


def test_aliases_and_modules():
    ols, holder = lm, types.SimpleNamespace(fit=lm)
    fits = [
        ols("dist ~ speed", cars[:9]),
        rstyle.lm("dist ~ speed", cars[:9]),
        holder.fit("dist ~ speed", cars[:9]),
    ]
    assert {call(fit) for fit in fits} == {"lm(formula = dist ~ speed, data = cars[1:9, ])"}


def test_partials_shift_the_positions():
    stopping = partial(lm, "dist ~ speed")
    holder = types.SimpleNamespace(lm=stopping)
    fits = [stopping(cars[:9]), holder.lm(cars[:9])]
    assert {call(fit) for fit in fits} == {"lm(formula = dist ~ speed, data = cars[1:9, ])"}
    fit = partial(lm, data=cars)("dist ~ speed")
    assert call(fit) == PLAIN


def test_unpacked_and_indirect_arguments_are_found_by_identity():
    arguments, options = ("dist ~ speed", cars), {"subset": "speed > 4"}
    fit = lm(*arguments, **options)
    assert call(fit) == "lm(formula = dist ~ speed, data = cars, subset = speed > 4)"
    (fit,) = map(lm, ["dist ~ speed"], [cars])
    assert call(fit) == PLAIN


def test_a_wrapper_shows_its_own_names():
    def fit_to(frame, model):
        return lm(model, frame)

    assert call(fit_to(cars, "dist ~ speed")) == "lm(formula = model, data = frame)"


def test_built_formulas_show_their_text():
    fits = [lm(f"dist ~ {name}", cars) for name in ["speed"]]
    fits += [lm("dist ~ " + "speed", cars), lm(as_formula(f"dist ~ {cars.columns[0]}"), cars)]
    assert {call(fit) for fit in fits} == {PLAIN}


def test_inside_a_rewritten_assert():
    assert call(lm("dist ~ speed", cars[:9])) == "lm(formula = dist ~ speed, data = cars[1:9, ])"
    assert call(lm("dist ~ 1", cars)) + call(lm("dist ~ speed", cars)) == PLAIN.replace("speed", "1") + PLAIN


def test_update_as_a_method():
    fit = lm("dist ~ speed", cars).update(data=cars.iloc[40:])
    assert call(fit) == "lm(formula = dist ~ speed, data = cars[41:50, ])"


def test_python_becomes_r():
    n, w, rows = 9, np.arange(1.0, 61), [0, 1, 2, 3]
    fits = {
        "data = cars[cars$speed > 9 & !(cars$dist == 2), ]": lm(
            "dist ~ 1", cars[(cars.speed > 9) & ~(cars["dist"] == 2)]
        ),
        "data = cars[1:n, ]": lm("dist ~ 1", cars.iloc[:n]),
        "data = cars[rows, ]": lm("dist ~ 1", cars.loc[rows]),
        "data = cars.loc[3:9]": lm("dist ~ 1", cars.loc[3:9]),
        "data = cars": lm("dist ~ 1", data("cars")),
        "data = data.frame(dist = c(1, -2))": lm("dist ~ 1", pd.DataFrame({"dist": [1, -2]})),
        "data = cars, weights = w[1:50]": lm("dist ~ 1", cars, weights=w[:50]),
        "data = cars, weights = 1/(2 * log(cars$dist))": lm(
            "dist ~ 1", cars, weights=1 / (2 * np.log(cars.dist.to_numpy()))
        ),
        "data = cars, weights = (cars$dist^2)^0.5": lm("dist ~ 1", cars, weights=(cars.dist**2) ** 0.5),
        "data = cars, subset = 1:n": lm("dist ~ 1", cars, range(1, n + 1)),
        "data = cars, na.action = na.exclude": lm("dist ~ 1", na_action=na_exclude, data=cars),
        "data = cars, singular.ok = TRUE": lm("dist ~ 1", cars, singular_ok=True),
    }
    assert [call(fit) for fit in fits.values()] == [f"lm(formula = dist ~ 1, {text})" for text in fits]


def test_in_a_doctest():
    text = '>>> lm("dist ~ speed", cars[:9]).call\nlm(formula = dist ~ speed, data = cars[1:9, ])\n'
    examples = doctest.DocTestParser().get_doctest(text, {"lm": lm, "cars": cars}, "example", None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, 1)


SOURCELESS = """from rstyle import *
first = cars = data("cars")
print(eval('lm("dist ~ speed", cars)').call)
print(lm("dist ~ speed", d := data("cars"), na_action=na_omit).call.expr.names)
"""


@pytest.mark.parametrize("arguments", [["-c", SOURCELESS], ["-i"]], ids=["command", "prompt"])
def test_without_source(arguments):
    done = subprocess.run([sys.executable, *arguments], input=SOURCELESS, capture_output=True, text=True)
    assert done.stdout.splitlines() == [PLAIN, "('formula', 'data', 'na.action')"], done.stderr
