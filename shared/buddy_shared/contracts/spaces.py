"""Taking a whole space out of Buddy, putting it back, and forgetting it."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, StringConstraints

from buddy_shared.contracts.base import Done, Model, Request, Space
from buddy_shared.contracts.ingest import Document, DocumentKind
from buddy_shared.contracts.records import DateOrder

ARCHIVE_VERSION = 1
MANIFEST = "manifest.json"
# A journal of some years is read or written in one request.
JOURNAL_SECONDS = 600.0
# A line becomes an event. One that is too large for the broker would hold up all that follow it.
MAX_LINE_BYTES = 900_000


class Written(Model):
    """What a model or OCR made of a part of a document. It cannot be had again for nothing."""

    key: str
    model: str
    body: str


class Writings(Model):
    written: list[Written] = []


class Original(Model):
    """What the catalogue knows of a document that its file does not say."""

    id: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}$")]
    filename: str
    kind: DocumentKind
    title: str
    added_at: AwareDatetime
    dates: DateOrder | None = None


class Archived(Original):
    """`file`, `written` and `recording` name members of the archive. `link` is a recording's."""

    file: str
    written: str | None = None
    recording: str | None = None
    link: str | None = None


class Stamp(Model):
    """The part of the manifest that no version of the format may change."""

    format: Literal["buddy-archive"]
    version: int


class Manifest(Stamp):
    """A stored format: add fields, and rename none. `buddy` is the release that wrote it."""

    buddy: str
    space: Space
    exported_at: AwareDatetime
    documents: list[Archived]
    journal: str


class Belongings(Writings):
    """`source` and `recording` name blobs."""

    document: Document
    original: Original
    source: str
    recording: str | None


class GetBelongings(Request[Belongings]):
    topic = "ingest.belongings"

    document_id: str


class CheckRecording(Request[Done]):
    """Refuses what could not be attached to a document of this kind: a link, or a file's start."""

    topic = "ingest.restore.check"

    kind: DocumentKind
    link: str | None
    head: bytes


class RestoredDocument(Model):
    """`added` is false if the space had it already."""

    document: Document
    added: bool


class RestoreDocument(Request[RestoredDocument]):
    """Takes over the blobs `upload`, which is the file, and `writings`."""

    topic = "ingest.restore"
    timeout = 60.0

    original: Original
    upload: str
    writings: str


class Count(Model):
    count: int


class DeleteDocuments(Request[Count]):
    topic = "ingest.clear"
    timeout = 60.0


class JournalLines(Model):
    lines: list[str]


class ExportJournal(Request[JournalLines]):
    """Records of any document but these are left out."""

    topic = "chat.journal.export"
    timeout = JOURNAL_SECONDS

    document_ids: list[str]


class CheckJournal(Request[Count]):
    """Refuses the blob `journal` unless all of it can be restored beside these documents."""

    topic = "chat.journal.check"
    timeout = JOURNAL_SECONDS

    journal: str
    document_ids: list[str]


class RestoreJournal(Request[Count]):
    """Adds the records that the space lacks. `added` has the documents that it lacked too."""

    topic = "chat.journal.restore"
    timeout = JOURNAL_SECONDS

    journal: str
    generations: dict[str, int]
    added: list[str]


class ClearJournal(Request[Count]):
    topic = "chat.journal.clear"
    timeout = JOURNAL_SECONDS


class Imported(Model):
    """`documents` has all of the archive's. The counts are of what the space did not have."""

    space: str
    documents: list[Document]
    documents_added: int
    records_added: int


class Forgotten(Model):
    space: str
    documents: int
    was_empty: bool


class Erased(Model):
    """A notice to a service's replicas: what they hold in memory of this space may be deleted."""

    space: str
