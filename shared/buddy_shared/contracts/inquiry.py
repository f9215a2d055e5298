"""An inquiry and its outcome, whichever dialect of NLWeb or MCP tool it came by."""

from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from buddy_shared.contracts import profile
from buddy_shared.contracts.base import Linked, Model, Request, Space
from buddy_shared.contracts.chat import Answer, Moment, PageNumber
from buddy_shared.contracts.ingest import Spaces
from buddy_shared.contracts.memory import Day, Organization, PropertyValue, RecordRef
from buddy_shared.contracts.profile import Aspect, Course, Dimension, Thing
from buddy_shared.contracts.refs import Ref
from buddy_shared.contracts.retrieve import MAX_QUERY_CHARS, MAX_RESULTS

# NLWeb's own: a result that scores less is left out.
MIN_SCORE = 51
MAX_SITES = 10

ToolName = Literal[
    "profile_search", "memory_query", "pattern_analysis", "dimension_scoring",
    "scenario_projection", "comparison", "action_recommender",
    "search", "prerequisites", "reading_path", "mind_map", "remember",
]  # fmt: skip
Mode = Literal["list", "summarize", "generate"]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_QUERY_CHARS)]


class Arguments(Model):
    """Every argument of a tool. `tools.toml` says what each means, and which tools take it."""

    as_of: Day | None = None
    at: Moment | None = None
    aspect: Aspect | None = None
    dimensions: list[Dimension] = []
    other: Space | None = None
    earlier: Day | None = None
    scenario: Course | None = None
    concept: Text = ""
    document: Text = ""
    page: PageNumber | None = None


class Inquiry(Model):
    """With no `tool`, the text is routed to one. What `arguments` leave open is read from it.

    `standalone` is the caller's own rewriting of the text, and `start` how many results to skip.
    With `types`, results of other Schema.org types are left out. With `visible`, no other site is
    read or named.
    """

    text: Text
    prev: list[Text] = []
    standalone: Text = ""
    mode: Mode = "list"
    limit: Annotated[int, Field(ge=0, le=MAX_RESULTS)] = 10
    start: Annotated[int, Field(ge=0, le=MAX_RESULTS)] = 0
    min_score: Annotated[int, Field(ge=0, le=100)] = MIN_SCORE
    types: list[str] = []
    tool: ToolName | None = None
    arguments: Arguments = Arguments()
    may_remember: bool = True
    visible: list[Space] | None = None
    fast_track: bool = True


class Entry(Thing):
    """A memory. `description` is the part of its `text` that bears on the question."""

    type: Literal["DataFeedItem"] = Field(default="DataFeedItem", alias="@type")
    date_created: datetime
    text: str
    keywords: list[str]
    source_organization: Organization
    additional_property: list[PropertyValue]
    ref: RecordRef


class Work(Linked):
    type: Literal["Book", "VideoObject"] = Field(alias="@type")
    name: str


class Excerpt(Thing):
    """A passage, a concept, a step of a reading path or a mind map, at its place in a document."""

    type: Literal["Quotation", "DefinedTerm", "HowToStep", "DigitalDocument"] = Field(alias="@type")
    text: str
    is_part_of: Work
    ref: Ref


Result = Annotated[
    Entry
    | Excerpt
    | profile.Person
    | profile.Pattern
    | profile.Rating
    | profile.Scenario
    | profile.Comparison
    | profile.Action,
    Field(discriminator="type"),
]


class AskBack(Model):
    """A question for the user. `id` is the argument that is missing."""

    id: str
    text: str
    options: list[str] = []


class Outcome(Model):
    """`query` is the question as it was understood, and `results` come best first.

    With `ask_back`, or if `irrelevant`, there are none and `answer` says why. `remembered` is
    what was kept. `fast_track` tells that retrieval which began before the checks was used.
    """

    tool: ToolName
    query: str
    answer: Answer
    results: list[Result] = []
    as_of: date | None = None
    ask_back: AskBack | None = None
    irrelevant: bool = False
    remembered: list[str] = []
    fast_track: bool = False


class Inquire(Request[Outcome]):
    """`also` are further spaces to ask. On the topic `early`, results go ahead of a slow answer."""

    topic = "chat.inquire"
    # Longer than the requests that it waits for, so that their fault is the one reported.
    timeout = 90.0

    inquiry: Inquiry
    also: Annotated[list[Space], Field(max_length=MAX_SITES)] = []
    early: str | None = None


class ListSites(Request[Spaces]):
    topic = "chat.sites"
