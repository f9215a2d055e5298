"""Cuts a model's reply into sentences, each with the sources that it cites for it."""

import re
from dataclasses import dataclass

# The prompt asks for [S1: "words"]. Models also use other brackets, and other quotes or none.
# The bounds keep a model that loops on spaces or open marks from costing quadratic time.
_MARK = re.compile(
    r"""(?<![ \t])[ \t]*[\[【(（]S(?P<number>\d{1,3})
    (?: \s*+[:：,]?\s*["“「](?P<quote>[^\n]{0,2000}?)["”」]\.?
      | \s*[:：](?P<loose>[^\]】\n]{1,2000}+)(?=[\]】])
      | (?:\s*[,，;；]\s*S\d+)*
    )\s*[\]】)）]""",
    re.VERBOSE,
)
_BETWEEN_MARKS = re.compile(r"""(?<=["”」])\s*[,，;；]\s*(?=S\d{1,3}\s*[:：])""")
_UNCLOSED_MARK = re.compile(r"(?<!\s)\s*[\[【](?:S(?:\d[^\]】\n]{0,2000}+)?)?$")
# Each mark is masked by one private character, so that the stops in its quote end no sentence.
_MASK = "\ue000"
_LIST_NUMBER = r"\s*\d{1,2}[.)、]\s"
_NO_ABBREVIATION = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?!(?<=\bp)\.\s\d)"
_SENTENCE = re.compile(
    rf"""(?:{_LIST_NUMBER})?.*?
    (?: {_NO_ABBREVIATION}[.!?]["”)*_]*{_MASK}*(?:\s+|$) | [。！？][”」）]*{_MASK}* | \n+ | $ )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Mark:
    source: int
    quote: str


@dataclass(frozen=True)
class Claim:
    """`text` is without its marks, and has the space that follows it."""

    text: str
    marks: tuple[Mark, ...]

    @property
    def said(self) -> str:
        return re.sub(f"^{_LIST_NUMBER}", "", self.text)


def claims_in(reply: str, *, finished: bool = True) -> list[Claim]:
    """Until the reply is `finished`, its last sentence is held back, as its mark may be to come."""
    reply = _UNCLOSED_MARK.sub("", _BETWEEN_MARKS.sub("][", reply.replace(_MASK, "")))
    marks = (
        Mark(int(each["number"]), each["quote"] or each["loose"] or "")
        for each in _MARK.finditer(reply)
    )
    claims = [
        Claim(text.replace(_MASK, ""), tuple(next(marks) for _ in range(text.count(_MASK))))
        for text in _SENTENCE.findall(_MARK.sub(_MASK, reply))
        if text
    ]
    return claims if finished else claims[:-1]
