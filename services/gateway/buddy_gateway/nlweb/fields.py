"""The fields that the dialects share, read as leniently as real clients write them."""

import json
from contextlib import suppress
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from buddy_gateway.problems import SPACE_RULE
from buddy_shared.contracts.base import Space
from buddy_shared.contracts.inquiry import (
    MAX_SITES,
    MIN_SCORE,
    Arguments,
    Inquire,
    Inquiry,
    Text,
    ToolName,
)
from buddy_shared.contracts.profile import Dimension
from buddy_shared.contracts.retrieve import MAX_RESULTS
from buddy_shared.errors import InvalidError

M = TypeVar("M", bound=BaseModel)

SITE_FIELDS = {"site", "other"}
NAME_FAULTS = ("string_pattern_mismatch", "value_error", "string_too_long")
NEEDS_TEXT: tuple[ToolName | None, ...] = (None, "search", "memory_query", "remember")


def as_list(given: object) -> object:
    """Take an array, a JSON array in a string, or else values between commas."""
    if not isinstance(given, str):
        return given
    with suppress(ValueError, RecursionError):
        if isinstance(parsed := json.loads(given), list):
            return parsed
    return [each.strip() for each in given.split(",") if each.strip()]


def _sites(given: object) -> object:
    if not isinstance(names := as_list(given), list):
        return names
    lowered = [each.strip().lower() if isinstance(each, str) else each for each in names]
    return [each for each in lowered if each not in ("", "all")]


Earlier = Annotated[list[Text], BeforeValidator(as_list)]
Sites = Annotated[list[Space], BeforeValidator(_sites), Field(max_length=MAX_SITES)]
Label = Annotated[str, Field(max_length=200, coerce_numbers_to_str=True)]


class Lenient(BaseModel):
    """Unknown and empty parameters are ignored."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value not in ("", None)}


class Options(Lenient, Arguments):
    """What stands beside a question. From `tool` on, and the arguments, are Buddy's own."""

    site: Sites = []
    max_results: Annotated[int, Field(ge=1, le=MAX_RESULTS)] = 10
    min_score: Annotated[int, Field(ge=0, le=100)] = MIN_SCORE
    tool: ToolName | None = None
    dimensions: Annotated[list[Dimension], BeforeValidator(as_list)] = []
    fast_track: bool = True

    def inquire(self, space: str, text: str, **fields: object) -> Inquire:
        """`space` is asked if no site is named."""
        if not text and self.tool in NEEDS_TEXT:
            raise InvalidError("The query is empty. Give a question, or some words to look for.")
        inquiry = Inquiry.model_validate(
            dict(self)
            | {"text": text, "limit": self.max_results, "arguments": Arguments(**dict(self))}
            | fields
        )
        first, *also = dict.fromkeys(self.site or [space])
        return Inquire(space=first, also=also, inquiry=inquiry)


def read(shape: type[M], given: object) -> M:
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, each['loc']))}: "
            + (
                SPACE_RULE
                if each["type"] in NAME_FAULTS and SITE_FIELDS & set(each["loc"])
                else each["msg"]
            )
            for each in error.errors()
        )
        raise InvalidError(f"{'; '.join(dict.fromkeys(faults))}.") from error
