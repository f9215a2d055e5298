"""Finds the concepts that a text names."""

from collections.abc import Collection, Iterator

from buddy_shared.contracts.concepts import Term
from buddy_shared.text.chinese import has_han
from buddy_shared.text.terms import term_key

# An alias can be longer than a name, as when an acronym is spelt out.
MAX_NAME_WORDS = 6
# In a key, each Chinese character is a word.
MAX_NAME_CHARACTERS = 16


def phrases(text: str) -> Iterator[tuple[range, str]]:
    """Yield the place and key of each run of words that could be a name, the longest first."""
    keys = term_key(text).split()
    for length in range(MAX_NAME_CHARACTERS if has_han(text) else MAX_NAME_WORDS, 0, -1):
        for start in range(len(keys) - length + 1):
            yield range(start, start + length), " ".join(keys[start : start + length])


class Names:
    def __init__(self, terms: Collection[Term]) -> None:
        self._keys = {alias: term.key for term in terms for alias in term.aliases}
        self._keys |= {term.key: term.key for term in terms}

    def key_of(self, name: str) -> str | None:
        """Give the key of the concept that goes by a normalised name."""
        return self._keys.get(name)

    def found_in(self, text: str) -> dict[str, str]:
        """Map the concepts that a text names to the words that name them.

        The longest name wins: "null hypothesis" does not also name "hypothesis".
        """
        found: dict[str, str] = {}
        taken: set[int] = set()
        for place, phrase in phrases(text):
            if phrase in self._keys and taken.isdisjoint(place):
                found[self._keys[phrase]] = phrase
                taken.update(place)
        return found
