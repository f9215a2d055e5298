"""The parameters that routes share."""

from typing import Annotated

from fastapi import Depends, Path, Query, Request

from buddy_shared.bus.client import Bus
from buddy_shared.contracts.base import DEFAULT_SPACE, Space


async def _bus(request: Request) -> Bus:
    bus: Bus = request.app.state.bus
    return bus


async def _space(
    space: Annotated[Space, Query(description="Whose library this is.")] = DEFAULT_SPACE,
) -> str:
    return space


Services = Annotated[Bus, Depends(_bus)]
InSpace = Annotated[str, Depends(_space)]
PathId = Annotated[str, Path(max_length=400)]
