"""Text gives the same results however long it is, and however it is stored."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle.core import from_python
from rstyle.packages.base import *


@pytest.mark.parametrize(
    "change", [toupper, lambda x: substr(x, 2, 3), lambda x: gsub("a", "\\", x, fixed=True)]
)
def test_as_its_pieces(change):
    column = pd.Series(["banana", None, "", "straße"] * 400, index=range(1600, 0, -1), name="word")
    pieces = pd.concat([change(column.iloc[:800]), change(column.iloc[800:])])
    pd.testing.assert_series_equal(change(column), pieces)


TABLE = ["7", None, "a3", "7", "é1"]
WORK = [
    toupper, trimws, nchar, nzchar, unique, duplicated,
    lambda x: nchar(x, "width"), lambda x: substr(x, 2, 3), lambda x: substr(x, 3, 1), lambda x: substring(x, 2),
    lambda x: substr(x, 0, np.inf), lambda x: chartr("ab", "ßx", x), lambda x: grepl("a.", x, fixed=True),
    lambda x: grep("^a", x), lambda x: startsWith(x, "é"), lambda x: endsWith(x, ""), lambda x: sub("a", "aa", x),
    lambda x: gsub("aa", "", x), lambda x: gsub("(a)b", r"\1", x), lambda x: match(x, TABLE),
    lambda x: match(x, x, 0), lambda x: match(x, [7, 1]), lambda x: setdiff(x, TABLE),
    lambda x: substr(x, [1, 2.5, np.nan], nchar(x) - 1), lambda x: set_seed(1) or sample(x), lambda x: sample(x, 0),
]  # fmt: skip
STORES = [
    lambda texts: np.array(texts, object),
    lambda texts: np.array(texts, str),
    lambda texts: pd.Series(texts, range(len(texts) + 2000, 2000, -1), name="word"),
    lambda texts: pd.concat([pd.Series(texts[:50]), pd.Series(texts[50:])], ignore_index=True),
    lambda texts: pd.Series(texts, dtype="string"),
    lambda texts: pd.Series([np.nan if text is None else text for text in texts], dtype=object),
    lambda texts: pd.Series(texts, [f"row {i}" for i in range(len(texts))]),
]
words = st.text("aab.ßé😀 {\\", max_size=5)


@pytest.mark.parametrize("store", STORES)
@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.lists(words | st.none(), min_size=1, max_size=12), st.sampled_from([1, 150]))
def test_stored_text_gives_what_coded_text_does(store, odd, others):
    x = store([*odd, *(f"{odd[i % len(odd)] or ''}{i}" for i in range(others))])
    for work in WORK:
        found, expected = work(x), work(from_python.as_vector(x))
        assert type(found) is type(expected)
        pd.testing.assert_series_equal(pd.Series(found), pd.Series(expected))
        assert found.dtype == expected.dtype


@settings(derandomize=True)
@given(st.lists(words, min_size=1), words.filter(len), words)
def test_a_word_is_found_as_its_pattern_is(texts, word, new):
    escaped = "".join(letter if letter.isalpha() else "\\" + letter for letter in word)
    for pattern, fixed in ((word, True), (escaped, False)):
        given_new = new if fixed else new.replace("\\", "\\\\")
        for replace in (sub, gsub):
            expected = replace(f"({escaped})", new.replace("\\", "\\\\"), texts)
            assert list(replace(pattern, given_new, texts, fixed=fixed)) == list(expected)
        assert list(grepl(pattern, texts, fixed=fixed)) == list(grepl(f"({escaped})", texts))
        pieces = strsplit(texts, pattern, fixed=fixed)
        assert list(map(list, pieces)) == list(map(list, strsplit(texts, f"({escaped})")))


@settings(derandomize=True)
@given(st.lists(words | st.floats() | st.integers(-(10**16), 10**16), min_size=1, max_size=4))
def test_single_values_are_pasted_as_vectors_are(values):
    assert [paste(*values)] == list(paste(*([value] for value in values)))


@settings(max_examples=30, derandomize=True)
@given(
    st.lists(st.floats(), min_size=1, max_size=4), st.lists(st.integers(-9, 10**6), min_size=4, max_size=4)
)
def test_rows_that_repeat_are_written_as_the_others(doubles, integers):
    doubles = np.resize([value if abs(value) < 1e15 else np.nan for value in doubles], 4)
    for write in (paste, lambda x, k: sprintf("%s %d", x, k)):
        assert list(write(np.tile(doubles, 30), integers)) == list(write(doubles, integers)) * 30


def test_groups_in_a_replacement():
    assert list(sub("(a)|b", r"{\1\2\0\.}", ["a", "b"])) == ["{a0.}", "{0.}"]  # from R


def test_the_level_of_missing_values_stays_missing():
    assert list(toupper(addNA(factor(["a", None])))) == ["A", None]
