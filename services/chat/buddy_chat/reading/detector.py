"""Tells focused, stuck, tired and idle apart, from what the reader does and when."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from pydantic import BaseModel

from buddy_chat.reading.pace import SKIMMED, SLOWED_BY, Pace
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.chat import SignalKind, State

# After this long away the reader comes back to the page afresh, and after a break, rested.
AFRESH_SECONDS = 60
BREAK_SECONDS = 300
# One look back is ordinary reading. Each further one is a large share of the way to stuck.
FIRST_RETURN = 0.15
FURTHER_RETURN = 0.4
# A stuck reader who goes back is looking for help, until they have been gone this long.
LOOKING_BACK_SECONDS = 600


class Spot(Model):
    page: int
    label: str
    section: str
    words: int


@dataclass(frozen=True)
class Turn:
    """From `at` on, the reader was in this state."""

    state: State
    at: datetime
    page: int


@dataclass(frozen=True)
class Visit:
    spot: Spot
    seconds: float

    @property
    def read(self) -> bool:
        return self.seconds >= SKIMMED * self.spot.words


@dataclass
class Seen:
    """What one signal showed."""

    turns: list[Turn] = field(default_factory=list)
    left: Visit | None = None
    became_stuck: bool = False


class Work(BaseModel):
    """The page that the reader is working on, which looking back at earlier ones does not change.

    `effort` is `seconds` less the long silences, in which the reader may have been elsewhere.
    """

    spot: Spot
    seconds: float = 0
    effort: float = 0
    returns: int = 0
    seconds_behind: float = 0
    ordinary: bool = True
    stuck: bool = False


class Detector(BaseModel):
    spot: Spot
    seconds_here: float = 0
    last_input: datetime
    hidden: bool = False
    tired: bool = False
    work: Work
    pace: Pace

    @classmethod
    def starting(cls, spot: Spot, at: datetime, known_pace: list[float]) -> Self:
        return cls(spot=spot, last_input=at, work=Work(spot=spot), pace=Pace(recent=known_pace))

    def gone_by(self, at: datetime) -> bool:
        quiet = (at - self.last_input).total_seconds()
        return self.hidden or quiet > self.pace.patience(self.spot.words)

    def observe(self, event: SignalKind, spot: Spot, at: datetime) -> Seen:
        seen, at = Seen(), max(at, self.last_input)
        if gone := self.gone_by(at):
            seen.turns.append(Turn("idle", self.last_input, self.spot.page))
        # The same page in view again, or hidden again, is no sign of life.
        if spot.page == self.spot.page and event == ("hidden" if self.hidden else "view"):
            return seen

        quiet = (at - self.last_input).total_seconds()
        if gone:
            self._come_back(quiet)
        elif quiet:
            self._spend(quiet)
        self.last_input, self.hidden = at, event == "hidden"
        if spot.page != self.spot.page:
            seen.left = Visit(self.spot, self.seconds_here)
            self._turn_to(spot)
        seen.became_stuck = self._judge(event)
        state = self._state()
        seen.turns.append(Turn(state, at, self.work.spot.page if state == "stuck" else spot.page))
        return seen

    def _come_back(self, away: float) -> None:
        if away >= AFRESH_SECONDS:
            self.work = Work(spot=self.work.spot, ordinary=False)
        if away >= BREAK_SECONDS:
            self.pace.rest()
            self.tired = False

    def _spend(self, seconds: float) -> None:
        self.seconds_here += seconds
        self.pace.sitting_seconds += seconds
        expected, work = self.pace.expected(self.spot.words), self.work
        if self.spot.page == work.spot.page:
            work.seconds += seconds
            work.effort += min(seconds, max(expected, AFRESH_SECONDS))
            return
        work.seconds_behind += seconds
        if work.seconds_behind > (LOOKING_BACK_SECONDS if work.stuck else 2 * expected):
            self.work = Work(spot=self.spot, ordinary=False)

    def _turn_to(self, spot: Spot) -> None:
        work = self.work
        self.spot, self.seconds_here = spot, 0
        if spot.page == work.spot.page:
            work.returns += 1
            work.seconds_behind = 0
        elif spot.page > work.spot.page:
            if work.ordinary and not work.stuck:
                self.pace.learn(work.seconds, work.spot.words)
                self.tired = self.tired or self.pace.flagging
            self.work = Work(spot=spot)

    def _judge(self, event: SignalKind) -> bool:
        """Take the reader's word, or else weigh the signs. Say whether they have just got stuck."""
        here = self.spot.page == self.work.spot.page
        was_stuck = self.work.stuck and here
        if event == "stuck":
            self.work = Work(spot=self.spot, stuck=True)
            return not was_stuck
        if event == "understood":
            self.work = Work(spot=self.work.spot, ordinary=False)
        elif event == "tired":
            self.tired = True
        elif event in ("view", "activity") and here and not was_stuck and self._struggle() >= 1:
            self.work.stuck = True
            return True
        return False

    def _struggle(self) -> float:
        work = self.work
        flipping = FIRST_RETURN + FURTHER_RETURN * (work.returns - 1) if work.returns else 0
        # Flipping to and fro within seconds is looking for a place, not wrestling with a page.
        if work.effort < SKIMMED * work.spot.words:
            return 0
        allowed = self.pace.too_long(work.spot.words) * (SLOWED_BY if self.tired else 1)
        return work.effort / allowed + flipping

    def _state(self) -> State:
        if self.hidden:
            return "idle"
        return "stuck" if self.work.stuck else "tired" if self.tired else "focused"
