import json

import pytest

from buddy_chat import records
from buddy_chat.archiving import Archivist, line_of, records_in
from buddy_chat.forgetting import forget
from buddy_chat.records import KINDS, AmendmentRecord, MessageRecord, Record
from buddy_chat.scribe import Scribe
from buddy_shared.contracts.chat import Message
from buddy_shared.contracts.events import DocumentDeleted
from buddy_shared.contracts.refs import Citation, Ref
from buddy_shared.contracts.spaces import RestoreJournal
from buddy_shared.errors import InvalidError
from tests.chat.journals import Library, note, notes

NOTE = note("Mind the frost.")


async def restore(journal, archived, generation=1):
    async def read(_):
        return "\n".join(map(line_of, archived)).encode()

    request = RestoreJournal(journal="", generations={"doc": generation}, added=["doc"])
    return (await Archivist(journal, Scribe(journal, None), read).restore(request)).count


def test_every_kind_of_record_is_archived():
    defined = {each for each in vars(records).values() if getattr(each, "__base__", 0) is Record}
    assert set(KINDS) == defined


async def test_word_of_an_earlier_delete_takes_nothing_that_was_imported_since(journal):
    quote = Citation(ref=Ref.to("doc", "pdf", "Doc", 1, "1"), quote="Quoted.")
    message = Message(role="assistant", text="Quoted.", at=NOTE.at, citations=[quote])
    archived = [NOTE, MessageRecord(space="me", at=NOTE.at, message=message)]
    await journal.commit(archived)

    await restore(journal, archived, generation=2)
    deleted = DocumentDeleted(space="me", document_id="doc", generation=1)
    await forget(journal, Library("doc"), deleted)

    assert await notes(journal) == [NOTE.note]
    assert [each.message for each in await journal.find(MessageRecord, "me")] == [message]


async def test_an_older_archive_undoes_neither_an_edit_nor_a_forgetting(journal):
    secret = note("The key is under the pot.")
    forgetting = AmendmentRecord(id=secret.memory().id, space="me", at=NOTE.at, text=None)
    await journal.commit([NOTE.with_(note="Edited."), forgetting])
    assert await restore(journal, [NOTE, secret]) == 0
    assert await notes(journal) == ["Edited."]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "hologram"}, "newer Buddy"),
        ({"page": "one"}, "page: Input should be a valid integer"),
        ({"document_id": "other"}, "a document that the archive lacks"),
        ({"at": "2025-01-01T00:00:00"}, "no zone"),
        ({"kind": "amendment", "id": "ab-c", "text": None}, "names no memory"),
        ({"note": "x" * 1_000_000}, "bytes long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named(change, cause):
    lines = f"{line_of(NOTE)}\n{json.dumps(json.loads(line_of(NOTE)) | change)}"
    with pytest.raises(InvalidError, match=f"Line 2 .*{cause}"):
        records_in(lines.encode(), "me", {"doc": 1})


def test_any_line_break_in_a_note_comes_back():
    awkward = note("a\u2028b\rc\x85d\ne")
    assert records_in(line_of(awkward).encode(), "me", {"doc": 1}) == [awkward]
