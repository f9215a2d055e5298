"""The parameters that routes share."""

from typing import Annotated

from fastapi import Depends, Path, Query, Request

from buddy_shared.bus.client import Bus
from buddy_shared.contracts.base import DEFAULT_SPACE, Space
from buddy_shared.settings import Settings


async def _bus(request: Request) -> Bus:
    bus: Bus = request.app.state.bus
    return bus


async def _space(
    space: Annotated[Space, Query(description="Whose library this is.")] = DEFAULT_SPACE,
) -> str:
    return space


async def _model_seconds(request: Request) -> float:
    """How much longer a reply may take with a model: once to load it, and once to answer."""
    settings: Settings = request.app.state.settings
    return 2 * settings.llm_answer_seconds if settings.llm_url else 0


ModelSeconds = Annotated[float, Depends(_model_seconds)]
Services = Annotated[Bus, Depends(_bus)]
InSpace = Annotated[str, Depends(_space)]
PathId = Annotated[str, Path(max_length=400)]
