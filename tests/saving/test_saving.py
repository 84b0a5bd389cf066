import copy
import datetime
import io
import pickle
import re
import runpy
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

from rstyle import *
from rstyle.models.model import Model
from rstyle.saving.fits import FORMAT_VERSION

SAVED = Path(__file__).parents[2] / "fixtures" / "saved"
FITS = runpy.run_path(str(SAVED / "make.py"))["fits"]()
SHOW = """
import pickle, sys
from pathlib import Path
for path, newdata in pickle.load(sys.stdin.buffer):
    fit = pickle.loads(Path(path).read_bytes())
    shown = [fit, "summary" in dir(fit) and fit.summary(), newdata is None or fit.predict(newdata=newdata)]
    sys.stdout.buffer.write(("\\n".join(map(str, shown)) + "\\0").encode())
"""


def reloaded(value):
    return pickle.loads(pickle.dumps(value))


def shown(fit, newdata):
    return "\n".join(
        map(
            str,
            [fit, "summary" in dir(fit) and summary(fit), newdata is None or predict(fit, newdata=newdata)],
        )
    )


def test_stored_and_fresh_pickles_print_and_predict_in_a_new_process(tmp_path):
    for name, (fit, _) in FITS.items():
        (tmp_path / f"{name}.pickle").write_bytes(pickle.dumps(fit))
    assert {path.stem for path in SAVED.glob(f"format-{FORMAT_VERSION}/*.pickle")} == set(FITS)
    paths = [*SAVED.glob("format-*/*.pickle"), *tmp_path.iterdir()]
    jobs = pickle.dumps([(str(path), FITS[path.stem][1]) for path in paths])
    printed = subprocess.check_output([sys.executable, "-c", SHOW], input=jobs).decode()
    for path, text in zip(paths, printed.split("\0"), strict=False):
        fit, newdata = FITS[path.stem]
        if (
            path == SAVED / "format-1" / "plsr.pickle"
        ):  # it keeps its validation, for which msc saw all the rows
            once = plsr("y ~ x", 3, data={"y": fit.raw_y, "x": fit.raw_x}, validation="LOO")
            fit = replace(fit, validated=once.validated)
        expected = shown(fit, newdata)
        if path.parent.name == "format-1":  # its calls were written down with the module's prefix
            text, expected = (re.sub(r"(?s)Call:.*?\n\n", "", each) for each in (text, expected))
        if path.stem == "aovlist":  # a sum of squares is 314.105, a tie that rounding decides
            text, expected = (each.replace("314.11", "314.10") for each in (text, expected))
        assert text == expected
    assert printed.count("\0") == len(paths)


def test_every_kind_of_fit_has_a_stored_example():
    def leaves(cls):
        ours = [sub for sub in cls.__subclasses__() if sub.__module__.startswith("rstyle.")]
        return {leaf for sub in ours for leaf in leaves(sub)} or {cls}

    assert leaves(Model) <= {type(fit) for fit, _ in FITS.values()}


@pytest.mark.parametrize("path", sorted(SAVED.glob("format-1/*.pickle")), ids=lambda path: path.stem)
def test_a_fit_of_format_1_can_be_saved_again(path):
    old, newdata = pickle.loads(path.read_bytes()), FITS[path.stem][1]
    assert shown(reloaded(old), newdata) == shown(old, newdata)


def test_the_rarer_parts_of_format_1():
    rare = runpy.run_path(str(SAVED / "make_rare.py"))
    stored, d = pickle.loads((SAVED / "rare-1.pickle").read_bytes()), rare["rows"]()
    for name, fit in rare["fits"]().items():
        np.testing.assert_allclose(predict(stored[name], d[:9]), predict(fit, d[:9]), err_msg=name)
        assert str(coef(update(stored[name], data=d, env={"k": rare["k"]}))) == str(coef(fit))
    swapped = {"X": d[["Temp", "Wind"]]}
    assert predict(stored["matrix"], swapped).equals(predict(stored["matrix"], {"X": d[["Wind", "Temp"]]}))


def paths_named(fit):
    found = set()

    class Watcher(pickle.Unpickler):
        def find_class(self, module, name):
            found.add(f"{module}.{name}")
            return super().find_class(module, name)

    pickled = pickle.dumps(fit)
    Watcher(io.BytesIO(pickled)).load()
    assert b"pandas" not in pickled and b"rstyle." not in pickled
    return {path for path in found if not path.startswith("numpy.")}


@pytest.mark.parametrize("name", FITS)
def test_the_state_is_plain_data_behind_one_loader(name):
    assert paths_named(FITS[name][0]) == {"rstyle.restore_fit"}


@pytest.mark.parametrize("name", FITS)
@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda fit: reloaded(reloaded(fit))])
def test_a_copy_prints_and_predicts_alike(name, duplicate):
    fit, newdata = FITS[name]
    assert duplicate(fit) is not fit
    assert shown(duplicate(fit), newdata) == shown(fit, newdata)
    if "summary" in dir(fit):
        assert str(reloaded(summary(fit))) == str(summary(fit))


def test_a_newer_format_is_refused():
    with pytest.raises(RError, match=f"format {FORMAT_VERSION + 1}.*upgrade rstyle"):
        restore_fit(FORMAT_VERSION + 1, ("from the future", {}))


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(10, 2, -2, name="id"),
        pd.Index([3, 1, 1, 2]),
        pd.Index([3, None, 1, 2], dtype="Int64"),
        pd.Index(["a", "b", "b", "c"], name=("two", "parts")),
        pd.Index([1, "b", (2, 3), datetime.date(2020, 1, 1)]),
        pd.CategoricalIndex(["b", "a", None, "b"], ["b", "a"], ordered=True),
        pd.date_range("2020", periods=4),
        pd.date_range("2020", periods=4, tz="Europe/Oslo"),
        pd.period_range("2020", periods=4, freq="M"),
        pd.timedelta_range("1D", periods=4),
        pd.interval_range(0, 4, closed="left"),
        pd.MultiIndex.from_product([["u", "v"], pd.date_range("2020", periods=2)], names=["g", None]),
    ],
    ids=lambda index: str(index.dtype),
)
def test_row_labels_come_back(index):
    d = pd.DataFrame({"y": [1, np.nan, 2, 5], "x": [1, 2, 3, 4]}, index)
    fit = lm("y ~ x", d, na_action=na_exclude)
    pd.testing.assert_series_equal(residuals(reloaded(fit)), residuals(fit), check_freq=False)
    assert paths_named(fit) == {"rstyle.restore_fit"}


def test_unused_columns_and_variables_are_not_saved():
    password = "secret word"
    d = data("cars").assign(note=password)
    assert b"secret" not in pickle.dumps(lm("dist ~ speed", d))


@pytest.mark.parametrize("make", [np.array, pd.Series, pl.Series, list])
def test_update_asks_for_the_data_and_keeps_the_other_arguments(make):
    cars, w = data("cars"), make(list(range(1, 51)))
    fit = glm("dist ~ speed", poisson, cars, weights=w, subset="speed > 5")
    with pytest.raises(RError, match="pass data="):
        update(reloaded(fit), ". ~ log(speed)")
    expected = str(update(fit, ". ~ log(speed)"))
    assert str(update(reloaded(fit), ". ~ log(speed)", data=cars)) == expected
    assert str(update(copy.deepcopy(fit), ". ~ log(speed)")) == expected


def test_an_argument_that_cannot_be_saved_is_asked_for_by_update():
    iris = data("iris")
    fit = reloaded(lm("Sepal.Length ~ Species", iris, contrasts={"Species": lambda n: contr_sum(n)}))
    with pytest.raises(RError, match="pass contrasts="):
        update(fit, data=iris)


@pytest.mark.parametrize(
    "right",
    [
        "cut(speed, 3)",
        "bs(speed, df = 4)",
        "root(speed)",
        "poly(speed, 2)[, 1]",
        "I(-speed %in% k)",
        "C(factor(speed > 9), contr.sum)",
        "I(speed^p$k)",
    ],
)
def test_transforms_and_constants_come_back(right):
    cars, root, k, p = data("cars"), np.sqrt, [-4, -7], {"k": 2}
    fit = lm(f"dist ~ {right}", cars)
    for twin in (reloaded(fit), copy.deepcopy(fit)):
        assert predict(twin, cars.head()).equals(predict(fit, cars.head()))


def test_a_function_that_cannot_be_pickled_is_named_and_still_copies():
    fit = lm("dist ~ twice(speed)", data("cars"), env={"twice": lambda x: 2 * x})
    with pytest.raises(RError, match=r"cannot be saved.*twice\(\)"):
        pickle.dumps(fit)
    assert coef(copy.deepcopy(fit)).equals(coef(fit))


def test_a_function_that_is_gone_at_loading_is_named(tmp_path, monkeypatch):
    (tmp_path / "my_transforms.py").write_text("def half(x):\n    return x / 2\n")
    monkeypatch.syspath_prepend(tmp_path)
    import my_transforms

    pickled = pickle.dumps(lm("dist ~ half(speed)", data("cars"), env=vars(my_transforms)))
    del my_transforms.half
    with pytest.raises(RError, match=r"needs the formula's function half\(\)"):
        pickle.loads(pickled)
