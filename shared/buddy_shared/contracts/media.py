"""A lecture's recording, and the stored files that the gateway serves."""

from typing import Literal

from buddy_shared.contracts.base import Model, Request


class Media(Model):
    """A `link` has a `url`, which Buddy never fetches. A `file` has the other fields."""

    type: Literal["file", "link"]
    url: str | None = None
    filename: str | None = None
    content_type: str | None = None
    size: int | None = None


class AttachFile(Request[Media]):
    """Takes over the blob `upload`. `head` is the start of the file, which tells its type."""

    topic = "ingest.media.file"

    document_id: str
    filename: str
    size: int
    head: bytes
    upload: str


class AttachLink(Request[Media]):
    topic = "ingest.media.link"

    document_id: str
    url: str


class Detach(Request[Media]):
    topic = "ingest.media.detach"

    document_id: str


class StoredFile(Model):
    """`content_type` is ingest's own finding, and never one that a browser would run."""

    blob: str
    filename: str
    content_type: str


class Locate(Request[StoredFile]):
    topic = "ingest.locate"

    document_id: str
    which: Literal["original", "media"]
