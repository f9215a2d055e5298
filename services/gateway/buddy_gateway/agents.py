"""What MCP's tools do. But for cards, a call is an inquiry, and gives NLWeb 0.55's reply."""

from collections.abc import Mapping

from buddy_gateway import quizzing
from buddy_gateway.nlweb.dialect import Json
from buddy_gateway.nlweb.fields import read
from buddy_gateway.nlweb.structured import Structured, StructuredRequest
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.inquiry import ListSites
from buddy_shared.errors import InvalidError
from buddy_shared.tools import tools


class Toolbox:
    """For one request, whose `space` is used where a call names no site."""

    def __init__(self, bus: Bus, space: str, base: str, wait: float) -> None:
        self._bus = bus
        self._space = space
        self._base = base
        self._wait = wait

    async def call(self, name: str, given: Mapping[str, object]) -> Json:
        tool = tools()[name]
        if missing := [each for each in tool.required if not given.get(each)]:
            raise InvalidError(f"{name} needs {' and '.join(missing)}.")
        if name == "list_sites":
            return {"sites": [*(await self._bus.ask(ListSites())).spaces]}
        if name in quizzing.TOOLS:
            own = {each: given.get(each) for each in tool.arguments}
            return await quizzing.quiz(
                self._bus, name, own, space=self._space, base=self._base, wait=self._wait
            )
        asked = read(StructuredRequest, _as_a_request(name, given))
        # A tool that is marked as only reading remembers nothing, whatever it is told.
        request = asked.request(self._space, may_write=tool.writes)
        outcome = await self._bus.ask(request, longer_by=self._wait)
        return Structured(request, asked, self._base).whole(outcome)


def _as_a_request(name: str, given: Mapping[str, object]) -> dict[str, object]:
    """`ask` takes NLWeb's flat arguments, or its structured ones."""
    query = given.get("query")
    if name == "ask" and isinstance(query, dict):
        return {**given, "query": {"site": given.get("site"), **query}}
    options = {each: given.get(each) for each in tools()[name].arguments}
    named = {
        "text": given.get("text") if name == "remember" else query,
        "max_results": given.get("num_results"),
        "tool": None if name == "ask" else name,
    }
    return {
        "query": options | named,
        "context": {"prev": given.get("prev")},
        "prefer": {"mode": given.get("generate_mode") if name == "ask" else "summarize"},
    }
