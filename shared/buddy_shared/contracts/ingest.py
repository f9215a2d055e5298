"""What ingest answers: the documents of a space, and how far each has come."""

from datetime import datetime
from pathlib import PurePath
from typing import Literal

from buddy_shared.contracts.base import Done, Model, Request
from buddy_shared.contracts.books import Kind
from buddy_shared.contracts.media import Media
from buddy_shared.contracts.records import DateOrder

Stage = Literal["parse", "ocr", "index", "concepts", "embed", "facts", "mindmap", "enrich"]
StageState = Literal["pending", "running", "done", "skipped", "failed"]
# A log is a file of dated records. It has no pages, and goes into the long-term memory.
DocumentKind = Kind | Literal["log"]
Status = Literal["processing", "ready", "failed"]

# The start of the name of every uploaded file's blob.
UPLOADS = "upload/"
# The part of a document's blobs that holds its pages. It is deleted when its generation ends.
BOOK = "book"
CONCEPTS = "concepts"
STUDY = "study"
HEAD_BYTES = 4096
# Shorter beginnings of an id would too often be meant as part of a title.
MIN_ID_PREFIX = 4


class Document(Model):
    """`progress` gives each stage's share done, from 0 to 1. Only a log has `records`.

    `held_up` says why its work stands still, such as a stage that has no worker.
    """

    id: str
    generation: int
    title: str
    filename: str
    kind: DocumentKind
    pages: int
    records: int = 0
    added_at: datetime
    status: Status
    stages: dict[Stage, StageState]
    progress: dict[Stage, float]
    warnings: list[str]
    error: str | None
    held_up: str | None = None
    media: Media | None = None


class Documents(Model):
    documents: list[Document]

    def named(self, name: str) -> list[Document]:
        """By id, the start of an id, or a title or file name: the whole of one, or else a part."""
        wanted = name.casefold()
        names = [(d, (d.title.casefold(), d.filename.casefold())) for d in self.documents]
        return (
            [d for d in self.documents if len(name) >= MIN_ID_PREFIX and d.id.startswith(name)]
            or [each for each, known in names if PurePath(wanted).name in known or wanted in known]
            or [each for each, known in names if any(wanted in part for part in known)]
        )


class AddDocument(Request[Document]):
    """Takes over the blob `upload`. `head` is the start of the file, which tells its kind."""

    topic = "ingest.add"

    filename: str
    sha256: str
    head: bytes
    upload: str
    dates: DateOrder | None = None


class ListDocuments(Request[Documents]):
    topic = "ingest.list"


class GetDocument(Request[Document]):
    topic = "ingest.get"

    document_id: str


class DeleteDocument(Request[Document]):
    topic = "ingest.delete"

    document_id: str


class RetryDocument(Request[Document]):
    topic = "ingest.retry"

    document_id: str
    dates: DateOrder | None = None


class Reopened(Model):
    """`current` is false if that generation has ended."""

    current: bool


class ReopenStage(Request[Reopened]):
    """Take back the failure that a dead letter caused: its event is about to be sent again."""

    topic = "ingest.reopen"

    document_id: str
    generation: int
    dead_letter: int


class Spaces(Model):
    spaces: list[str]


class ListSpaces(Request[Spaces]):
    topic = "ingest.spaces"


class Rebuild(Request[Documents]):
    topic = "ingest.rebuild"
    timeout = 60.0


class Enrich(Request[Document]):
    """Spend another budget of the model's calls on a document."""

    topic = "ingest.enrich"

    document_id: str


class Accept(Request[Done]):
    """Keep a model's checked output, which cannot be made again, and pass it on."""

    topic = "ingest.accept"

    document_id: str
    key: str
    model: str
    body: str


class Accepted(Model):
    bodies: dict[str, str]


class GetAccepted(Request[Accepted]):
    """What has been accepted for a document, under the keys that start with `prefix`."""

    topic = "ingest.accepted"

    document_id: str
    prefix: str
