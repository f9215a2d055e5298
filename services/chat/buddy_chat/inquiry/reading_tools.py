"""The tools that an agent calls by name: prerequisites, a reading path and a mind map."""

from buddy_chat.answers.guidance import Guide
from buddy_chat.inquiry.results import excerpt, in_turn
from buddy_chat.inquiry.tooling import Output, asking_back
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import Answer
from buddy_shared.contracts.graph import Concept, GetConcept, GetOutline, Step
from buddy_shared.contracts.ingest import Document, Documents, ListDocuments
from buddy_shared.contracts.inquiry import Arguments, Excerpt, ToolName
from buddy_shared.contracts.mindmap import ExportMindMap
from buddy_shared.errors import InvalidError, NotFoundError
from buddy_shared.peers import Peers

READING_TOOLS: tuple[ToolName, ...] = ("prerequisites", "reading_path", "mind_map")


class ReadingTools:
    def __init__(self, journal: Journal, peers: Peers, space: str) -> None:
        self._journal = journal
        self._peers = peers
        self._space = space

    async def call(self, tool: ToolName, given: Arguments) -> Output:
        by_page = tool == "reading_path" and given.page and not given.concept
        if tool != "mind_map" and not (given.concept or by_page):
            return asking_back("concept", "Which concept do you mean?")
        books = await self.books(given.document)
        if (tool == "mind_map" or by_page or given.document) and len(books) > 1:
            return asking_back("document", "Which document?", [each.title for each in books])
        if tool == "mind_map":
            return await self._mind_map(books[0])
        document_id = books[0].id if len(books) == 1 else ""
        guide = Guide(self._journal, self._peers, self._space, document_id, given.page)
        if by_page:
            return await _path(guide, None)
        if not (concept := await guide.named(given.concept)):
            raise NotFoundError(f"No concept is named {given.concept!r}. Try a search for it.")
        if tool == "reading_path":
            return await _path(guide, concept)
        links = await self._peers.ask(GetConcept(space=self._space, concept_id=concept.id))
        return Output(await guide.links(concept), in_turn(map(_term, links.depends_on)))

    async def books(self, name: str) -> list[Document]:
        """Give those that a name may mean: with none, all."""
        listed = await self._peers.ask(ListDocuments(space=self._space))
        books = Documents(documents=[each for each in listed.documents if each.kind != "log"])
        if found := books.named(name):
            return found
        titles = ", ".join(repr(each.title) for each in books.documents)
        raise NotFoundError(
            f"No document matches {name!r}. There are: {titles}."
            if titles
            else f"The site {self._space!r} has no book or lecture."
        )

    async def only_book(self, name: str) -> Document:
        first, *others = await self.books(name)
        if others:
            choices = ", ".join(f"{each.title} ({each.id})" for each in (first, *others))
            raise InvalidError(f"Name one of these documents, by title or id: {choices}.")
        return first

    async def _mind_map(self, book: Document) -> Output:
        request = ExportMindMap(space=self._space, document_id=book.id, format="markdown")
        text = (await self._peers.ask(request)).text
        outline = await self._peers.ask(GetOutline(space=self._space, document_id=book.id))
        name = f"Mind map of {book.title}"
        found = excerpt(
            "DigitalDocument", outline.ref(book.id, 1), text, name=name, description=name
        )
        answer = Answer(answer=name, abstained=False, method="graph", citations=[])
        return Output(answer, in_turn([found]))


async def _path(guide: Guide, goal: Concept | None) -> Output:
    answer, steps = await guide.path(goal)
    return Output(answer, in_turn(map(_step, steps)))


def _term(concept: Concept) -> Excerpt:
    evidence = [concept.defined] if concept.defined else []
    text = concept.definition or concept.name
    return excerpt(
        "DefinedTerm", concept.lesson, text, id=concept.id, name=concept.name, evidence=evidence
    )


def _step(step: Step) -> Excerpt:
    names = ", ".join(each.name for each in step.concepts)
    evidence = [each.defined for each in step.concepts if each.defined]
    return excerpt("HowToStep", step.ref, f"Read {step.ref.place} for {names}.", evidence=evidence)
