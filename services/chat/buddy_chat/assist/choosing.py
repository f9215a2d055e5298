"""Chooses the concept to send a stuck reader back to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from buddy_chat.history import History
from buddy_chat.records import OfferRecord
from buddy_shared.contracts.chat import Evidence
from buddy_shared.contracts.graph import Concept, Surroundings
from buddy_shared.contracts.refs import Ref

MAX_DEPTH = 3
# An unread concept is preferred to one that was read, unless it is this much less to the point.
UNREAD_IF_AT_LEAST = 0.3
# Most of a book rests on its first chapter in some way. An old trouble is brought up only if it
# has this much merit for each link that lies between, or has recurred often enough to make up.
BEARS_ON_THE_PAGE = 0.03
# What the book has only just taught is the least likely to have sunk in. It counts for up to
# twice as much, and half of that lift is gone after this many pages.
FRESH_PAGES = 15
# A concept that the text never defines can only be pointed at, so it counts for less.
UNDEFINED = 0.4
# Rather than an earlier concept with less merit than this, offer what the page itself defines.
TRIVIAL = 0.12


@dataclass(frozen=True)
class Reader:
    """What is known of the reader in this document. `offers` are oldest first."""

    history: History
    pages_read: frozenset[int] = frozenset()
    offers: Sequence[OfferRecord] = ()
    tired: bool = False


@dataclass(frozen=True)
class Choice:
    """`through` is the concept that leads from the page to this one, unless it is on the page."""

    concept: Concept
    merit: float
    depth: int = 0
    through: Concept | None = None
    evidence: Sequence[Evidence] = ()


def choose(around: Surroundings, reader: Reader) -> Choice | None:
    """Prefer an unresolved trouble, then the nearest idea not yet read, then the nearest."""
    here = around.page.ref
    refused = {
        o.concept.id for o in reader.offers if o.outcome == "dismissed" and o.page == here.page
    }
    choices = [
        each
        for each in _choices(around)
        if not reader.history.understood(each.concept) and refused.isdisjoint(each.concept.ids)
    ]
    if remembered := _remembered(choices, here, reader.history):
        return remembered
    earlier = [_as_a_refresher(c, here) for c in choices if _comes_before(c.concept, here)]
    earlier.sort(key=lambda each: -each.merit)
    unread = [
        each
        for each in earlier
        if each.concept.page not in reader.pages_read
        and each.merit >= UNREAD_IF_AT_LEAST * earlier[0].merit
    ]
    new_here = [c for c in choices if c.concept.page == here.page and c.concept.definition]
    if new_here and not (earlier and earlier[0].merit >= TRIVIAL):
        return new_here[0]
    return next(iter(unread or earlier), None)


def _choices(around: Surroundings) -> list[Choice]:
    """Give the page's own concepts and what they rest on, each once, the most telling first."""
    own = [Choice(c, c.weight * c.specificity) for c in around.page.concepts]
    if around.named:
        own = [Choice(around.named, 1.0)]
    known = around.concepts
    on_page = {each.concept.id for each in own}
    below = [
        Choice(
            each,
            each.merit,
            each.depth,
            None if each.id in on_page else known.get(each.needed_by or ""),
        )
        for each in around.prerequisites
        if each.depth <= MAX_DEPTH
    ]
    best: dict[str, Choice] = {}
    for choice in sorted((*own, *below), key=lambda each: -each.merit):
        best.setdefault(choice.concept.id, choice)
    return list(best.values())


def _remembered(choices: Sequence[Choice], here: Ref, history: History) -> Choice | None:
    troubled = {}
    for choice in choices:
        # Being stuck here twice does not show that an earlier page is the cause.
        elsewhere = [
            each
            for each in history.open_trouble(choice.concept)
            if (each.document_id, each.page) != (here.document_id, here.page)
        ]
        another_book = any(each.document_id != here.document_id for each in elsewhere)
        bears = choice.merit * len(elsewhere) >= BEARS_ON_THE_PAGE * max(1, choice.depth)
        if bears and (another_book or _comes_before(choice.concept, here)):
            troubled[choice.concept.id] = replace(choice, evidence=elsewhere)
    found = next(iter(troubled.values()), None)
    # Where one trouble rests on another, start with the one beneath.
    while found and (beneath := [troubled[i] for i in found.concept.needs if i in troubled]):
        found = beneath[0]
    return found


def _as_a_refresher(choice: Choice, here: Ref) -> Choice:
    fresh = 1 + 0.5 ** (abs(here.page - choice.concept.page) / FRESH_PAGES)
    quotable = 1 if choice.concept.definition else UNDEFINED
    return replace(choice, merit=choice.merit * fresh * quotable)


def _comes_before(concept: Concept, here: Ref) -> bool:
    return concept.lesson.document_id != here.document_id or concept.page < here.page
