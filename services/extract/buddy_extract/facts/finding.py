"""The facts in one memory."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypedDict

from buddy_extract.facts.attributes import setting_in
from buddy_extract.facts.chinese import chinese_statements
from buddy_extract.facts.clauses import Clause, clauses, sentences
from buddy_extract.facts.passing import in_passing
from buddy_extract.facts.setting import Setting
from buddy_extract.facts.speech import own_words
from buddy_extract.facts.ties import given_up, ties_in, ties_of
from buddy_extract.facts.timing import holds_now, times_in
from buddy_extract.facts.vocabulary import JOBS, WORD
from buddy_extract.facts.wording import plain, standing_alone
from buddy_extract.facts.worth import category_of, is_sincere, is_talk
from buddy_shared.contracts.records import OWNER, Fact, Memory, Payment, Period, Tie
from buddy_shared.text.periods import in_words
from buddy_shared.text.voices import NOBODY, Voice, voices

_JOB_AT = re.compile(
    rf"I(?:['’]m| am| (?:now )?work as|['’]m (?:now |currently )?working as)(?: now)? an? "
    rf"(?:{WORD} ){{0,3}}(?i:{JOBS})(?= at [A-Z])"
)


@dataclass(frozen=True)
class _Statement:
    """`words` make a whole sentence, whose subject is at `core`. `masked` hides its quotations."""

    start: int
    end: int
    words: str
    masked: str
    core: int = 0


class _Source(TypedDict):
    memory_id: str
    start: int
    end: int
    quote: str
    speaker: str
    said_at: datetime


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
    speech, is_chinese = own_words(text), "我" in text
    for start, end in sentences(speech):
        stated = [_whole(text, speech, clause) for clause in clauses(speech, start, end)]
        stated = [part for each in stated for part in (*_job_of(each), each)]
        facts = [fact for each in stated if (fact := _fact(memory, voice, each))]
        yield from facts
        for first, last, setting in chinese_statements(speech, start, end) if is_chinese else ():
            yield _chinese_fact(memory, voice, first, last, setting)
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


def _job_of(statement: _Statement) -> Iterator[_Statement]:
    """A fact sets one attribute, so "I'm a vet at Acme" needs a second one for the job."""
    if match := _JOB_AT.match(statement.masked, statement.core):
        cut = match.end()
        end = statement.end - len(statement.words) + cut
        yield _Statement(
            statement.start, end, statement.words[:cut], match.string[:cut], match.start()
        )


def _fact(memory: Memory, voice: Voice, statement: _Statement) -> Fact | None:
    core, today = statement.core, memory.record.ts.date()
    if is_talk(statement.words[core:]):
        return None
    clause = plain(statement.words[core:])
    if not is_sincere(plain(statement.masked[core:]) if "XX" in statement.masked else clause):
        return None
    times = times_in(statement.masked, today)
    if inside := [each for each in times if each.start >= core]:
        moved = [replace(each, start=each.start - core, end=each.end - core) for each in inside]
        clause = plain(statement.words[core:], moved)
    when = times[0].period if times else None
    setting = setting_in(clause)
    category = setting.category if setting else category_of(clause, is_dated=bool(times))
    if not category:
        return None
    if setting and not holds_now(statement.words, clause, when, today):
        setting = None
    ended = None if setting else given_up(clause)
    return Fact(
        **_source(memory, voice, statement.start, statement.end),
        text=standing_alone(statement.words, times),
        category=category,
        when=when,
        attribute=setting.attribute if setting else "",
        value=setting.value if setting else "",
        ends=setting.ends if setting else bool(ended),
        ties=ended or ties_in(clause, category, setting),
    )


def _chinese_fact(memory: Memory, voice: Voice, start: int, end: int, setting: Setting) -> Fact:
    source = _source(memory, voice, start, end)
    return Fact(
        **source,
        text=f"{source['quote']}。",
        category=setting.category,
        attribute=setting.attribute,
        value=setting.value,
        ties=list(ties_of(setting)),
    )


def _source(memory: Memory, voice: Voice, start: int, end: int) -> _Source:
    start, end = voice.start + start, voice.start + end
    return _Source(
        memory_id=memory.id,
        start=start,
        end=end,
        quote=memory.record.text[start:end],
        speaker=voice.speaker,
        said_at=memory.record.ts,
    )


def _income(memory: Memory, payment: Payment) -> Fact:
    length, day = len(memory.record.text), memory.record.ts.date()
    when, payer = Period(first=day, last=day), payment.payee.strip()
    amount = f"{payment.amount} {payment.currency}".strip()
    return Fact(
        **_source(memory, Voice(OWNER, 0, length), 0, length),
        text=f"I received {amount}{f' from {payer}' if payer else ''} on {in_words(when)}.",
        category="money",
        when=when,
        ties=[Tie(relation="EARNS_FROM", kind="Financial", name=payer)] if payer else [],
    )
