"""The reader's corrections. They live in the journal, so they outlast any rebuild of the graph."""

from datetime import UTC, datetime

from buddy_chat.primers import Primers
from buddy_chat.records import CorrectionRecord, SignalRecord
from buddy_chat.repeats import id_for
from buddy_chat.scribe import Scribe
from buddy_chat.store.port import Journal
from buddy_shared.contracts import corrections as api
from buddy_shared.contracts.base import Done
from buddy_shared.contracts.events import CorrectionUndone
from buddy_shared.contracts.graph import CheckCorrection, Concept
from buddy_shared.contracts.ingest import GetDocument
from buddy_shared.contracts.timeline import ConceptName
from buddy_shared.errors import NotFoundError
from buddy_shared.peers import Peers

DESCRIPTIONS: dict[api.Action, str] = {
    "rename": "Renamed “{concept}” to “{name}”.",
    "merge": "Merged “{concept}” into “{other}”.",
    "hide": "Hid “{concept}”.",
    "add_prerequisite": "“{concept}” now needs “{other}”.",
    "remove_prerequisite": "“{concept}” no longer needs “{other}”.",
    "understood": "Marked “{concept}” as understood.",
}


class Corrections:
    def __init__(self, journal: Journal, peers: Peers, scribe: Scribe, primers: Primers) -> None:
        self._journal = journal
        self._peers = peers
        self._scribe = scribe
        self._primers = primers

    async def add(self, request: api.Correct) -> api.Correction:
        space, correction = request.space, request.correction
        async with self._journal.revising(space):
            if known := await self._journal.get(CorrectionRecord, space, name := id_for(request)):
                return _view(known)
            named = await self._peers.ask(CheckCorrection(space=space, correction=correction))
            concept, other = named.concepts[0], named.concepts[-1]
            document = await self._peers.ask(
                GetDocument(space=space, document_id=concept.ref.document_id)
            )
            record = CorrectionRecord(
                id=name,
                space=space,
                document_id=document.id,
                generation=document.generation,
                at=datetime.now(UTC),
                correction=correction,
                description=DESCRIPTIONS[correction.action].format(
                    concept=concept.name, other=other.name, name=correction.name
                ),
            )
            signals = [_understood(record, concept)] if correction.action == "understood" else []
            await self._scribe.mark(save=[record, *signals], event=record.event())
        await self._primers.refresh(space, document.id)
        return _view(record)

    async def undo(self, request: api.UndoCorrection) -> Done:
        space, name = request.space, request.correction_id
        async with self._journal.revising(space):
            if not (record := await self._journal.get(CorrectionRecord, space, name)):
                raise NotFoundError(f"The space {space!r} has no correction {name!r}.")
            signal = await self._journal.get(SignalRecord, space, name)
            gone = [record, signal] if signal else [record]
            await self._scribe.mark(remove=gone, event=CorrectionUndone(**dict(record)))
        await self._primers.refresh(space, record.document_id)
        return Done()

    async def find(self, request: api.ListCorrections) -> api.Corrections:
        space, document_id = request.space, request.document_id
        await self._peers.ask(GetDocument(space=space, document_id=document_id))
        records = await self._journal.find(CorrectionRecord, space, document_id=document_id)
        return api.Corrections(corrections=[_view(record) for record in records])


def _understood(record: CorrectionRecord, concept: Concept) -> SignalRecord:
    """The signal shares the correction's id, so that undoing one removes the other."""
    return SignalRecord.beside(
        record,
        id=record.id,
        at=record.at,
        signal="understood",
        title=concept.ref.title,
        page=concept.page,
        label=concept.ref.label,
        concepts=[ConceptName(id=concept.id, name=concept.name)],
    )


def _view(record: CorrectionRecord) -> api.Correction:
    return api.Correction(**dict(record.correction), **dict(record))
