"""What a reader who comes back needs: their place, their conversation and their grasp."""

from buddy_chat.history import History
from buddy_chat.records import MessageRecord, SessionRecord, VisitRecord
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import ListMessages, Messages
from buddy_shared.contracts.graph import GetGraph
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.contracts.timeline import Bookmark, Bookmarks, GetGrasp, Grasp, ListBookmarks
from buddy_shared.peers import Peers


async def bookmarks(journal: Journal, request: ListBookmarks) -> Bookmarks:
    sessions = await journal.find(SessionRecord, request.space)
    latest = {
        session.document_id: Bookmark(
            **dict(session.detector.spot),
            document_id=session.document_id,
            at=session.last_at,
            session_id=None if session.ended_at else session.id,
        )
        for session in sorted(sessions, key=lambda each: each.last_at)
        if session.detector
    }
    return Bookmarks(bookmarks=sorted(latest.values(), key=lambda each: each.at, reverse=True))


async def messages(journal: Journal, peers: Peers, request: ListMessages) -> Messages:
    space, document_id = request.space, request.document_id
    records = await journal.find(MessageRecord, space, document_id=document_id, last=request.last)
    if not records:
        # No messages and no such document are different answers.
        await peers.ask(GetDocument(space=space, document_id=document_id))
    return Messages(messages=[record.message for record in records])


async def grasp(journal: Journal, peers: Peers, request: GetGrasp) -> Grasp:
    concepts = (await peers.ask(GetGraph(**dict(request)))).concepts
    history = await History.of(journal, request.space, concepts)
    visits = await journal.find(VisitRecord, request.space, document_id=request.document_id)
    return Grasp(
        understood=[each.id for each in concepts if history.understood(each)],
        troubled=[each.id for each in concepts if history.open_trouble(each)],
        pages_read=sorted({visit.page for visit in visits if visit.read}),
    )
