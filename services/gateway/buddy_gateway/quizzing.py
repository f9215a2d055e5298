"""MCP's review tools. A card goes out as its front alone, under a name that tells nothing."""

import hashlib
from collections.abc import Mapping

from pydantic import JsonValue

from buddy_gateway.exports.library import Library
from buddy_gateway.nlweb.dialect import Json
from buddy_gateway.nlweb.fields import Lenient, Sites, read
from buddy_shared.bus.client import Bus
from buddy_shared.contracts import review as api
from buddy_shared.contracts.graph import GetGraph, GraphConcept, split_concept_id
from buddy_shared.contracts.ingest import Document, Documents, ListDocuments
from buddy_shared.contracts.quizzing import QuizArguments
from buddy_shared.contracts.refs import Ref
from buddy_shared.errors import ConflictError, InvalidError, NotFoundError

TOOLS = ("due_cards", "answer_card", "readiness")
HASH_CHARS = 10
RATE = "Nothing is recorded yet. Show the user this answer, and call again with their `rating`."


class _Given(Lenient, QuizArguments):
    site: Sites = []


async def quiz(
    bus: Bus, name: str, arguments: Mapping[str, object], *, space: str, base: str, wait: float
) -> Json:
    given = read(_Given, arguments)
    libraries = [
        Library(base, each, (await bus.ask(ListDocuments(space=each))).documents)
        for each in dict.fromkeys(given.site or [space])
    ]
    if len(libraries) > 1:
        raise InvalidError(f"{name} takes one site.")
    master = _Quizmaster(bus, libraries[0], wait)
    tools = {"due_cards": master.due, "answer_card": master.answer, "readiness": master.readiness}
    return await tools[name](given)


class _Quizmaster:
    def __init__(self, bus: Bus, library: Library, wait: float) -> None:
        self._bus = bus
        self._library = library
        self._space = library.space
        self._wait = wait

    async def due(self, given: _Given) -> Json:
        within = self._document(given.document).id if given.document else None
        request = api.GetDue(space=self._space, document_id=within, limit=given.num_results)
        due = await self._bus.ask(request)
        return due.model_dump(mode="json", exclude={"cards"}) | {"cards": [*map(_front, due.cards)]}

    async def readiness(self, given: _Given) -> Json:
        request = api.GetReadiness(
            space=self._space, document_id=self._document(given.document).id, page=given.page or 1
        )
        found = await self._bus.ask(request)
        unasked = {each.concept_id for each in found.cards}
        return found.model_dump(include={"chapter", "verdict", "message"}) | {
            "cards": [*map(_front, found.cards)],
            "prerequisites": [
                {"name": each.name, "standing": each.standing, **self._place(each.ref)}
                for each in found.prerequisites
                if each.concept_id not in unasked
            ],
        }

    async def answer(self, given: _Given) -> Json:
        if given.review:
            if not given.rating:
                raise InvalidError("To overrule a mark, give the new `rating` with its `review`.")
            regrade = api.Regrade(space=self._space, review_id=given.review, rating=given.rating)
            return self._marked(await self._bus.ask(regrade))
        if not (given.answer.strip() or given.rating):
            raise InvalidError("Give the user's `answer`, or the `rating` again if they have none.")
        concept, attempt = await self._attempt(given)
        if not attempt.rating and attempt.kind in ("meaning", "self"):
            return await self._revealed(concept, attempt.kind, RATE)
        try:
            request = api.AnswerCard(space=self._space, attempt=attempt)
            return self._marked(await self._bus.ask(request, longer_by=self._wait))
        except ConflictError as error:
            return await self._revealed(concept, attempt.kind, f"{error} {RATE}")

    async def _attempt(self, given: _Given) -> tuple[GraphConcept, api.Attempt]:
        document_id, hashed, kind, walk_id, *_ = *given.card.split(".", 3), "", "", ""
        concepts = []
        if any(each.id == document_id for each in self._library.documents):
            graph = await self._bus.ask(GetGraph(space=self._space, document_id=document_id))
            concepts = [each for each in graph.concepts if hashed in map(_hashed, each.ids)]
        if not concepts:
            raise NotFoundError("There is no such card. Give a `card` just as a tool gave it.")
        attempt = {"concept_id": concepts[0].id, "kind": kind, "walk_id": walk_id or None}
        said = {"answer": given.answer, "rating": given.rating}
        return concepts[0], read(api.Attempt, attempt | said)

    async def _revealed(self, concept: GraphConcept, kind: api.CardKind, message: str) -> Json:
        request = api.GetDeck(space=self._space, document_id=concept.ref.document_id)
        cards = (card for each in (await self._bus.ask(request)).concepts for card in each.cards)
        card = next((c for c in cards if (c.concept_id, c.kind) == (concept.id, kind)), None)
        answer, ref = (card.answer, card.ref) if card else (concept.definition, concept.lesson)
        return {"recorded": False, "message": message, "answer": answer, **self._place(ref)}

    def _marked(self, review: api.Review) -> Json:
        card = review.card
        return review.model_dump(
            mode="json", include={"rating", "passed", "feedback", "due_at"}
        ) | {
            "recorded": True,
            "review": review.id,
            "answer": card.answer,
            "quote": card.source.quote if card.source else None,
            **self._place(card.ref),
            "next": _front(review.next) if review.next else None,
            "gap": self._gap(review.gap) if review.gap else None,
        }

    def _gap(self, gap: api.Gap) -> Json:
        path: list[JsonValue] = [
            {"concepts": [each.name for each in step.concepts], **self._place(step.ref)}
            for step in gap.path.steps
        ]
        return {"concept": gap.concept.name, "message": gap.message, "path": path}

    def _place(self, ref: Ref) -> Json:
        return {"place": f"{ref.title}, {ref.place}", "url": self._library.url(ref)}

    def _document(self, name: str) -> Document:
        books = [each for each in self._library.documents if each.kind != "log"]
        found = Documents(documents=books).named(name)
        if not found:
            raise NotFoundError(f"No book or lecture matches {name!r}.")
        if len(found) > 1:
            choices = ", ".join(f"{each.title} ({each.id})" for each in found)
            raise InvalidError(f"Give one of these as `document`: {choices}.")
        return found[0]


def _front(card: api.Card) -> Json:
    document_id, _ = split_concept_id(card.concept_id)
    name = ".".join(filter(None, (document_id, _hashed(card.concept_id), card.kind, card.walk_id)))
    return {"card": name, **card.model_dump(include=set(api.Front.model_fields))}


def _hashed(concept_id: str) -> str:
    """A concept's id spells its name."""
    return hashlib.sha256(concept_id.encode()).hexdigest()[:HASH_CHARS]
