"""How common each word is in everyday English."""

from buddy_extract.concepts.prose import Word


class EnglishRates:
    """The counts come from subtitles. They take some 20 MB, so they are read for one text."""

    def __init__(self) -> None:
        from spellchecker import SpellChecker

        self._counts = SpellChecker(language="en").word_frequency

    def of(self, word: Word) -> float:
        """Give the share of running words that are this one, or 0 for an unknown word."""
        forms = (word.key, word.text.lower(), f"{word.key}s")
        return max(self._counts[form] for form in forms) / self._counts.total_words

    def has_plural(self, word: str) -> bool:
        return any(form in self._counts for form in (f"{word}s", f"{word[:-1]}ies"))
