"""Checks a model's text against the numbered sources that it was given."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from buddy_shared.contracts.refs import Citation
from buddy_shared.llm.support import invents_numbers, support
from buddy_shared.text.keywords import keywords
from buddy_shared.text.sentences import sentence_spans

# The share of a claim's words that a sentence must have to be cited for it: where the model
# pointed at its source, and where it gave none.
POINTED_AT = 0.4
ATTRIBUTED = 0.6
# With no quote that holds, this share of the whole text must come from the sources.
SUPPORTED = 0.6
MIN_QUOTE_KEYWORDS = 2

_MARK = re.compile(
    r"""[ \t]*[\[【(（]S(?P<number>\d{1,3})
    (?:\s*[:：,]?\s*["“「](?P<quote>[^\n]*?)["”」]\.?|(?:\s*[,，]\s*S\d+)*)\s*[\]】)）]""",
    re.VERBOSE,
)
_UNCLOSED_MARK = re.compile(r"\s*[\[【](?:S(?:\d[^\]】\n]*)?)?$")
# Each mark is masked by one private character, so that the stops in its quote end no sentence.
_MASK = "\ue000"
_LIST_NUMBER = r"\s*\d{1,2}[.)、]\s"
_CLAIM = re.compile(
    rf"(?:{_LIST_NUMBER})?.*?(?:[.!?][\"”)]?{_MASK}*(?:\s+|$)|[。！？]{_MASK}*|\n+|$)"
)


@dataclass
class Grounded:
    """`quoted` says that one of the model's quotes held. `dropped` counts citations that failed."""

    text: str = ""
    citations: list[Citation] = field(default_factory=list)
    quoted: bool = False
    dropped: int = 0


def ground(reply: str, sources: Sequence[Citation], *, finished: bool = True) -> Grounded:
    """Turn marks into pages, and leave out what cannot be right.

    Until the reply is `finished`, its last sentence is held back, as its mark may be to come.
    """
    reply = _UNCLOSED_MARK.sub("", reply.replace(_MASK, ""))
    marks, everything = _MARK.finditer(reply), " ".join(each.quote for each in sources)
    claims = [claim for claim in _CLAIM.findall(_MARK.sub(_MASK, reply)) if claim]
    several = len({each.ref.document_id for each in sources}) > 1
    result = Grounded()
    for masked in claims if finished else claims[:-1]:
        claim, own = masked.replace(_MASK, ""), [next(marks) for _ in range(masked.count(_MASK))]
        found = [(mark, _cited(mark, claim, sources)) for mark in own]
        held = [citation for _, citation in found if citation]
        result.dropped += len(found) - len(held)
        result.quoted |= any(mark["quote"] and citation for mark, citation in found)
        held = held or [*_best_sentence(claim, sources, ATTRIBUTED)]
        if (own and not held) or invents_numbers(_without_list_number(claim), everything):
            continue
        places = (f"{c.ref.title}, {c.ref.place}" if several else c.ref.place for c in held)
        cited = f" ({'; '.join(dict.fromkeys(places))})" if held else ""
        result.text += claim.rstrip() + cited + claim[len(claim.rstrip()) :]
        result.citations += [each for each in dict.fromkeys(held) if each not in result.citations]
    result.text = result.text.strip()
    return result


def holds(result: Grounded, reply: str, sources: Sequence[Citation]) -> bool:
    said = re.sub(r"\d", "", _MARK.sub("", reply))
    borne_out = support(said, " ".join(each.quote for each in sources)) >= SUPPORTED
    return bool(result.citations) and (result.quoted or borne_out)


def _cited(mark: re.Match[str], claim: str, sources: Sequence[Citation]) -> Citation | None:
    number = int(mark["number"])
    named = sources[number - 1 : number]
    if not mark["quote"]:
        return next(_best_sentence(claim, named, POINTED_AT), None)
    if len(keywords(mark["quote"])) < MIN_QUOTE_KEYWORDS:
        return None
    # Models straighten quotation marks and change case and spacing, and miscount their sources.
    letters = r"\W*".join(map(re.escape, re.findall(r"\w", mark["quote"])))
    for source in (*named, *sources):
        if found := re.search(letters, source.quote, re.IGNORECASE):
            return Citation(ref=source.ref, quote=found[0])
    return None


def _best_sentence(claim: str, sources: Sequence[Citation], enough: float) -> Iterator[Citation]:
    if len(keywords(claim)) < MIN_QUOTE_KEYWORDS:
        return
    sentences = [
        Citation(ref=source.ref, quote=source.quote[start:end])
        for source in sources
        for start, end in sentence_spans(source.quote)
    ]
    scored = [(support(_without_list_number(claim), each.quote), each) for each in sentences]
    if scored and (best := max(scored, key=lambda pair: pair[0]))[0] >= enough:
        yield best[1]


def _without_list_number(claim: str) -> str:
    return re.sub(f"^{_LIST_NUMBER}", "", claim)
