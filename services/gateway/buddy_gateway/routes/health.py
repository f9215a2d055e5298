"""Whether every service answers, what waits for each, and what each gave up on."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Response

from buddy_gateway.routes.parameters import Services
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.health import Diagnosis, Health, Pulse, Replay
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
        dead_letters=await _dead_letters(bus) if any(pulses) else 0,
    )


@router.get("/api/diagnosis")
async def diagnosis(bus: Services) -> Diagnosis:
    """Of every space. It takes a second, to let each replica answer."""
    replicas, backlogs, dead_letters = await asyncio.gather(
        bus.census.replicas(), bus.census.backlogs(), bus.given_up.latest()
    )
    return Diagnosis(
        replicas={name: replicas[name] for name in SERVICES},
        backlogs=backlogs,
        dead_letters=dead_letters,
    )


@router.post("/api/dead-letters/{letter_id}/replay")
async def replay(bus: Services, letter_id: Annotated[int, Path(ge=1, lt=2**63)]) -> Replay:
    """Send the event again, to the consumer that gave up on it and to no other."""
    return await bus.given_up.replay(letter_id)


async def _dead_letters(bus: Bus) -> int:
    """If the broker cannot tell, the pulses have warned of it."""
    try:
        return await bus.dead_letters()
    except BuddyError:
        return 0


async def _pulse(bus: Bus, service: str) -> Pulse | None:
    try:
        return await bus.pulse(service)
    except BuddyError:
        return None
