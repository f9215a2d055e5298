"""One replica handles a delete. This tells them all to drop what they hold of it in memory."""

from collections.abc import Callable

from buddy_shared.bus.notices import Notices
from buddy_shared.contracts.spaces import Erased


class Erasures:
    """A missed notice does no harm: each cache also checks its store before it is used."""

    def __init__(self, notices: Notices, service: str, *drops: Callable[[str], None]) -> None:
        def hear(notice: Erased) -> None:
            for drop in drops:
                drop(notice.space)

        self._notices = notices
        self._topic = f"{service}.erased"
        notices.on(self._topic, Erased, hear)

    async def announce(self, space: str) -> None:
        await self._notices.send(self._topic, Erased(space=space))
