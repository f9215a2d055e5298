"""Find where a lecture moves from one topic to the next."""

from typing import NamedTuple


class Topic(NamedTuple):
    first: int
    level: int
    title: str
