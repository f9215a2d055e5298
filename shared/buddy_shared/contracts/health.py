"""How the services are."""

from typing import Literal

from buddy_shared.contracts.base import Model

ServiceState = Literal["ok", "down"]


class Pulse(Model):
    """One service's reply to a health check. A warning names something it works without."""

    warnings: list[str] = []


class Health(Model):
    services: dict[str, ServiceState]
    warnings: list[str]
    dead_letters: int
