"""Checks a model's text against the numbered sources that it was given."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from buddy_chat.writing.claims import Claim, Mark, claims_in
from buddy_shared.contracts.refs import Citation
from buddy_shared.llm.support import invents_numbers, support
from buddy_shared.text.keywords import keywords
from buddy_shared.text.language import language_of
from buddy_shared.text.sentences import sentence_spans

# The share of a claim's words that a sentence must have to be cited for it: where the model
# pointed at its source, and where it gave none.
POINTED_AT = 0.4
ATTRIBUTED = 0.6
# With no quote that holds, this share of the whole text must come from the sources.
SUPPORTED = 0.6
MIN_QUOTE_KEYWORDS = 2
# An uncited sentence is about something else if the sources have less than this share of its words.
# One with fewer words than this only leads from one claim to the next.
ON_THE_SUBJECT = 0.25
MIN_STATEMENT_KEYWORDS = 4

NO_ANSWER = "NOT FOUND"

_HEADING = re.compile(r"(\w[^\n=]{0,80}\w)\n\n")
_ELISION = re.compile(r"""\.\.\.|…|["”]\s*[,，;；]\s*["“]""")


@dataclass
class Grounded:
    """`quoted` says that one of the model's quotes held.

    `dropped` counts the sentences that were left out, and the false citations of the others.
    """

    text: str = ""
    citations: list[Citation] = field(default_factory=list)
    quoted: bool = False
    dropped: int = 0


class Grounds:
    """The sources of one reply. An answer may also repeat the numbers of its `question`."""

    def __init__(self, sources: Sequence[Citation], question: str = "") -> None:
        self._sources = sources
        self._everything = " ".join(each.quote for each in sources)
        self._known = f"{self._everything} {question}"
        self._several = len({each.ref.document_id for each in sources}) > 1
        # Small models copy a source from its heading on, and sign off with the words for no answer.
        headings = (_HEADING.match(each.quote) for each in sources)
        self._noise = {NO_ANSWER, *(found[1] for found in headings if found)}
        # An answer in another language than its sources shares no words with them.
        self._translates = bool(question) and language_of(question) != language_of(self._everything)
        # A reply is checked again at each token, and holds up the whole service meanwhile.
        self._checked: dict[Claim, Grounded] = {}

    def check(self, reply: str, *, finished: bool = True) -> Grounded:
        """Turn marks into pages, and leave out what cannot be right."""
        result = Grounded()
        for claim in claims_in(reply, finished=finished):
            if claim not in self._checked:
                self._checked[claim] = self._check(claim)
            part = self._checked[claim]
            if part.text:
                result.text += part.text
            elif not result.text.endswith("\n"):
                result.text += "\n" * claim.text.count("\n")
            result.citations += [each for each in part.citations if each not in result.citations]
            result.quoted |= part.quoted
            result.dropped += part.dropped
        result.text = result.text.strip()
        return result

    def bear_out(self, result: Grounded, reply: str) -> bool:
        said = re.sub(r"\d", "", "".join(claim.text for claim in claims_in(reply)))
        return bool(result.citations) and (
            result.quoted or support(said, self._everything) >= SUPPORTED
        )

    def _check(self, claim: Claim) -> Grounded:
        if claim.said.strip().rstrip(".") in self._noise:
            return Grounded()
        found = [(mark, self._cited(mark, claim)) for mark in claim.marks]
        held = [citation for _, citation in found if citation]
        if not held and (best := _best_sentence(claim.said, self._sources, ATTRIBUTED)):
            held = [best]
        if invents_numbers(claim.said, self._known) or (
            not held and (claim.marks or self._strays(claim.said))
        ):
            return Grounded(dropped=1)
        places = (f"{c.ref.title}, {c.ref.place}" if self._several else c.ref.place for c in held)
        cited = f" ({'; '.join(dict.fromkeys(places))})" if held else ""
        sentence = claim.text.rstrip()
        return Grounded(
            text=sentence + cited + claim.text[len(sentence) :],
            citations=list(dict.fromkeys(held)),
            quoted=any(mark.quote and citation for mark, citation in found),
            dropped=sum(citation is None for _, citation in found),
        )

    def _strays(self, said: str) -> bool:
        return (
            not self._translates
            and len(set(keywords(said))) >= MIN_STATEMENT_KEYWORDS
            and support(said, self._known) < ON_THE_SUBJECT
        )

    def _cited(self, mark: Mark, claim: Claim) -> Citation | None:
        named = self._sources[mark.source - 1 : mark.source]
        if not mark.quote:
            return _best_sentence(claim.said, named, POINTED_AT)
        if len(keywords(mark.quote)) < MIN_QUOTE_KEYWORDS:
            return None
        # Models miscount their sources.
        for source in (*named, *self._sources):
            if found := _as_written(mark.quote, source.quote):
                return Citation(ref=source.ref, quote=found)
        return None


def _as_written(quote: str, text: str) -> str:
    """Find a quote whatever its case, spacing and punctuation, and fill in what it elides."""
    starts, end = [], 0
    for piece in _ELISION.split(quote):
        if letters := r"\W*".join(map(re.escape, re.findall(r"\w", piece))):
            # "valid" is no quote from "invalid", nor "5" from "55". A word's ending may be cut.
            whole_words = rf"(?<![a-z\d](?=[a-z\d])){letters}(?!(?<=\d)\d)(?:(?<=[a-z])[a-z]+)?"
            if not (found := re.compile(whole_words, re.IGNORECASE).search(text, end)):
                return ""
            starts.append(found.start())
            end = found.end()
    return text[starts[0] : end] if starts else ""


def _best_sentence(said: str, sources: Sequence[Citation], enough: float) -> Citation | None:
    if len(keywords(said)) < MIN_QUOTE_KEYWORDS:
        return None
    sentences = [
        Citation(ref=source.ref, quote=source.quote[start:end])
        for source in sources
        for start, end in sentence_spans(source.quote)
    ]
    best = max(sentences, key=lambda each: support(said, each.quote), default=None)
    return best if best and support(said, best.quote) >= enough else None
