"""Which of a document's headings are its chapters."""

import re

from buddy_shared.contracts.books import Section

_PART = re.compile(r"(?i)(?:part|book|volume)\s+(?:\d+|[ivx]+|one|two)\b|第\s?\w{1,3}\s?[部篇卷]")


def chapters_among(sections: list[Section]) -> list[Section]:
    """Give the highest headings, with those under a lone title or a "Part II" as their equals."""
    levels = sorted({each.level for each in sections})
    for level in levels:
        peers = [each for each in sections if each.level == level]
        if len(peers) > 1 and sum(bool(_PART.match(each.title)) for each in peers) < 2:
            return [each for each in sections if each.level <= level]
    return sections if len(sections) > 1 else []
