"""One search of the documents and the memories together."""

import asyncio

from buddy_retrieve.memory.recalling import Recaller
from buddy_retrieve.search import Searcher
from buddy_shared.contracts.memory import Find, Findings, MemoryHit, Recalled
from buddy_shared.contracts.retrieve import Hit, Results, Search
from buddy_shared.text.keywords import keywords


async def find(searcher: Searcher, recaller: Recaller, request: Find) -> Findings:
    terms = request.terms.model_copy(update={"space": request.space})

    async def passages() -> Results | None:
        # A document's pages have no date, so a range of dates asks for memories alone.
        if request.scope == "memories" or (request.scope == "all" and (terms.first or terms.last)):
            return None
        return await searcher.search(Search(**dict(terms)))

    async def memories() -> Recalled:
        return Recalled() if request.scope == "documents" else await recaller.recall(terms)

    read, recalled = await asyncio.gather(passages(), memories())
    if not read or (recalled.results and not read.results):
        return Findings(**dict(recalled))
    return Findings(
        results=_merged(terms.query, read.results, recalled.results)[: terms.k],
        method=read.method,
        period=recalled.period,
        warnings=list(dict.fromkeys(read.warnings + recalled.warnings)),
    )


def _merged(query: str, passages: list[Hit], memories: list[MemoryHit]) -> list[Hit | MemoryHit]:
    """The two scores do not compare. Each list keeps its order, and the better fit goes next."""
    if not memories:
        return list(passages)
    stems = set(keywords(query))

    def fits(hits: list[Hit] | list[MemoryHit]) -> list[Hit | MemoryHit]:
        scored: list[Hit | MemoryHit] = []
        for hit in hits:
            shared = len(stems.intersection(keywords(hit.text))) / (len(stems) or 1)
            fit = min([(shared + (hit.similarity or 0)) / 2, *(last.score for last in scored[-1:])])
            scored.append(hit.model_copy(update={"score": round(fit, 4)}))
        return scored

    return sorted([*fits(passages), *fits(memories)], key=lambda hit: -hit.score)
