"""Write the number of a list's item."""

from buddy_ingest.parsing.pdf.labels import roman

_LARGEST_ROMAN = 399


def numeral(value: int, form: str) -> str:
    """`form` is how the list writes its first: 1, a, A, i or I."""
    if form in ("a", "A") and 0 < value <= 26:
        return chr(ord(form) + value - 1)
    if form in ("i", "I") and 0 < value <= _LARGEST_ROMAN:
        return roman(value).upper() if form == "I" else roman(value)
    return str(value)


def whole_number(text: str | None, default: int) -> int:
    digits = (text or "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 else default
