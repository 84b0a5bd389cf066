import pyuca
from hypothesis import given, settings
from hypothesis import strategies as st

from rstyle.core.collation import sort_text

COLLATOR = pyuca.Collator()
ALPHABETS = [
    st.characters(min_codepoint=32, max_codepoint=126),
    st.sampled_from("aAbB _-1"),
    st.sampled_from("aAáÁäeéÉßsæl·иЙй甲乙한ｱ\n\u0301เก"),
    st.sampled_from("aAáÅeéÈñÑzžộİl -1≠\u0301\u0362"),
    st.characters(codec="utf-8"),
]


@settings(max_examples=200)
@given(st.one_of(st.sets(st.text(alphabet, max_size=4), max_size=8) for alphabet in ALPHABETS))
def test_the_shortcuts_agree_with_the_unicode_collation_algorithm(texts):
    assert sort_text(texts) == sorted(sorted(texts), key=COLLATOR.sort_key)
