"""Answers a question about something that has one value at a time, from that value's history."""

import re
from collections import defaultdict
from datetime import date

from buddy_shared.contracts.chat import Answer
from buddy_shared.contracts.memory import KnownFact
from buddy_shared.contracts.records import OWNER
from buddy_shared.text.attributes import asking_words, is_asked_for
from buddy_shared.text.days import local_today
from buddy_shared.text.keywords import keywords
from buddy_shared.text.periods import periods_in
from buddy_shared.text.wording import dated

# A question with any other word, such as "my heart rate", is about something else.
_HARMLESS = frozenset(
    keywords(
        "current currently now today day present latest right still back tell remind remember know "
        "please kind type name usually get use used previous previously earlier old change "
        "former"
    )
)
_EARLIER = re.compile(r"\b(?:previous(?:ly)?|earlier|former|my old|use[d]? to|before\W*$)", re.I)
_BEFORE = re.compile(r"\bbefore\b(.*)", re.IGNORECASE)


def history_asked_for(question: str, facts: list[KnownFact], people: list[str]) -> list[KnownFact]:
    """Give the values of the one attribute that is all the question is about, the oldest first."""
    for mention in reversed(periods_in(question, local_today())):
        question = question[: mention.start] + question[mention.end :]
    stems = set(keywords(question)) - set(keywords(" ".join(people)))
    histories = defaultdict(list)
    for fact in facts:
        if fact.attribute and [fact.speaker] == (people or [OWNER]):
            histories[fact.attribute].append(fact)
    fitting = [
        name
        for name, history in histories.items()
        if is_asked_for(name, stems)
        and stems <= asking_words(name) | _HARMLESS | _values_named(question, history)
    ]
    if not people or question.lower().startswith(("when", "why", "how long")):
        return []
    return (
        histories[max(fitting, key=lambda name: len(stems & set(keywords(name))))]
        if fitting
        else []
    )


def _values_named(question: str, history: list[KnownFact]) -> set[str]:
    """As in "Do I still live in Leeds?", but not in "Who do I work with at Acme?"."""
    if not re.search(r"\b(?:still|before)\b", question, re.IGNORECASE):
        return set()
    return {stem for fact in history for stem in keywords(fact.value)}


def earlier_asked_for(question: str, history: list[KnownFact], today: date) -> KnownFact | None:
    """Give the value that "my previous rate" or "before Bristol" means, if there is one."""
    said = [fact for fact in history if fact.valid_from.date() <= today]
    named = set(keywords(found[1])) if (found := _BEFORE.search(question)) else set()
    pivots = [fact for fact in said if named.intersection(keywords(fact.value))]
    if not pivots and _EARLIER.search(question):
        pivots = said[::-1]
    return next((old for new in pivots for old in said[::-1] if old.replaced_by == new.id), None)


def earlier_answer(old: KnownFact, history: list[KnownFact]) -> Answer:
    new = next(fact for fact in history if fact.id == old.replaced_by)
    return Answer(
        answer=f"{_quoted(old)}\n\nAfter that: {_quoted(new)}",
        abstained=False,
        method="memory",
        citations=[fact.citation for fact in (old, new)],
    )


def is_a_namesake(fact: KnownFact, question: str) -> bool:
    """Tell whether the question qualifies the fact's attribute into another: "my heart rate"."""
    name = re.escape(fact.attribute)
    found = re.search(rf"(?:\bmy|['’]s) (\w+) {name}\b", question, re.IGNORECASE)
    known = {*keywords(fact.quote), *asking_words(fact.attribute), *_HARMLESS}
    return bool(fact.attribute and found and not known.issuperset(keywords(found[1])))


def day_asked_for(question: str, history: list[KnownFact], today: date) -> date | None:
    """With no year, "in March" is the latest March in or next to the history."""
    if not (mentions := periods_in(question, today)):
        return None
    if not mentions[0].has_year:
        first, last = history[0].valid_from.date(), history[-1].valid_from.date()
        last = min(last, today)
        mentions = periods_in(question, last) or mentions
        ahead = periods_in(question, last, leaning="future")
        if ahead and mentions[0].period.last < first and ahead[0].period.first <= today:
            mentions = ahead
    return mentions[0].period.last


def value_answer(history: list[KnownFact], as_of: date | None) -> Answer | None:
    """Give the value that held, and the one before it. None if nothing had been said by then."""
    said = [fact for fact in history if not as_of or fact.valid_from.date() <= as_of]
    if not said:
        return None
    standing = [f for f in said if not f.valid_to or (as_of and f.valid_to.date() > as_of)]
    latest = ([fact for fact in standing if not fact.ends] or said)[-1]
    closed = [fact for fact in said if fact.valid_to and fact.valid_to <= latest.valid_from]
    earlier = [fact for fact in closed if fact is not latest][-1:]
    lines = [_stated(latest, as_of), *(f"Before that: {_quoted(fact)}" for fact in earlier)]
    if as_of and (later := next((f for f in history if f.id == latest.replaced_by), None)):
        lines.append(f"It changed on {later.ref.place}.")
    return Answer(
        answer="\n\n".join(lines),
        abstained=False,
        method="memory",
        citations=[fact.citation for fact in (latest, *earlier)],
    )


def _stated(fact: KnownFact, as_of: date | None) -> str:
    when = f"As of {dated(as_of)}: " if as_of else ""
    return when + _quoted(fact)


def _quoted(fact: KnownFact) -> str:
    if fact.corrected:
        return f"{fact.text} (your correction of what was said on {fact.ref.place})"
    said = f"{fact.speaker or 'You'} said “{fact.quote}” on {fact.ref.place}."
    return f"{fact.value.rstrip('.')}. {said}" if fact.value and not fact.ends else said
