"""A document's concepts, highlights and mind map, as Markdown notes that link to each other."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from zipfile import ZIP_DEFLATED, ZipFile

from buddy_gateway.exports.library import Library
from buddy_gateway.exports.markdown import (
    Names,
    between_links,
    block,
    file_name,
    inline,
    properties,
    web_link,
    wikilink,
)
from buddy_gateway.exports.mentions import UNSPACED, Mentions
from buddy_gateway.exports.study import Study
from buddy_shared.contracts.chat import Annotation
from buddy_shared.contracts.graph import GraphConcept, split_concept_id
from buddy_shared.contracts.mindmap import MindMap, Node
from buddy_shared.contracts.notes import RECEIPT, Receipt, digest
from buddy_shared.contracts.refs import Citation, Ref
from buddy_shared.text.chapters import chapters_among
from buddy_shared.text.terms import term_key

HIGHLIGHTS, MIND_MAP = "Highlights and notes", "Mind map"
UNDERSTOOD, HARD = "understood", "still hard"

_UNSPACE = re.compile(f"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])")


class Notes:
    def __init__(self, study: Study, library: Library) -> None:
        self._study = study
        self._library = library
        self._title = study.outline.title
        self._chapters = chapters_among(study.outline.sections)
        self.folder = file_name(self._title) + library.mark(study.document_id, self._title)
        self._highlights, self._map, self._index = map(
            Names().take, (HIGHLIGHTS, MIND_MAP, self._title)
        )
        self._concepts = sorted(study.graph.concepts, key=lambda each: (each.page, each.id))
        names = Names()
        self._paths = {each.id: f"Concepts/{names.take(each.name)}" for each in self._concepts}
        self._mentions = Mentions(self._concepts)
        self._named = {a.id: self._mentions.within(a.quote, a.note) for a in study.annotations}
        self._needed_by = defaultdict(list)
        for concept in self._concepts:
            for needed in concept.needs:
                self._needed_by[needed].append(concept)
        self._by_id = {each.id: each for each in self._concepts}

    def files(self) -> dict[str, str]:
        """They hold no date of export, so a note changes only when what it says does."""
        notes = {self._index: self._index_note(), self._highlights: self._highlights_note()}
        if self._study.mind_map:
            notes[self._map] = self._map_note(self._study.mind_map)
        notes |= {self._paths[each.id]: self._concept_note(each) for each in self._concepts}
        return {path: "\n\n".join(filter(None, parts)) + "\n" for path, parts in notes.items()}

    def zipped(self) -> bytes:
        files = {path: text.encode() for path, text in self.files().items()}
        receipt = Receipt(
            space=self._library.space,
            document_id=self._study.document_id,
            files={path: digest(content) for path, content in files.items()},
        )
        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
            for path, content in (files | {RECEIPT: receipt.model_dump_json().encode()}).items():
                archive.writestr(f"{self.folder}/{path}", content)
        return packed.getvalue()

    def _index_note(self) -> Iterator[str]:
        here, pages = self._index, len(self._study.outline.labels)
        read = len(self._study.grasp.pages_read)
        yield properties(
            {"aliases": _other_than(here, [self._title]), "pages": pages, "pages_read": read}
        )
        yield _bullets(
            [
                web_link("Open in Buddy", self._library.url(self._ref(1))),
                f"{wikilink(here, self._highlights, HIGHLIGHTS)}: {len(self._study.annotations)}",
                wikilink(here, self._map, MIND_MAP) if self._study.mind_map else "",
            ]
        )
        for standing in (HARD, UNDERSTOOD):
            found = [each for each in self._concepts if self._standing(each) == standing]
            yield _section(standing.capitalize(), self._links(here, found))
        yield "## Concepts" if self._concepts else ""
        for chapter, concepts in groupby(self._concepts, lambda each: self._chapter(each.page)):
            yield chapter and f"### {inline(chapter)}"
            yield self._links(here, concepts)

    def _concept_note(self, concept: GraphConcept) -> Iterator[str]:
        here, standing = self._paths[concept.id], self._standing(concept)
        yield properties(
            {
                "aliases": _other_than(here, _names(concept)),
                "document": self._title,
                "page": concept.page,
                "standing": standing,
            }
        )
        yield self._quoted(concept.defined)
        yield concept.plain and f"In a model's words: {inline(concept.plain)}"
        book = wikilink(here, self._index, self._title)
        yield f"Introduced in {book}, {self._place(concept.ref)}."
        yield _section("Example", self._quoted(concept.example))
        needs = [self._by_id[each] for each in concept.needs if each in self._by_id]
        for heading, others in (("Needs", needs), ("Needed by", self._needed_by[concept.id])):
            yield _section(heading, _bullets(self._link(here, each) for each in others))
        yield _section("Your standing", _history(concept, standing))
        marked = [
            f"{self._marked(each)}\n\n{self._place(self._ref(each.page))}"
            for each in self._study.annotations
            if any(named is concept for named in self._named[each.id])
        ]
        yield _section("Your highlights and notes", "\n\n".join(marked))

    def _highlights_note(self) -> Iterator[str]:
        here, annotations = self._highlights, self._study.annotations
        yield properties({"document": self._title})
        yield f"From {wikilink(here, self._index, self._title)}."
        yield "" if annotations else "You have marked nothing in it yet."
        for chapter, within in groupby(annotations, lambda each: self._chapter(each.page)):
            yield chapter and f"## {inline(chapter)}"
            for each in within:
                named = self._links(here, self._named[each.id])
                yield self._marked(each)
                yield " · ".join(filter(None, (self._place(self._ref(each.page)), named)))

    def _map_note(self, mind_map: MindMap) -> Iterator[str]:
        yield properties({"document": self._title})
        yield f"Of {wikilink(self._map, self._index, self._title)}."
        yield "\n".join("\t" * (n.depth - 1) + f"- {self._point(n)}" for n in mind_map.nodes[1:])

    def _point(self, node: Node) -> str:
        place = f" ({self._place(node.source_refs[0])})" if node.source_refs else ""
        pieces = (
            wikilink(self._map, self._paths[concept.id], text) if concept else between_links(text)
            for text, concept in self._mentions.pieces(node.label)
        )
        return "".join(pieces).strip() + place

    def _marked(self, annotation: Annotation) -> str:
        return "\n\n".join(filter(None, (block(annotation.quote, "> "), block(annotation.note))))

    def _quoted(self, cited: Citation | None) -> str:
        return f"> {inline(cited.quote)} ({self._place(cited.ref)})" if cited else ""

    def _link(self, here: str, concept: GraphConcept) -> str:
        return wikilink(here, self._paths[concept.id], concept.name)

    def _links(self, here: str, concepts: Iterable[GraphConcept]) -> str:
        return ", ".join(self._link(here, each) for each in concepts)

    def _place(self, ref: Ref) -> str:
        return web_link(ref.place_from(self._study.document_id), self._library.url(ref))

    def _ref(self, page: int) -> Ref:
        outline = self._study.outline
        return outline.ref(self._study.document_id, min(page, len(outline.labels)))

    def _chapter(self, page: int) -> str:
        return next((each.title for each in reversed(self._chapters) if each.page <= page), "")

    def _standing(self, concept: GraphConcept) -> str:
        grasp = self._study.grasp
        if concept.id in grasp.troubled:
            return HARD
        return UNDERSTOOD if concept.id in grasp.understood else ""


def _names(concept: GraphConcept) -> list[str]:
    """Its other names are kept only as keys, in which Chinese has a space after each character."""
    own = {term_key(concept.name), split_concept_id(concept.id)[1]}
    others = [key for key in concept.aliases if key not in own]
    return [concept.name, *(_UNSPACE.sub("", key) for key in others)]


def _other_than(path: str, names: list[str]) -> list[str]:
    return [each for each in names if f"{each}.md" != path.rpartition("/")[2]]


def _history(concept: GraphConcept, standing: str) -> str:
    counts = (("Gave trouble", concept.confusions), ("Asked about", concept.questions))
    told = [f"{what} {'once' if n == 1 else f'{n} times'}" for what, n in counts if n]
    return " ".join(f"{each}." for each in (standing.capitalize(), *told) if each)


def _section(heading: str, body: str) -> str:
    return body and f"## {heading}\n\n{body}"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {each}" for each in items if each)
