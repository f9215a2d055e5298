"""A map as a tree, and the rules of shape that hold whoever made it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import TypeVar

from buddy_shared.contracts.books import Book
from buddy_shared.contracts.mindmap import Edge, Node
from buddy_shared.contracts.refs import Ref, clock
from buddy_shared.text.keywords import stem
from buddy_shared.text.terms import term_key

T = TypeVar("T")

MIN_CORE_POINTS, MAX_CORE_POINTS = 5, 10
# The title, the core points, their elaboration and the details.
MAX_DEPTH = 3
MAX_LABEL_CHARS = 220

# What XML cannot carry, and what would turn the rest of a line around.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]"
)


@dataclass(frozen=True, order=True)
class Spot:
    """A slice of a page's text."""

    page: int
    start: int = 0
    end: int | None = None


@dataclass
class Topic:
    """It stands at `spot` in the document and, if it is a stretch, runs to `until`."""

    label: str
    spot: Spot | None = None
    children: list["Topic"] = field(default_factory=list)
    until: Spot | None = None

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Topic"]]:
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)


def label_key(label: str) -> str:
    """Give what two labels share if they differ only in case, punctuation, article or plural."""
    words = term_key(label).split()
    kept = [stem(word) if word.isascii() else word for word in words]
    return " ".join(kept[1:] if words[1:] and words[0] in ("a", "an", "the") else kept) or label


def clean(label: str, most: int = MAX_LABEL_CHARS) -> str:
    """Put a label on one line, and cut it short between words."""
    label = " ".join(_UNPRINTABLE.sub(" ", label).split())
    if len(label) <= most:
        return label
    cut = label.rfind(" ", most // 2, most)
    return label[: cut if cut > 0 else most - 1].rstrip(" ,;:，；：、") + "…"


def spread(items: Sequence[T], most: int, worth: Callable[[T], float]) -> list[T]:
    """Keep so many at most: the worthiest of each of as many even runs."""
    most = min(most, len(items))
    ends = [len(items) * n // (most or 1) for n in range(most + 1)]
    return [max(items[a:b], key=worth) for a, b in pairwise(ends)]


def tidy(root: Topic) -> Topic:
    """Make each label stand once, and the tree no deeper than `MAX_DEPTH`.

    Of two equal labels the higher stays, and takes over what stood under the other.
    """
    root.label = clean(root.label)
    first = {label_key(root.label): root}
    level = [root]
    for depth in range(1, MAX_DEPTH + 1):
        for parent in level:
            _thin(parent, first, level)
            if depth == MAX_DEPTH:
                for child in parent.children:
                    child.children = []
        level = [child for parent in level for child in parent.children]
    return root


def _thin(parent: Topic, first: dict[str, Topic], level: list[Topic]) -> None:
    waiting, parent.children = parent.children[::-1], []
    while waiting:
        child = waiting.pop()
        child.label = clean(child.label)
        twin = first.setdefault(label_key(child.label), child) if child.label else parent
        if twin is child:
            parent.children.append(child)
        elif any(twin is each for uncle in level for each in uncle.children):
            twin.children += child.children
        else:
            waiting += child.children[::-1]


def flatten(root: Topic, document_id: str, book: Book) -> tuple[list[Node], list[Edge]]:
    nodes: list[Node] = []
    edges: list[Edge] = []
    numbers = count()

    def add(topic: Topic, depth: int) -> str:
        name, refs = f"n{next(numbers)}", _refs(topic, document_id, book) if depth else []
        nodes.append(Node(id=name, label=topic.label, depth=depth, source_refs=refs))
        for child in topic.children:
            edges.append(Edge(source=name, target=f"n{len(nodes)}"))
            add(child, depth + 1)
        return name

    add(root, 0)
    return nodes, edges


def _refs(topic: Topic, document_id: str, book: Book) -> list[Ref]:
    if not (spot := topic.spot):
        return []
    ref = Ref.within(document_id, book, spot.page, spot.start, spot.end)
    if not (until := topic.until):
        return [ref]
    if spoken := book.pages[until.page - 1].spoken(until.start, until.end):
        return [ref.model_copy(update={"end_time": clock(spoken[1])})]
    return [ref] if until.page == spot.page else [ref, Ref.within(document_id, book, until.page)]
