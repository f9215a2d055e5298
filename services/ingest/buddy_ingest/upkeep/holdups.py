"""Says why a document is not moving: a service that does not answer, or a full disk."""

from collections.abc import Awaitable, Callable, Collection

from buddy_ingest.upkeep.needs import working_on
from buddy_shared.bus.delivery import require_room_to_work
from buddy_shared.contracts.ingest import Document
from buddy_shared.errors import DiskFull
from buddy_shared.service import SERVICES
from buddy_shared.settings import Settings


class Holdups:
    def __init__(
        self, roll_call: Callable[[], Awaitable[Collection[str]]], settings: Settings
    ) -> None:
        self._roll_call = roll_call
        self._settings = settings
        self._missed: set[str] = set()
        self._absent: set[str] = set()

    async def look(self) -> None:
        """A service that misses one roll call may be busy or restarting, so it takes two."""
        # If ingest does not hear even itself, it is the broker that is away.
        if "ingest" in (present := await self._roll_call()):
            missed = set(SERVICES).difference(present)
            self._absent, self._missed = missed & self._missed, missed

    def told(self, document: Document) -> Document:
        return document.model_copy(update={"held_up": self._cause(document)})

    def _cause(self, document: Document) -> str | None:
        running = [stage for stage, state in document.stages.items() if state == "running"]
        if document.status == "failed" or (document.status == "ready" and not running):
            return None
        try:
            require_room_to_work(self._settings)
        except DiskFull as error:
            return str(error)
        for stage in running:
            for consumer in working_on(stage):
                if consumer.service in self._absent:
                    return (
                        f"The {stage} stage has no worker: the {consumer.service} service does not "
                        "answer. It carries on when that is back. `buddy doctor` says more."
                    )
        return None
