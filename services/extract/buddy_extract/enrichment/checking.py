"""Keeps what the text supports of a model's reading."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from buddy_extract.enrichment.asking import MAX_CONCEPTS, Claim, Reading
from buddy_extract.enrichment.excerpts import Excerpt
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.concepts import (
    MODEL_CONFIDENCE,
    Enrichment,
    Gist,
    Link,
    LinkType,
    Mention,
    Quote,
    Term,
)
from buddy_shared.llm.support import support
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import keywords
from buddy_shared.text.terms import term_key, words

MAX_NAME_WORDS = 4
MAX_NAME_CHARS = 60
MAX_CHARS = 500
MAX_EARLIER = 25
# The share of its words that the excerpt must have. Plain words are often other words.
SUPPORTED = 0.6
# A sentence with this much of the model's definition is the book's own.
DEFINING = 0.6
# The evidence for a link names both ends, or lies this near to the concept's own sentence.
NEAR_SENTENCES = 2
NEAR_STRENGTH = 0.7
WEIGHT_WHERE_TAUGHT = 0.6
WEIGHT_ELSEWHERE = 0.2

_CODE = re.compile(r"[_(){}\[\]=<>]|\w\.\w|[a-z]{2}[A-Z]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Checker:
    """`known` are the book's concepts so far."""

    def __init__(self, book: Book, excerpt: Excerpt, known: list[Term]) -> None:
        self._book = book
        self._excerpt = excerpt
        self._keyed = [f" {term_key(each.text)} " for each in excerpt.sentences]
        self._terms = {name: term for term in known for name in (*term.aliases, term.key)}

    def earlier(self) -> list[str]:
        """Name the concepts of earlier pages that the excerpt uses, the latest first."""
        terms = {term.key: term for term in self._terms.values() if term.page < self._excerpt.page}
        used = [term for term in terms.values() if term.definition and self._places(term)]
        return [term.name for term in sorted(used, key=lambda term: -term.page)[:MAX_EARLIER]]

    def check(self, reading: Reading) -> Enrichment:
        taught: dict[str, tuple[Term, Claim]] = {}
        mentions: list[Mention] = []
        for claim in reading.concepts[:MAX_CONCEPTS]:
            if (term := self._term(claim)) and term.key not in taught:
                taught[term.key] = (term, claim)
                if term.key not in self._terms:
                    mentions += self._mentions(term)
                    self._terms[term.key] = term
        summary = self._supported(reading.summary)
        place = {"page": self._excerpt.page, "offset": self._excerpt.offset}
        return Enrichment(
            terms=[term for term, _ in taught.values()],
            mentions=mentions,
            links=[link for term, claim in taught.values() for link in self._links(term, claim)],
            gist=Gist(text=summary, **place) if summary else None,
        )

    def _term(self, claim: Claim) -> Term | None:
        name, plain = _one_line(claim.name), self._supported(claim.definition)
        key = term_key(name)
        if not set(keywords(plain)) - set(keywords(name)):
            return None
        if known := self._terms.get(key):
            # A page that only uses a concept is no ground for defining it.
            pages = {each.page for each in self._excerpt.sentences}
            taught_here = known.page in pages and self._places(known)
            return known.model_copy(update={"plain": plain, "context": {}}) if taught_here else None
        using = [
            sentence
            for sentence, keyed in zip(self._excerpt.sentences, self._keyed, strict=True)
            if f" {key} " in keyed and (not has_han(name) or _has_as_words(sentence.text, name))
        ]
        if not (using and _is_a_name(name)):
            return None
        best = max(using, key=lambda sentence: support(plain, sentence.text))
        return Term(
            key=key,
            name=_spelt(name, using),
            page=best.page,
            definition=best if support(plain, best.text) >= DEFINING else None,
            plain=plain,
            confidence=MODEL_CONFIDENCE,
        )

    def _links(self, term: Term, claim: Claim) -> Iterator[Link]:
        named: list[tuple[LinkType, str]] = [("depends_on", name) for name in claim.needs]
        named += [("explains", name) for name in claim.explains]
        for kind, name in dict.fromkeys(named):
            other = self._terms.get(term_key(name))
            if not other or other.key == term.key:
                continue
            # A book teaches a prerequisite first, and small models often have it backwards.
            backwards = kind == "depends_on" and not self._comes_first(other, term)
            if not backwards and (found := self._evidence(term, other)):
                evidence, strength = found
                yield Link(
                    source=term.key,
                    target=other.key,
                    type=kind,
                    confidence=round(MODEL_CONFIDENCE * strength, 3),
                    evidence=evidence,
                )

    def _comes_first(self, term: Term, other: Term) -> bool:
        return (term.page, self._places(term)[:1]) <= (other.page, self._places(other)[:1])

    def _evidence(self, term: Term, other: Term) -> tuple[Quote, float] | None:
        pairs = [(abs(a - b), b) for a in self._places(term) for b in self._places(other)]
        apart, place = min(pairs, default=(NEAR_SENTENCES + 1, 0))
        if apart > NEAR_SENTENCES:
            return None
        return self._excerpt.sentences[place], NEAR_STRENGTH if apart else 1.0

    def _places(self, term: Term) -> list[int]:
        names = [f" {name} " for name in (term.key, *term.aliases)]
        return [n for n, text in enumerate(self._keyed) if any(name in text for name in names)]

    def _mentions(self, term: Term) -> Iterator[Mention]:
        for page, text in self._keyed_pages.items():
            if uses := text.count(f" {term.key} "):
                weight = WEIGHT_WHERE_TAUGHT if page == term.page else WEIGHT_ELSEWHERE
                yield Mention(key=term.key, page=page, weight=weight, uses=uses)

    @cached_property
    def _keyed_pages(self) -> dict[int, str]:
        return {page.number: f" {term_key(page.text)} " for page in self._book.pages}

    def _supported(self, claim: str) -> str:
        text, source = _one_line(claim), f"{self._excerpt.section} {self._excerpt.text}"
        return text if len(text) <= MAX_CHARS and support(text, source) >= SUPPORTED else ""


def _one_line(text: str) -> str:
    """JSON can spell out control characters, which must reach no store or terminal."""
    return " ".join(_CONTROL.sub(" ", text).split())


def _is_a_name(name: str) -> bool:
    length = len(words(name) if has_han(name) else name.split())
    is_short = length <= MAX_NAME_WORDS and len(name) <= MAX_NAME_CHARS
    return is_short and bool(keywords(name)) and not _CODE.search(name)


def _has_as_words(text: str, name: str) -> bool:
    """Chinese has no spaces to show that a name starts or ends inside a word."""
    pieces, wanted = words(text), "".join(words(name))
    edges = set(accumulate(map(len, pieces), initial=0))
    found = re.finditer(re.escape(wanted), "".join(pieces))
    return any(edges.issuperset(each.span()) for each in found)


def _spelt(name: str, using: list[Quote]) -> str:
    """Keep the capitals that the text uses in mid-sentence, and those of "DNA" anywhere."""
    if any(name in each.text[1:] for each in using):
        return name
    return re.sub(r"\b\w+", lambda word: word[0].lower() if word[0].istitle() else word[0], name)
