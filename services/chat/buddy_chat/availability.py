"""What to tell a reader who has got to a document before Buddy has finished with it."""

from contextlib import suppress

from buddy_shared.contracts.ingest import Document, ListDocuments
from buddy_shared.errors import ConflictError, NotFoundError, UnavailableError, no_pages
from buddy_shared.peers import Peers


def require_page(document: Document, page: int) -> None:
    if document.kind == "log":
        raise no_pages(document.title)
    if not document.pages and document.error:
        raise ConflictError(f"{document.title!r} could not be read. {document.error}")
    if not document.pages:
        raise ConflictError(f"{document.title!r} is still being parsed. Try again in a moment.")
    if page > document.pages:
        raise NotFoundError(
            f"{document.title!r} has pages 1 to {document.pages}, and no page {page}."
        )


async def still_reading(peers: Peers, space: str, document_id: str | None) -> list[str]:
    """Warn of a document, or with None of any, that is not yet ready."""
    with suppress(UnavailableError):
        return [
            f"I am still reading {each.title!r}, and may do better in a moment."
            for each in (await peers.ask(ListDocuments(space=space))).documents
            if each.status == "processing" and document_id in (None, each.id)
        ]
    return []
