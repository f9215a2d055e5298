"""The arguments of MCP's review tools, which are no inquiries and are never routed to."""

from typing import Annotated

from pydantic import Field

from buddy_shared.contracts.base import Model
from buddy_shared.contracts.chat import PageNumber
from buddy_shared.contracts.inquiry import Text
from buddy_shared.contracts.retrieve import MAX_RESULTS
from buddy_shared.contracts.review import MAX_ANSWER_CHARS, Rating


class QuizArguments(Model):
    """`tools.toml` says what each means, and which tools take it."""

    document: Text = ""
    page: PageNumber | None = None
    num_results: Annotated[int, Field(ge=1, le=MAX_RESULTS)] = 10
    card: Text = ""
    answer: Annotated[str, Field(max_length=MAX_ANSWER_CHARS, coerce_numbers_to_str=True)] = ""
    rating: Rating | None = None
    review: Text = ""
