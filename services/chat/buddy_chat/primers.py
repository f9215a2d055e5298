"""A short lesson, made ahead, on each concept that the reader keeps coming back to."""

from contextlib import suppress
from datetime import UTC, datetime

from buddy_chat.answers.composing import quoted
from buddy_chat.records import PrimerRecord, QuestionRecord, Record
from buddy_chat.store.port import Journal
from buddy_chat.writing.ahead import Ahead
from buddy_shared.contracts import chat
from buddy_shared.contracts.graph import ConceptLinks, GetConcept, split_concept_id
from buddy_shared.errors import NotFoundError, UnavailableError
from buddy_shared.peers import Peers
from buddy_shared.text.terms import term_key

# Asking twice in one sitting is a follow-up. Asking again in another shows that it did not stick.
SESSIONS = 2
FOUNDATIONS = 2


class Primers:
    def __init__(self, journal: Journal, peers: Peers, ahead: Ahead) -> None:
        self._ahead = ahead
        self._journal = journal
        self._peers = peers

    async def all(self, request: chat.ListPrimers) -> chat.Primers:
        records = await self._journal.find(PrimerRecord, request.space)
        return chat.Primers(primers=[(await self._written(each)).primer for each in records])

    async def named(self, space: str, name: str, document_id: str | None) -> PrimerRecord | None:
        records = await self._journal.find(PrimerRecord, space, document_id=document_id)
        found = next((each for each in reversed(records) if term_key(name) in each.names), None)
        return await self._written(found) if found else None

    async def consider(self, question: QuestionRecord, name: str) -> None:
        """Make a primer for what a question asked to have defined, if it is asked often enough."""
        if not (subject := question.subject_id):
            return
        earlier = await self._journal.find(
            QuestionRecord, question.space, document_id=question.document_id
        )
        # Outside a session, as on the command line, a day counts as one.
        sessions = {
            each.session_id or each.at.date()
            for each in earlier
            if subject in {concept.id for concept in each.concepts}
        }
        if len(sessions) >= SESSIONS:
            async with self._journal.revising(question.space, "primers"):
                await self._make(question, subject, [term_key(name)])

    async def refresh(self, space: str, document_id: str) -> None:
        """Make a document's primers again, after the reader has changed its map."""
        async with self._journal.revising(space, "primers"):
            for record in await self._journal.find(PrimerRecord, space, document_id=document_id):
                await self._journal.commit(remove=[record])
                await self._make(record, record.id, record.names)

    async def _make(self, owner: Record, concept_id: str, names: list[str]) -> None:
        # With no primer, the next question is answered in the ordinary way and makes it then.
        with suppress(NotFoundError, UnavailableError):
            concept = await self._peers.ask(GetConcept(space=owner.space, concept_id=concept_id))
            if concept.defined:
                known = [*names, term_key(concept.name), split_concept_id(concept.id)[1]]
                primer = _lesson(concept)
                record = PrimerRecord.beside(
                    owner,
                    id=concept.id,
                    at=primer.made_at,
                    session_id="",
                    names=sorted(set(known)),
                    primer=primer,
                )
                await self._journal.commit([record])
                await self._written(record)

    async def _written(self, record: PrimerRecord) -> PrimerRecord:
        """Give the model's version if it is ready, and otherwise set it going."""
        return record.with_(primer=await self._ahead.primer(record, record.primer))


def _lesson(concept: ConceptLinks) -> chat.Primer:
    definition = [concept.defined] if concept.defined else []
    example = [concept.example] if concept.example else []
    beneath = [
        each for each in concept.depends_on if each.defined and each.defined != concept.defined
    ]
    foundations = list(dict.fromkeys(e.defined for e in beneath[:FOUNDATIONS] if e.defined))
    paragraphs = [quoted(definition)]
    if example:
        paragraphs.append(f"An example: {quoted(example)}")
    if foundations:
        names = " and ".join(f"“{each.name}”" for each in beneath[:FOUNDATIONS])
        paragraphs += [f"It rests on {names}:", quoted(foundations)]
    return chat.Primer(
        concept_id=concept.id,
        name=concept.name,
        text="\n\n".join(paragraphs),
        citations=[*definition, *example, *foundations],
        made_at=datetime.now(UTC),
    )
