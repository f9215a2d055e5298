"""How the reader corrects Buddy's map of a book."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from buddy_shared.contracts.base import Done, Model, Request
from buddy_shared.text.terms import term_key

Action = Literal["rename", "merge", "hide", "add_prerequisite", "remove_prerequisite", "understood"]
WITH_ANOTHER = ("merge", "add_prerequisite", "remove_prerequisite")

Id = Annotated[str, Field(max_length=400)]


class Correcting(Model):
    """`name` is the new name. `other_id` is the prerequisite, or the concept to merge into."""

    action: Action
    concept_id: Id
    other_id: Id | None = None
    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)] | None = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.action == "rename" and not term_key(self.name or ""):
            raise ValueError("rename needs a name with a letter or digit in it")
        if (self.action in WITH_ANOTHER) != bool(self.other_id):
            raise ValueError(f"other_id goes with {', '.join(WITH_ANOTHER)}, and with no other")
        return self


class Correction(Correcting):
    id: str
    at: datetime
    description: str


class Corrections(Model):
    corrections: list[Correction]


class Correct(Request[Correction]):
    topic = "chat.correction.add"

    correction: Correcting


class ListCorrections(Request[Corrections]):
    topic = "chat.correction.list"

    document_id: str


class UndoCorrection(Request[Done]):
    topic = "chat.correction.undo"

    correction_id: str
