"""Questions that the graph answers: where am I, what depends on this, what should I read first."""

import re
from dataclasses import dataclass

from buddy_chat.answers.composing import quoted
from buddy_chat.answers.questions import is_all_of
from buddy_chat.paths import reading_path
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import Answer, GetReadingPath
from buddy_shared.contracts.graph import (
    Concept,
    FindConcepts,
    GetConcept,
    GetPage,
    GetPlace,
    Neighbour,
    Step,
)
from buddy_shared.contracts.refs import Citation, located
from buddy_shared.peers import Peers
from buddy_shared.text.wording import listed

_WHERE = re.compile(r"where am i(?: now)?", re.IGNORECASE)
_LINKS = re.compile(
    r"what (?:depends|builds|relies) on (.+)|what does (.+) (?:depend|build|rely) on", re.IGNORECASE
)
_PATH = re.compile(
    r"what (?:should|must|do) i (?:need to )?(?:read|know|learn) (?:first|before)(?: for)? ?(.*)"
    r"|what are the prerequisites (?:of|for) (.+)",
    re.IGNORECASE,
)
_THIS = re.compile(r"(?:this|that|it)?(?: (?:page|section|concept))?", re.IGNORECASE)
MAX_LISTED = 8


def is_for_the_guide(text: str) -> bool:
    return any(each.fullmatch(text.strip(" ?.!")) for each in (_WHERE, _LINKS, _PATH))


@dataclass(frozen=True)
class Guide:
    """`document_id` and `page` are where the reader is, if that is known."""

    journal: Journal
    peers: Peers
    space: str
    document_id: str
    page: int | None

    async def answer(self, text: str) -> Answer | None:
        """Give None for any other question, and for one about something that is no concept."""
        if not is_for_the_guide(text):
            return None
        question = text.strip(" ?.!")
        links, path = _LINKS.fullmatch(question), _PATH.fullmatch(question)
        match = links or path
        name = (match[1] or match[2] or "") if match else ""
        if not _THIS.fullmatch(name):
            if not (concept := await self.named(name)):
                return None
            if links:
                return await self.links(concept)
            answer, _ = await self.path(concept)
            return answer
        if not (self.document_id and self.page):
            return _unknown("Open a page, or ask with its document and page.")
        if links:
            return await self._links_of_page(self.page)
        if path:
            answer, _ = await self.path(None)
            return answer
        return await self._where(self.page)

    async def named(self, name: str) -> Concept | None:
        request = FindConcepts(space=self.space, text=name, document_id=self.document_id or None)
        found = await self.peers.ask(request)
        return next((c for c in found.concepts if is_all_of(name, c.as_named)), None)

    async def _links_of_page(self, page: int) -> Answer:
        request = GetPage(space=self.space, document_id=self.document_id, page=page)
        if concepts := (await self.peers.ask(request)).concepts:
            return await self.links(concepts[0])
        return _unknown("I have found no concept on this page.")

    async def _where(self, page: int) -> Answer:
        request = GetPlace(space=self.space, document_id=self.document_id, page=page)
        place = await self.peers.ask(request)
        section = f", in “{place.section}”" if place.section else ""
        names = ", ".join(concept.name for concept in place.concepts)
        paragraphs = [
            f"You are {located(place.ref.place)} of {place.ref.title}{section}.",
            quoted(place.summary_sources),
            f"Its concepts: {names}." if names else "",
        ]
        return _from_the_graph(paragraphs, place.summary_sources)

    async def links(self, concept: Concept) -> Answer:
        links = await self.peers.ask(GetConcept(space=self.space, concept_id=concept.id))
        paragraphs = [
            f"What builds on “{links.name}”: {_named(links.needed_by)}.",
            f"What it needs: {_named(links.depends_on)}.",
        ]
        return _from_the_graph(paragraphs, [links.defined] if links.defined else [])

    async def path(self, goal: Concept | None) -> tuple[Answer, list[Step]]:
        """Give the way to a concept or, with None, to the reader's page."""
        document_id = goal.ref.document_id if goal else self.document_id
        request = GetReadingPath(
            space=self.space,
            document_id=document_id,
            page=None if goal else self.page,
            concept_id=goal.id if goal else None,
        )
        steps = (await reading_path(self.journal, self.peers, request)).steps
        lines = [
            f"{n}. {step.ref.place_from(document_id)}: {', '.join(c.name for c in step.concepts)}"
            for n, step in enumerate(steps, 1)
        ]
        name = f"“{goal.name}”" if goal else "this page"
        opening = f"Before {name}, read:" if steps else f"You need read nothing before {name}."
        citations = dict.fromkeys(c.defined for step in steps for c in step.concepts if c.defined)
        return _from_the_graph([opening, "\n".join(lines)], list(citations)), steps


def _named(neighbours: list[Neighbour]) -> str:
    names = (f"{each.name} ({each.ref.place})" for each in neighbours)
    return listed(names, MAX_LISTED) or "nothing that I know of"


def _unknown(why: str) -> Answer:
    return Answer(answer=f"I don't know. {why}", abstained=True, method="graph", citations=[])


def _from_the_graph(paragraphs: list[str], citations: list[Citation]) -> Answer:
    text = "\n\n".join(filter(None, paragraphs))
    return Answer(answer=text, abstained=False, method="graph", citations=citations)
