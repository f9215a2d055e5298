"""How many records a space may hold."""

from collections.abc import Iterable

from buddy_shared.contracts.ingest import Document
from buddy_shared.settings import Settings

# The embedded stores rank a space's memories in the memory of one process.
EMBEDDED_RECORDS = 250_000
SERVER_RECORDS = 10_000_000


def room_among(documents: Iterable[Document], settings: Settings) -> int:
    on_servers = settings.qdrant_url and settings.neo4j_url
    limit = settings.max_records or (SERVER_RECORDS if on_servers else EMBEDDED_RECORDS)
    return max(limit - sum(each.records for each in documents), 0)
