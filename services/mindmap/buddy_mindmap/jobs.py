"""The maps that are being made now. The bus holds the work itself, so this is only in memory."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from buddy_shared.contracts.events import DocumentEvent
from buddy_shared.contracts.mindmap import Step
from buddy_shared.turns import Turns


class Jobs:
    def __init__(self) -> None:
        self._steps: dict[tuple[str, str], dict[str, Step]] = defaultdict(dict)
        self._turns = Turns()

    def step(self, space: str, document_id: str) -> Step | None:
        steps = self._steps.get((space, document_id), {}).values()
        return min(steps, key=lambda step: step == "waiting", default=None)

    def expect(self, origin: DocumentEvent, attempt: str) -> None:
        self._steps[origin.space, origin.document_id][attempt] = "waiting"

    def forget(self, origin: DocumentEvent, attempt: str) -> None:
        document = (origin.space, origin.document_id)
        self._steps[document].pop(attempt, None)
        if not self._steps[document]:
            del self._steps[document]

    @asynccontextmanager
    async def running(
        self, origin: DocumentEvent, attempt: str
    ) -> AsyncIterator[Callable[[Step], None]]:
        """Do one job at a time for a document, and give it a way to tell how far it is."""
        document = (origin.space, origin.document_id)

        def tell(step: Step) -> None:
            self._steps[document][attempt] = step

        tell("waiting")
        try:
            async with self._turns.at(*document):
                tell("reading")
                yield tell
        finally:
            self.forget(origin, attempt)
