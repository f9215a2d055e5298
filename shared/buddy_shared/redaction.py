"""Keeps the user's text out of logs and traces.

An error's message may quote anything that the code was handling: a key, a file's name, a page.
So an error is told by its type and its place in the code, and by its message only where that is
known to be the system's or our own.
"""

import re
import sqlite3
import traceback

from opentelemetry.sdk.trace import Event, ReadableSpan
from opentelemetry.trace import Status

from buddy_shared.errors import DiskFull, UnavailableError

_SAFE_ATTRIBUTES = ("buddy.", "messaging.", "http.response.status_code", "exception.type")
# Each reply goes to a new subject, and a trace viewer would list each as an operation.
_INBOX = re.compile(r"_INBOX\.\S+")


def cause_of(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, UnavailableError | DiskFull):
        return str(error).rstrip(". ")
    if isinstance(error, OSError) and error.strerror:
        return f"{name}: {error.strerror}"
    if isinstance(error, sqlite3.Error) and (code := getattr(error, "sqlite_errorname", None)):
        return f"{name}: {code}"
    return name


def traceback_of(error: BaseException, depth: int = 5) -> str:
    behind = [error.__cause__ or (None if error.__suppress_context__ else error.__context__)]
    if isinstance(error, BaseExceptionGroup):
        behind += error.exceptions
    earlier = [f"{traceback_of(each, depth - 1)}\n\n" for each in behind if each and depth]
    return "".join([*earlier, *traceback.format_tb(error.__traceback__), cause_of(error)])


def opening_of(message: str) -> str:
    """Cut a library's message short of the values that it goes on to quote."""
    return re.split(r"""[:(\n{\[]| ['"]""", message, maxsplit=1)[0].strip()


def redacted(span: ReadableSpan) -> ReadableSpan:
    def safe(holder: ReadableSpan | Event) -> dict[str, str | int | float]:
        return {
            key: value
            for key, value in (holder.attributes or {}).items()
            if key.startswith(_SAFE_ATTRIBUTES) and isinstance(value, str | int | float)
        }

    description = span.status.description
    return ReadableSpan(
        name=_INBOX.sub("reply", span.name),
        context=span.context,
        parent=span.parent,
        resource=span.resource,
        attributes=safe(span),
        events=[Event(each.name, safe(each), each.timestamp) for each in span.events],
        kind=span.kind,
        status=Status(span.status.status_code, description and opening_of(description)),
        start_time=span.start_time,
        end_time=span.end_time,
        instrumentation_scope=span.instrumentation_scope,
    )
