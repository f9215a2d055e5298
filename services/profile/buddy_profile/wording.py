"""Figures, sums and quotes, as the profile writes them."""

CAVEAT = "The weights and thresholds are starting choices, not validated measures."
_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}


def figure(value: float) -> str:
    """Keep about two digits: 0.04, 2.5, 150."""
    digits = 0 if abs(value) >= 10 else 1 if abs(value) >= 0.95 else 2
    return f"{round(value, digits) + 0.0:,.12g}"


def money(amount: float, currency: str) -> str:
    symbol = _SYMBOLS.get(currency, "")
    written = f"{abs(amount):,.{2 if 0 < abs(amount) < 10 else 0}f}"
    sign = "-" if amount < 0 else ""
    return f"{sign}{symbol}{written}" if symbol else f"{sign}{written} {currency}".strip()


def opening(text: str, most: int) -> str:
    """Give the start of a text, letter for letter, up to a word's end."""
    text = text.strip()
    return text if len(text) <= most else text[: most + 1].rsplit(None, 1)[0][:most]


def quoted(text: str, most: int = 90) -> str:
    whole = " ".join(text.split()).rstrip(".")
    start = opening(whole, most)
    return f"“{start}”" if start == whole else f"“{start}…”"


def slug(name: str) -> str:
    return "-".join(name.lower().split())
