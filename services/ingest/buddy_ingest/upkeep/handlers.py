"""Ingest's chores. It does the broker's too, as the one service that never has a second replica."""

from functools import partial

from buddy_ingest.library import Library
from buddy_ingest.store.catalogue import Catalogue
from buddy_ingest.upkeep.holdups import Holdups
from buddy_ingest.upkeep.resending import Resender
from buddy_ingest.upkeep.reserve import Reserve
from buddy_ingest.upkeep.retelling import retell
from buddy_ingest.upkeep.sweeping import sweep
from buddy_shared.bus.client import Bus
from buddy_shared.settings import Settings

SWEEP_SECONDS = 3600
LEFTOVERS_SECONDS = 600
RESERVE_SECONDS = 60
TRIM_SECONDS = 10
MEASURE_SECONDS = 10
# A worker is missed about as soon as the broker would give its work to another.
ROLL_CALLS_PER_ACK_WAIT = 4


def register(
    bus: Bus,
    library: Library,
    catalogue: Catalogue,
    holdups: Holdups,
    reserve: Reserve,
    settings: Settings,
) -> None:
    resender = Resender(library, catalogue, bus.census.backlogs, settings.max_attempts)
    bus.relay(catalogue.outbox, partial(retell, library, catalogue, bus.blobs))
    bus.every(settings.resend_seconds, resender.look)
    bus.every(settings.ack_wait_seconds / ROLL_CALLS_PER_ACK_WAIT, holdups.look)
    bus.every(SWEEP_SECONDS, partial(sweep, catalogue, bus.blobs))
    bus.every(LEFTOVERS_SECONDS, bus.blobs.clear_leftovers)
    bus.every(TRIM_SECONDS, bus.trim)
    bus.every(RESERVE_SECONDS, reserve.set_aside)
    bus.warn(reserve.warnings)
    if settings.metrics_endpoint:
        bus.every(MEASURE_SECONDS, bus.census.measure_queues)
