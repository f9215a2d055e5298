"""Tells a reader whose question found nothing because the library is in another language."""

import asyncio
from contextlib import suppress

from buddy_chat.answers.questions import Asked
from buddy_shared.contracts.graph import GetPage
from buddy_shared.contracts.ingest import Document, ListDocuments
from buddy_shared.errors import BuddyError
from buddy_shared.peers import Peers
from buddy_shared.text.language import Language, language_of

ASK_IN_CHINESE = "What was searched is in Chinese. Ask in the document's language."
ASK_IN_ITS_LANGUAGE = "所查的资料不是中文的。请用资料本身的语言提问。"
# A document's language is judged by this many pages, spread over it.
SAMPLED_PAGES = 3


async def language_hint(
    peers: Peers, space: str, document_id: str | None, asked: Asked
) -> list[str]:
    """Warn if the document, or with None every one, is not in the language of the question."""
    wanted: Language = "zh" if asked.is_chinese else "en"
    # The answer stands without a hint, if a service is away or a document has just gone.
    with suppress(BuddyError):
        searched = [
            each
            for each in (await peers.ask(ListDocuments(space=space))).documents
            if each.pages and not each.error and document_id in (None, each.id)
        ]
        for document in searched:
            if await _language(peers, space, document) == wanted:
                return []
        return [ASK_IN_ITS_LANGUAGE if asked.is_chinese else ASK_IN_CHINESE] if searched else []
    return []


async def _language(peers: Peers, space: str, document: Document) -> Language:
    numbers = {1 + document.pages * n // (SAMPLED_PAGES + 1) for n in range(1, SAMPLED_PAGES + 1)}
    pages = await asyncio.gather(
        *(peers.ask(GetPage(space=space, document_id=document.id, page=n)) for n in numbers)
    )
    return language_of(" ".join(page.text for page in pages))
