import pytest

from buddy_shared.text.terms import term_key


@pytest.mark.parametrize(
    ("spelling", "key"),
    [
        ("P-values", "p value"),
        ("Null Hypotheses", "null hypothesis"),
        ("Pearson’s correlations", "pearson correlation"),
        ("probability masses", "probability mass"),
        ("dictionaries", "dictionary"),
        ("time series", "time series"),
        ("Möbius coeﬃcient", "mobius coefficient"),
        ("radii", "radius"),
        ("软件包", "软件包"),
    ],
)
def test_every_spelling_of_a_term_has_one_key(spelling, key):
    assert term_key(spelling) == key
    assert term_key(key) == key
