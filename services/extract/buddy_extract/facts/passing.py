"""What a request gives away in passing: "a case for the Pixel I bought last week"."""

import re
from collections.abc import Iterator

from buddy_extract.facts.vocabulary import WORD

_DEEDS = ("bought", "purchased", "got", "adopted", "ordered", "inherited", "planted")
_THING = re.compile(
    rf"\b(?:for|with|of|on|about|to|up|use) (?P<thing>(?:the|my) (?:{WORD} ){{1,5}})"
    r"(?:that |which )?"
    rf"(?P<deed>I (?:just |recently )?(?:{'|'.join(_DEEDS)}))\b"
    r"(?P<rest>(?: (?!and\b|but\b|so\b|to\b|or\b|that\b|is\b|was\b)[\w$£€']+){0,6})",
    re.IGNORECASE,
)
_WANTS_HELP = re.compile(
    r"\b(?:suggest\w*|recommend\w*|tips?|advice|ideas?|help|looking for|need|how (?:do|can|to))\b",
    re.IGNORECASE,
)
# A question about the thing itself tests a memory, and makes none.
_RECALLS = re.compile(
    r"\b(?:remind|remember|recall|name of|did I|was|said|told|if|suppose|imagine)\b", re.IGNORECASE
)


def in_passing(speech: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """The span of each such phrase in a sentence, and the statement that it amounts to."""
    if not any(deed in speech[start:end] for deed in _DEEDS):
        return
    found = list(_THING.finditer(speech, start, end))
    if found and _WANTS_HELP.search(speech, start, end) and not _RECALLS.search(speech, start, end):
        for match in found:
            if "XX" not in match[0]:
                statement = f"{match['deed']} {match['thing'].strip()}{match['rest']}"
                yield match.start("thing"), match.end(), statement
