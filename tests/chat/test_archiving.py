import json
from contextlib import closing

import pytest

from buddy_chat import records
from buddy_chat.archiving import Archivist, line_of, records_in
from buddy_chat.forgetting import MEMORY_REMOVED, forget
from buddy_chat.records import KINDS, AmendmentRecord, MessageRecord, Record
from buddy_chat.scribe import Scribe
from buddy_chat.store.sqlite import SqliteJournal
from buddy_shared.contracts.chat import Message
from buddy_shared.contracts.events import DocumentDeleted
from buddy_shared.contracts.memory import RecordCitation, RecordRef
from buddy_shared.contracts.refs import Citation, Ref
from buddy_shared.contracts.spaces import RestoreJournal
from buddy_shared.errors import InvalidError
from tests.chat.journals import Library, note, notes

NOTE = note("Mind the frost.")


def forgetting(target):
    return AmendmentRecord(id=target, space="me", at=NOTE.at, text=None)


def message(role, text, *citations):
    said = Message(role=role, text=text, at=NOTE.at, citations=citations)
    return MessageRecord(space="me", at=NOTE.at, message=said)


SECRET = message("user", "The key is under the pot.")
QUOTE = RecordCitation(ref=RecordRef.to(SECRET.memory(), ""), quote="under the pot")
FACT = f"{SECRET.memory().id}-0-25"
TELLING = [
    SECRET,
    message("assistant", "It is under the pot.", QUOTE),
    forgetting(FACT).with_(text="The key is under the blue pot."),
]
QUOTING = message(
    "assistant", "Quoted.", Citation(ref=Ref.to("doc", "pdf", "Doc", 1, "1"), quote="Quoted.")
)
DELETED = DocumentDeleted(space="me", document_id="doc", generation=1)


async def restore(journal, archived, generation=1):
    async def read(_):
        return "\n".join(map(line_of, archived)).encode()

    request = RestoreJournal(journal="", generations={"doc": generation}, added=["doc"])
    return (await Archivist(journal, Scribe(journal, None), read).restore(request)).count


def test_every_kind_of_record_is_archived():
    defined = {each for each in vars(records).values() if getattr(each, "__base__", 0) is Record}
    assert set(KINDS) == defined


async def test_word_of_an_earlier_delete_takes_nothing_that_was_imported_since(journal):
    archived = [NOTE, QUOTING]
    await journal.commit(archived)

    await restore(journal, archived, generation=2)
    await forget(journal, Library("doc"), DELETED)

    assert await notes(journal) == [NOTE.note]
    assert await journal.find(MessageRecord, "me") == [QUOTING]


async def test_an_older_archive_undoes_no_edit(journal):
    await journal.commit([NOTE.with_(note="Edited.")])
    assert await restore(journal, [NOTE]) == 0
    assert await notes(journal) == ["Edited."]


@pytest.mark.parametrize("step", [1, -1], ids=["in the space", "in the archive"])
async def test_a_memory_that_is_forgotten_on_either_side_leaves_no_words(journal, step):
    kept, archived = ([forgetting(SECRET.memory().id)], TELLING)[::step]
    await journal.commit(kept)
    await restore(journal, archived)
    assert [each.message.text for each in await journal.find(MessageRecord, "me")] == [
        MEMORY_REMOVED
    ]
    assert [each.text for each in await journal.find(AmendmentRecord, "me")] == [None]


async def test_a_fact_that_an_archive_has_forgotten_loses_its_correction(journal):
    await journal.commit(TELLING)
    await restore(journal, [forgetting(FACT)])
    assert [each.text for each in await journal.find(AmendmentRecord, "me")] == [None]


async def test_a_note_comes_back_though_its_memory_is_forgotten(journal):
    await journal.commit([forgotten := forgetting(NOTE.memory().id)])
    await restore(journal, [forgotten, NOTE])
    assert await notes(journal) == [NOTE.note]


async def test_a_quote_that_is_taken_out_of_an_answer_is_overwritten_on_disk(tmp_path):
    def on_disk():
        return any(b"Quoted" in each.read_bytes() for each in tmp_path.iterdir())

    with closing(SqliteJournal(tmp_path / "journal.sqlite")) as journal:
        await journal.commit([QUOTING])
        assert on_disk()
        await forget(journal, Library(), DELETED)
        assert not on_disk()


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
