"""Tells a question whose answer is a list or a count, and so lies in several places."""

import re

_SEVERAL = re.compile(
    r"\b(?:how (?:many|much|often)|all|total|list|ever|both|first|order|between|compare"
    r"|(?:what|which)(?: \w+){0,2} \w{2,}[^s\W]s (?:has|have|did|do|does|are|were))\b",
    re.IGNORECASE,
)


def wants_several(question: str) -> bool:
    return bool(_SEVERAL.search(question))
