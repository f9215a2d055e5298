"""The phrases that could be terms, and every place where each is used."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from buddy_extract.concepts.lexicon import ARTICLES, COPULAS, FUNCTION_WORDS, STOP_WORDS
from buddy_extract.concepts.prose import Sentence, Word

MAX_WORDS = 4

Mark = Literal["bold", "italic", "quoted"]
Range = tuple[int, int]


@dataclass(slots=True, eq=False)
class Use:
    """Words `first` up to `last` of a sentence, and how the author set just those apart."""

    sentence: Sentence
    first: int
    last: int
    mark: Mark | None
    # Whether the author's own marks show that the phrase starts or ends elsewhere.
    is_miscut: bool
    # Its offsets in the sentence's text.
    start: int = field(init=False)
    end: int = field(init=False)
    # The neighbouring words, where no punctuation stands between.
    before: Word | None = field(init=False)
    after: Word | None = field(init=False)
    # Whether the phrase is the opening of a longer one, and whether it is no part of any.
    runs_on: bool = field(init=False)
    is_whole: bool = field(init=False)

    def __post_init__(self) -> None:
        words, first, last = self.sentence.words, self.first, self.last
        self.start, self.end = words[first].start, words[last - 1].end
        self.before = words[first - 1] if words[first].joint else None
        self.after = words[last] if last < len(words) and words[last].joint else None
        self.runs_on = not self.mark and is_content(self.after)
        joined = self.is_miscut or self.runs_on or is_content(self.before)
        self.is_whole = bool(self.mark) or not joined

    @property
    def key(self) -> str:
        return _key(self.words)

    @property
    def words(self) -> list[Word]:
        return self.sentence.words[self.first : self.last]

    @property
    def text(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def is_emphasised(self) -> bool:
        return self.mark in ("bold", "italic")


def is_content(word: Word | None) -> bool:
    """Tell whether a word can be part of a phrase that nobody marked."""
    if word is None or not word.is_word or word.style == "code":
        return False
    return len(word.key) > 1 and word.key not in STOP_WORDS


def find_uses(sentences: list[Sentence], listed: Iterable[str]) -> dict[str, list[Use]]:
    """Find all the uses of each `listed` key, each marked phrase and each run of content words."""
    marks = [dict(_marked(sentence)) for sentence in sentences]
    keys = set(listed)
    for sentence, marked in zip(sentences, marks, strict=True):
        keys.update(_key(sentence.words[first:last]) for first, last in marked)
        keys.update(_content_runs(sentence.words))
    prefixes = {key.rsplit(" ", cut)[0] for key in keys for cut in range(1, key.count(" ") + 1)}
    uses: dict[str, list[Use]] = {}
    for sentence, marked in zip(sentences, marks, strict=True):
        inside = {index for first, last in marked for index in range(first, last)}
        for key, first, last in _matches(sentence.words, keys, prefixes):
            mark = marked.get((first, last))
            miscut = bool(inside) and not mark and not inside.isdisjoint(range(first, last))
            uses.setdefault(key, []).append(Use(sentence, first, last, mark, miscut))
    return uses


def _key(words: list[Word]) -> str:
    return " ".join([word.key for word in words])


def _is_hyphenated(words: list[Word], index: int) -> bool:
    """Tell whether a hyphen ties the word at `index` to the one before."""
    return index < len(words) and words[index].joint == "-"


def _content_runs(words: list[Word]) -> Iterator[str]:
    """Yield the runs of content words, which may hold one "of" and any hyphenated word."""
    fits = list(map(is_content, words))
    for index, word in enumerate(words):
        if word.joint == "-":
            fits[index - 1], fits[index] = words[index - 1].is_word, word.is_word
    for first, word in enumerate(words):
        if not fits[first] or word.joint == "-":
            continue
        key = word.key
        yield key
        for last in range(first + 1, min(first + MAX_WORDS, len(words))):
            following = words[last]
            if not following.joint or not (fits[last] or following.key == "of"):
                break
            key = f"{key} {following.key}"
            if fits[last]:
                yield key


def _marked(sentence: Sentence) -> Iterator[tuple[Range, Mark]]:
    """Yield the short phrases that are in bold, in italics or in quotation marks."""
    if sentence.is_heading:
        return
    words = sentence.words
    has_quotes = "“" in sentence.text or '"' in sentence.text
    first = 0
    while first < len(words):
        style = words[first].style
        quoted = has_quotes and sentence.text.endswith(("“", '"'), 0, words[first].start)
        last = first + 1
        if style == "bold" or style == "italic" or (quoted and style is None):
            while last < len(words) and words[last].joint and words[last].style == style:
                last += 1
            closed = sentence.text[words[last - 1].end :][:2].lstrip(".,")[:1] in ("”", '"')
            last += bool(style) and _is_named_adjective(words, first, last)
            if (style or closed) and (place := _trim(words, first, last)):
                yield place, style or "quoted"
        first = last


def _is_named_adjective(words: list[Word], first: int, last: int) -> bool:
    """Tell whether only the adjective is marked, as in "is called a *biased* estimator."."""
    lead = [word.key for word in words[max(0, first - 2) : first]]
    if len(lead) < 2 or lead[0] != "called" or lead[1] not in ARTICLES or last == len(words):
        return False
    ends_clause = last + 1 == len(words) or not words[last + 1].joint
    return bool(words[last].joint) and is_content(words[last]) and ends_clause


def _trim(words: list[Word], first: int, last: int) -> Range | None:
    """Drop the article and the symbols that often share a term's italics."""
    while first < last and not _is_hyphenated(words, first + 1):
        if words[first].key not in ARTICLES and len(words[first].key) > 1:
            break
        first += 1
    while first < last and len(words[last - 1].key) < 2 and words[last - 1].joint != "-":
        last -= 1
    phrase = words[first:last]
    if not 0 < len(phrase) <= MAX_WORDS or not all(word.is_word for word in phrase):
        return None
    if any(word.key in COPULAS for word in phrase) and all(word.joint != "-" for word in phrase):
        return None
    dangling = phrase[-1].key in FUNCTION_WORDS and phrase[-1].joint != "-"
    # "At risk" and "for loop" are terms; a longer run that opens so is a stressed clause.
    clause = len(phrase) > 2 and phrase[0].key in FUNCTION_WORDS and phrase[1].joint != "-"
    return None if dangling or clause else (first, last)


def _matches(
    words: list[Word], keys: set[str], prefixes: set[str]
) -> Iterator[tuple[str, int, int]]:
    """Yield the known phrases of a sentence. None starts or ends inside a hyphenated word."""
    for first, word in enumerate(words):
        if word.joint == "-" or not word.is_word:
            continue
        key, last = word.key, first + 1
        while True:
            if key in keys and not _is_hyphenated(words, last) and words[last - 1].style != "code":
                yield key, first, last
            if key not in prefixes or last == len(words):
                break
            if not (words[last].joint and words[last].is_word):
                break
            key, last = f"{key} {words[last].key}", last + 1
