"""Starts the trace of each request. FastAPI's own spans would record the user's query."""

from opentelemetry import trace
from opentelemetry.propagate import extract
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

tracer = trace.get_tracer(__name__)


class Tracing:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        method, parent = scope["method"], extract(Headers(scope=scope))
        with tracer.start_as_current_span(
            method, parent, trace.SpanKind.SERVER, record_exception=False
        ) as span:

            async def noted(message: Message) -> None:
                if message["type"] == "http.response.start":
                    span.set_attribute("http.response.status_code", message["status"])
                    if route := scope.get("route"):
                        span.update_name(f"{method} {route.path}")
                    trace_id = trace.format_trace_id(span.get_span_context().trace_id)
                    MutableHeaders(scope=message)["Buddy-Trace-Id"] = trace_id
                await send(message)

            await self._app(scope, receive, noted)
