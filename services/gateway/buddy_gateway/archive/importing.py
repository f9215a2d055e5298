"""Adds to a space what it lacks of an archive. So an import that was cut short can be repeated."""

import asyncio
from contextlib import suppress
from pathlib import PurePosixPath
from typing import IO
from uuid import uuid4

from buddy_gateway.archive.reading import Archive, damaged
from buddy_shared.bus.client import Bus
from buddy_shared.contracts import spaces as api
from buddy_shared.contracts.ingest import UPLOADS, ListDocuments
from buddy_shared.contracts.media import AttachFile, AttachLink, Media
from buddy_shared.disk import require_room
from buddy_shared.errors import InvalidError, UnavailableError
from buddy_shared.settings import Settings


async def restore(bus: Bus, archive: Archive, space: str, settings: Settings) -> api.Imported:
    documents = archive.manifest.documents
    here = {each.id for each in (await bus.ask(ListDocuments(space=space))).documents}
    wanted = archive.size_of(each for each in documents if each.id not in here)
    require_room(settings.data, settings.min_free_mb, wanted)
    for each in documents:
        await _check_recording(bus, archive, space, each)
    journal = await _stored(bus, archive.open(archive.manifest.journal))
    try:
        ids = [each.id for each in documents]
        await bus.ask(api.CheckJournal(space=space, journal=journal, document_ids=ids))
        restored = [await _restore(bus, archive, space, each) for each in documents]
        generations = {each.document.id: each.document.generation for each in restored}
        added = [each.document.id for each in restored if each.added]
        records = await bus.ask(
            api.RestoreJournal(space=space, journal=journal, generations=generations, added=added)
        )
    finally:
        # Failing that, ingest deletes it within hours.
        with suppress(UnavailableError):
            await bus.blobs.delete(journal)
    return api.Imported(
        space=space,
        documents=[each.document for each in restored],
        documents_added=len(added),
        records_added=records.count,
    )


async def _check_recording(bus: Bus, archive: Archive, space: str, archived: api.Archived) -> None:
    if not (archived.link or archived.recording):
        return
    head = archive.head(archived.recording) if archived.recording else b""
    try:
        await bus.ask(
            api.CheckRecording(space=space, kind=archived.kind, link=archived.link, head=head)
        )
    except InvalidError as error:
        cause = f"the recording of {archived.filename} is refused. {error}"
        raise damaged(cause.removesuffix(".")) from error


async def _restore(
    bus: Bus, archive: Archive, space: str, archived: api.Archived
) -> api.RestoredDocument:
    writings = await asyncio.to_thread(archive.writings, archived)
    restored = await bus.ask(
        api.RestoreDocument(
            space=space,
            original=archived,
            upload=await _stored(bus, archive.open(archived.file)),
            writings=await _stored(bus, writings.model_dump_json().encode()),
        )
    )
    media = restored.document.media or await _attach(bus, archive, space, archived)
    document = restored.document.model_copy(update={"media": media})
    return restored.model_copy(update={"document": document})


async def _attach(bus: Bus, archive: Archive, space: str, archived: api.Archived) -> Media | None:
    """By the usual way, so that ingest finds the file's type for itself."""
    if archived.link:
        return await bus.ask(AttachLink(space=space, document_id=archived.id, url=archived.link))
    if not archived.recording:
        return None
    upload = await _stored(bus, archive.open(archived.recording))
    return await bus.ask(
        AttachFile(
            space=space,
            document_id=archived.id,
            filename=PurePosixPath(archived.recording).name,
            size=await bus.blobs.size(upload),
            head=archive.head(archived.recording),
            upload=upload,
        )
    )


async def _stored(bus: Bus, content: bytes | IO[bytes]) -> str:
    await bus.blobs.put(blob := UPLOADS + uuid4().hex, content)
    return blob
