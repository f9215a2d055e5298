"""What a question shows the reader to be interested in."""

import re
from dataclasses import dataclass

from buddy_chat.answers.finding import Found
from buddy_chat.answers.questions import Asked
from buddy_shared.contracts.concepts import Quote
from buddy_shared.contracts.events import Coinage
from buddy_shared.contracts.graph import concept_id
from buddy_shared.contracts.timeline import ConceptName
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import FUNCTION_WORDS
from buddy_shared.text.terms import term_key, words

MAX_NAME_WORDS = 4
MAX_NAME_CHARS = 100
# "Explain simply" and "What's next?" have the form of a question about a term, and are only talk.
_TALK = frozenset(
    words(
        "anything everything nothing something yourself myself next wrong happening missing "
        "simply briefly clearly differently further better"
    )
)
_ABOUT_A_PERSON = re.compile(r"\bwho(?:['’]?s|\s+(?:exactly\s+)?(?:is|are))\b", re.IGNORECASE)


@dataclass(frozen=True)
class Interest:
    document_id: str
    concepts: list[ConceptName]
    subject_id: str | None
    coined: Coinage | None = None


def interest_in(
    asked: Asked, found: Found, reading: str, page: int | None, *, may_coin: bool
) -> Interest | None:
    """The interest is in the document that gave the answer, or else in the one being read."""
    if found.subject:
        document_id = found.subject.ref.document_id
    elif not (document_id := found.citations[0].ref.document_id if found.citations else reading):
        return None
    if may_coin and not found.subject and (coined := _coin(asked, found, document_id, page)):
        new = ConceptName(id=concept_id(document_id, term_key(coined.name)), name=coined.name)
        return Interest(document_id, [new], new.id, coined)
    concepts = [
        ConceptName(id=each.id, name=each.name)
        for each in found.named
        if each.ref.document_id == document_id
    ]
    if not concepts:
        return None
    return Interest(document_id, concepts, found.subject.id if found.subject else None)


def _coin(asked: Asked, found: Found, document_id: str, page: int | None) -> Coinage | None:
    """Make a concept of the X in "What is X?", if X has the shape of a name."""
    name = asked.name
    if not (asked.wants_meaning and _could_be_a_term(name)):
        return None
    if asked.about_the_page or _ABOUT_A_PERSON.search(asked.text):
        return None
    key = re.escape(term_key(name))
    own = [hit for hit in found.hits if hit.ref.document_id == document_id]
    pages = sorted({hit.ref.page for hit in own if re.search(rf"\b{key}\b", term_key(hit.text))})
    defining = re.compile(rf"^(?:(?:an?|the) )?{key} (?:is|are|mean)\b|\bcalled (?:\w+ )?{key}\b")
    if has_han(name) or asked.is_chinese:
        defining = re.compile(rf"^{key} (?:是|指 的 是|就 是)|(?:称 为|称 作|叫 做) {key}\b")
    definitions = [
        Quote(text=each.quote, page=each.ref.page)
        for each in found.citations
        if each.ref.document_id == document_id and defining.search(term_key(each.quote))
    ]
    introduced = [each.page for each in definitions] or pages or ([page] if page else [])
    if not introduced:
        return None
    return Coinage(
        name=name, page=introduced[0], pages=pages, definition=next(iter(definitions), None)
    )


def _could_be_a_term(name: str) -> bool:
    spelt = words(name)
    if not (0 < len(spelt) <= MAX_NAME_WORDS and len(name) <= MAX_NAME_CHARS):
        return False
    # "X 的优点" and "X 和 Y" ask about things, and name none.
    telling = spelt if has_han(name) else (spelt[0], spelt[-1])
    only_talk = _TALK.issuperset(spelt) or not any(each.isalpha() for each in name)
    return FUNCTION_WORDS.isdisjoint(telling) and not only_talk
