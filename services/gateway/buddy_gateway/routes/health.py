"""Whether every service answers."""

import asyncio

from fastapi import APIRouter, Response

from buddy_gateway.routes.parameters import Services
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.health import Health, Pulse
from buddy_shared.errors import BuddyError
from buddy_shared.service import SERVICES

router = APIRouter(tags=["health"])


@router.get("/healthz", responses={503: {"model": Health}})
async def health(bus: Services, response: Response) -> Health:
    pulses = await asyncio.gather(*(_pulse(bus, name) for name in SERVICES))
    if not all(pulses):
        response.status_code = 503
    return Health(
        services={
            name: "ok" if pulse else "down" for name, pulse in zip(SERVICES, pulses, strict=True)
        },
        warnings=sorted({warning for pulse in pulses if pulse for warning in pulse.warnings}),
        dead_letters=await bus.dead_letters() if any(pulses) else 0,
    )


async def _pulse(bus: Bus, service: str) -> Pulse | None:
    try:
        return await bus.pulse(service)
    except BuddyError:
        return None
