"""The facts in one memory."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from buddy_extract.facts.attributes import setting_in
from buddy_extract.facts.clauses import Clause, clauses, sentences
from buddy_extract.facts.passing import in_passing
from buddy_extract.facts.speech import own_words
from buddy_extract.facts.ties import given_up, ties_in
from buddy_extract.facts.vocabulary import PAST
from buddy_extract.facts.wording import plain, standing_alone
from buddy_extract.facts.worth import category_of, is_sincere, looks_ahead
from buddy_shared.contracts.records import OWNER, Fact, Memory, Payment, Period, Tie
from buddy_shared.text.periods import Mention, in_words, periods_in
from buddy_shared.text.voices import NOBODY, Voice, voices

# A move or a purchase older than this may well have been followed by another.
STILL_CURRENT = timedelta(days=2 * 365)

_LONG_AGO = re.compile(
    r"\b(?:when (?:I|we) (?:was|were)|as a (?:child|kid|teen\w*|student)|growing up|back then"
    r"|at the time|my first|originally|for (?:a|the|two|three) (?:week|weekend|summer|month)s?$)",
    re.IGNORECASE,
)
_IN_THE_PAST = re.compile(
    rf"(?:I|we|my(?: [\w']+){{1,3}}) (?:have |has )?(?:was|were|{PAST})", re.I
)
_RECURS = re.compile(r"\b(?:every|each|usually|always|often|birthday is|anniversary is)\b", re.I)
_NOT_RECURRING = re.compile(
    r"\d{4}|since|last|past|ago|this|next|yesterday|to(?:day|night|morrow)", re.I
)


@dataclass(frozen=True)
class _Statement:
    """`words` make a whole sentence, whose subject is at `core`. `masked` hides its quotations."""

    start: int
    end: int
    words: str
    masked: str
    core: int = 0


def facts_in(memory: Memory) -> list[Fact]:
    """In the order of the text, and no two on the same words."""
    if payment := memory.record.payment:
        return [_income(memory, payment)] if payment.flow == "income" else []
    return [
        fact
        for voice in voices(memory.record)
        if voice.speaker != NOBODY
        for fact in _said(memory, voice)
    ]


def _said(memory: Memory, voice: Voice) -> Iterator[Fact]:
    text = memory.record.text[voice.start : voice.end]
    speech = own_words(text)
    for start, end in sentences(speech):
        stated = [_whole(text, speech, clause) for clause in clauses(speech, start, end)]
        facts = [fact for each in stated if (fact := _fact(memory, voice, each))]
        yield from facts
        for first, last, words in () if facts else in_passing(speech, start, end):
            if fact := _fact(memory, voice, _Statement(first, last, words, words)):
                yield fact


def _whole(text: str, speech: str, clause: Clause) -> _Statement:
    def completed(source: str) -> str:
        core = source[clause.core : clause.end]
        if clause.subject:
            core = clause.subject + core[0].lower()[0] + core[1:]
        return source[clause.start : clause.core] + core

    core = clause.core - clause.start
    return _Statement(clause.start, clause.end, completed(text), completed(speech), core)


def _fact(memory: Memory, voice: Voice, statement: _Statement) -> Fact | None:
    core, today = statement.core, memory.record.ts.date()
    clause = plain(statement.words[core:])
    if not is_sincere(plain(statement.masked[core:]) if "XX" in statement.masked else clause):
        return None
    times = _times(statement.masked, clause, today)
    if inside := [each for each in times if each.start >= core]:
        moved = [replace(each, start=each.start - core, end=each.end - core) for each in inside]
        clause = plain(statement.words[core:], moved)
    when = times[0].period if times else None
    setting = setting_in(clause)
    category = setting.category if setting else category_of(clause, is_dated=bool(times))
    if not category:
        return None
    if setting and not _holds_now(statement.words, when, today):
        setting = None
    ended = None if setting else given_up(clause)
    start, end = voice.start + statement.start, voice.start + statement.end
    return Fact(
        memory_id=memory.id,
        start=start,
        end=end,
        quote=memory.record.text[start:end],
        speaker=voice.speaker,
        said_at=memory.record.ts,
        text=standing_alone(statement.words, times),
        category=category,
        when=when,
        attribute=setting.attribute if setting else "",
        value=setting.value if setting else "",
        ends=setting.ends if setting else bool(ended),
        ties=ended or ties_in(clause, category, setting),
    )


def _times(words: str, clause: str, today: date) -> list[Mention]:
    """A habit's "on Monday" and a birthday's "5 June" are no one day."""
    is_past = bool(_IN_THE_PAST.match(clause)) and not re.match(r"\w+ (?:have )?booked", clause)
    is_ahead = not is_past and looks_ahead(clause)
    times = periods_in(words, today, leaning="future" if is_ahead else "past")
    if times and (_RECURS.search(words) or not (is_past or is_ahead)):
        return [each for each in times if _NOT_RECURRING.search(words, each.start, each.end)]
    return times


def _holds_now(words: str, when: Period | None, today: date) -> bool:
    if _LONG_AGO.search(words.rstrip(".!")):
        return False
    return not when or (when.first <= today and today - when.last <= STILL_CURRENT)


def _income(memory: Memory, payment: Payment) -> Fact:
    record, day = memory.record, memory.record.ts.date()
    when, payer = Period(first=day, last=day), payment.payee.strip()
    amount = f"{payment.amount} {payment.currency}".strip()
    return Fact(
        memory_id=memory.id,
        start=0,
        end=len(record.text),
        quote=record.text,
        speaker=OWNER,
        said_at=record.ts,
        text=f"I received {amount}{f' from {payer}' if payer else ''} on {in_words(when)}.",
        category="money",
        when=when,
        ties=[Tie(relation="EARNS_FROM", kind="Financial", name=payer)] if payer else [],
    )
