"""The spaces that hold anything. One may have only what its owner has said to Buddy."""

from buddy_chat.store.port import Journal
from buddy_shared.contracts.base import DEFAULT_SPACE
from buddy_shared.contracts.ingest import ListSpaces, Spaces
from buddy_shared.peers import Peers


async def sites(journal: Journal, peers: Peers, _: object = None) -> Spaces:
    stocked = await peers.ask(ListSpaces())
    return Spaces(spaces=sorted({DEFAULT_SPACE, *stocked.spaces, *await journal.spaces()}))


async def visible_sites(journal: Journal, peers: Peers, visible: list[str] | None) -> list[str]:
    """Give those that the asker's token covers. None means every one."""
    known = (await sites(journal, peers)).spaces
    return [each for each in known if visible is None or each in visible]
