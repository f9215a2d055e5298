"""All that is kept of one memory. It is one point, so a crash cannot leave half of it."""

from base64 import b64decode, b64encode
from collections.abc import Iterator

from pydantic import BaseModel

from buddy_retrieve.store.memory_rows import Row
from buddy_retrieve.store.qdrant.points import Payload
from buddy_shared.amendments import Amendments
from buddy_shared.contracts.events import MemoryAmended
from buddy_shared.contracts.records import Fact, Memory


class Amendment(BaseModel):
    seq: int
    text: str | None


class Vector(BaseModel):
    """It is payload: ranking reads every vector as it was made, and the server searches none."""

    number: int
    model: str
    base64: str

    @property
    def data(self) -> bytes:
        return b64decode(self.base64)


class Entry(BaseModel):
    """With no `key`, it holds only amendments, which wait for the memory or keep it out.

    A space numbers its keys and vectors as they come. `texts` and `vectors` are by the id of the
    memory or of a fact. `settings` are by holder, and that of the greatest is shown.
    """

    id: str
    holders: list[str] = []
    imports: list[str] = []
    settings: dict[str, str] = {}
    amendments: dict[str, Amendment] = {}
    number: int = 0
    key: str = ""
    memory: str = ""
    facts: str = ""
    texts: dict[str, str] = {}
    vectors: dict[str, Vector] = {}

    @property
    def row(self) -> Row:
        return Row(self.key, self.memory, self.facts)

    def hold(
        self,
        holder: str,
        memory: Memory,
        facts: list[Fact],
        numbers: Iterator[int],
        *,
        imported: bool,
    ) -> None:
        self.settings[holder] = memory.setting()
        self.holders = sorted({*self.holders, holder})
        self.imports = sorted({*self.imports, holder} if imported else {*self.imports} - {holder})
        if holder == max(self.holders):
            self.put(memory, facts, numbers)

    def release(self, holder: str, numbers: Iterator[int]) -> None:
        self.settings.pop(holder, None)
        self.holders = [each for each in self.holders if each != holder]
        self.imports = [each for each in self.imports if each != holder]
        if self.holders:
            memory, facts = self.row.parsed()
            self.put(memory.within(self.settings[max(self.holders)]), facts, numbers)
        else:
            self._clear()

    def put(self, memory: Memory, facts: list[Fact], numbers: Iterator[int]) -> None:
        in_order = sorted(self.amendments.items(), key=lambda each: (each[1].seq, each[0]))
        amendments = Amendments({target: each.text for target, each in in_order})
        if not (amended := Row.amended(memory, facts, amendments)):
            self._clear()
        elif amended[0] != self.row:
            (self.key, self.memory, self.facts), texts = amended
            kept = (name for name in self.vectors if texts.get(name) == self.texts[name])
            self.vectors = {name: self.vectors[name] for name in kept}
            self.texts, self.number = texts, next(numbers)

    def amend(self, event: MemoryAmended, numbers: Iterator[int]) -> None:
        """Nothing undoes a forgetting, and a forgotten memory takes its corrections with it."""
        old = self.amendments.get(event.target)
        if not old or event.text is None or (old.text is not None and old.seq < event.seq):
            seq = max(event.seq, old.seq if old else 0)
            self.amendments[event.target] = Amendment(seq=seq, text=event.text)
        if self.id in self.amendments:
            self.amendments = {self.id: self.amendments[self.id]}
        if self.key:
            self.put(*self.row.parsed(), numbers)

    def drop_amendments(self, before: int) -> None:
        self.amendments = {name: a for name, a in self.amendments.items() if a.seq >= before}

    def unembedded(self, model: str) -> dict[str, str]:
        done = {name for name, vector in self.vectors.items() if vector.model == model}
        return {name: text for name, text in self.texts.items() if name not in done}

    def embed(self, name: str, model: str, data: bytes, number: int) -> None:
        self.vectors[name] = Vector(number=number, model=model, base64=b64encode(data).decode())

    def payload(self, space: str) -> Payload:
        """Add the fields that filters need."""
        models = {vector.model for vector in self.vectors.values()}
        return self.model_dump() | {
            "space": space,
            "noted": len(self.holders) > len(self.imports) and bool(self.texts),
            "embedded_by": [model for model in models if not self.unembedded(model)],
            "latest": max([self.number, *(vector.number for vector in self.vectors.values())]),
        }

    def _clear(self) -> None:
        self.holders, self.imports, self.texts, self.vectors, self.settings = [], [], {}, {}, {}
        self.number, self.key, self.memory, self.facts = 0, "", "", ""
