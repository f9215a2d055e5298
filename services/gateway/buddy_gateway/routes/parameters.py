"""The parameters that routes share."""

from typing import Annotated, cast

from fastapi import Depends, Path, Query, Request

from buddy_gateway.access.fence import Fenced
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.access import Grant
from buddy_shared.contracts.base import DEFAULT_SPACE, Space
from buddy_shared.settings import Settings


async def _caller(request: Request) -> Grant:
    """The gate has put it there."""
    caller: Grant = request.state.caller
    return caller


async def _bus(request: Request) -> Bus:
    bus: Bus = request.app.state.bus
    caller: Grant | None = getattr(request.state, "caller", None)
    # Only health comes this far with no caller, and the gate withholds what it finds.
    return bus if not caller or caller.access == "owner" else cast(Bus, Fenced(bus, caller))


async def _space(
    request: Request,
    space: Annotated[Space, Query(description="Whose library this is.")] = DEFAULT_SPACE,
) -> str:
    return space if "space" in request.query_params else (await _caller(request)).home


async def _base_url(request: Request) -> str:
    settings: Settings = request.app.state.settings
    return f"{settings.public_url}/" if settings.public_url else str(request.base_url)


async def _model_seconds(request: Request) -> float:
    """How much longer a reply may take with a model: to load it, to check, and to answer."""
    settings: Settings = request.app.state.settings
    return 2 * (settings.llm_answer_seconds + settings.llm_check_seconds) * bool(settings.llm_url)


async def _may_write(request: Request) -> bool:
    settings: Settings = request.app.state.settings
    return settings.agents_write and (await _caller(request)).writes


ModelSeconds = Annotated[float, Depends(_model_seconds)]
MayWrite = Annotated[bool, Depends(_may_write)]
Services = Annotated[Bus, Depends(_bus)]
InSpace = Annotated[str, Depends(_space)]
Caller = Annotated[Grant, Depends(_caller)]
BaseUrl = Annotated[str, Depends(_base_url)]
PathId = Annotated[str, Path(max_length=400)]
