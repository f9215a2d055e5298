"""What mindmap answers: a document's map, its exports, and how far a new one has come."""

from typing import Literal

from buddy_shared.contracts.base import Model, Request
from buddy_shared.contracts.refs import Ref
from buddy_shared.text.language import Language

Method = Literal["rules", "llm"]
TextFormat = Literal["markdown", "mermaid", "opml"]
WantedLanguage = Literal["auto", "en", "zh"]
Step = Literal["waiting", "reading", "drafting", "refining", "checking", "done"]


class Node(Model):
    """The root has depth 0 and no refs. A range of pages is given by its first and its last."""

    id: str
    label: str
    depth: int
    source_refs: list[Ref]


class Edge(Model):
    """`source` is the parent of `target`."""

    source: str
    target: str


class MindMap(Model):
    """`nodes` are in the order of an outline: each is followed by all that is under it."""

    method: Method
    model: str | None = None
    language: Language
    nodes: list[Node]
    edges: list[Edge]
    warnings: list[str] = []


class Export(Model):
    text: str


class Progress(Model):
    step: Step


class GetMindMap(Request[MindMap]):
    """The best map there is or, with `method`, the one that was made in that way."""

    topic = "mindmap.get"

    document_id: str
    method: Method | None = None


class ExportMindMap(Request[Export]):
    topic = "mindmap.export"

    document_id: str
    method: Method | None = None
    format: TextFormat


class Regenerate(Request[Progress]):
    topic = "mindmap.regenerate"

    document_id: str
    language: WantedLanguage = "auto"


class GetProgress(Request[Progress]):
    topic = "mindmap.progress"

    document_id: str
