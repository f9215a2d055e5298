"""The reading path, less what this reader already understands."""

from buddy_chat.history import understood_ids
from buddy_chat.store.port import Journal
from buddy_shared.contracts.chat import GetReadingPath
from buddy_shared.contracts.graph import GetPath, ReadingPath
from buddy_shared.peers import Peers


async def reading_path(journal: Journal, peers: Peers, request: GetReadingPath) -> ReadingPath:
    understood = await understood_ids(journal, request.space)
    return await peers.ask(GetPath(**dict(request), understood=understood))
