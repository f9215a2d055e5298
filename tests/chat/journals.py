"""What the journal's tests share."""

import json
from datetime import UTC, datetime
from types import SimpleNamespace

from buddy_chat.records import AnnotationRecord
from buddy_shared.contracts.events import OwnerNamed
from buddy_shared.outbox import Receipt

RECEIPT = Receipt(letter="last", place=7)


def note(text, day=1, year=2025, **place):
    at = datetime(year, 1, day, tzinfo=UTC)
    place = {"space": "me", "document_id": "doc", "generation": 1} | place
    return AnnotationRecord(at=at, updated_at=at, page=1, quote="", note=text, **place)


async def notes(journal, space="me", **filters):
    return [each.note for each in await journal.find(AnnotationRecord, space, **filters)]


def named(name, space="me"):
    return OwnerNamed(space=space, names=[name])


async def drained(journal):
    """Empty the outbox, and give the subject and body of each letter."""
    await journal.commit(events=[named("", "the-end")])
    found = []
    while not found or found[-1][1]["space"] != "the-end":
        letters = await journal.outbox.next_letters()
        await journal.outbox.mark_sent(letters, RECEIPT)
        found += [(each.subject, json.loads(each.body)) for each in letters]
    return found[:-1]


async def numbering(journal):
    return [(body["space"], body["seq"], *body["names"]) for _, body in await drained(journal)]


class Library:
    """Ingest, as chat sees it when a document has been deleted."""

    def __init__(self, *document_ids):
        self._documents = [SimpleNamespace(id=each) for each in document_ids]

    async def ask(self, _):
        return SimpleNamespace(documents=self._documents)
