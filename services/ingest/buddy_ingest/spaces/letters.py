"""A dead letter may hold the user's text, so it must not outlast a delete."""

from buddy_ingest.library import Library
from buddy_shared.bus.dead_letters import DeadLetters
from buddy_shared.contracts.base import Event


async def discard_letters(letters: DeadLetters, library: Library, cause: Event) -> None:
    """Those of no document go too. They may hold a note on it, and a rebuild does their work."""
    await letters.discard(cause.space, {each.id for each in library.documents(cause.space)})
