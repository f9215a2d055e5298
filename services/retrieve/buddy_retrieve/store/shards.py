"""One Qdrant Edge shard for each space, opened on demand."""

import shutil
from collections import OrderedDict
from pathlib import Path

import qdrant_edge as edge

from buddy_retrieve.store.keywords import KEYWORDS
from buddy_shared.disk import free_bytes

MAX_OPEN = 16
# About three times what a passage takes, with its vector.
ROOM_PER_POINT = 10_000


class Shards:
    """A shard may be closed by the next call, so none is kept across an `await`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: OrderedDict[str, edge.EdgeShard] = OrderedDict()

    def existing(self, space: str) -> edge.EdgeShard | None:
        return self.get(space) if (self._folder / space).exists() else None

    def get(self, space: str) -> edge.EdgeShard:
        if space not in self._open:
            if not (path := self._folder / space).exists():
                _create(path)
            self._open[space] = edge.EdgeShard.load(str(path))
            if len(self._open) > MAX_OPEN:
                self._open.popitem(last=False)[1].close()
        self._open.move_to_end(space)
        return self._open[space]

    def compact(self, space: str) -> None:
        """Edge keeps the room of deleted points. It copies the others out once a fifth are gone."""
        shard = self.get(space)
        if free_bytes(self._folder) > ROOM_PER_POINT * shard.count(edge.CountRequest(exact=False)):
            shard.optimize()

    def discard(self, space: str) -> None:
        """Under another name first, so that a crash cannot leave half a shard to be loaded."""
        if shard := self._open.pop(space, None):
            shard.close()
        path = self._folder / space
        shutil.rmtree(_aside(path), ignore_errors=True)
        if path.exists():
            shutil.rmtree(path.rename(_aside(path)))

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()


def _create(path: Path) -> None:
    """Build under another name, so that a crash cannot leave half a shard to be loaded."""
    draft = _aside(path)
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    config = edge.EdgeConfig(
        sparse_vectors={KEYWORDS: edge.EdgeSparseVectorParams(modifier=edge.Modifier.Idf)},
        # An exact scan is quick at this size, and building an HNSW graph would block for minutes.
        optimizers=edge.EdgeOptimizersConfig(indexing_threshold=0),
    )
    shard = edge.EdgeShard.create(str(draft), config)
    for field in ("document", "model"):
        shard.update(edge.UpdateOperation.create_field_index(field, edge.PayloadSchemaType.Keyword))
    shard.flush()
    shard.close()
    draft.rename(path)


def _aside(path: Path) -> Path:
    return path.with_name(f".{path.name}")
