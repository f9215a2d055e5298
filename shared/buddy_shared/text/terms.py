"""One key for all the spellings of a term.

The reader's history names concepts by these keys, so they are part of the stored format.
"""

import re
from functools import lru_cache

from buddy_shared.text.chinese import has_han, mended
from buddy_shared.text.language import HAN, KANA
from buddy_shared.text.spelling import spelt_words

_UNSPACED = re.compile(f"[{HAN}{KANA}]")
# AIDS and HTTPS are no plurals. Longer words in capitals are mostly those of a heading.
_ACRONYM = re.compile(r"[A-Z]{3}S|[B-DF-HJ-NP-TV-XZ]+S")
_IRREGULAR = {
    "analyses": "analysis", "axes": "axis", "biases": "bias", "children": "child",
    "criteria": "criterion", "foci": "focus", "formulae": "formula", "fungi": "fungus",
    "gases": "gas", "halves": "half", "indices": "index", "leaves": "leaf", "lenses": "lens",
    "loci": "locus", "matrices": "matrix", "maxima": "maximum", "minima": "minimum",
    "nuclei": "nucleus", "phenomena": "phenomenon", "radii": "radius", "spectra": "spectrum",
    "stimuli": "stimulus", "vertices": "vertex", "viruses": "virus", "aliases": "alias",
    "caches": "cache", "niches": "niche", "bacteria": "bacterium", "mitochondria": "mitochondrion",
    "equilibria": "equilibrium", "quanta": "quantum", "larvae": "larva", "genera": "genus",
    "crises": "crisis", "diagnoses": "diagnosis", "simplices": "simplex", "helices": "helix",
    "lives": "life", "shelves": "shelf", "wolves": "wolf", "teeth": "tooth", "feet": "foot",
    "women": "woman", "men": "man", "mice": "mouse", "cookies": "cookie", "movies": "movie",
    "calories": "calorie", "buses": "bus", "statuses": "status", "echoes": "echo",
    "zeroes": "zero", "volcanoes": "volcano", "automata": "automaton", "corpora": "corpus",
}  # fmt: skip
_NOT_PLURAL = frozenset(
    {"alias", "atlas", "bias", "canvas", "diabetes", "isosceles", "lens", "series", "species"}
)


@lru_cache(maxsize=65536)
def singular(word: str) -> str:
    """Give the singular of a lower-case English noun, and most other words unchanged."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or word in _NOT_PLURAL or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("theses"):
        return word[:-2] + "is"
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "shes", "ches")):
        return word[:-2]
    return word.removesuffix("s")


def words(text: str) -> list[str]:
    """Split text into lower-case words without accents or possessives. Chinese is segmented."""
    spelt = spelt_words(text)
    if has_han("".join(spelt)):
        spelt = [word for run in spelt for word in mended(run)]
    return [word.casefold() for word in spelt]


def term_key(name: str) -> str:
    """Normalise a name: "P-values" and "p value" both give "p value", and "B♭" gives "b flat".

    A key is words with one space between them, holds no punctuation, and is its own key.
    Each Chinese or Japanese character counts as a word: "硬链接" gives "硬 链 接". So a key depends
    on no dictionary, and stands in the key of any sentence that holds the name.
    """
    spelt = spelt_words(name)
    if not name.isascii():
        spelt = _UNSPACED.sub(r" \g<0> ", " ".join(spelt)).split()
    return " ".join(map(_word_key, spelt))


@lru_cache(maxsize=65536)
def _word_key(word: str) -> str:
    folded = word.casefold()
    key = singular(folded)
    # The capitals stay, since they are all that tells "AIDS" from "aids".
    return word if key != folded and _ACRONYM.fullmatch(word) else key
