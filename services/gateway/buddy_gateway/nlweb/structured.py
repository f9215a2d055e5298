"""The structured dialects, 0.54 and 0.55: a `query` object in, Schema.org objects out."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, JsonValue

from buddy_gateway.nlweb.dialect import Json, event, needs_a_summary
from buddy_gateway.nlweb.fields import Earlier, Label, Lenient, Options, as_list
from buddy_gateway.nlweb.links import linked
from buddy_shared.contracts.base import Linked, Model
from buddy_shared.contracts.inquiry import Inquire, Mode, Outcome, Result, Text, ToolName
from buddy_shared.contracts.profile import Evidence
from buddy_shared.contracts.retrieve import MAX_RESULTS
from buddy_shared.errors import BuddyError

# How the 0.54 server and its React client spell `conversational_search`.
REFERENCE_FORMAT = "conv_search"
APP_FORMAT = "chatgpt_app"


class Query(Options):
    text: Text = ""
    decontextualized_query: Text = ""
    item_type: Annotated[list[Label], BeforeValidator(as_list)] = Field([], alias="itemType")


class Context(Lenient):
    prev: Earlier = []


class Prefer(Lenient):
    streaming: bool = True
    mode: Annotated[list[Mode], BeforeValidator(as_list)] = ["list"]
    response_format: Label = "conversational_search"


class RequestMeta(Lenient):
    version: Label | None = None
    api_version: Label | None = None
    session_context: Json | None = None
    start_num: Annotated[int, Field(ge=0, le=MAX_RESULTS)] = 0
    remember: bool = True


class StructuredRequest(Lenient):
    query: Query
    context: Context = Context()
    prefer: Prefer = Prefer()
    meta: RequestMeta = RequestMeta()

    def request(self, space: str, *, may_write: bool) -> Inquire:
        modes = self.prefer.mode
        return self.query.inquire(
            space,
            self.query.text,
            prev=self.context.prev,
            standalone=self.query.decontextualized_query,
            mode=next((each for each in ("generate", "summarize") if each in modes), "list"),
            start=self.meta.start_num,
            types=self.query.item_type,
            may_remember=may_write and self.meta.remember,
        )


class Summary(Linked):
    type: Literal["SearchSummary", "Summary"] = Field(alias="@type")
    text: str
    abstained: bool
    method: str
    citations: Evidence


class ReplyMeta(Model):
    """From `tool` on, these are Buddy's own."""

    response_type: str
    version: str
    response_format: str
    session_context: Json | None = None
    decontextualized_query: str | None = None
    tool: ToolName | None = None
    as_of: date | None = None
    fast_track: bool | None = None
    remembered: list[str] | None = None
    warnings: list[str] | None = None


class ElicitedQuestion(Model):
    id: str
    text: str
    type: Literal["single_select", "text"]
    options: list[str]


class Elicitation(Model):
    text: str
    questions: list[ElicitedQuestion]


class StructuredReply(Model):
    """It has `results` or an `elicitation`."""

    meta: ReplyMeta = Field(alias="_meta")
    results: list[Result | Summary] | None = None
    elicitation: Elicitation | None = None


class Structured:
    """Version 0.55, whose events are named."""

    version = "0.55"
    summary_type: Literal["SearchSummary", "Summary"] = "SearchSummary"

    def __init__(self, request: Inquire, asked: StructuredRequest, base: str) -> None:
        self._request = request
        self._asked = asked
        self._base = base
        self._format = asked.prefer.response_format
        self._sent = 0

    def whole(self, outcome: Outcome) -> Json:
        if elicitation := _elicitation(outcome):
            return self._meta("elicitation", outcome) | elicitation
        items, summary = self._items(outcome), self._summary(outcome)
        if self._format == APP_FORMAT:
            return self._meta("answer", outcome) | {
                "content": _content(outcome),
                "structuredData": items,
            }
        return self._meta("answer", outcome) | {"results": [*items, *summary]}

    def refusal(self, error: BuddyError) -> Json:
        return self._meta("failure") | failure(error)

    def opening(self) -> list[str]:
        return [event(self._meta("answer") | {"streaming": True}, "start")]

    def results(self, outcome: Outcome) -> list[str]:
        return self._each(self._items(outcome))

    def closing(self, outcome: Outcome) -> list[str]:
        if outcome.ask_back:
            body = [event(self.whole(outcome), "elicitation")]
        else:
            body = self._each(self._summary(outcome))
        kind = "elicitation" if outcome.ask_back else "answer"
        return [*body, event(self._meta(kind, outcome), "complete")]

    def failing(self, error: BuddyError) -> list[str]:
        return [event(self.refusal(error), "error"), event(self._meta("failure"), "complete")]

    def _each(self, items: list[JsonValue]) -> list[str]:
        first, self._sent = self._sent, self._sent + len(items)
        return [event({"index": n, "item": each}, "result") for n, each in enumerate(items, first)]

    def _meta(self, kind: str, outcome: Outcome | None = None) -> Json:
        meta = ReplyMeta(
            response_type=kind.capitalize() if self._format == REFERENCE_FORMAT else kind,
            version=self.version,
            response_format=self._format,
            session_context=self._asked.meta.session_context,
        )
        if outcome:
            known = outcome.model_dump(include={"tool", "as_of", "fast_track", "remembered"})
            understood = {"decontextualized_query": outcome.query}
            meta = meta.model_copy(
                update=known | understood | {"warnings": outcome.answer.warnings}
            )
        return {"_meta": meta.model_dump(mode="json", exclude_none=True)}

    def _items(self, outcome: Outcome) -> list[JsonValue]:
        return [self._item(each) for each in linked(outcome, self._base)]

    def _item(self, result: Result) -> Json:
        item: Json = result.model_dump(mode="json")
        item["grounding"] = {"source_urls": [result.url]}
        # That client drops all but recipes, films and articles.
        if self._format == REFERENCE_FORMAT:
            item["@type"] = [result.type, "Article"]
        return item

    def _summary(self, outcome: Outcome) -> list[JsonValue]:
        answer = outcome.answer
        summary = Summary(type=self.summary_type, text=answer.answer, **dict(answer))
        return [summary.model_dump(mode="json")] if needs_a_summary(self._request, outcome) else []


class Structured054(Structured):
    """Its events have no names, and no end. Its client shows a fault only as a summary."""

    version = "0.54"
    summary_type = "Summary"

    def opening(self) -> list[str]:
        return []

    def results(self, outcome: Outcome) -> list[str]:
        if outcome.ask_back:
            return [event(self.whole(outcome))]
        items = self._items(outcome)
        key = "structuredData" if self._format == APP_FORMAT else "results"
        head = event(self._meta("answer", outcome))
        return [head, event({key: items})] if items else [head]

    def closing(self, outcome: Outcome) -> list[str]:
        if self._format == APP_FORMAT and not outcome.ask_back:
            return [event({"content": _content(outcome)})]
        return [event({"results": summary})] if (summary := self._summary(outcome)) else []

    def failing(self, error: BuddyError) -> list[str]:
        summary: Json = {"@type": self.summary_type, "text": str(error)}
        return [event(self.refusal(error)), event({"results": [summary]})]


def dialect_of(request: Inquire, asked: StructuredRequest, base: str) -> Structured:
    is_old = (asked.meta.version or asked.meta.api_version) == Structured054.version
    return (Structured054 if is_old else Structured)(request, asked, base)


def unread(error: BuddyError, meta: object) -> Json:
    """Refuse a request that could not be read, in the version that its `meta` names."""
    named = meta.values() if isinstance(meta, dict) else ()
    version = Structured054.version if Structured054.version in named else Structured.version
    return {"_meta": {"response_type": "failure", "version": version}, **failure(error)}


def failure(error: BuddyError) -> Json:
    code = "INVALID_REQUEST" if error.status < 500 else "INTERNAL_ERROR"
    return {"error": {"code": code, "message": str(error)}}


def _elicitation(outcome: Outcome) -> Json:
    if not (asked := outcome.ask_back):
        return {}
    question = ElicitedQuestion(type="single_select" if asked.options else "text", **dict(asked))
    return {"elicitation": Elicitation(text=asked.text, questions=[question]).model_dump()}


def _content(outcome: Outcome) -> list[JsonValue]:
    return [{"type": "text", "text": outcome.answer.answer}]
