"""How often being stuck turned to focus, with an assist and without."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from buddy_chat.records import EpisodeRecord, SignalRecord
from buddy_shared.contracts.timeline import Recovery

# Time enough to read the page that an assist names, in another tab or on paper, and come back.
SAME_STRUGGLE = timedelta(hours=1)


@dataclass
class _Struggle:
    """Being stuck on one page, which a hidden tab or a new session cuts into several episodes."""

    until: datetime
    assisted: bool = False
    recovered: bool = False

    def goes_on_at(self, moment: datetime) -> bool:
        return not self.recovered and moment - self.until <= SAME_STRUGGLE


def recoveries(
    episodes: Sequence[EpisodeRecord], signals: Sequence[SignalRecord]
) -> tuple[Recovery, Recovery]:
    """Give the recoveries with an assist, and those without."""
    understood = [each for each in signals if each.signal == "understood"]
    struggles: list[_Struggle] = []
    latest: dict[tuple[str, int], _Struggle] = {}
    records: list[EpisodeRecord | SignalRecord] = [*_stuck(episodes, signals), *understood]
    for record in sorted(records, key=lambda each: each.at):
        place = (record.document_id, record.page)
        struggle = latest.get(place)
        if isinstance(record, SignalRecord):
            if struggle and struggle.goes_on_at(record.at):
                struggle.recovered = True
            continue
        if not (struggle and struggle.goes_on_at(record.at)):
            struggle = latest[place] = _Struggle(record.at)
            struggles.append(struggle)
        struggle.until = record.at + timedelta(seconds=record.seconds)
        struggle.assisted |= record.assisted
        struggle.recovered = record.then == "focused"
    return (
        _counted([each for each in struggles if each.assisted]),
        _counted([each for each in struggles if not each.assisted]),
    )


def _stuck(
    episodes: Sequence[EpisodeRecord], signals: Sequence[SignalRecord]
) -> list[EpisodeRecord]:
    """Leave out the guesses that the reader dismissed: there was nothing to recover from."""
    last = {(s.session_id, s.page): s for s in signals if s.signal == "stuck"}
    disowned = {place for place, signal in last.items() if signal.withdrawn}
    return [e for e in episodes if e.state == "stuck" and (e.session_id, e.page) not in disowned]


def _counted(struggles: Sequence[_Struggle]) -> Recovery:
    return Recovery(episodes=len(struggles), recovered=sum(each.recovered for each in struggles))
