"""Chooses the memories that answer a question, or none, and sets them out with their dates."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from buddy_chat.phrasing.subjects import is_about_a_reply
from buddy_chat.phrasing.times import is_about_the_present, tells_of_a_change
from buddy_shared.contracts.chat import Answer
from buddy_shared.contracts.memory import KnownFact, MemoryHit, Recalled, RecordCitation
from buddy_shared.contracts.records import OWNER, LogRecord, Period
from buddy_shared.text.days import one_day, years_back
from buddy_shared.text.keywords import keywords
from buddy_shared.text.lists import wants_several
from buddy_shared.text.periods import in_words, periods_in
from buddy_shared.text.sentences import sentence_spans
from buddy_shared.text.voices import NOBODY, voices

FEW, SEVERAL, CONSIDERED = 3, 6, 10
# A memory answers if its cosine and its coverage, less the words that no memory has, reach this.
ENOUGH, ENOUGH_BY_KEYWORD = 0.47, 0.12
COVERAGE, UNKNOWN_WORDS = 0.4, 0.25
# Further evidence must come this near to the best, or be this strong.
NEARLY_AS_GOOD, PLAINLY_ENOUGH = 0.75, 1.2
# These are enough in the month that is asked about, and to add to a list that has been begun.
NEARLY_ENOUGH, FOR_A_LIST = 0.7, 0.85
MONTH = timedelta(31)
WHOLE_CHARS = 280


@dataclass(frozen=True)
class Piece:
    """Words of one memory, and the facts that were drawn from them."""

    hit: MemoryHit
    speaker: str
    quote: str
    facts: list[KnownFact]
    strength: float

    @property
    def citation(self) -> RecordCitation:
        return RecordCitation(ref=self.hit.ref, quote=self.quote)

    @cached_property
    def times(self) -> list[Period]:
        """The days that it speaks of. Those with no fact to date them are taken to be past."""
        dated = [fact.when for fact in self.facts if fact.when]
        return dated or [each.period for each in periods_in(self.quote, self.hit.ref.ts.date())]

    def within(self, period: Period | None, give: timedelta = timedelta(0)) -> bool:
        """Tell whether it was said in a period, or speaks of it. None is any time."""
        return not period or any(
            each.first - period.last <= give and period.first - each.last <= give
            for each in (one_day(self.hit.ref.ts.date()), *self.times)
        )


def pieces(question: str, recalled: Recalled, facts: list[KnownFact]) -> list[Piece]:
    """Give what each memory has to say, in the order of the search."""
    found = []
    for hit in recalled.results:
        if excerpt := _excerpt(hit, recalled.weights, is_about_a_reply(question)):
            speaker, quote = excerpt
            own = [
                f
                for f in facts
                if f.ref.memory_id == hit.ref.memory_id and (f.quote in quote or quote in f.quote)
            ]
            found.append(Piece(hit, speaker, quote, own, strength(hit, recalled)))
    return found


def strength(hit: MemoryHit, recalled: Recalled) -> float:
    """1 or more is enough to answer with."""
    sign = COVERAGE * hit.coverage - UNKNOWN_WORDS * recalled.unknown
    return sign / ENOUGH_BY_KEYWORD if hit.similarity is None else (sign + hit.similarity) / ENOUGH


def period_meant(recalled: Recalled, offered: list[Piece]) -> Period | None:
    """With no year, "in June" is the latest June of which there is something to say."""
    if not (period := recalled.period) or not recalled.any_year:
        return period
    apt = [each for each in offered if each.strength >= 1 or not recalled.weights]
    earliest = min((each.hit.ref.ts.year for each in apt), default=period.last.year)
    periods = years_back(period, earliest)
    return next((then for then in periods if any(each.within(then) for each in apt)), period)


def bearing(recalled: Recalled, offered: list[Piece], *, for_a_list: bool = False) -> list[Piece]:
    """Give all that answers the question, and nothing if the best is too weak."""
    # What one person said of themselves is no answer about another.
    named = [person for person in recalled.people if person != OWNER]
    apt = [each for each in offered if not named or _concerns(each, named)]
    # As "What did I do last Tuesday?" does, it may ask about nothing but a time.
    if (period := period_meant(recalled, apt)) and not recalled.weights:
        return [each for each in apt if period.first <= each.hit.ref.ts.date() <= period.last]
    enough = 1.0
    if period:
        needed = NEARLY_ENOUGH if period.last - period.first <= MONTH else 1.0
        then = [each for each in apt if each.within(period)]
        if any(each.strength >= needed for each in then):
            apt, enough = then, needed
    best = max((each.strength for each in apt), default=0)
    least = FOR_A_LIST if for_a_list else min(NEARLY_AS_GOOD * best, PLAINLY_ENOUGH)
    return [each for each in apt if best >= enough and each.strength >= least]


def nearest(offered: list[Piece]) -> list[Piece]:
    """Give what is too weak to answer with, but worth a look."""
    best = max(offered[:CONSIDERED], key=lambda each: each.strength, default=None)
    return [best] if best and best.strength >= NEARLY_ENOUGH else []


def answering(question: str, recalled: Recalled, offered: list[Piece]) -> list[Piece]:
    found = bearing(recalled, offered[:CONSIDERED], for_a_list=wants_several(question))
    if recalled.period and not recalled.weights:
        return found[:SEVERAL]
    if recalled.period and not is_about_the_present(question):
        # People misdate things, but not by much.
        period = period_meant(recalled, found)
        found = [each for each in found if each.within(period, give=MONTH)]
    if found and not recalled.period and is_about_the_present(question):
        found = [*news_since(found[0].hit.ref.ts, found), *found]
    distinct: dict[str, Piece] = {}
    for each in found:
        distinct.setdefault(each.quote, each)
    return list(distinct.values())[: SEVERAL if wants_several(question) else FEW]


def news_since(time: datetime, found: list[Piece]) -> list[Piece]:
    """Give what tells of a later change, the latest first."""
    later = [p for p in found if p.hit.ref.ts > time and tells_of_a_change(p.quote)]
    return sorted(later, key=lambda each: each.hit.ref.ts, reverse=True)


def evidence_answer(chosen: list[Piece], facts: list[KnownFact], as_of: date | None) -> Answer:
    """The best first, but what has since changed goes last."""
    chosen = sorted(chosen, key=lambda each: bool(_closed(each, as_of)))
    return Answer(
        answer="\n\n".join(described(each, facts, as_of) for each in chosen),
        abstained=False,
        method="memory",
        citations=[each.citation for each in chosen],
    )


def with_changes_cited(
    answer: Answer, offered: list[Piece], facts: list[KnownFact], as_of: date | None
) -> Answer:
    """An answer that tells what a quote changed to must go when that is forgotten."""
    changes = [
        fact.citation
        for piece in offered
        if piece.citation in answer.citations
        for _, fact in _changes(piece, facts, as_of)
    ]
    return answer.model_copy(update={"citations": [*dict.fromkeys([*answer.citations, *changes])]})


def described(piece: Piece, facts: list[KnownFact], as_of: date | None) -> str:
    ref = piece.hit.ref
    who = {OWNER: "you", NOBODY: "the assistant" if "ASSISTANT:" in piece.hit.text else ref.source}
    source = ", ".join(filter(None, (ref.place, who.get(piece.speaker, piece.speaker))))
    parts = [f"{source}: “{piece.quote}”"]
    parts += [f"You corrected this to: {fact.text}" for fact in piece.facts if fact.corrected]
    days = dict.fromkeys(in_words(fact.when) for fact in piece.facts if fact.when)
    unsaid = [each for each in days or _days_back(piece) if each not in piece.quote + ref.place]
    parts += [f"That is {each}." for each in unsaid[:1]]
    for old, new in _changes(piece, facts, as_of):
        what = "This" if len(piece.facts) == 1 else f"“{old.quote}”"
        parts.append(f"{what} changed on {new.ref.place}: “{new.text}”")
    return " ".join(parts)


def _days_back(piece: Piece) -> list[str]:
    """With no fact to give the tense, "on Friday" may be either side, but "yesterday" is sure."""
    said = piece.hit.ref.ts.date()
    sure = periods_in(piece.quote, said, leaning="future")
    return [in_words(each.period) for each in sure if each.period.last < said]


def _closed(piece: Piece, as_of: date | None) -> list[KnownFact]:
    return [f for f in piece.facts if f.valid_to and (not as_of or f.valid_to.date() <= as_of)]


def _changes(
    piece: Piece, facts: list[KnownFact], as_of: date | None
) -> list[tuple[KnownFact, KnownFact]]:
    return [
        (old, new) for old in _closed(piece, as_of) for new in facts if new.id == old.replaced_by
    ]


def _concerns(piece: Piece, people: list[str]) -> bool:
    return piece.speaker in people or any(name in piece.quote for name in people)


def _excerpt(hit: MemoryHit, weights: dict[str, float], of_a_reply: bool) -> tuple[str, str] | None:
    """Give the speaker and their words: all if they are few, else the most telling sentence."""
    record = LogRecord(
        ts=hit.ref.ts,
        source=hit.ref.source,
        type=hit.type,
        text=hit.text,
        # Only in a record that has a session is a leading name read as its speaker.
        session="" if hit.speaker == OWNER else "-",
    )
    parts = voices(record)
    if len(parts) > 1 and parts[-1].speaker == NOBODY:
        parts = parts if of_a_reply else parts[:1]
    elif len(parts) > 1 and len(hit.text) <= 2 * WHOLE_CHARS:
        return hit.speaker, hit.text

    def merit(text: str) -> float:
        return sum(weights.get(stem, 0) for stem in set(keywords(text)))

    offered = []
    for voice in parts:
        speaker, text = (
            NOBODY if voice.speaker == NOBODY else hit.speaker,
            hit.text[voice.start : voice.end].strip(),
        )
        # A question states nothing.
        if stated := [
            (a, z) for a, z in sentence_spans(text) if not text[a:z].endswith(("?", "？"))
        ]:
            spans = [(0, stated[-1][1])] if len(text) <= WHOLE_CHARS else stated
            offered += [(speaker, text[start:end]) for start, end in spans]
    return max(offered, key=lambda each: merit(each[1]), default=None)
