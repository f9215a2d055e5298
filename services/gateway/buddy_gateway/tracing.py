"""Starts the trace of each request. FastAPI's own spans would record the user's query."""

import structlog
from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.propagate import extract
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

log = structlog.get_logger()
tracer = trace.get_tracer(__name__)

TRACE_HEADER = "Buddy-Trace-Id"


def trace_id_of(scope: Scope) -> str:
    """It outlasts the span, which has ended by the time that an unforeseen fault is answered."""
    return str(scope.get("buddy.trace_id", ""))


class Tracing:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        method = scope["method"]
        parent = _unrecorded() if scope["path"] == "/healthz" else extract(Headers(scope=scope))
        with tracer.start_as_current_span(
            method, parent, trace.SpanKind.SERVER, record_exception=False
        ) as span:
            scope["buddy.trace_id"] = trace.format_trace_id(span.get_span_context().trace_id)

            async def noted(message: Message) -> None:
                if message["type"] == "http.response.start":
                    span.set_attribute("http.response.status_code", message["status"])
                    if message["status"] >= 500:
                        span.set_status(trace.StatusCode.ERROR)
                    if route := scope.get("route"):
                        span.update_name(f"{method} {route.path}")
                    MutableHeaders(scope=message)[TRACE_HEADER] = trace_id_of(scope)
                await send(message)

            try:
                await self._app(scope, receive, noted)
            except Exception:
                # The server logs it too, but by then the trace has ended.
                log.exception("request failed")
                raise


def _unrecorded() -> Context:
    """Health is polled, and its traces would crowd out all others."""
    ids = RandomIdGenerator()
    unsampled = trace.SpanContext(ids.generate_trace_id(), ids.generate_span_id(), is_remote=False)
    return trace.set_span_in_context(trace.NonRecordingSpan(unsampled))
