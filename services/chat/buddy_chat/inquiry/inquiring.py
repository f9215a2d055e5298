"""An inquiry from an NLWeb client or an agent, of one site or of several."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from buddy_chat.answers.composing import warned
from buddy_chat.inquiry.pipeline import Pipeline, Turn
from buddy_chat.inquiry.reading_tools import ReadingTools
from buddy_chat.inquiry.sites import visible_sites
from buddy_chat.phrasing.statements import is_to_be_kept
from buddy_chat.records import Record
from buddy_shared.contracts.chat import Question
from buddy_shared.contracts.inquiry import Inquire, Inquiry, Outcome
from buddy_shared.contracts.memory import Scope
from buddy_shared.errors import InvalidError, UnavailableError

_SCOPES: dict[str | None, Scope] = {"search": "documents", "memory_query": "memories"}


async def inquire(
    pipeline: Pipeline, request: Inquire, preview: Callable[[Outcome], None]
) -> Outcome:
    inquiry = request.inquiry
    if not request.also:
        return await _of(pipeline, request.space, inquiry, preview)
    if inquiry.tool == "remember" or is_to_be_kept(inquiry.text):
        raise InvalidError("A memory belongs to one site, and several were named. Name one.")
    arguments = inquiry.arguments.model_copy(
        update={"other": inquiry.arguments.other or request.also[0]}
    )
    each = inquiry.model_copy(update={"may_remember": False, "arguments": arguments})
    first = await _of(pipeline, request.space, each, lambda _: None)
    if first.tool == "comparison":
        return first
    others = await asyncio.gather(*(_of(pipeline, s, each, lambda _: None) for s in request.also))
    return _merged([request.space, *request.also], [first, *others], inquiry.limit)


async def _of(
    pipeline: Pipeline, space: str, inquiry: Inquiry, preview: Callable[[Outcome], None]
) -> Outcome:
    given, within = inquiry.arguments, None
    if given.document and inquiry.tool in (None, "search"):
        tools = ReadingTools(pipeline.journal, pipeline.peers, space)
        within = (await tools.only_book(given.document)).id
    question = Question(
        message=inquiry.text or "-",
        document_id=within,
        page=given.page if within else None,
        scope=_SCOPES.get(inquiry.tool, "all"),
        as_of=given.as_of,
    )
    owner = Record(space=space, at=datetime.now(UTC))
    outcome = await pipeline.run(Turn(inquiry, question, owner, preview=preview))
    if outcome.answer.abstained:
        return await _warned_of_an_unknown_site(pipeline, space, inquiry, outcome)
    return outcome


async def _warned_of_an_unknown_site(
    pipeline: Pipeline, space: str, inquiry: Inquiry, outcome: Outcome
) -> Outcome:
    with suppress(UnavailableError):
        known = await visible_sites(pipeline.journal, pipeline.peers, inquiry.visible)
        if space not in known:
            others = f" The sites are: {', '.join(known)}." if known else ""
            answer = warned(outcome.answer, f"The site {space!r} holds nothing.{others}")
            return outcome.model_copy(update={"answer": answer})
    return outcome


def _merged(spaces: Sequence[str], outcomes: Sequence[Outcome], limit: int) -> Outcome:
    named = list(zip(spaces, outcomes, strict=True))
    if not (answered := [pair for pair in named if not pair[1].answer.abstained]):
        return outcomes[0]
    answers = [outcome.answer for _, outcome in answered]
    answer = answers[0].model_copy(
        update={
            "answer": "\n\n".join(f"{space}: {each.answer.answer}" for space, each in answered),
            "citations": [citation for each in answers for citation in each.citations],
            "warnings": list(dict.fromkeys(w for each in outcomes for w in each.answer.warnings)),
        }
    )
    results = sorted((r for each in outcomes for r in each.results), key=lambda each: -each.score)
    return answered[0][1].model_copy(update={"answer": answer, "results": results[:limit]})
