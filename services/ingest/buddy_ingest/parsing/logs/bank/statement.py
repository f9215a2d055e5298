"""Turn each row of a bank's CSV file into a transaction."""

import re
from datetime import UTC, datetime, time

from buddy_ingest.parsing.decoding import decode
from buddy_ingest.parsing.limits import MAX_RECORD_CHARS
from buddy_ingest.parsing.logs.bank.amounts import Amounts
from buddy_ingest.parsing.logs.bank.columns import Columns
from buddy_ingest.parsing.logs.bank.table import find_table
from buddy_ingest.parsing.logs.collecting import Collector, UnreadableError, check_count, quoted
from buddy_ingest.parsing.logs.dates import parse_date, settle_order
from buddy_ingest.parsing.logs.flows import flow_of
from buddy_ingest.parsing.logs.money import plain, with_sign
from buddy_ingest.parsing.logs.words import folded
from buddy_shared.contracts.records import DateOrder, LogRecord, Payment
from buddy_shared.errors import InvalidError

# A pending row comes back in a later export, with another date or wording.
_UNSETTLED = re.compile(
    "pending|declined|denied|failed|reverted|cancell?ed|vorgemerkt|en attente|pendiente"
)
# A spreadsheet may pad its table with a million rows of bare commas.
_FILLED = re.compile(r"^[^\w\n]*\w", re.MULTILINE)
_SIDES = ("debit", "credit")
_BALANCE = re.compile(
    r"(?:(?:opening|closing|beginning|ending|starting) balance|balance (?:brought|carried) forward"
    r"|(?:anfangs|end)saldo|(?:ancien|nouveau) solde|saldo (?:ini[cz]iale?|finale?|anterior))\b"
)


def read_statement(data: bytes, asked: DateOrder | None, found: Collector) -> None:
    text, warnings = decode(data)
    found.note(*warnings)
    check_count(sum(1 for _ in _FILLED.finditer(text)) - 1, "rows")
    if not (table := find_table(text)):
        raise InvalidError(
            "Buddy reads a CSV file as a bank statement, and found no header with a date and an "
            "amount. Name the columns Date, Description and Amount (or Debit and Credit)."
        )
    columns, rows = table.columns, list(table.rows())
    days = ((f"line {row.line}", cell) for row in rows for cell in columns.cells(row.cells, "date"))
    order = settle_order(days, asked, found)
    amounts = Amounts(columns, [row.cells for row in rows])
    for line, cells in rows:
        try:
            found.add(f"Line {line}", _transaction(cells, columns, amounts, order))
        except UnreadableError as error:
            found.skip(f"Line {line}", error)
    found.note(*amounts.notes.values())


def _transaction(row: list[str], columns: Columns, amounts: Amounts, order: DateOrder) -> LogRecord:
    if sum(map(len, row)) > MAX_RECORD_CHARS:
        raise UnreadableError(f"it is longer than {MAX_RECORD_CHARS:,} characters")
    if any(row[len(columns.header) :]):
        raise UnreadableError("it has more cells than the header")
    if _UNSETTLED.fullmatch(folded(status := columns.cell(row, "status"))):
        raise UnreadableError(f"its status is {quoted(status)}")
    written = columns.cell(row, "date")
    if not (day := parse_date(written, order)):
        raise UnreadableError(f"{quoted(written)} is not a date" if written else "it has no date")
    value, currency = amounts.read(row)
    kind, category = columns.cell(row, "kind"), columns.cell(row, "category")
    party = (columns.cell(row, "payer") if value > 0 else "") or columns.cell(row, "payee")
    # One bank has "DEBIT" under "Details", where others describe the payment.
    memos = [each for each in columns.cells(row, "memo") if each.lower() not in _SIDES]
    payee, *memo = dict.fromkeys(filter(None, [party, *memos])) or [kind]
    if _BALANCE.match(folded(payee)):
        raise UnreadableError("it is a balance, not a payment")
    described = f"{payee} ({' '.join(memo)})" if memo else payee
    tags = [category] if category else []
    flow = flow_of(value, f"{described} {kind}", tags)
    return LogRecord(
        ts=datetime.combine(day, time(), UTC),
        source="bank",
        type="transaction",
        text=" - ".join(filter(None, [with_sign(value, currency), described, category])),
        tags=tags,
        payment=Payment(amount=plain(value), currency=currency, payee=payee, flow=flow),
    )
