"""Puts names and pages to the reader's events, from graph, and asks for each only once."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from buddy_profile.entries import QUOTE_CHARS
from buddy_profile.reading import Happening, Idea, Moment
from buddy_profile.store.port import ReadingEvent
from buddy_profile.wording import opening
from buddy_shared.contracts import events, graph
from buddy_shared.contracts.refs import Citation, Ref
from buddy_shared.errors import NotFoundError, UnavailableError
from buddy_shared.peers import Peers

GRAPH_AWAY = "The graph service did not answer, so facts and the concepts of pages are left out."
_WHAT: dict[str, Happening] = {
    events.PageRead.topic: "read",
    events.ReaderStuck.topic: "stuck",
    events.ReaderRecovered.topic: "understood",
}


@dataclass(frozen=True)
class Leaf:
    citation: Citation | None = None
    ideas: tuple[Idea, ...] = ()
    onward: Ref | None = None


class Shelf:
    """One space's books. A correction or a delete calls for a new one."""

    def __init__(self, peers: Peers, space: str, after: events.ReaderEvent | None = None) -> None:
        self._peers = peers
        self._space = space
        self._after = after
        self._outlines: dict[str, graph.Outline] = {}
        self._leaves: dict[tuple[str, int], Leaf] = {}
        self._ideas: dict[str, Idea | None] = {}

    async def moments(self, told: Sequence[ReadingEvent]) -> tuple[list[Moment], list[str]]:
        """Give them with any warning. Without graph, a concept goes by its id's own words."""
        warnings = []
        try:
            await self._look_up(told)
        except UnavailableError:
            warnings = [GRAPH_AWAY]
        return [moment for each in told if (moment := self._moment(each))], warnings

    def _moment(self, event: ReadingEvent) -> Moment | None:
        leaf = self._leaves.get((event.document_id, event.page), Leaf())
        ideas = leaf.ideas
        if not isinstance(event, events.PageRead):
            named = (
                self._ideas.get(each, Idea(each, graph.split_concept_id(each)[1]))
                for each in event.concept_ids
            )
            if not (ideas := tuple(dict.fromkeys(filter(None, named)))):
                return None
        return Moment(
            what=_WHAT[event.topic],
            record_id=event.id,
            day=event.at.astimezone().date(),
            session=event.session_id,
            document_id=event.document_id,
            page=event.page,
            ideas=ideas,
            citation=leaf.citation,
            onward=leaf.onward,
            checked=not isinstance(event, events.PageRead) and event.checked,
        )

    async def _look_up(self, told: Sequence[ReadingEvent]) -> None:
        space = self._space
        if after := self._after:
            await self._peers.ask(
                graph.CatchUp(space=space, document_id=after.document_id, seq=after.seq)
            )
            self._after = None
        # What has no concepts is asked about again, since they may not have been extracted yet.
        for place in dict.fromkeys((each.document_id, each.page) for each in told):
            if not self._leaves.get(place, Leaf()).ideas:
                with suppress(NotFoundError):
                    self._leaves[place] = await self._leaf(*place)
        signals = [each for each in told if not isinstance(each, events.PageRead)]
        for concept_id in dict.fromkeys(name for each in signals for name in each.concept_ids):
            if not self._ideas.get(concept_id):
                self._ideas[concept_id] = await self._concept(concept_id)

    async def _leaf(self, document_id: str, page: int) -> Leaf:
        space = self._space
        view = await self._peers.ask(graph.GetPage(space=space, document_id=document_id, page=page))
        if not (outline := self._outlines.get(document_id)):
            outline = await self._peers.ask(graph.GetOutline(space=space, document_id=document_id))
            self._outlines[document_id] = outline
        return Leaf(
            Citation(ref=view.ref, quote=opening(view.text, QUOTE_CHARS)),
            tuple(self._idea(each) for each in view.concepts),
            outline.ref(document_id, page + 1) if page < len(outline.labels) else None,
        )

    async def _concept(self, concept_id: str) -> Idea | None:
        """One that the reader has hidden is no longer a confusion."""
        try:
            asked = graph.GetConcept(space=self._space, concept_id=concept_id)
            return self._idea(await self._peers.ask(asked))
        except NotFoundError:
            return None

    def _idea(self, concept: graph.Concept) -> Idea:
        known = next(filter(None, map(self._ideas.get, concept.ids)), None)
        idea = known or Idea(concept.id, concept.name, concept.defined or concept.example)
        self._ideas |= dict.fromkeys(concept.ids, idea)
        return idea
