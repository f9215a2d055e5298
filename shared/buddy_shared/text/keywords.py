"""The words of a text that say what it is about."""

from functools import lru_cache

from py_rust_stemmers import SnowballStemmer

from buddy_shared.text import chinese
from buddy_shared.text.terms import singular, words

FUNCTION_WORDS = chinese.FUNCTION_WORDS | frozenset(
    """
    a about above after again against all also am an and any are aren as at be because been before
    being below between both but by can cannot could did didn do does doesn doing don down during
    each either else ever few for from further had has have having he her here hers him his how i
    if in into is isn it its itself just ll m many may me might more most much must my no nor not
    of off on once only onto or other our ours out over own per re same shall she should so some
    such t than that the their theirs them then there these they this those through to too under
    until up upon us ve very was wasn we were what when where whether which while who whom whose
    why will with within without would yet you your yours
    """.split()  # noqa: SIM905
)

_stemmer = SnowballStemmer("english")


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    return str(_stemmer.stem_word(singular(word)))


def keywords(text: str) -> list[str]:
    """Give the stems of all but the function words, in order."""
    return [stem(word) for word in words(text) if word not in FUNCTION_WORDS]
