"""Reads a concept's definition: whether it is a good one, what it says, and what names it gives."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from buddy_chat.review.cards import frames
from buddy_chat.review.cards.faults import has_symbols, is_clean, is_poor
from buddy_chat.review.cards.frames import Framed
from buddy_chat.review.cards.names import TERM, initials, marked, mentions, names_of
from buddy_chat.review.cards.roots import head_of
from buddy_chat.review.cards.substance import said
from buddy_shared.contracts.graph import GraphConcept
from buddy_shared.text.chinese import has_han
from buddy_shared.text.terms import term_key

Shape = Literal["thing", "activity", "verb", "quality", "chinese"]

# No card is made of so much, and the frames are slow to fail on it.
MAX_READ = 600

_OTHER = r"(?:(?:an?|the) )?[“\"]?(?P<name>[^\W\d][\w’'-]*(?: [\w’'-]+){0,3}?)"
_ALSO = r"(?:also|often|sometimes) (?:called|known as)|another (?:name|word|term) for"
# Each is taken off the card whole: a second blank, for another word, would only confuse.
_SYNONYMS = [
    re.compile(rf"(?<={TERM}) ?[(（](?:(?:or|{_ALSO}),? ){_OTHER}[”\"]?[)）]"),
    re.compile(rf"(?<={TERM}) ?[(（](?P<name>[A-Z][A-Za-z]*[A-Z]s?)[)）]"),
    re.compile(rf"(?<={TERM}),? or (?:simply |briefly |just )?{_OTHER}[”\"]?(?=[.;,]| if\b)"),
    re.compile(rf"(?<={TERM}), (?:{_ALSO}) {_OTHER}[”\"]?,"),
    re.compile(rf"[;,.] (?:(?:and |it )?is )?(?:{_ALSO}) {_OTHER}[”\"]?(?=\.?[”\"]?$)[”\"]?", re.I),
]
_TERM_AGAIN = re.compile(
    rf"(?<={TERM})(?: ?[(（](?:or )?{TERM}[)）]|,? or (?:an? |simply |briefly )?{TERM})"
    rf"|[;,] (?:{_ALSO}) (?:an? |the )?[“\"]?{TERM}[”\"]?(?=\.?$)"
)
# Notation and etymology spell the term out, and are no part of its meaning.
_NOTATION = re.compile(
    r" ?\((?:briefly|denoted|written|abbreviated|[^()]*\bshort for)\b(?:[^()]|\([^()]*\))*\)"
    r"|(?:[;,]| and)(?: and)? (?:it )?(?:is |will be )?(?:usually |often )?"
    r"(?:denoted|written) [^;]*(?=\.$)"
)
_SEQUEL = re.compile(r"(?:;|\.(?= [A-Z])) .*", re.S)
_LEAD_IN = re.compile(r"(?:(?:Recall|Note|Remember) that|(?:By convention|Formally|In general),) ")
_ACTIVITY = re.compile(r"the (?:process|act|technique|practice)\b", re.I)
_ADJECTIVE = re.compile(r"(?:ous|less|[^e]ed)$|^\w+ally \w+$")
_OF_A_QUALITY = re.compile(r"(?:pertaining|relating|having|being|able|said of)\b", re.I)


@dataclass(frozen=True)
class Definition:
    """`text` has `TERM` for each of the `names`, and `quote` is the same in the book's words.

    `said` are the stems of what it says, and `subject` is what a quality is said of.
    """

    text: str
    quote: str
    gist: str
    names: frozenset[str]
    said: frozenset[str]
    shape: Shape
    subject: str


def definition_of(concept: GraphConcept) -> Definition | None:
    """Give None unless the book says what it is, in words that stand without their page."""
    if not 0 < len(concept.definition) <= MAX_READ:
        return None
    spoken = (concept.definition_ref or concept.ref).type == "video"
    return _read(concept.definition, concept.name, names_of(concept), spoken)


def is_only_a_name(concept: GraphConcept) -> bool:
    """Tell a proper name that the book never defines, such as a person's or a product's.

    "Could you explain it?" has no answer that would show what the reader knows.
    """
    return " " not in concept.name and concept.name.istitle() and not definition_of(concept)


@lru_cache(maxsize=4096)
def _read(quote: str, name: str, names: frozenset[str], spoken: bool) -> Definition | None:
    quote = " ".join(quote.replace(TERM, " ").split())
    if quote.startswith("(") and quote.endswith(".)"):
        quote = quote[1:-1]
    is_shortened = not mentions(quote, names)
    names |= _acronyms(quote, names) | (_without_heads(quote, names) if is_shortened else set())
    text, synonyms = _without_other_names(marked(quote, names))
    names |= synonyms
    read = frames.chinese if has_han(text) else frames.english
    text = marked(text, synonyms)
    wordings = [(_trimmed(text), _shown(quote, names))]
    # The rest of the sentence, which is left behind, is what would have explained any symbols.
    if (aside := frames.lifted(text)) and not has_symbols(aside):
        wordings.append((aside, aside.replace(TERM, name)))
    for each, words in wordings:
        if (framed := read(each)) and not is_poor(each, framed, names, spoken=spoken):
            shape = "thing" if is_shortened else _shape(name, framed)
            gist = framed.gist
            return Definition(each, words, gist, names, said(gist, names), shape, framed.subject)
    return None


def _acronyms(quote: str, names: frozenset[str]) -> set[str]:
    return {
        term_key(each)
        for name in names
        for each in initials(name)
        if re.search(rf"\b{each}s?\b", quote) and (len(each) > 2 or f"({each})" in quote)
    }


def _without_heads(quote: str, names: frozenset[str]) -> set[str]:
    """Give "prime" for "prime number", if the quote is "a number is called prime if ..."."""
    return {
        name.removesuffix(head).strip()
        for name in names
        if (head := head_of(name)) and name.endswith(head) and mentions(quote, [head])
    }


def _without_other_names(text: str) -> tuple[str, frozenset[str]]:
    text, found = _TERM_AGAIN.sub("", text), set[str]()
    for pattern in _SYNONYMS:
        for match in pattern.finditer(text):
            found.update(term_key(each) for each in match["name"].split(" or "))
        text = pattern.sub("", text)
    return _NOTATION.sub("", text).replace(" ;", ";").replace(" .", "."), frozenset(found)


def _trimmed(text: str) -> str:
    """Leave out what follows the defining clause, and a glossary's head if the entry repeats it."""
    if (body := text.removeprefix(f"{TERM}: ")) != text and TERM in _SEQUEL.sub("", body):
        text = body
    if lead_in := _LEAD_IN.match(text):
        text = text[lead_in.end() :][:1].upper() + text[lead_in.end() + 1 :]
    before, term, after = text.partition(TERM)
    return before + term + _SEQUEL.sub(".", after)


def _shown(quote: str, names: frozenset[str]) -> str:
    """Give the book's words for the back of a card, less any that need their page."""
    quote = _NOTATION.sub(lambda aside: aside[0] if is_clean(aside[0]) else "", quote)
    sequel = _SEQUEL.search(quote, max(0, marked(quote, names).find(TERM)))
    return f"{quote[: sequel.start()]}." if sequel and not is_clean(sequel[0]) else quote


def _shape(name: str, framed: Framed) -> Shape:
    if has_han(name):
        return "chinese"
    if framed.gist.startswith("To ") and " " not in name:
        return "verb"
    if framed.frame == "quality" or _OF_A_QUALITY.match(framed.gist) or _ADJECTIVE.search(name):
        return "quality"
    if name.endswith("ing") or _ACTIVITY.match(framed.gist):
        return "activity"
    return "thing"
