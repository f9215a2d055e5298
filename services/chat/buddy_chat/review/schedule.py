"""When a concept is next due, by FSRS. It is replayed from the reviews, so it needs no store."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

import fsrs

from buddy_chat.records import ReviewRecord

# One step, so that a card which is passed the first time is not asked again that day.
AGAIN_AFTER = timedelta(minutes=10)
# With no fuzz, the same reviews give the same dates after a restart or an import.
_SCHEDULER = fsrs.Scheduler(
    learning_steps=[AGAIN_AFTER], relearning_steps=[AGAIN_AFTER], enable_fuzzing=False
)


class Schedule:
    def __init__(self, reviews: Iterable[ReviewRecord]) -> None:
        self.reviews = sorted(reviews, key=lambda each: each.at)
        self._card = fsrs.Card(card_id=1)
        for review in self.reviews:
            rating, at = fsrs.Rating[review.rating.title()], review.at.astimezone(UTC)
            self._card, _ = _SCHEDULER.review_card(self._card, rating, at)

    @property
    def due_at(self) -> datetime | None:
        return self._card.due if self.reviews else None

    def recall(self, now: datetime) -> float | None:
        """Give the chance of passing, if it has ever been reviewed."""
        if not self.reviews:
            return None
        return round(_SCHEDULER.get_card_retrievability(self._card, now.astimezone(UTC)), 3)
