"""The weights and thresholds: those shipped, with the user's own laid over them."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    ConfigDict,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from buddy_shared.contracts.base import Model
from buddy_shared.errors import SetupError
from buddy_shared.settings_files import read_settings_file

SHIPPED = Path(__file__).with_name("weights.toml")

Share = Annotated[float, Field(gt=0, le=1)]
# Two windows, or a year of weeks, have to fit in the two years of records that are read.
Days = Annotated[int, Field(ge=7, le=365)]
SignalId = Literal[
    "savings_rate", "months_in_budget", "months_without_fees",
    "exercise", "active_weeks", "rest",
    "contact_weeks", "people", "warmth",
    "work_hours", "free_days", "goal_time",
    "reflection_weeks", "lessons", "goals_revisited",
    "learning_weeks", "milestones", "goals_measured",
    "concepts_clear", "confusions_resolved", "reading_days",
]  # fmt: skip


class Section(Model):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Scores(Section):
    window_days: Days
    wide_window_days: Days
    min_weight: Share
    min_weeks: PositiveInt
    trend: PositiveFloat
    large_difference: PositiveFloat
    goal_days: Days


class Targets(Section):
    savings_rate: float
    savings_floor: float
    exercise_minutes: PositiveFloat
    workouts: PositiveFloat
    people: PositiveFloat
    work_hours: PositiveFloat
    milestones: PositiveFloat
    reading_days: PositiveFloat

    @model_validator(mode="after")
    def _floor_is_lower(self) -> Self:
        if self.savings_floor >= self.savings_rate:
            raise ValueError("savings_floor must be below savings_rate")
        return self


class Minimums(Section):
    ledger_months: PositiveInt
    outgoings: PositiveInt
    workouts: PositiveInt
    rest_entries: PositiveInt
    contacts: PositiveInt
    relationship_entries: PositiveInt
    timed_events: PositiveInt
    reflections: PositiveInt
    learning_records: PositiveInt
    milestones: PositiveInt
    goals_to_measure: PositiveInt
    reading_sessions: PositiveInt
    confusions: PositiveInt


class Patterns(Section):
    weeks: Annotated[int, Field(ge=6, le=104)]
    min_weeks: Annotated[int, Field(ge=6)]
    min_correlation: Share
    link_level: Share
    trend_level: Share


class Rules(Section):
    scores: Scores
    weights: dict[SignalId, NonNegativeFloat]
    targets: Targets
    minimums: Minimums
    patterns: Patterns


def load_rules(own: Path | None = None) -> Rules:
    sections = tomllib.loads(SHIPPED.read_text("utf-8"))
    try:
        changes = tomllib.loads(read_settings_file(own)) if own else {}
    except (OSError, ValueError, RecursionError) as error:
        raise SetupError(f"BUDDY_PROFILE_WEIGHTS: cannot read {own} as TOML: {error}.") from error
    for name, section in _lowered(changes, own).items():
        section = _lowered(section, own) if isinstance(section, dict) else section
        sections[name] = sections.get(name, {}) | section if isinstance(section, dict) else section
    try:
        return Rules.model_validate(sections)
    except ValidationError as error:
        faults = [
            f"{'.'.join(map(str, each['loc'][:2]))}: "
            + ("no such name" if each["type"] in _UNKNOWN else each["msg"])
            for each in error.errors()
        ]
        raise SetupError(
            f"BUDDY_PROFILE_WEIGHTS: in {own}, {'; '.join(faults)}. {SHIPPED} has every name."
        ) from error


def _lowered(table: dict[str, object], own: Path | None) -> dict[str, object]:
    lowered = {name.lower(): value for name, value in table.items()}
    if twice := [name for name, value in table.items() if lowered[name.lower()] != value]:
        raise SetupError(f"BUDDY_PROFILE_WEIGHTS: in {own}, {twice[0]} is given twice.")
    return lowered


_UNKNOWN = ("extra_forbidden", "literal_error")
