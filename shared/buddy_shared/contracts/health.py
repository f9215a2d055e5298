"""How the services are."""

from typing import Literal

from buddy_shared.contracts.base import Model, Request

ServiceState = Literal["ok", "down"]


class Pulse(Model):
    """One service's reply to a health check. A warning names something it works without."""

    warnings: list[str] = []


class Health(Model):
    services: dict[str, ServiceState]
    warnings: list[str]
    dead_letters: int


class ModelReport(Model):
    """`name` is None if no model is named."""

    name: str | None = None
    context_tokens: int | None = None
    problem: str | None = None


class CheckModel(Request[ModelReport]):
    topic = "chat.model"
