"""Dates, counts and lists, as a person writes them in English."""

from collections.abc import Iterable
from datetime import date


def dated(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def listed(items: Iterable[str], most: int | None = None) -> str:
    """Give "a, b and c", or with `most` at 2, "a, b and 1 more"."""
    shown = list(items)
    if most is not None and len(shown) > most:
        shown[most:] = [f"{len(shown) - most} more"]
    *first, last = shown or [""]
    return f"{', '.join(first)} and {last}" if first else last


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, leave the other letters as they are."""
    return text[:1].upper() + text[1:]
