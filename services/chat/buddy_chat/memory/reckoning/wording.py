"""Sets out a figure over the records that it comes from."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from buddy_shared.contracts.chat import Answer
from buddy_shared.contracts.memory import RecordCitation
from buddy_shared.contracts.records import Period
from buddy_shared.text.days import in_words

SHOWN, MOST_CITED = 6, 100
SIGNS = "$£€¥₹"


def summed(amounts: Iterable[tuple[str, Decimal]]) -> str:
    """Each unit or currency is added up on its own."""
    totals: defaultdict[str, Decimal] = defaultdict(Decimal)
    for unit, amount in amounts:
        totals[unit] += amount
    return " and ".join(
        f"{unit}{total:,}" if unit in SIGNS else f"{total:,} {unit}"
        for unit, total in totals.items()
    )


def during(periods: Sequence[Period]) -> str:
    return f" ({'; '.join(map(in_words, periods))})" if periods else ""


def worked_out(headline: str, records: Sequence[tuple[RecordCitation, str]]) -> Answer:
    """Take each citation with its description."""
    records = sorted(records, key=lambda each: each[0].ref.ts)
    lines = [description for _, description in records[:SHOWN]]
    if more := len(records) - len(lines):
        lines.append(f"And {more} more.")
    return Answer(
        answer="\n\n".join([headline, *lines]),
        abstained=False,
        method="memory",
        citations=[citation for citation, _ in records[:MOST_CITED]],
    )
