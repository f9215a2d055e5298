"""From a stored body to its record."""

from functools import lru_cache
from typing import cast

from buddy_chat.records import OfferRecord, Record, SignalRecord, VisitRecord
from buddy_chat.store.port import R

# Every page that is turned has all of these read again. Callers share them, and change nothing.
REREAD = (SignalRecord, VisitRecord, OfferRecord)
# About 70 MB. A space with more signals than this has them all parsed at every page.
MOST_REMEMBERED = 20_000


def parse(kind: type[R], body: str | bytes) -> R:
    return cast("R", _remembered(kind, body)) if kind in REREAD else kind.model_validate_json(body)


def drop_remembered(_space: str) -> None:
    _remembered.cache_clear()


@lru_cache(MOST_REMEMBERED)
def _remembered(kind: type[Record], body: str | bytes) -> Record:
    return kind.model_validate_json(body)
