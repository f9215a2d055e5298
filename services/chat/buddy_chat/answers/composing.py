"""Puts cited sentences together as an answer."""

from itertools import groupby

from buddy_shared.contracts.chat import Answer
from buddy_shared.contracts.refs import Citation

NOT_KNOWN = "I don't know. Nothing I found in your library answers that."


def compose(citations: list[Citation], warnings: list[str]) -> Answer:
    return Answer(
        answer=quoted(citations) or NOT_KNOWN,
        abstained=not citations,
        method="extractive",
        citations=citations,
        warnings=list(dict.fromkeys(warnings)),
    )


def quoted(citations: list[Citation]) -> str:
    """One paragraph for each page, which names its document too if there are several."""
    several = len({citation.ref.document_id for citation in citations}) > 1
    paragraphs = []
    for ref, group in groupby(citations, key=lambda citation: citation.ref):
        source = f"{ref.title}, {ref.place}" if several else ref.place
        paragraphs.append(f"{' '.join(each.quote for each in group)} ({source})")
    return "\n\n".join(paragraphs)
