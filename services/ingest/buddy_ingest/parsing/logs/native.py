"""Buddy's own format: one JSON object a record."""

import math
import re
import unicodedata
from collections.abc import Callable
from datetime import datetime

from pydantic import JsonValue, ValidationError

from buddy_ingest.parsing.characters import clean, one_line
from buddy_ingest.parsing.decoding import tidy
from buddy_ingest.parsing.limits import MAX_RECORD_NESTING
from buddy_ingest.parsing.logs.collecting import UnreadableError, in_fixed_zone, quoted
from buddy_ingest.parsing.logs.flows import flow_of, is_income
from buddy_ingest.parsing.logs.moments import parse_moment
from buddy_ingest.parsing.logs.money import parse_amount, plain
from buddy_shared.contracts.records import DateOrder, LogRecord, Payment

_KNOWN = frozenset({"id", "ts", "source", "type", "text", "tags", "refs", "session"})
_READ = _KNOWN | {"payment", "category"}
TOO_DEEP = f"its fields are nested more than {MAX_RECORD_NESTING} deep"
_DASH = re.compile(" [-–—] ")
_DECIMAL = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,8})?")


def written_time(item: JsonValue) -> str:
    return str(_fields(item).get("ts")) if isinstance(item, dict) else ""


def native_record(item: JsonValue, order: Callable[[], DateOrder]) -> LogRecord:
    """Raises `UnreadableError`."""
    if not isinstance(item, dict):
        raise UnreadableError("it is not a JSON object")
    item = _fields(item)
    moment, written = _moment(item.get("ts"), order), item.get("text")
    if not isinstance(written, str) or not (text := tidy(written).strip()):
        raise UnreadableError('it has no "text"')
    kind, tags = _keyword(item.get("type"), "type"), _names(item.get("tags"), "tags")
    extra = {clean(key): _cleaned(value) for key, value in item.items() if key not in _KNOWN}
    if payment := _stated_payment(extra.get("payment")):
        del extra["payment"]
    elif kind == "transaction":
        category = extra.get("category")
        payment = _written_payment(text, [*tags, category] if isinstance(category, str) else tags)
    return LogRecord(
        id=_name(item.get("id"), "id"),
        ts=moment,
        source=_keyword(item.get("source"), "source"),
        type=kind,
        text=text,
        tags=tags,
        refs=_names(item.get("refs"), "refs"),
        session=_name(item.get("session"), "session"),
        payment=payment,
        extra=extra,
    )


def _fields(item: dict[str, JsonValue]) -> dict[str, JsonValue]:
    """Know "Text" for "text", as a spreadsheet's header has it, unless the record has both."""
    if _READ.issuperset(item):
        return item
    usual = {key: key.strip().lower() for key in item}
    return {
        usual[key] if usual[key] in _READ and usual[key] not in item else key: value
        for key, value in item.items()
    }


def _stated_payment(value: JsonValue) -> Payment | None:
    try:
        payment = Payment.model_validate(value) if value else None
    except ValidationError:
        return None
    return payment if payment and _DECIMAL.fullmatch(payment.amount) else None


def _written_payment(text: str, labels: list[str]) -> Payment | None:
    """Read "$1,340.50 - Merchant - category". An amount within prose may be no payment at all."""
    first, *rest = _DASH.split(one_line(text))
    if not (amount := parse_amount(first)):
        return None
    if len(rest) > 1:
        labels = [*labels, rest.pop()]
    payee = " - ".join(rest)
    is_out = not (amount.is_signed or is_income(payee, labels))
    value = -amount.value if is_out else amount.value
    flow = flow_of(value, payee, labels)
    return Payment(amount=plain(value), currency=amount.currency, payee=payee, flow=flow)


def _moment(value: JsonValue, order: Callable[[], DateOrder]) -> datetime:
    if value is None:
        raise UnreadableError('it has no "ts"')
    if not (moment := parse_moment(str(value), order)):
        raise UnreadableError(
            f'its "ts", {quoted(value)}, is not a time like 2024-03-01T09:30:00-05:00'
        )
    return in_fixed_zone(moment)


def _name(value: JsonValue, field: str) -> str:
    if isinstance(value, list | dict):
        raise UnreadableError(f'its "{field}" is not text')
    return "" if value is None else one_line(str(value))


def _keyword(value: JsonValue, field: str) -> str:
    """Rules compare these with words of their own, so "Transaction" must be "transaction"."""
    return unicodedata.normalize("NFKC", _name(value, field)).lower().strip(" .")


def _names(value: JsonValue, field: str) -> list[str]:
    values = value if isinstance(value, list) else [value]
    return [name for each in values if (name := _name(each, field))]


def _cleaned(value: JsonValue, depth: int = 0) -> JsonValue:
    if depth > MAX_RECORD_NESTING:
        raise UnreadableError(TOO_DEEP)
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, list):
        return [_cleaned(each, depth + 1) for each in value]
    if isinstance(value, dict):
        return {clean(key): _cleaned(each, depth + 1) for key, each in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value
