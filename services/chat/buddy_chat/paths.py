"""The reading path, less what this reader already understands."""

from buddy_chat.history import History
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import GetReadingPath
from buddy_shared.contracts.graph import GetGraph, GetPath, ReadingPath
from buddy_shared.peers import Peers


async def reading_path(journal: Journal, peers: Peers, request: GetReadingPath) -> ReadingPath:
    graph = await peers.ask(GetGraph(space=request.space, document_id=request.document_id))
    history = await History.of(journal, request.space, graph.concepts)
    understood = [each.id for each in graph.concepts if history.understood(each)]
    return await peers.ask(GetPath(**dict(request), understood=understood))
