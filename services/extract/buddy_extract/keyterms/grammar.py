"""What must be known of a language, or a way of using one, to find a text's terms."""

from collections.abc import Iterator
from typing import Protocol

from buddy_extract.concepts.cues import Cue
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.prose import Sentence, Word
from buddy_extract.concepts.quotable import Quotable
from buddy_shared.contracts.concepts import Quote


class Grammar(Protocol):
    def split(self, text: str) -> list[Word]:
        """Cut a sentence into words."""

    def phrases(self, sentence: Sentence) -> Iterator[Use]:
        """Yield each run of words that has the shape of a term."""

    def is_noun(self, use: Use) -> bool:
        """Tell whether the words around a phrase show that it is a noun here."""

    def noun_share(self, use: Use) -> float:
        """Give the share of a phrase's uses that must show a noun before it is taken for one."""

    def is_empty(self, use: Use) -> bool:
        """Tell a phrase that every subject uses and none teaches."""

    def usual_rate(self, word: Word) -> float:
        """Give the share of the language's running words that are this one."""

    def cue(self, use: Use) -> Cue | None:
        """Name the strongest pattern by which the sentence defines the phrase, if any does."""

    def definition(self, use: Use, cue: Cue, sentences: list[Sentence]) -> Quote | None:
        """Quote as much as defines the phrase, or nothing if that says too little."""

    def quotable(self, sentences: list[Sentence]) -> Quotable:
        """Tell which sentences can be followed away from their page."""
