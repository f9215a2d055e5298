"""What a query asks for: its words, whom it names, and when."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from buddy_shared.contracts.records import OWNER, Period
from buddy_shared.text.keywords import keywords
from buddy_shared.text.lists import wants_several
from buddy_shared.text.periods import periods_in
from buddy_shared.text.terms import words
from buddy_shared.text.voices import NOBODY

_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me|[Mm]ine|i(?= ))\b|我")
# The words from which a model made a period, where the rules found none.
_TIME_PHRASE = re.compile(r"\b(?:during|around|over|since|until|last)\b[^,]*$", re.IGNORECASE)
# These frame a question, and are seldom in its answer.
_FRAME = frozenset(
    keywords(
        "kind type sort mention say said tell told remind remember recall ago likely please "
        "previous earlier conversation chat talk discuss happen"
    )
)


@dataclass(frozen=True)
class Query:
    """`text` has "I" for each of `people`, as they would put it themselves.

    With `any_year`, the period's year is a guess.
    """

    text: str
    stems: list[str]
    people: list[str]
    period: Period | None
    any_year: bool
    wants_several: bool


def read_query(text: str, speakers: Iterable[str], today: date, period: Period | None) -> Query:
    said = set(words(text))
    named = [
        speaker
        for speaker in speakers
        if speaker not in (OWNER, NOBODY) and _is_named(speaker, text, said)
    ]
    mentions = periods_in(text, today)
    if mentions and not period:
        firsts, lasts = zip(*((m.period.first, m.period.last) for m in mentions), strict=True)
        period = Period(first=min(firsts), last=max(lasts))
    bare = text
    for name in named:
        pattern = re.compile(rf"\b{re.escape(name)}(['’]s)?(?!\w)", re.IGNORECASE)
        bare = pattern.sub(lambda found: "my" if found[1] else "I", bare)
    timeless = _TIME_PHRASE.sub("", bare) if period and not mentions else bare
    for mention in mentions:
        timeless = timeless.replace(text[mention.start : mention.end], " ")
    stems = list(dict.fromkeys(keywords(timeless)))
    telling = [stem for stem in stems if stem not in _FRAME]
    return Query(
        text=" ".join(bare.split()) or text,
        stems=telling if telling or mentions else stems or keywords(text),
        people=named or [OWNER] * bool(_FIRST_PERSON.search(text)),
        period=period,
        wants_several=wants_several(text),
        any_year=bool(mentions) and not any(each.has_year for each in mentions),
    )


def _is_named(speaker: str, text: str, said: set[str]) -> bool:
    if "@" in speaker:
        return speaker in text.lower()
    first = words(speaker)[:1]
    # "Will" is a name, and "will" is not.
    return (
        bool(first) and first[0] in said and (speaker.split()[0] in text or bool(keywords(speaker)))
    )
