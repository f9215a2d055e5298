from urllib.parse import quote

import pytest

from buddy_shared.contracts.graph import concept_id, split_concept_id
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
        ("软件包", "软 件 包"),
        ("हिन्दी व्याकरण", "हिन्दी व्याकरण"),
        ("ガラス 한글", "ガ ラ ス 한글"),
        ("co\u00adefficients", "coefficient"),
        ("C++11", "c plus plus 11"),
        ("C#", "c sharp"),
        ("C♯ minor", "c sharp minor"),
        ("B♭", "b flat"),
        ("B-flat", "b flat"),
        ("A* searches", "a star search"),
        ("Na⁺ channels", "na plus channel"),
        ("AIDS", "AIDS"),
        ("HTTPS", "HTTPS"),
        ("hearing aids", "hearing aid"),
        ("CDFs", "cdf"),
        ("NEWTON'S RINGS", "newton ring"),
        ("BIAS", "bias"),
    ],
)
def test_every_spelling_of_a_term_has_one_key(spelling, key):
    assert term_key(spelling) == key
    assert term_key(key) == key


@pytest.mark.parametrize(
    ("text", "key"),
    [("a+b", "a b"), ("a * b*c", "a b c"), ("*a* mean*", "a mean"), ("page#top #1", "page top 1")],
)
def test_an_operator_or_a_mark_is_no_part_of_a_name(text, key):
    assert term_key(text) == key


def test_names_that_differ_by_a_sign_have_their_own_ids_which_fit_in_an_address():
    keys = [term_key(name) for name in ("C", "C++", "C#", "B", "B♭", "A", "A*", "AIDS", "aid")]
    ids = [concept_id("doc", key) for key in keys]
    assert len(set(ids)) == len(keys)
    assert [quote(each, safe=":") for each in ids] == ids
    assert [split_concept_id(each)[1] for each in ids] == keys
