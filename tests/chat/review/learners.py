"""Graphs and readers made directly, for the walk's and readiness's tests."""

from collections import defaultdict
from datetime import UTC, datetime

from buddy_chat.history import History
from buddy_chat.records import ReviewRecord, SignalRecord
from buddy_chat.review.learner import Learner
from buddy_shared.contracts.graph import Edge, Graph, GraphConcept
from buddy_shared.contracts.refs import Ref
from buddy_shared.contracts.timeline import ConceptName

NOW = datetime(2025, 3, 1, tzinfo=UTC)


def ref(page):
    return Ref(type="pdf", document_id="doc", title="A Book", page=page, label=str(page))


def graph_of(needs):
    """Take {name: its prerequisites}, one name to a page. A concept's id is its name."""
    counts = dict.fromkeys(("weight", "confusions", "annotations", "questions"), 0)
    blank = {"plain": "", "example": None, "same_as": [], "aliases": [], "confidence": 0.5}
    concepts = [
        GraphConcept(
            **counts | blank,
            id=name,
            name=name,
            definition=f"This defines {name}.",
            page=page,
            ref=ref(page),
            definition_ref=ref(page),
            needs=list(below),
        )
        for page, (name, below) in enumerate(needs.items(), 1)
    ]
    link = {"type": "depends_on", "confidence": 0.35, "weight": 0.35, "evidence": "", "page": 1}
    edges = [Edge(source=c.id, target=each, **link) for c in concepts for each in c.needs]
    return Graph(concepts=concepts, edges=edges)


def learner_of(graph, happenings=(), pages_seen=()):
    """Take a name, a rating or "stuck" or "understood", and a time, for each happening."""
    reviews, signals = defaultdict(list), []
    for name, what, at in happenings:
        place = {"space": "me", "document_id": "doc", "generation": 1, "at": at}
        concept, checked = ConceptName(id=name, name=name), what not in ("stuck", "understood")
        if checked:
            answer = {"concept": concept, "card": "self", "rating": what, "walk_id": "walk"}
            reviews[name].append(ReviewRecord(**place | answer))
        signal = "stuck" if what in ("stuck", "again") else "understood"
        page = {"title": "A Book", "page": 1, "label": "1", "concepts": [concept]}
        signals.append(SignalRecord(**place | page, signal=signal, checked=checked))
    return Learner(graph, History(signals), reviews, [], [], frozenset(pages_seen))
