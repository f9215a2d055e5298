"""Steps for Financial Literacy."""

from calendar import MONDAY, SUNDAY
from collections.abc import Iterator

from buddy_profile.actions.step import Step
from buddy_profile.ledger import Sum, by_category, ledger, total, without_bills
from buddy_profile.life import Life
from buddy_profile.observing.lexicon import word_list
from buddy_profile.windows import Window
from buddy_profile.wording import money
from buddy_shared.text.wording import counted, dated, listed

# A cut that can be kept up.
TRIM = 0.15
WEEKS_A_MONTH = 52 / 12


def savings(life: Life, window: Window) -> Iterator[Step]:
    book = ledger(life, window)
    months = book.usable or book.covered
    outgoings = without_bills([each for month in months for each in month.outgoings])
    optional = _optional(outgoings)
    aside = " and necessities" if optional else ""
    everyday = [each for each in outgoings if not _is(each, "necessity")]
    for name, paid in by_category(optional or everyday)[:1]:
        monthly = total(paid) / len(months)
        cap = money(monthly * (1 - TRIM) / WEEKS_A_MONTH, book.currency)
        yield Step(
            f"Cap {name.replace('_', ' ')} at {cap} a week",
            f"At {money(monthly, book.currency)} a month it is your largest cost apart from "
            f"monthly bills{aside}. Go through the latest payments and choose what to "
            f"skip: {TRIM:.0%} less keeps {money(monthly * TRIM, book.currency)} a month.",
            20,
            [each.entry for each in paid],
            SUNDAY,
        )


def budget(life: Life, window: Window) -> Iterator[Step]:
    book = ledger(life, window)
    over = [each for each in book.usable if each.spending > each.income]
    if month := max(over, key=lambda each: each.spending - each.income, default=None):
        bills_aside = set(_optional(without_bills([e for m in book.usable for e in m.outgoings])))
        groups = by_category(
            [each for each in month.outgoings if each in bills_aside] or month.outgoings
        )[:2]
        parts = (
            f"{n.replace('_', ' ')} ({money(total(paid), book.currency)})" for n, paid in groups
        )
        yield Step(
            f"Set a budget from what {month.first:%B} cost",
            f"In {month.first:%B %Y} you spent "
            f"{money(month.spending - month.income, book.currency)} more "
            f"than came in. Start with a limit for {listed(parts)}.",
            30,
            [paid[0].entry for _, paid in groups],
            SUNDAY,
        )


def fees(life: Life, window: Window) -> Iterator[Step]:
    book = ledger(life, window)
    paid = [each for month in book.covered for each in month.outgoings if each.entry.shows.fee]
    if paid:
        yield Step(
            "Set up automatic payments and a low-balance alert",
            f"You paid {money(total(paid), book.currency)} in "
            f"{counted(len(paid), 'late or overdraft fee')}, last on {dated(paid[-1].entry.day)}.",
            15,
            [each.entry for each in reversed(paid)],
            MONDAY,
        )


def _optional(outgoings: list[Sum]) -> list[Sum]:
    return [each for each in outgoings if not (_is(each, "necessity") or _is(each, "staple"))]


def _is(paid: Sum, sort: str) -> bool:
    words = (paid.category or paid.payee).lower().replace("_", " ")
    return bool(word_list(sort).search(words))
