import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rstyle import options
from rstyle.core import notation
from rstyle.core.notation import choose_notation, format_number
from rstyle.numerics.rounding import round_half_even, rounded_for_print
from rstyle.printing.layout import layout_matrix, layout_vector
from rstyle.printing.numbers import format_numbers, zap_small, zapped_for_print
from rstyle.printing.text import display_width

finite = st.floats(-1e300, 1e300)
decimals = st.builds(
    lambda whole, power: float(f"{whole}e{power}"), st.integers(-99999, 99999), st.integers(-8, 4)
)
digits = st.integers(1, 15)
words = st.text("ab é日本", min_size=1, max_size=6)


@given(st.lists(finite | decimals, min_size=1), digits)
def test_numbers_line_up_and_keep_their_digits(values, digits):
    cells = format_numbers(values, digits)
    assert len(set(map(len, cells))) == 1
    for cell, value in zip(cells, values, strict=True):
        assert abs(float(cell) - value) <= 0.55 * 10.0 ** (1 - digits) * abs(value)


@given(st.lists(decimals, min_size=1, max_size=30) | st.lists(st.floats(), min_size=1, max_size=30), digits)
def test_many_values_get_the_notation_of_few(values, digits):
    assert choose_notation(values * notation._MANY, digits) == choose_notation(values, digits)


@given(decimals | st.floats(-2e5, 2e5), digits)
def test_one_number_is_written_as_a_vector_of_one(value, digits):
    assert [format_number(value, digits)] == format_numbers([value], digits)


@given(decimals, st.integers(-3, 8))
def test_rounding_moves_half_a_step_at_most_and_only_once(value, places):
    rounded = round_half_even(value, places)
    assert abs(rounded - value) <= 0.5 * 10.0**-places + 2 * np.spacing(abs(value))
    assert round_half_even(rounded, places) == rounded


@given(st.lists(words, min_size=1, max_size=40), st.integers(30, 100))
def test_layouts_fit_the_width_and_lose_no_cell(cells, width):
    with options(width=width):
        texts = layout_vector(cells), layout_matrix([[cell] for cell in cells], ["row"], None)
    for text in texts:
        assert max(map(display_width, text.splitlines())) <= width
        assert text.count("日") == "".join(cells).count("日")


@given(st.lists(st.floats() | decimals | st.integers(-999, 999).map(lambda n: n / 8)), st.integers(-3, 25))
def test_a_table_is_rounded_as_any_array_is(values, places):
    np.testing.assert_array_equal(rounded_for_print(values, places), round_half_even(values, places))
    np.testing.assert_array_equal(zapped_for_print(values, abs(places)), zap_small(values, abs(places)))
