"""What a payment was for."""

from buddy_profile.observing.lexicon import word_list
from buddy_profile.observing.parts import DASH
from buddy_shared.contracts.records import LogRecord


def category_of(record: LogRecord) -> str:
    """A payee may hold a dash too, so the category is what follows the payee."""
    _, *rest = DASH.split(record.text)
    payee = record.payment.payee if record.payment else ""
    written = rest[-1] if len(rest) > len(DASH.split(payee)) else ""
    stated = record.extra.get("category")
    choices = [written, stated if isinstance(stated, str) else "", *record.tags]
    return next(filter(None, choices), "").strip().lower()


def is_fee(record: LogRecord) -> bool:
    """Say whether a payment is a charge for paying late or being overdrawn."""
    words = " ".join([record.text, *record.tags]).lower().replace("_", " ")
    is_spent = record.payment is not None and record.payment.flow == "spending"
    return (
        is_spent and bool(word_list("fee").search(words)) and not word_list("no_fee").search(words)
    )
