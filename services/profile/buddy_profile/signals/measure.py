"""One signal's value, and what the signals have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from buddy_profile.entries import Entry, Kind, Trace
from buddy_profile.weights import SignalId
from buddy_profile.windows import monday
from buddy_shared.contracts.records import Period
from buddy_shared.text.wording import counted

# The kinds of source that could show each thing.
OWN_WORDS: tuple[Kind, ...] = ("prose", "told")
DOINGS: tuple[Kind, ...] = (*OWN_WORDS, "event")
CONTACTS: tuple[Kind, ...] = (*DOINGS, "mail")
LEARNING: tuple[Kind, ...] = (*DOINGS, "reading")


@dataclass(frozen=True)
class Measure:
    """`words` give the raw figures. It counts only if nothing is `lacking`.

    `period` is given where it is not the window's own.
    """

    id: SignalId
    name: str
    raw: float
    words: str
    traces: Sequence[Trace]
    lacking: Sequence[str]
    period: Period | None = None

    @property
    def value(self) -> float | None:
        return None if self.lacking else min(1.0, max(0.0, self.raw))


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def needs(have: int, least: int, noun: str, plural: str = "") -> list[str]:
    if have >= least:
        return []
    return [f"{counted(least, noun, plural)} (found {have or 'none'})"]


def in_weeks(
    signal: SignalId, what: str, traces: Sequence[Trace], weeks: Sequence[date], lacking: list[str]
) -> Measure:
    """Measure the share of weeks with something."""
    hit = len({monday(each.day) for each in traces}.intersection(weeks))
    words = f"{what} in {hit} of {counted(len(weeks), 'week')}"
    return Measure(signal, f"Weeks with {what}", share(hit, len(weeks)), words, traces, lacking)


def positive(
    signal: SignalId, subject: str, toned: Iterable[tuple[Entry, int]], least: int
) -> Measure:
    """Measure the positive share of the entries on a subject."""
    tones = {entry: tone for entry, tone in toned if tone}
    good = sum(tone > 0 for tone in tones.values())
    nouns = (f"entry on {subject}", f"entries on {subject}")
    return Measure(
        signal,
        f"Positive entries on {subject}",
        share(good, len(tones)),
        f"{good} of {counted(len(tones), *nouns)} positive",
        list(tones),
        needs(len(tones), least, *nouns),
    )
