"""Writes an archive as it is sent, so that it is never held whole."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable
from datetime import UTC, datetime
from importlib.metadata import version
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from buddy_shared.bus.client import Bus
from buddy_shared.contracts import spaces as api
from buddy_shared.contracts.ingest import ListDocuments
from buddy_shared.errors import ConflictError, NotFoundError

JOURNAL = "journal.jsonl"
# What some file system refuses in a name, or takes for a folder.
_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.|[. ]$')

Member = tuple[str, str | bytes]
"""A name, and the name of a blob or else the content itself."""


async def gather(bus: Bus, space: str) -> list[Member]:
    """Everything that can be refused is asked for here, before the first byte is sent."""
    ids = [each.id for each in (await bus.ask(ListDocuments(space=space))).documents]
    journal = await bus.ask(api.ExportJournal(space=space, document_ids=ids))
    if not (ids or journal.lines):
        raise NotFoundError(f"The space {space!r} holds nothing to export. Check its name.")
    laid_out = [_lay_out(await _belongings(bus, space, each)) for each in ids]
    documents = [document for document, _ in laid_out]
    manifest = api.Manifest(
        format="buddy-archive",
        version=api.ARCHIVE_VERSION,
        buddy=version("buddy-reader"),
        space=space,
        exported_at=datetime.now(UTC),
        documents=documents,
        journal=JOURNAL,
    )
    return [
        (api.MANIFEST, manifest.model_dump_json(indent=2, exclude_none=True).encode()),
        (JOURNAL, _lines(journal.lines)),
        *(member for _, members in laid_out for member in members),
    ]


async def zipped(bus: Bus, members: Iterable[Member]) -> AsyncIterator[bytes]:
    sink = _Sink()
    with ZipFile(sink, "w") as archive:
        for name, content in members:
            info = ZipInfo(name, datetime.now(UTC).timetuple()[:6])
            # Books and recordings are mostly packed already.
            info.compress_type = ZIP_STORED if isinstance(content, str) else ZIP_DEFLATED
            # The size tells `zipfile` whether the member needs ZIP64.
            size = await bus.blobs.size(content) if isinstance(content, str) else len(content)
            info.file_size = size
            with archive.open(info, "w") as member:
                if isinstance(content, bytes):
                    await asyncio.to_thread(member.write, content)
                    continue
                async for piece in bus.blobs.read_slice(content, 0, size):
                    member.write(piece)
                    yield sink.drained()
    yield sink.drained()


async def _belongings(bus: Bus, space: str, document_id: str) -> api.Belongings:
    kept = await bus.ask(api.GetBelongings(space=space, document_id=document_id))
    for part, blob in (("file", kept.source), ("recording", kept.recording)):
        if blob and not await bus.blobs.has(blob):
            raise ConflictError(
                f"The stored {part} of {kept.document.title!r} ({document_id}) is missing. "
                "Add it again or delete it, and then export."
            )
    return kept


def _lay_out(kept: api.Belongings) -> tuple[api.Archived, list[Member]]:
    folder, media = f"documents/{kept.original.id}", kept.document.media
    members: dict[str, Member] = {
        "file": (f"{folder}/file/{_safe(kept.original.filename)}", kept.source)
    }
    if kept.written:
        written = _lines(each.model_dump_json() for each in kept.written)
        members["written"] = (f"{folder}/written.jsonl", written)
    if media and media.filename and kept.recording:
        members["recording"] = (f"{folder}/recording/{_safe(media.filename)}", kept.recording)
    names = {role: name for role, (name, _) in members.items()}
    document = api.Archived(**dict(kept.original) | names, link=media and media.url)
    return document, list(members.values())


def _safe(filename: str) -> str:
    return _UNSAFE.sub("_", filename)


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


class _Sink:
    """A file that cannot seek, so that `zipfile` never goes back to what has been sent."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: bytes, /) -> int:
        self._pieces.append(bytes(piece))
        return len(piece)

    def drained(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass
