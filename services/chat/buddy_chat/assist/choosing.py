"""Chooses the concept to send a stuck reader back to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from buddy_chat.history import History, bears_on_the_page
from buddy_chat.records import OfferRecord
from buddy_shared.contracts.chat import Evidence
from buddy_shared.contracts.graph import Concept, Surroundings
from buddy_shared.contracts.refs import Ref

MAX_DEPTH = 3
# An unread concept is preferred to one that was read, unless it is this much less to the point.
UNREAD_IF_AT_LEAST = 0.3
# A concept that the text never defines can only be pointed at, so it counts for less.
UNDEFINED = 0.6
# Rather than an earlier concept with less merit than this, offer what the page itself defines.
# One that the page only uses, and that nothing on it rests on, needs more.
TRIVIAL = 0.08
INCIDENTAL = 0.2


@dataclass(frozen=True)
class Reader:
    """What is known of the reader in this document. `offers` are oldest first.

    `stuck_on` has the ids of the present trouble, which is not yet in the `history`.
    """

    history: History
    pages_read: frozenset[int] = frozenset()
    offers: Sequence[OfferRecord] = ()
    tired: bool = False
    stuck_on: frozenset[str] = frozenset()

    def understands(self, concept: Concept) -> bool:
        return concept.id not in self.stuck_on and self.history.understood(concept)


@dataclass(frozen=True)
class Choice:
    """`through` is the concept that leads from the page to this one, unless it is on the page."""

    concept: Concept
    merit: float
    strength: float = 1.0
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
        if not reader.understands(each.concept) and refused.isdisjoint(each.concept.ids)
    ]
    if remembered := _remembered(choices, here, reader.history):
        return remembered
    earlier = [each for each in choices if _comes_before(each.concept, here)]
    unread = [
        each
        for each in earlier
        if each.concept.page not in reader.pages_read
        and each.merit >= UNREAD_IF_AT_LEAST * earlier[0].merit
    ]
    new_here = [c for c in choices if c.concept.page == here.page and c.concept.definition]
    if new_here and not (earlier and _worth_going_back(earlier[0], around)):
        return new_here[0]
    return next(iter(unread or earlier), None)


def _choices(around: Surroundings) -> list[Choice]:
    """Give the page's own concepts and what they rest on, each once, the most telling first."""
    known, used = around.concepts, [] if around.named else around.used
    on_page = {each.id for each in used}
    choices = [Choice(around.named, 1.0)] if around.named else []
    choices += [
        Choice(
            each,
            each.merit * (1 if each.definition else UNDEFINED),
            each.strength,
            each.depth,
            None if each.id in on_page else known.get(each.needed_by or ""),
        )
        for each in (*used, *around.prerequisites)
        if each.depth <= MAX_DEPTH
    ]
    best: dict[str, Choice] = {}
    for choice in sorted(choices, key=lambda each: -each.merit):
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
        bears = bears_on_the_page(choice.strength, choice.depth, elsewhere)
        if bears and (another_book or _comes_before(choice.concept, here)):
            troubled[choice.concept.id] = choice, elsewhere
    if not troubled:
        return None
    found, times = next(iter(troubled.values()))
    # Where one trouble rests on another, start with the one beneath.
    while beneath := [troubled[i] for i in found.concept.needs if i in troubled]:
        found, times = beneath[0]
    return replace(found, evidence=[Evidence(**vars(each)) for each in times])


def _worth_going_back(choice: Choice, around: Surroundings) -> bool:
    rested_on = any(each.id == choice.concept.id for each in around.prerequisites)
    return choice.merit >= (TRIVIAL if rested_on else INCIDENTAL)


def _comes_before(concept: Concept, here: Ref) -> bool:
    return concept.lesson.document_id != here.document_id or concept.page < here.page
