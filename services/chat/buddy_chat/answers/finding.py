"""Finds what the library says in answer to a question."""

import asyncio
from collections.abc import Sequence

from buddy_chat.answers.choosing import MAX_SENTENCES, choose
from buddy_chat.answers.questions import Asked
from buddy_chat.answers.sentences import Sentence, continuation, shortlist
from buddy_chat.peers import Peers
from buddy_shared.contracts.graph import Concept, FindConcepts, GetPage
from buddy_shared.contracts.refs import Citation
from buddy_shared.contracts.retrieve import Compare, Hit, Search
from buddy_shared.errors import UnavailableError
from buddy_shared.text.keywords import keywords

PASSAGES = 20


class Finder:
    """Serves one question. If graph or retrieve is missing, the other carries on alone."""

    def __init__(self, peers: Peers, space: str, asked: Asked) -> None:
        self._peers = peers
        self._space = space
        self._asked = asked
        self.warnings: list[str] = []
        self.fault: UnavailableError | None = None

    async def on_page(self, document_id: str, page: int) -> list[Citation]:
        """Answer "what is this about?" with what the page's foremost concepts mean."""
        view = await self._peers.ask(GetPage(space=self._space, document_id=document_id, page=page))
        return _definitions(view.concepts)[:MAX_SENTENCES]

    async def within(self, document_id: str | None) -> list[Citation]:
        concepts, hits = await asyncio.gather(self._named(document_id), self._search(document_id))
        if definitions := _definitions(_best_of(concepts, hits)):
            return definitions[:1] + continuation(definitions[0], hits, self._asked)
        sentences = shortlist(self._asked, hits)
        return choose(sentences, await self._compare(sentences))

    async def _compare(self, sentences: Sequence[Sentence]) -> list[float]:
        if not sentences:
            return []
        texts = [sentence.in_context for sentence in sentences]
        try:
            found = await self._peers.ask(
                Compare(space=self._space, query=self._asked.text, texts=texts)
            )
        except UnavailableError as error:
            self._note(error)
            return []
        return found.similarities

    async def _named(self, document_id: str | None) -> list[Concept]:
        """Give the concepts whose name is all that the question asks about."""
        if not self._asked.subject:
            return []
        request = FindConcepts(space=self._space, text=self._asked.subject, document_id=document_id)
        try:
            found = await self._peers.ask(request)
        except UnavailableError as error:
            self._note(error)
            return []
        about = set(keywords(self._asked.subject))
        return [each for each in found.concepts if about == set(keywords(each.as_named))]

    async def _search(self, document_id: str | None) -> list[Hit]:
        request = Search(
            space=self._space, query=self._asked.text, k=PASSAGES, document_id=document_id
        )
        try:
            found = await self._peers.ask(request)
        except UnavailableError as error:
            self._note(error)
            return []
        self.warnings += found.warnings
        return found.results

    def _note(self, error: UnavailableError) -> None:
        self.fault = error
        self.warnings.append(f"This answer may be incomplete. {error}")


def _best_of(concepts: Sequence[Concept], hits: Sequence[Hit]) -> list[Concept]:
    """Where several books define a term, put first the one that says the most about it."""

    def said(concept: Concept) -> float:
        return sum(hit.score for hit in hits if hit.ref.document_id == concept.ref.document_id)

    return sorted(concepts, key=said, reverse=True)


def _definitions(concepts: Sequence[Concept]) -> list[Citation]:
    return list(
        dict.fromkeys(
            Citation(ref=concept.definition_ref, quote=concept.definition)
            for concept in concepts
            if concept.definition_ref
        )
    )
