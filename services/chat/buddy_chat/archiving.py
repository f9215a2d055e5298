"""The journal as the lines of an archive, and back."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Container, Iterable, Mapping

from pydantic import ValidationError

from buddy_chat.forgetting import Unsaying, remove_records
from buddy_chat.records import KINDS, AmendmentRecord, Record
from buddy_chat.scribe import Scribe, in_parts
from buddy_chat.store.port import Journal
from buddy_shared.contracts import spaces as api
from buddy_shared.errors import InvalidError

BY_NAME = {kind.kind: kind for kind in KINDS}
# These say where a record is kept, which differs from one Buddy to the next.
LOCAL = {"space", "generation"}
_AMENDABLE = re.compile(r"[0-9a-f]+(-[0-9]{1,9}-[0-9]{1,9})?")


class Archivist:
    def __init__(
        self, journal: Journal, scribe: Scribe, read: Callable[[str], Awaitable[bytes]]
    ) -> None:
        self._journal = journal
        self._scribe = scribe
        self._read = read

    async def export(self, request: api.ExportJournal) -> api.JournalLines:
        wanted = {"", *request.document_ids}
        async with self._journal.revising(request.space):
            records = [r for kind in KINDS for r in await self._journal.find(kind, request.space)]
        lines = (line_of(each) for each in records if each.document_id in wanted)
        return api.JournalLines(lines=await asyncio.to_thread(lambda: list(lines)))

    async def check(self, request: api.CheckJournal) -> api.Count:
        generations = dict.fromkeys(request.document_ids, 1)
        return api.Count(count=len(await self._load(request.journal, request.space, generations)))

    async def restore(self, request: api.RestoreJournal) -> api.Count:
        space, count = request.space, 0
        records = await self._load(request.journal, space, request.generations)
        async with self._journal.revising(space):
            for document_id in request.added:
                # Word of its last delete may still be on the way, and must take none of these.
                if ended := request.generations[document_id] - 1:
                    await remove_records(self._journal, space, document_id, ended)
            # What either side has forgotten, the other forgets too.
            ours = _forgotten(await self._journal.find(AmendmentRecord, space))
            theirs = _forgotten(records)
            await Unsaying(theirs - ours).apply(self._journal, space)
            records = [*filter(None, map(Unsaying(ours - theirs).left_of, records))]
            for kind in KINDS:
                kept = {each.id for each in await self._journal.find(kind, space)}
                if kind is AmendmentRecord:
                    kept -= theirs - ours
                for some in in_parts([r for r in records if type(r) is kind and r.id not in kept]):
                    await self._scribe.write(some)
                    count += len(some)
        return api.Count(count=count)

    async def _load(self, blob: str, space: str, generations: Mapping[str, int]) -> list[Record]:
        return await asyncio.to_thread(records_in, await self._read(blob), space, generations)


def line_of(record: Record) -> str:
    fields = record.model_dump(mode="json", exclude=LOCAL)
    return json.dumps({"kind": record.kind, **fields}, ensure_ascii=False)


def records_in(lines: bytes, space: str, generations: Mapping[str, int]) -> list[Record]:
    records = []
    for number, line in enumerate(lines.splitlines(), 1):
        try:
            if line.strip():
                record = _record(line, space, generations)
                records.append(record.with_(generation=generations.get(record.document_id, 0)))
        except (ValueError, RecursionError) as error:
            raise InvalidError(
                f"Line {number} of the archive's journal cannot be imported: {_fault(error)}. "
                "Nothing was changed."
            ) from error
    return records


def _record(line: bytes, space: str, documents: Container[str]) -> Record:
    if len(line) > api.MAX_LINE_BYTES:
        raise ValueError(f"it is over {api.MAX_LINE_BYTES:,} bytes long")
    if not isinstance(fields := json.loads(line), dict):
        raise ValueError("it is not a JSON object")
    if not (kind := BY_NAME.get(str(fields.get("kind")))):
        raise ValueError("its kind is unknown. If a newer Buddy wrote it, upgrade this one")
    record = kind.model_validate_json(json.dumps(fields | {"space": space, "generation": 0}))
    if record.document_id and record.document_id not in documents:
        raise ValueError("it belongs to a document that the archive lacks")
    if record.at.tzinfo is None:
        raise ValueError("its time has no zone")
    if isinstance(record, AmendmentRecord) and not _AMENDABLE.fullmatch(record.id):
        raise ValueError("its id names no memory or fact")
    return record


def _fault(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    is_json = not isinstance(error, json.JSONDecodeError | UnicodeError | RecursionError)
    return str(error) if is_json else "it is not JSON"


def _forgotten(records: Iterable[Record]) -> set[str]:
    return {r.id for r in records if isinstance(r, AmendmentRecord) and r.text is None}
