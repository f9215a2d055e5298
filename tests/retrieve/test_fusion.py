from buddy_retrieve.fusion import fuse
from buddy_retrieve.store.port import Match
from buddy_shared.text.passages import passages
from tests.support.books import book_of

PASSAGES = {each.text: each for each in passages("doc", book_of("a", "b", "c"))}


def matches(**scores):
    return [Match(name, PASSAGES[name], score) for name, score in scores.items()]


def test_a_passage_good_in_both_channels_beats_the_best_of_either():
    hits = fuse(matches(a=10, b=8), matches(c=0.7, b=0.6))
    assert [(hit.text, hit.similarity) for hit in hits] == [("b", 0.6), ("a", None), ("c", 0.7)]


def test_the_nearest_vector_is_no_hit_when_it_is_unrelated():
    assert fuse([], matches(a=0.1)) == []
