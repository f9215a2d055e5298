"""A book as sentences of words, with what the typography says about each word."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, takewhile, zip_longest

from buddy_extract.concepts.parts import Part, Passage, heading_number_length
from buddy_shared.contracts.books import Page, Style
from buddy_shared.contracts.concepts import Quote
from buddy_shared.text.sentences import IN_SENTENCES, Span, sentence_spans
from buddy_shared.text.terms import term_key

# A name that ends in a sign: C++, C#, A*, B♭, Na+. In "A + B" and "A*B" the sign is an operator.
SIGNED_NAME = (
    r"[A-Za-z]+\+\+(?![\w+])|[A-G][♭♯]|[A-Z]#(?!\w)|(?<![*∗])[A-Z][*∗](?![\w(*]| [A-Z\d(]\b)"
    r"|[A-Z][a-z]?\+(?![\w(+]| [A-Z\d(]+\b)"
)
# An address or a dotted name is one token, so that none of its pieces passes for a word.
_TOKEN = re.compile(
    rf"(?:https?://|www\.)\S+|{SIGNED_NAME}|\w[\w\u0300-\u036f]*(?:[.@/]\w+)*(?:['’]s\b)?"
)
# Letters of an alphabet that puts spaces between words, in a case that prose uses.
_LETTERS = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036fЀ-ӿ]+(?:['’]s)?|[A-Z]{2,}\d{1,2}")
# Camel case, a Roman numeral, or letters that cannot be pronounced ("dw"; but "pH" and "CDFs").
_IDENTIFIER = re.compile(
    r"[a-z]{2}[A-Z]|^(?:[IVX]+|[ivx]+)$|^(?![AEIOUYaeiouy])[A-Za-z](?:(?![aeiouy])[a-z])+$"
)
# Text with no full stops is cut at spaces, so that no sentence is too long to quote or to search.
_PIECE = re.compile(r"\S.{0,799}(?<=\S)(?=\s|$)|\S{800}", re.S)
_JOINTS = {" ": " ", "-": "-", "‐": "-", "‑": "-", "–": "-"}
# Anything longer under a sentence is a table or a figure.
MAX_FORMULA_LENGTH = 120
# Plain words with no sign among them label a figure.
_LABEL = re.compile(r"[A-Z][a-z]{2,}(?: [A-Za-z]{2,})*")
# More words in italics than any term has.
MIN_ITALIC_WORDS = 5
_UNREAD = (Part.CONTENTS, Part.INDEX, Part.REFERENCES)


@dataclass(slots=True)
class Word:
    """A token. `joint` is the space or hyphen that ties it to the one before, else empty."""

    text: str
    key: str
    start: int
    end: int
    joint: str
    is_word: bool
    style: Style | None = None


@dataclass(slots=True, eq=False)
class Sentence:
    """A sentence or a heading. Its words' offsets count from the start of `text`."""

    number: int
    passage: Passage
    offset: int
    text: str
    words: list[Word]
    opens_block: bool
    # The text, with the displayed formula that finishes it where there is one.
    completed: str
    page: int = field(init=False)
    part: Part = field(init=False)
    is_heading: bool = field(init=False)

    def __post_init__(self) -> None:
        self.page, self.part = self.passage.page.number, self.passage.part
        self.is_heading = self.passage.block.kind == "heading"

    def quote(self) -> Quote:
        return Quote(text=self.completed, page=self.page)


def read_sentences(
    passages: list[Passage], split: Callable[[str], list[Word]] | None = None
) -> list[Sentence]:
    """List the headings and sentences of the parts that are read, and not only looked up in."""
    sentences: list[Sentence] = []
    for _, on_page in groupby(passages, key=lambda passage: passage.page.number):
        blocks = list(on_page)
        styles = _Styles(blocks[0].page)
        for passage, following in zip_longest(blocks, blocks[1:]):
            for index, (start, end) in enumerate(_spans(passage)):
                text = passage.page.text[start:end]
                words = (split or split_words)(text)
                styles.apply(words, start, end)
                if words:
                    completed = passage.page.text[
                        start : _end_with_formula(passage, following, end)
                    ]
                    sentences.append(
                        Sentence(len(sentences), passage, start, text, words, index == 0, completed)
                    )
    return sentences


def _end_with_formula(passage: Passage, following: Passage | None, end: int) -> int:
    """Carry a sentence such as "The variance is" on through the formula displayed under it."""
    if following is None or following.block.kind != "other" or passage.block.kind == "heading":
        return end
    unfinished = end == passage.block.end and passage.page.text[end - 1] not in ".!?;)”。！？"
    is_formula = len(following.text) <= MAX_FORMULA_LENGTH and not _LABEL.fullmatch(following.text)
    return following.block.end if unfinished and is_formula else end


def _spans(passage: Passage) -> Iterator[Span]:
    block = passage.block
    if passage.part in _UNREAD:
        return
    if block.kind == "heading":
        yield block.start + heading_number_length(passage.text), block.end
    elif block.kind in IN_SENTENCES:
        for start, end in sentence_spans(passage.text, block.start):
            yield from (piece.span() for piece in _PIECE.finditer(passage.page.text, start, end))


def split_words(text: str) -> list[Word]:
    words: list[Word] = []
    previous_end = 0
    for match in _TOKEN.finditer(text):
        token, (start, end) = match.group(), match.span()
        key, is_word = _classify(token)
        joint = _JOINTS.get(text[previous_end:start], "") if words else ""
        words.append(Word(token, key, start, end, joint, is_word))
        previous_end = end
    return words


@lru_cache(maxsize=65536)
def _classify(token: str) -> tuple[str, bool]:
    """Give a token's key, and whether it is a word and not a number, symbol or identifier."""
    is_word = _LETTERS.fullmatch(token) and not _IDENTIFIER.search(token)
    # In lower case, "i++" is a statement of a program.
    is_name = token[0].isupper() and re.fullmatch(SIGNED_NAME, token)
    return term_key(token), bool(is_word or is_name)


def _invert_italics(words: list[Word]) -> None:
    """In a sentence set in italics, as theorems are, it is the upright words that stand out."""
    long_words = [word for word in words if word.is_word and len(word.key) > 1]
    italic = sum(word.style == "italic" for word in long_words)
    if italic >= MIN_ITALIC_WORDS and italic * 2 > len(long_words):
        for word in long_words:
            if word.style in (None, "italic"):
                word.style = None if word.style else "italic"


class _Styles:
    """The emphasis of one page, by position."""

    def __init__(self, page: Page) -> None:
        self._runs = sorted(page.emphasis, key=lambda run: run.end)
        self._ends = [run.end for run in self._runs]

    def apply(self, words: list[Word], start: int, end: int) -> None:
        """Style each word of the sentence at `start` that begins inside a run."""
        first = bisect_right(self._ends, start)
        following = (self._runs[index] for index in range(first, len(self._runs)))
        if not (runs := list(takewhile(lambda run: run.start < end, following))):
            return
        starts = [start + word.start for word in words]
        for run in runs:
            for word in words[bisect_left(starts, run.start) : bisect_left(starts, run.end)]:
                if word.style in (None, "italic"):
                    word.style = run.style
        _invert_italics(words)
