"""Give each row its amount and sign, by the conventions that the whole statement shows."""

from collections import Counter
from decimal import Decimal
from functools import cache
from itertools import pairwise

from buddy_ingest.parsing.logs.bank.columns import Columns, Role
from buddy_ingest.parsing.logs.collecting import UnreadableError, quoted
from buddy_ingest.parsing.logs.flows import is_income, is_repayment_received
from buddy_ingest.parsing.logs.money import Amount, currency_named, parse_amount
from buddy_ingest.parsing.logs.words import folded

_MONEY: tuple[Role, ...] = ("amount", "debit", "credit")
_DIRECTIONS = {
    **dict.fromkeys(["debit", "dr", "d", "db", "dbit", "s", "soll", "af", "debet", "out"], -1),
    **dict.fromkeys(["withdrawal", "expense", "purchase", "cargo", "debito"], -1),
    **dict.fromkeys(["credit", "cr", "c", "crdt", "h", "haben", "bij", "in"], 1),
    **dict.fromkeys(["deposit", "income", "refund", "abono", "credito"], 1),
}
_THREE_DECIMALS = frozenset({"BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"})


class Amounts:
    """`notes` gathers what had to be assumed, as rows are read."""

    def __init__(self, columns: Columns, rows: list[list[str]]) -> None:
        self.notes: dict[str, str] = {}
        self._columns = columns
        self._parse = cache(parse_amount)
        seen = {role: self._column(rows, role) for role in (*_MONEY, "balance")}
        marks = Counter(each.mark for column in seen.values() for each in column if each.mark)
        self._mark = marks.most_common(1)[0][0] if marks else ""
        # Some banks put a minus on every debit. It is the odd sign out that marks a reversal.
        self._usual = {
            role: -1 if sum((each.value < 0) - (each.value > 0) for each in column) > 0 else 1
            for role, column in seen.items()
        }
        self._marks_debits = any(each.value < 0 for each in seen["amount"])
        self._marks_credits = any(each.is_signed and each.value > 0 for each in seen["amount"])
        self._is_all_credits = _only_rises(seen["balance"], seen["amount"])
        self._is_reversed = self._marks_debits and self._shows_debt(rows)

    def read(self, row: list[str]) -> tuple[Decimal, str]:
        """Give the amount, negative for money going out, and its currency."""
        columns = self._columns
        stated = (
            currency_named(columns.cell(row, "currency").upper().rstrip(".")) or columns.currency
        )
        roles: tuple[Role, ...] = ("amount",) if "amount" in columns.places else _MONEY[1:]
        # A dash stands for an empty cell.
        cells = {role: text for role in roles if (text := columns.cell(row, role)).strip("-–— ")}
        amounts = {role: self._amount(text, stated) for role, text in cells.items()}
        if not amounts:
            raise UnreadableError("it has no amount")
        currency = stated or max(each.currency for each in amounts.values())
        if "amount" in amounts:
            return self._signed(amounts["amount"], row), currency
        sides = {role: each.value * self._usual[role] for role, each in amounts.items()}
        return sides.get("credit", Decimal()) - sides.get("debit", Decimal()), currency

    def _column(self, rows: list[list[str]], role: Role) -> list[Amount]:
        cells = (self._columns.cell(row, role) for row in rows)
        return [amount for cell in cells if cell and (amount := self._parse(cell, ""))]

    def _shows_debt(self, rows: list[list[str]]) -> bool:
        """Some cards list purchases as positive, which shows in a negative repayment."""
        columns = self._columns
        return "holder" in columns.places or any(
            (amount := self._parse(columns.cell(row, "amount"), ""))
            and amount.value < 0
            and is_repayment_received(" ".join(self._words(row)))
            for row in rows
        )

    def _words(self, row: list[str]) -> list[str]:
        return [*self._columns.cells(row, "payee"), *self._columns.cells(row, "memo")]

    def _amount(self, text: str, currency: str) -> Amount:
        if not (amount := self._parse(text, "")):
            raise UnreadableError(f"{quoted(text)} is not an amount")
        if not amount.is_doubtful:
            return amount
        mark = self._mark or ("." if (currency or amount.currency) in _THREE_DECIMALS else "")
        if not mark:
            self.notes.setdefault(
                "mark", f"No amount shows the decimal mark, so {quoted(text)} is read as thousands."
            )
        return self._parse(text, mark) or amount

    def _signed(self, amount: Amount, row: list[str]) -> Decimal:
        columns = self._columns
        if self._is_reversed:
            self.notes["sign"] = "This card lists purchases as positive, so its signs are reversed."
            return -amount.value
        if amount.is_signed:
            return amount.value
        # Beside signed amounts, a type such as "Debit" may name the card and not the direction.
        sides = columns.cells(row, "direction")
        sides += [] if self._marks_debits else columns.cells(row, "kind")
        if side := next(filter(None, (_DIRECTIONS.get(folded(each)) for each in sides)), None):
            return side * amount.value
        if self._marks_debits:
            return amount.value
        if self._is_all_credits:
            self.notes["sign"] = (
                "The balance rises by each amount, so all count as money coming in."
            )
            return amount.value
        if self._marks_credits:
            return -amount.value
        self.notes["sign"] = (
            "The amounts have no signs, so each counts as money going out "
            "unless its category or description names income."
        )
        labels = [*columns.cells(row, "category"), *columns.cells(row, "kind")]
        words = " ".join(self._words(row))
        is_in = is_income(words, labels) or is_repayment_received(words)
        return amount.value if is_in else -amount.value


def _only_rises(balances: list[Amount], amounts: list[Amount]) -> bool:
    """A signed statement has no minus in a month when nothing went out."""
    rows = list(zip(balances, amounts, strict=False))
    return len(rows) > 1 and any(
        all(was.value + paid.value == now.value for (was, _), (now, paid) in pairwise(ordered))
        for ordered in (rows, rows[::-1])
    )
