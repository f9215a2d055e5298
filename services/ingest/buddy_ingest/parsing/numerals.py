"""Read and write the numbers of pages and of a list's items."""

_ROMAN = [
    (100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"),
    (1, "i"),
]  # fmt: skip
_LARGEST_ROMAN = 399


def roman(value: int) -> str:
    written = ""
    for worth, letters in _ROMAN:
        times, value = divmod(value, worth)
        written += letters * times
    return written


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
