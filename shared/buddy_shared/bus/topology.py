"""The streams, and who receives each event.

An event stays in the stream until `trim` finds that every consumer is past it. Every service
declares every consumer, so that events also wait for a service that has not started yet.
"""

from dataclasses import dataclass

from nats.js import JetStreamContext
from nats.js.api import AckPolicy, ConsumerConfig, StreamConfig
from nats.js.errors import NotFoundError

from buddy_shared.contracts import events
from buddy_shared.contracts.base import Event
from buddy_shared.contracts.ingest import Stage

# The number in each name is the format version of what the broker stores.
EVENTS = "EVENTS_1"
DEAD_LETTERS = "DEAD_LETTERS_1"
BLOBS = "blobs_1"
LARGE_REPLIES = "replies_1"

DEAD_LETTER_SECONDS = 30 * 24 * 3600

SHORT_BOOKS = "short"
# A paper or a chapter, which its reader waits for. It does not queue behind whole books.
SHORT_BOOK_BATCHES = 8


def embedding_lane(batches: int) -> str | None:
    return SHORT_BOOKS if batches <= SHORT_BOOK_BATCHES else None


def subject(event: type[Event], lane: str | None) -> str:
    return f"{event.subject()}.{lane}" if lane else event.subject()


@dataclass(frozen=True)
class Consumer:
    """A durable queue that a service's replicas share. If it gives up, `stage` has failed.

    Events that are published in a `lane` form a queue of their own, and pass the others.
    """

    service: str
    event: type[Event]
    stage: Stage | None = None
    lane: str | None = None

    @property
    def subject(self) -> str:
        return subject(self.event, self.lane)

    @property
    def name(self) -> str:
        parts = (self.service, self.stage, self.event.topic, self.lane, f"v{self.event.version}")
        return "-".join(filter(None, parts)).replace(".", "-")


# One that is taken out must also be deleted from the broker, or trimming stops at it.
CONSUMERS = (
    Consumer("ingest", events.DocumentAdded, "parse"),
    Consumer("ingest", events.ScansFound, "ocr"),
    Consumer("ingest", events.StageFinished),
    Consumer("ingest", events.StageFailed),
    Consumer("ingest", events.DocumentDeleted),
    Consumer("ingest", events.SpaceForgotten),
    Consumer("extract", events.DocumentParsed, "concepts"),
    Consumer("extract", events.DocumentParsed, "embed"),
    Consumer("extract", events.EmbeddingRequested, "embed"),
    Consumer("extract", events.PassagesQueued, "embed"),
    Consumer("extract", events.PassagesQueued, "embed", SHORT_BOOKS),
    Consumer("extract", events.EnrichmentRequested, "enrich"),
    Consumer("extract", events.EnrichmentContinued, "enrich"),
    Consumer("extract", events.RecordsImported, "facts"),
    Consumer("extract", events.MemoryNoted),
    Consumer("extract", events.MemoriesQueued, "embed"),
    Consumer("extract", events.MemoriesQueued, "embed", SHORT_BOOKS),
    Consumer("graph", events.FactsExtracted, "facts"),
    Consumer("graph", events.MemoryStudied),
    Consumer("graph", events.MemoryAmended),
    Consumer("graph", events.OwnerNamed),
    Consumer("graph", events.SpaceForgotten),
    Consumer("graph", events.DocumentParsed, "parse"),
    Consumer("graph", events.ConceptsExtracted, "concepts"),
    Consumer("graph", events.EnrichmentAccepted),
    Consumer("graph", events.JournalReplayed),
    Consumer("graph", events.PageRead),
    Consumer("graph", events.ConceptAsked),
    Consumer("graph", events.ConceptCorrected),
    Consumer("graph", events.CorrectionUndone),
    Consumer("graph", events.ReaderStuck),
    Consumer("graph", events.ReaderRecovered),
    Consumer("graph", events.AnnotationSaved),
    Consumer("graph", events.AnnotationDeleted),
    Consumer("graph", events.DocumentDeleted),
    Consumer("retrieve", events.DocumentParsed, "index"),
    Consumer("retrieve", events.PassagesEmbedded, "embed"),
    Consumer("retrieve", events.FactsExtracted, "index"),
    Consumer("retrieve", events.MemoriesEmbedded, "embed"),
    Consumer("retrieve", events.MemoryStudied),
    Consumer("retrieve", events.MemoryAmended),
    Consumer("retrieve", events.SpaceForgotten),
    Consumer("retrieve", events.DocumentDeleted),
    Consumer("mindmap", events.ConceptsExtracted, "mindmap"),
    Consumer("mindmap", events.MindMapRequested, "mindmap"),
    Consumer("mindmap", events.EnrichmentRequested, "enrich"),
    Consumer("mindmap", events.EnrichmentAccepted),
    Consumer("mindmap", events.DocumentDeleted),
    Consumer("profile", events.FactsExtracted, "facts"),
    Consumer("profile", events.MemoryStudied),
    Consumer("profile", events.MemoryAmended),
    Consumer("profile", events.OwnerNamed),
    Consumer("profile", events.SpaceForgotten),
    Consumer("profile", events.DocumentDeleted),
    Consumer("profile", events.JournalReplayed),
    Consumer("profile", events.PageRead),
    Consumer("profile", events.ReaderStuck),
    Consumer("profile", events.ReaderRecovered),
    Consumer("profile", events.ConceptCorrected),
    Consumer("profile", events.CorrectionUndone),
    Consumer("chat", events.DocumentDeleted),
    Consumer("chat", events.RebuildRequested),
)


async def declare(
    js: JetStreamContext, consumers: tuple[Consumer, ...], ack_wait: float, replicas: int
) -> None:
    """Create what is missing, and bring each consumer's settings up to date."""
    # Not interest retention: with it, nats-server 2.9.10 loses stored messages when it is killed.
    for stream in (
        StreamConfig(name=EVENTS, subjects=["event.>"]),
        StreamConfig(name=DEAD_LETTERS, subjects=["dead.>"], max_age=DEAD_LETTER_SECONDS),
    ):
        if not await replicate(js, str(stream.name), replicas):
            await js.add_stream(stream.evolve(num_replicas=replicas))
    waits = {each.name: each.config.ack_wait for each in await js.consumers_info(EVENTS)}
    for consumer in consumers:
        if waits.get(consumer.name) == ack_wait:
            continue
        # No `max_deliver`: the broker would drop a message silently. Delivery counts attempts.
        config = ConsumerConfig(
            durable_name=consumer.name,
            filter_subject=consumer.subject,
            ack_policy=AckPolicy.EXPLICIT,
            ack_wait=ack_wait,
        )
        await js.add_consumer(EVENTS, config)


async def replicate(js: JetStreamContext, stream: str, replicas: int) -> bool:
    """Give a stream at least so many replicas, and tell whether it exists."""
    try:
        config = (await js.stream_info(stream)).config
    except NotFoundError:
        return False
    if (config.num_replicas or 1) < replicas:
        await js.update_stream(config.evolve(num_replicas=replicas))
    return True


async def trim(js: JetStreamContext) -> None:
    """Drop the events that everyone has handled, but for the last, which holds the numbering."""
    state = (await js.stream_info(EVENTS)).state
    if state.messages <= 1:
        return
    keep_from = state.last_seq
    for consumer in await js.consumers_info(EVENTS):
        if consumer.num_pending or consumer.num_ack_pending:
            floor = consumer.ack_floor.stream_seq if consumer.ack_floor else 0
            keep_from = min(keep_from, floor + 1)
    # To the broker, a purge up to 1 is a purge of everything.
    if keep_from > max(state.first_seq, 1):
        await js.purge_stream(EVENTS, seq=keep_from)
