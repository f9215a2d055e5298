"""Has the model draft and refine a map, and keeps each step, so that none is asked for twice."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from buddy_mindmap.parts import body_of
from buddy_mindmap.rules.drawing import draw
from buddy_mindmap.source import Source
from buddy_mindmap.topics import flatten
from buddy_mindmap.written.asking import Asking
from buddy_mindmap.written.grounding import Grounded, ground
from buddy_mindmap.written.judging import fault_of
from buddy_mindmap.written.outline import parse
from buddy_mindmap.written.records import DRAFT, FINAL, PREFIX, Written
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.contracts.events import DocumentEvent
from buddy_shared.contracts.ingest import Accept, GetAccepted
from buddy_shared.contracts.mindmap import MindMap, Step
from buddy_shared.llm.faults import ModelError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.peers import Peers
from buddy_shared.text.language import Language

# A refinement that keeps less of its draft than this has broken off, or thrown out what was sound.
MIN_KEPT_SHARE = 0.6

CONDENSED = "The document was too long for the model, which saw passages from all through it."
TRANSLATED = "The map is a translation, so only its names and numbers were checked."
UNREFINED = "This is the model's first draft."


@dataclass(frozen=True)
class Commission:
    """`attempt` is the same when a request comes twice. With `anew`, an accepted map is redone."""

    origin: DocumentEvent
    attempt: str
    language: Language
    anew: bool
    source: Source
    concepts: ConceptMap
    tell: Callable[[Step], None]


class Writer:
    def __init__(self, model: LanguageModel, peers: Peers, max_direct_tokens: int) -> None:
        self.name = model.name
        self._model = model
        self._peers = peers
        self._max_direct_tokens = max_direct_tokens

    async def write(self, job: Commission) -> Written | None:
        """Give a new accepted outline, or None if there is one already, or raise `ModelError`."""
        kept = await self._kept(job.origin)
        draft, final = kept.get(DRAFT), kept.get(FINAL)
        if final and (final.attempt == job.attempt or not job.anew):
            return None
        if draft and draft.fault and draft.attempt == job.attempt:
            raise ModelError(draft.fault)
        asking = Asking(self._model, job.source, job.language)
        spent = draft and (draft.fault or (final and final.round == draft.round))
        if not draft or spent or draft.language != job.language:
            draft = await self._draft(job, asking, draft.round + 1 if draft else 1)
        return await self._finish(job, asking, draft.model_copy(update={"attempt": job.attempt}))

    async def _draft(self, job: Commission, asking: Asking, number: int) -> Written:
        job.tell("drafting")
        body = await asyncio.to_thread(body_of, job.source)
        outline, whole = await asking.draft(body, job.concepts, self._max_direct_tokens)
        warnings = [CONDENSED] * (not whole) + [TRANSLATED] * (job.language != job.source.language)
        draft = Written(
            round=number,
            attempt=job.attempt,
            language=job.language,
            outline=outline,
            warnings=warnings,
        )
        await self._keep(job.origin, DRAFT, draft)
        return draft

    async def _finish(self, job: Commission, asking: Asking, draft: Written) -> Written:
        job.tell("refining")
        try:
            refined: str | ModelError = await asking.refined(draft.outline)
        except ModelError as error:
            refined = error
        job.tell("checking")
        outcome = await asyncio.to_thread(_chosen, job, draft, refined)
        if not outcome.fault:
            await self._keep(job.origin, FINAL, outcome)
            return outcome
        await self._keep(job.origin, DRAFT, outcome)
        raise ModelError(outcome.fault)

    async def _kept(self, origin: DocumentEvent) -> dict[str, Written]:
        request = GetAccepted(space=origin.space, document_id=origin.document_id, prefix=PREFIX)
        bodies = (await self._peers.ask(request)).bodies
        return {key: Written.model_validate_json(body) for key, body in bodies.items()}

    async def _keep(self, origin: DocumentEvent, key: str, written: Written) -> None:
        await self._peers.ask(
            Accept(
                space=origin.space,
                document_id=origin.document_id,
                key=key,
                model=self.name,
                body=written.model_dump_json(),
            )
        )


def map_from(written: Written, model: str, document_id: str, source: Source) -> MindMap:
    """Make the map of an accepted outline, which takes no model."""
    grounded = _grounded(written.outline, source, written.language)
    nodes, edges = flatten(grounded.root, document_id, source.book)
    dropped = f"Lines that the text does not support were left out: {grounded.unsupported}."
    return MindMap(
        method="llm",
        model=model,
        language=written.language,
        nodes=nodes,
        edges=edges,
        warnings=written.warnings + [dropped] * bool(grounded.unsupported),
    )


def _grounded(outline: str, source: Source, language: Language) -> Grounded:
    parsed = parse(outline, spoken=source.is_spoken)
    return ground(parsed, source, body_of(source), translated=language != source.language)


def _chosen(job: Commission, draft: Written, refined: str | ModelError) -> Written:
    """Give the refined outline if it is sound, else the draft, with its fault if it has one."""
    by_rules, body = draw(job.source, job.concepts), body_of(job.source)

    def judged(outline: str) -> tuple[int, str | None]:
        found = _grounded(outline, job.source, job.language)
        fault = fault_of(found, by_rules, job.source, body, job.language)
        return len(list(found.root.walk())), fault

    size, fault = judged(draft.outline)
    why = str(refined)
    if isinstance(refined, str):
        new_size, new_fault = judged(refined)
        if not new_fault and (fault or new_size >= MIN_KEPT_SHARE * size):
            return draft.model_copy(update={"outline": refined})
        why = f"Its refinement {new_fault or 'lost too much'}."
    if fault:
        return draft.model_copy(update={"fault": f"The model's map {fault}."})
    return draft.model_copy(update={"warnings": [*draft.warnings, f"{UNREFINED} {why}"]})
