"""The node and the edges that each of the reader's events stands for, in any store."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from buddy_graph.store.port import Marks
from buddy_shared.contracts import events
from buddy_shared.contracts.concepts import Enrichment
from buddy_shared.text.terms import term_key

E = TypeVar("E", bound=events.ReaderEvent)

READER_KINDS = ["UserSignal", "UserQuestion", "UserCorrection", "UserAnnotation"]


@dataclass(frozen=True)
class ReaderNode:
    """`edge` leads to each of `concepts`, or to `page`. `name` is one that the reader brought in.

    A node that is `removed` keeps its `seq`, so that a late event cannot bring it back.
    """

    kind: str
    edge: str = ""
    concepts: list[str] = field(default_factory=list)
    page: int | None = None
    name: str = ""
    removed: bool = False

    @property
    def is_a_mark(self) -> bool:
        return self.kind != "UserSignal"


def node_for(event: events.ReaderEvent) -> ReaderNode:
    match event:
        case events.ReaderStuck():
            return ReaderNode("UserSignal", "confused_at", concepts=event.concept_ids)
        case events.ReaderRecovered():
            # It may take the place of a missed card that the reader has marked again.
            return ReaderNode("UserSignal", "confused_at")
        case events.PageRead():
            return ReaderNode("UserSignal", "read", page=event.page)
        case events.ConceptAsked():
            name = term_key(event.coined.name) if event.coined else ""
            return ReaderNode("UserQuestion", "asked", concepts=event.concept_ids, name=name)
        case events.ConceptCorrected():
            return ReaderNode("UserCorrection", name=term_key(event.correction.name or ""))
        case events.CorrectionUndone():
            return ReaderNode("UserCorrection", removed=True)
        case events.AnnotationSaved():
            return ReaderNode("UserAnnotation", "annotated", page=event.page)
        case events.AnnotationDeleted():
            return ReaderNode("UserAnnotation", "annotated", removed=True)
    return ReaderNode("UserSignal")


def marks_from(bodies: Callable[[str], Iterable[str]]) -> Marks:
    """Take the JSON of a document's nodes of each kind, in the order of their ids."""

    def oldest_first(model: type[E], kind: str) -> list[E]:
        found = map(model.model_validate_json, bodies(kind))
        return sorted(found, key=lambda event: (event.at, event.seq))

    return Marks(
        enrichments=[Enrichment.model_validate_json(each) for each in bodies("Enrichment")],
        questions=oldest_first(events.ConceptAsked, "UserQuestion"),
        corrections=oldest_first(events.ConceptCorrected, "UserCorrection"),
        annotations=oldest_first(events.AnnotationSaved, "UserAnnotation"),
    )
