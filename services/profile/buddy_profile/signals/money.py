"""Financial Literacy."""

from buddy_profile.ledger import ledger
from buddy_profile.life import Life
from buddy_profile.signals.measure import Measure, needs, share
from buddy_profile.windows import Window
from buddy_profile.wording import money
from buddy_shared.contracts.records import Period
from buddy_shared.text.wording import counted, listed


def measures(life: Life, window: Window) -> list[Measure]:
    book, targets, least = ledger(life, window), life.rules.targets, life.rules.minimums
    months = book.usable
    kind = f"of a ledger, each with income and {least.outgoings} outgoings"
    lacking = needs(len(months), least.ledger_months, f"whole month {kind}", f"whole months {kind}")
    period = Period(first=months[0].first, last=months[-1].last) if months else None
    entries = [each.entry for month in months for each in month.sums]

    income, spending = sum(m.income for m in months), sum(m.spending for m in months)
    rate = share(income - spending, income)
    saved = (
        f"a savings rate of {rate:.0%}, with {money(income, book.currency)} in and "
        f"{money(spending, book.currency)} out"
    )
    if thin := len(book.covered) - len(months):
        saved += f" (leaving out {counted(thin, 'month')} with no income or too few outgoings)"
    if book.others:
        saved += (
            f" (leaving out payments in {listed(c or 'no named currency' for c in book.others)})"
        )
    within = sum(month.spending <= month.income for month in months)
    free = sum(not any(each.entry.shows.fee for each in month.outgoings) for month in months)
    of_all = f"of {counted(len(months), 'month')}"
    return [
        Measure(
            "savings_rate",
            "Savings rate",
            (rate - targets.savings_floor) / (targets.savings_rate - targets.savings_floor),
            saved,
            entries,
            lacking,
            period,
        ),
        Measure(
            "months_in_budget",
            "Months not overspent",
            share(within, len(months)),
            f"spending within income in {within} {of_all}",
            entries,
            lacking,
            period,
        ),
        Measure(
            "months_without_fees",
            "Months with no late or overdraft fee",
            share(free, len(months)),
            f"a late or overdraft fee in {len(months) - free} {of_all}"
            if free < len(months)
            else "no late or overdraft fee",
            # The last are quoted, and the fees tell the most.
            sorted(entries, key=lambda each: each.shows.fee),
            lacking,
            period,
        ),
    ]
