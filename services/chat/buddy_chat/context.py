"""The context bundle: all that bears on one page for one reader."""

from buddy_chat.history import History
from buddy_chat.peers import Peers
from buddy_chat.records import MessageRecord, SignalRecord
from buddy_chat.sessions import load_session
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import Context, GetContext
from buddy_shared.contracts.graph import LEADING_CONCEPTS, GetSurroundings

CHAIN = 8
CONFUSIONS = 5
MESSAGES = 10


async def bundle(journal: Journal, peers: Peers, request: GetContext) -> Context:
    space, document_id = request.space, request.document_id
    if request.session_id:
        await load_session(journal, space, request.session_id)
    around = await peers.ask(
        GetSurroundings(space=space, document_id=document_id, page=request.page)
    )
    history = History(await journal.find(SignalRecord, space, document_id=document_id))
    related = around.page.concepts[:LEADING_CONCEPTS]
    # A faint prerequisite belongs in the chain if it is one that tripped this reader.
    chain = [
        each
        for rank, each in enumerate(around.prerequisites)
        if rank < CHAIN or history.open_trouble(each)
    ]
    concepts = {concept.id: concept for concept in (*related, *chain)}.values()
    confusions = [each for concept in concepts for each in history.confusions(concept)]
    messages = await journal.find(
        MessageRecord, space, document_id=document_id, session_id=request.session_id, last=MESSAGES
    )
    return Context(
        passage_window=around.window,
        related_concepts=related,
        prereq_chain=chain,
        confusion_history=sorted(confusions, key=lambda c: c.at, reverse=True)[:CONFUSIONS],
        chat_history=[record.message for record in messages],
    )
