"""Answers "how much did I spend on..." from all the payments in the statements."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Self

from buddy_chat.memory.reckoning.deeds import Diary
from buddy_chat.memory.reckoning.wording import during, summed, worked_out
from buddy_shared.contracts.chat import Answer
from buddy_shared.contracts.memory import Paid
from buddy_shared.contracts.records import Period
from buddy_shared.text.days import EARLIEST, years_back
from buddy_shared.text.keywords import keywords
from buddy_shared.text.periods import Mention, periods_in
from buddy_shared.text.wording import counted

IN_ALL = r"(?:in )?total(?: amount)?|in all|all together|altogether|overall|combined|so far"
_PAID, _EARNED = r"spen[dt]|spending|pa(?:y|id)|costs?", r"earn(?:ed|ings)?|ma[kd]e|income"
_OF_MONEY = re.compile(
    rf"\b(?:how much|what|total|show)\b.*\b(?:(?P<out>{_PAID})|{_EARNED})\b", re.IGNORECASE
)
_FRAME = re.compile(
    rf"\b(?:how much|money|show|{IN_ALL}|{_PAID}|{_EARNED}|everything)\b", re.IGNORECASE
)
_EXCEPT = re.compile(r"\b(?:excluding|except|without|apart from|other than|not counting)\b", re.I)
_AND = re.compile(r",|&|\b(?:and|or|plus)\b", re.IGNORECASE)
_REFUND = re.compile(r"\b(?:refund\w*|revers\w+|reimburs\w+|cashback)\b", re.IGNORECASE)


@dataclass(frozen=True)
class SumAsked:
    """`words` are the question without what only makes it one for a sum."""

    spending: bool
    words: str
    in_all: bool
    times: list[Mention]
    subjects: list[str]
    excepted: list[str]

    @classmethod
    def read(cls, question: str, today: date) -> Self | None:
        if not (asked := _OF_MONEY.search(question)):
            return None
        words = _FRAME.sub("", question)
        times, timeless = periods_in(words, today), words
        for each in reversed(times):
            timeless = f"{timeless[: each.start]} {timeless[each.end :]}"
        wanted, *unwanted = _EXCEPT.split(timeless)
        in_all = bool(re.search(rf"\b(?:{IN_ALL})\b", question, re.IGNORECASE))
        if not (in_all or times):
            return None
        return cls(
            bool(asked["out"]), words, in_all, times, _each(wanted), _each(",".join(unwanted))
        )


async def from_statements(asked: SumAsked, diary: Diary) -> Answer | None:
    """Give None if no payment has the words of any subject."""

    async def having(subjects: list[str]) -> list[Paid]:
        first = min((each.period.first for each in asked.times), default=None)
        first = first if all(each.has_year for each in asked.times) else None
        return await diary.payments(subjects, first)

    by_subject = {each: await having([each]) for each in asked.subjects or [""]}
    found = {paid.citation.ref.memory_id: paid for each in by_subject.values() for paid in each}
    for paid in await having(asked.excepted) if asked.excepted else ():
        found.pop(paid.citation.ref.memory_id, None)
    periods = [_latest(each, list(found.values())) for each in asked.times]
    then = [paid for paid in found.values() if not periods or _within(paid, periods)]
    refunds = [p for p in then if p.payment.flow == "income" and _REFUND.search(p.citation.quote)]
    flow = "spending" if asked.spending else "income"
    if not (added := [p for p in then if p.payment.flow == flow and p not in refunds]):
        return None
    headline = f"{_sum(added)}, adding up {counted(len(added), 'payment')}{during(periods)}."
    if refunds and asked.spending:
        headline += f" Refunds of {_sum(refunds)} are not taken off."
    if missing := [subject for subject, paid in by_subject.items() if not paid]:
        headline += f" No payment mentions {' or '.join(f'“{each}”' for each in missing)}."
    cited = [each.citation for each in added]
    return worked_out(headline, [(c, f"{c.ref.place}, {c.ref.source}: “{c.quote}”") for c in cited])


def _each(text: str) -> list[str]:
    parts = (" ".join(filter(keywords, re.findall(r"[\w'’-]+", part))) for part in _AND.split(text))
    return [each for each in parts if each]


def _latest(time: Mention, found: list[Paid]) -> Period:
    """With no year, "in June" is the latest June that has such a payment."""
    if time.has_year or time.period.first <= EARLIEST or not found:
        return time.period
    periods = years_back(time.period, min(each.citation.ref.ts.year for each in found))
    return next((p for p in periods if any(_within(each, [p]) for each in found)), time.period)


def _within(paid: Paid, periods: list[Period]) -> bool:
    return any(each.first <= paid.citation.ref.ts.date() <= each.last for each in periods)


def _sum(payments: list[Paid]) -> str:
    return summed((p.payment.currency, abs(Decimal(p.payment.amount))) for p in payments)
