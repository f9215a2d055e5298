"""Keep a table of contents from passing for prose: it mentions everything, and explains nothing."""

import re
from collections.abc import Sequence

from buddy_ingest.parsing.pdf.flow import SetBlock

_HEADING = re.compile(r"(?i)(?:table of |brief |detailed )?contents|目 ?[录錄次]")
_ENTRY = re.compile(r"(?m)[^\W\d].* (?:\d{1,4}|[ivx]{1,6})$")
# Entries may alternate with summaries and part titles, but not with pages of text.
_LEAST_ENTRIES = 0.3


def mark_contents(pages: Sequence[Sequence[SetBlock]]) -> None:
    """Class as `other` what stands between a "Contents" heading and the next of its size."""
    heading: SetBlock | None = None
    for blocks in pages:
        listed: list[SetBlock] = []
        for block in blocks:
            if block.kind == "heading" and _HEADING.fullmatch(block.text):
                heading = block
            elif heading and _ends_contents(block, heading):
                heading = None
            elif heading:
                listed.append(block)
        entries = [index for index, block in enumerate(listed) if _ENTRY.search(block.text)]
        if len(entries) < _LEAST_ENTRIES * len(listed):
            heading = None
        elif entries:
            # The last entry's own summary follows it, where the entries have them.
            has_summaries = len(entries) > 2 and entries[-1] == len(listed) - 2
            for block in listed[: entries[-1] + 1 + has_summaries]:
                block.kind = "other"


def _ends_contents(block: SetBlock, heading: SetBlock) -> bool:
    return block.kind == "heading" and block.cluster.size > 0.95 * heading.cluster.size
