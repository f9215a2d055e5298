"""Which concepts a highlight or a point of the mind map names."""

import re
from collections.abc import Iterator, Sequence

from buddy_shared.contracts.graph import GraphConcept
from buddy_shared.text.terms import term_key

# Chinese and Japanese have no spaces, so a name may begin at any character.
UNSPACED = "\u3040-\u9fff"
_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+[+#*♭♯]*")


class Mentions:
    def __init__(self, concepts: Sequence[GraphConcept]) -> None:
        self._by_key = {key: each for each in concepts for key in each.aliases}
        self._by_key |= {term_key(each.name): each for each in concepts}
        self._longest = max((len(key.split()) for key in self._by_key), default=0)
        self._openings = {key.partition(" ")[0] for key in self._by_key}

    def within(self, *texts: str) -> list[GraphConcept]:
        return list({c.id: c for text in texts for _, c in self.pieces(text) if c}.values())

    def pieces(self, text: str) -> Iterator[tuple[str, GraphConcept | None]]:
        """Cut it at each name. The longest wins, so "random sample" is no mention of "sample"."""
        words, done = list(_WORD.finditer(text)), 0
        for number, first in enumerate(words):
            if first.start() < done or term_key(first[0]).partition(" ")[0] not in self._openings:
                continue
            # An apostrophe makes two words of one.
            for last in reversed(words[number : number + self._longest + 1]):
                name = text[first.start() : last.end()]
                if concept := self._by_key.get(term_key(name)):
                    yield text[done : first.start()], None
                    yield name, concept
                    done = last.end()
                    break
        yield text[done:], None
