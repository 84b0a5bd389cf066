"""A factor's levels are remembered only while they cannot change."""

import contextlib
import gc
import weakref

import numpy as np
import pandas as pd
import pytest

import rstyle as r
from rstyle import contr_sum, levels


@pytest.mark.parametrize("count", [3, 600])
def test_a_level_that_is_changed_in_place_is_seen(count):
    g = pd.Categorical([f"id{i}" for i in range(count)])
    assert levels(g)[0] == "id0"
    with contextlib.suppress(ValueError):  # from pandas 3
        g.categories.values[0] = "new"
    assert levels(g)[0] == g.categories[0]


@pytest.mark.skipif(pd.__version__ < "3", reason="its categories can change, so they are not remembered")
@pytest.mark.parametrize("labels", [np.arange(600), [f"id{i}" for i in range(600)]])
def test_the_parts_of_a_factor_share_its_many_levels_and_nothing_outlives_them(labels):
    whole = pd.Categorical(labels, categories=labels)
    first, second = r.at(whole)[[2, 3]], r.at(whole)[[5, 1]]
    assert list(second) == [str(labels[4]), str(labels[0])]
    assert first.categories is second.categories
    coded = r.C(first, contr_sum)
    assert (r.contrasts(coded).shape, np.asarray(r.contrasts(second)).min()) == ((600, 599), 0)
    assert f"{labels[0]}!" in list(levels(whole.rename_categories(lambda label: f"{label}!")))
    held = weakref.ref(first.categories)
    del whole, first, second, coded
    gc.collect()
    assert held() is None
