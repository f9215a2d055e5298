"""The context bundle: all that bears on one page for one reader, and no more than they can use."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from buddy_chat.history import History, bears_on_the_page
from buddy_chat.reading.sessions import load_session
from buddy_chat.records import MessageRecord, SessionRecord
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import Context, GetContext
from buddy_shared.contracts.graph import LEADING_CONCEPTS, GetSurroundings, Prerequisite
from buddy_shared.peers import Peers

LONG_FOCUS = timedelta(minutes=20)
# With less merit than this for each link to it, a prerequisite is remote or trivial. It needs less
# if the page itself leans on it.
TELLING = 0.17
LEANED_ON = 0.22
CORROBORATED = 0.06


@dataclass(frozen=True)
class Shape:
    name: Literal["full", "least", "next_step"]
    neighbours: int
    concepts: int
    chain: int
    confusions: int
    messages: int


FULL = Shape("full", neighbours=1, concepts=LEADING_CONCEPTS, chain=8, confusions=5, messages=10)
LEAST = Shape("least", neighbours=0, concepts=3, chain=0, confusions=0, messages=2)
NEXT_STEP = Shape("next_step", neighbours=0, concepts=1, chain=1, confusions=0, messages=2)


async def bundle(journal: Journal, peers: Peers, request: GetContext) -> Context:
    space, document_id, shape = request.space, request.document_id, FULL
    if request.session_id:
        shape = _shape_for(await load_session(journal, space, request.session_id))
    around = await peers.ask(
        GetSurroundings(space=space, document_id=document_id, page=request.page)
    )
    history = await History.of(journal, space, around.concepts.values())
    related = around.page.concepts[: shape.concepts]
    troubled = {
        each.id
        for each in around.prerequisites
        if bears_on_the_page(each.strength, each.depth, history.open_trouble(each))
    }
    on_page = {each.id for each in around.used if each.strength >= LEANED_ON}
    telling = [
        each
        for each in around.prerequisites
        if each.id in troubled or _tells(each, request.page, also_here=each.id in on_page)
    ]
    kept = sorted(telling, key=lambda each: (each.id not in troubled, -each.merit))[: shape.chain]
    chain = sorted(kept, key=lambda each: (each.depth, -each.merit))

    concepts = {concept.id: concept for concept in (*related, *chain)}.values()
    messages = await journal.find(
        MessageRecord,
        space,
        document_id=document_id,
        session_id=request.session_id,
        last=shape.messages,
    )
    return Context(
        shape=shape.name,
        ref=around.page.ref,
        passage_window=[p for p in around.window if abs(p.page - request.page) <= shape.neighbours],
        related_concepts=related,
        prereq_chain=chain,
        confusion_history=history.confusions(*concepts, latest=shape.confusions),
        chat_history=[record.message for record in messages],
    )


def _tells(concept: Prerequisite, page: int, *, also_here: bool) -> bool:
    enough = CORROBORATED if also_here else TELLING * concept.depth
    return concept.page <= page and concept.merit >= enough


def _shape_for(session: SessionRecord) -> Shape:
    if session.detector and session.detector.tired:
        return NEXT_STEP
    absorbed = session.state == "focused" and session.last_at - session.since >= LONG_FOCUS
    return LEAST if absorbed else FULL
