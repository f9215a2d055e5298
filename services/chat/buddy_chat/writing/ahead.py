"""Refreshers, primers, session summaries and questions, which are written once and kept.

The reader has the version made by rules at once, or nearly, and the model's from then on.
"""

import asyncio
import hashlib
from collections.abc import Callable, Coroutine
from contextlib import suppress

import structlog

from buddy_chat.records import Record, WrittenRecord
from buddy_chat.store.port import Journal
from buddy_chat.writing.author import PROMPTS, write
from buddy_shared.contracts.chat import Assist, Primer
from buddy_shared.contracts.refs import Citation
from buddy_shared.errors import NotFoundError, UnavailableError
from buddy_shared.llm.faults import ModelError, NonsenseError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.llm.prompts import as_data
from buddy_shared.llm.support import support
from buddy_shared.text.language import language_of

log = structlog.get_logger()

Writing = tuple[str, list[Citation]]
Writer = Callable[[LanguageModel], Coroutine[None, None, Writing]]

PATIENCE_SECONDS = 3
SUMMARY_TOKENS = 160
SUMMARY_SUPPORTED = 0.5


class Ahead:
    """With no model, it serves what an earlier one wrote."""

    def __init__(self, journal: Journal, model: LanguageModel | None) -> None:
        self._journal = journal
        self._model = model
        self._under_way: dict[tuple[str, str], asyncio.Task[None]] = {}

    async def refresher(self, owner: Record, assist: Assist, *, asked: bool) -> Assist:
        concepts = (*reversed(assist.simpler), assist.concept)
        sources = [each for each in (*(c.defined for c in concepts), assist.example) if each]
        kept = await self._lesson("refresher", owner, assist.concept.name, sources, wait=asked)
        changes = {"refresher": kept.text, "method": "llm"} if kept else {}
        return assist.model_copy(update=changes)

    async def primer(self, owner: Record, primer: Primer) -> Primer:
        kept = await self._lesson("primer", owner, primer.name, primer.citations, wait=False)
        changes = {"text": kept.text, "citations": kept.citations, "method": "llm"} if kept else {}
        return primer.model_copy(update=changes)

    async def summary(self, session: Record, facts: str, *, wait: bool) -> str | None:
        async def make(model: LanguageModel) -> Writing:
            prompt = PROMPTS.render("session", language_of(facts), facts=as_data(facts))
            reply = await model.complete(prompt, SUMMARY_TOKENS)
            if reply.cut_short or support(reply.text, facts) < SUMMARY_SUPPORTED:
                raise NonsenseError("The summary strays from the session.")
            return reply.text, []

        kept = await self.kept(session, f"session {session.id} {facts}", make if wait else None)
        return kept.text if kept else None

    async def _lesson(
        self, task: str, owner: Record, name: str, sources: list[Citation], *, wait: bool
    ) -> WrittenRecord | None:
        async def make(model: LanguageModel) -> Writing:
            language = language_of(" ".join(each.quote for each in sources))
            waiting = (lambda _: None) if wait else None
            result = await write(
                model, task, language, sources, waiting=waiting, name=as_data(name)
            )
            if not result:
                raise NonsenseError("The model declined.")
            return result.text, result.citations

        about = " ".join([task, owner.document_id, name, *(each.quote for each in sources)])
        return await self.kept(owner, about, make, wait=wait) if sources else None

    async def written(self, space: str, about: str) -> WrittenRecord | None:
        return await self._journal.get(WrittenRecord, space, _name(about))

    async def kept(
        self, owner: Record, about: str, make: Writer | None, *, wait: bool = True
    ) -> WrittenRecord | None:
        """Give what is kept `about` something. If nothing is, have it made in the background."""
        name = _name(about)
        if found := await self._journal.get(WrittenRecord, owner.space, name):
            return found
        if not (self._model and make):
            return None
        if not (task := self._under_way.get(key := (owner.space, name))):
            task = asyncio.create_task(self._keep(owner, name, self._model, make))
            self._under_way[key] = task
            task.add_done_callback(lambda _: self._under_way.pop(key))
        await asyncio.wait([task], timeout=PATIENCE_SECONDS if wait else 0)
        return await self._journal.get(WrittenRecord, owner.space, name)

    async def _keep(self, owner: Record, name: str, model: LanguageModel, make: Writer) -> None:
        try:
            # If another replica is writing the same, wait for it and spare the model.
            async with self._journal.revising(owner.space, f"writing {name}"):
                if await self._journal.get(WrittenRecord, owner.space, name):
                    return
                text, citations = await make(model)
                fields = {"id": name, "at": owner.at, "text": text, "citations": citations}
                with suppress(NotFoundError):  # The document has gone meanwhile.
                    await self._journal.commit([WrittenRecord.beside(owner, **fields)])
        except (ModelError, UnavailableError) as error:
            log.warning("not written", cause=type(error).__name__)


def _name(about: str) -> str:
    return hashlib.sha256(about.encode()).hexdigest()
