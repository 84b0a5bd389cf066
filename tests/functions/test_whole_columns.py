"""Work that is done on whole columns at once, against the plain way of doing it."""

import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from rstyle import C, split, vapply
from rstyle.chains import joined, rows_lowest
from rstyle.core.notation import format_each, format_number
from rstyle.functions.vectors.coercion import read_number
from rstyle.printing.display import list_items

TIED = st.lists(st.sampled_from([np.nan, -np.inf, -1.0, 0.0, 0.5, 2.0, np.inf]), max_size=12)


@given(TIED, st.sampled_from(["average", "first", "min", "max"]))
def test_ranks_are_those_of_pandas(values, ties):
    x = np.array(values, float)
    found = pd.Series(rank(x, na_last="keep", ties_method=ties)).astype(float)
    np.testing.assert_array_equal(found, pd.Series(x).rank(method=ties))


@given(TIED, TIED, st.sampled_from(["inner", "left", "right", "full"]))
def test_a_join_pairs_rows_as_two_loops_would(left, right, how):
    x, y = (
        pd.DataFrame({"key": np.array(keys, float), name: np.arange(len(keys), dtype=float)})
        for name, keys in (("i", left), ("j", right))
    )
    pairs = []
    for i, key in enumerate(left):
        partners = [(i, j) for j, other in enumerate(right) if str(other) == str(key)]
        pairs += partners or [(i, -1)] * (how in ("left", "full"))
    pairs += [
        (-1, j) for j, key in enumerate(right) if how in ("right", "full") and str(key) not in map(str, left)
    ]
    assert list(joined(x, y, how)[["i", "j"]].fillna(-1).itertuples(index=False, name=None)) == pairs


@given(TIED, st.integers(0, 3), st.booleans())
def test_the_lowest_rows_of_each_group(values, count, with_ties):
    d = pd.DataFrame({"g": np.arange(len(values)) % 3 * -1.0, "x": np.array(values, float)})
    place = d.groupby("g").x.rank(method="min" if with_ties else "first", na_option="bottom")
    expected = d[place <= count].sort_values(["g", "x"], kind="stable").index
    assert rows_lowest(lambda x: x, count, ["g"], with_ties)(d).tolist() == expected.tolist()


@given(st.lists(st.text("-+.0159eE ", max_size=5), min_size=1, max_size=3))
def test_plain_text_is_read_as_each_number_alone(texts):
    with warnings.catch_warnings(action="ignore"):
        np.testing.assert_array_equal(as_numeric(np.array(texts, object)), list(map(read_number, texts)))


@pytest.mark.parametrize("lower", [True, False])
@pytest.mark.parametrize(
    ("q", "p", "given"),
    [
        (qbinom, pbinom, (40, 0.02)),
        (qpois, ppois, (1e6,)),
        (qgeom, pgeom, (0.01,)),
        (qhyper, phyper, (30, 4, 20)),
    ],
)
def test_a_quantile_is_the_first_count_that_reaches_its_probability(q, p, given, lower):
    shares, sign = np.random.default_rng(1).uniform(size=2000) ** 4, 1 if lower else -1
    counts = q(shares, *given, lower_tail=lower)
    assert (sign * (p(counts, *given, lower_tail=lower) - shares) >= 0).all()
    assert (sign * (p(counts - 1, *given, lower_tail=lower) - shares) < 0).all()
    np.testing.assert_array_equal(
        q(shares, *(np.full(2000, value) for value in given), lower_tail=lower), counts
    )


def test_a_quantile_past_the_last_exact_count():
    assert qpois([0.5, 0.5, 0.5], 1e17) == pytest.approx([1e17] * 3)


def test_factors_with_the_same_levels_keep_their_own_contrasts():
    with_sums, plain = C(factor(["a", "b"]), contr_sum), factor(["a", "b"])
    assert [np.ravel(contrasts(f)).tolist() for f in (with_sums, plain)] == [[1, -1], [0, 1]]


def test_merge_keeps_the_types_of_columns_and_keys():
    x = pd.DataFrame({"key": ["b", "a"], "any": ["p", "q"]}, dtype=object).assign(
        n=[1, 2], day=pd.Timestamp(0)
    )
    y = pd.DataFrame({"key": ["a", "c"]}, dtype=object).assign(flag=True)
    assert merge(x, y).dtypes.tolist() == [*x.dtypes, bool]
    assert merge(x, y, all=True).dtypes.tolist()[1:] == [object, "Int64", x.day.dtype, "boolean"]


def test_a_part_of_a_frame_shares_nothing_with_it():
    d = pd.DataFrame({"x": [1.0, 2.0], "y": [3.0, 4.0]}, index=[2001, 2002])
    for part in (head(d), subset(d, "x > 0"), subset(d, select="x"), unique(d), merge(d, d)):
        part.iloc[0, 0], part.index.name, part.columns.name = 9, "row", "column"
    assert (d.x.tolist(), d.index.name, d.columns.name) == ([1, 2], None, None)


@given(
    st.lists(
        st.tuples(*[st.sampled_from([np.nan, np.nan, 0.1, 0.3, -2.0, 1e6, np.inf])] * 3),
        min_size=1,
        max_size=8,
    ),
    st.sampled_from([cor, cov]),
    st.sampled_from(["pearson", "kendall"]),
)
def test_pairwise_correlations_are_those_of_each_pair(rows, function, method):
    x = np.array(rows)
    with warnings.catch_warnings(action="ignore"):
        found = function(x, use="pairwise.complete.obs", method=method)
        each = [[function(a, b, "na.or.complete", method) for b in x.T] for a in x.T]
    if np.isnan(x).any():
        np.testing.assert_allclose(found, each, 1e-9, 1e-9 if function is cor else 1e-3)


@pytest.mark.parametrize("kind", [object, "category"])
def test_small_parts_of_a_vector_with_many_distinct_values(kind):
    x = pd.Series([None, *map(str, range(59))], dtype=kind, name="x")
    for rows, part in zip(np.arange(60).reshape(20, 3), split(x, np.arange(60) // 3).values(), strict=True):
        assert pd.Series(part).dropna().tolist() == x[rows].dropna().tolist()
        assert is_na(part).tolist() == x[rows].isna().tolist()


SIZES = st.builds(
    lambda digits, power: float(f"{digits}e{power}"),
    st.sampled_from([1, -1.5, 9.999999999999999, 1 / 3]),
    st.integers(-8, 24),
)


@given(
    st.lists(SIZES | st.floats(allow_nan=False), min_size=1, max_size=20), st.sampled_from([0, 0, 3, 999, -2])
)
def test_many_numbers_are_spelled_as_each_alone(values, scipen):
    with options(scipen=scipen):
        assert format_each(np.resize(values, 100))[: len(values)] == [format_number(x, 15) for x in values]


WORDS = st.lists(st.sampled_from(["a", "b", "c", "", None]), min_size=4, max_size=4).filter(any)


@given(WORDS, WORDS)
def test_text_is_equal_word_by_word(left, right):
    found = pd.Series(with_(pd.DataFrame({"x": left, "y": right}), "x == y"), dtype="boolean")
    assert found.equals(pd.Series(left, dtype="string[python]") == pd.Series(right, dtype="string[python]"))


@given(st.lists(st.sampled_from([1, 2.5, True, None, np.nan, "a", np.float32(1)]), min_size=1, max_size=3))
def test_a_python_list_is_a_list_to_r_if_it_mixes_text_and_numbers(items):
    known = [item for item in items if item is not None and item == item]
    assert (list_items(items) is not None) == (0 < known.count("a") < len(known))


@given(TIED)
def test_vapply_joins_floats_as_it_does_vectors_of_one(values):
    items = np.array(values, float)
    np.testing.assert_array_equal(vapply(items, float, 0.0), vapply(items, np.atleast_1d, 0.0))
