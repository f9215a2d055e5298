"""A page that the reader goes back to matters to them, and so do its edges."""

from collections.abc import Mapping

PER_READING = 0.05
# The page that someone keeps open as a reference must not come to outweigh the whole book.
AT_MOST = 0.25


class Rereading:
    def __init__(self, readings: Mapping[int, int]) -> None:
        self._readings = readings

    def lift(self, page: int) -> float:
        return min(AT_MOST, PER_READING * (self._readings.get(page, 1) - 1))
