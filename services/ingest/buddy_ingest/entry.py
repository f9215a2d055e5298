"""A document in the catalogue, and the rules by which its stages move."""

from collections.abc import Collection
from datetime import datetime
from typing import Self, TypeVar

from buddy_shared.contracts.base import Model
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.events import DocumentEvent, StageFinished
from buddy_shared.contracts.ingest import Document, DocumentKind, Stage, StageState, Status
from buddy_shared.contracts.media import Media
from buddy_shared.contracts.records import DateOrder, Log

E = TypeVar("E", bound=DocumentEvent)

STAGES: tuple[Stage, ...] = ("parse", "index", "concepts", "embed", "mindmap", "enrich")
STAGES_OF_A_LOG: tuple[Stage, ...] = ("parse", "facts", "index", "embed")
UNDER_WAY = ("pending", "running")
# A document is ready without this stage, and is no worse for its failure.
EXTRA: Stage = "enrich"


class StageRecord(Model):
    """`skipped` is the first reason for which a part was left out, and `notes` has every remark.

    `fruitful` tells that some part ended with neither.
    """

    state: StageState = "pending"
    finished: frozenset[int] = frozenset()
    parts: int = 1
    skipped: str | None = None
    notes: list[str] = []
    fruitful: bool = False

    @property
    def remarks(self) -> list[str]:
        return _distinct([*self.notes, self.skipped])

    def with_part(self, event: StageFinished) -> "StageRecord":
        finished = self.finished | {event.part}
        skipped = self.skipped or event.skipped
        fruitful = self.fruitful or not (event.skipped or event.warning)
        return StageRecord(
            state=self.state,
            finished=finished,
            parts=event.parts,
            skipped=skipped,
            notes=_distinct([*self.remarks, event.skipped, event.warning]),
            fruitful=fruitful,
        ).settled(event.stage)

    def settled(self, stage: Stage) -> "StageRecord":
        if self.state not in UNDER_WAY or len(self.finished) < self.parts:
            return self
        # Each part of enrichment is of use by itself. Any other stage needs all of its parts.
        whole = not self.skipped or (self.fruitful and stage == EXTRA)
        return self.model_copy(update={"state": "done" if whole else "skipped"})


class Failure(Model):
    stage: Stage
    reason: str
    dead_letter: int | None = None


def _distinct(remarks: list[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, remarks)))


class Entry(Model):
    """`source`, `book` and `recording` name the blobs of the file, its parsed form and its media.

    `embedded_by` is the model that the `embed` stage was last started with.
    `stages` lacks any stage that came to Buddy after the entry was parsed. That counts as skipped.
    `halted` has the state that each stage was in until one of the `failures` stopped it, and
    `replayed` the dead letters whose failures have been taken back. `resent` counts the times in a
    row that its work was lost and started again. `scans` are the pages that are only pictures.
    """

    space: str
    id: str
    generation: int
    filename: str
    kind: DocumentKind
    title: str
    added_at: datetime
    source: str
    book: str | None = None
    media: Media | None = None
    recording: str | None = None
    pages: int = 0
    scans: list[int] = []
    records: int = 0
    dates: DateOrder | None = None
    rebuilt: bool = False
    embedded_by: str | None = None
    stages: dict[Stage, StageRecord] = {stage: StageRecord() for stage in STAGES}
    warnings: list[str] = []
    error: str | None = None
    failures: list[Failure] = []
    halted: dict[Stage, StageState] = {}
    replayed: frozenset[int] = frozenset()
    resent: int = 0

    @property
    def status(self) -> Status:
        if self.error:
            return "failed"
        stages = self._every_stage()
        busy = any(r.state in UNDER_WAY for stage, r in stages.items() if stage != EXTRA)
        return "processing" if busy else "ready"

    def worth_retrying(self, switched_off: Collection[Stage] = ()) -> bool:
        skipped = {stage for stage, record in self._every_stage().items() if record.skipped}
        return bool(self.error or skipped.difference(switched_off, [EXTRA]))

    def event(self, kind: type[E], **fields: object) -> E:
        same = {"space": self.space, "document_id": self.id, "generation": self.generation}
        return kind.model_validate(same | fields)

    def anew(self, *, rebuilt: bool = False) -> Self:
        """Start the next generation from the same file."""
        ended = {"book", "stages", "warnings", "error", "failures", "halted", "replayed"}
        kept = self.model_dump(exclude={*ended, "resent"})
        return self.model_validate(kept | {"generation": self.generation + 1, "rebuilt": rebuilt})

    def parsing(self) -> Self:
        return self._moved({"parse": "running"})

    def parsed(self, book: Book, blob: str, *, with_model: bool = False) -> Self:
        """The stages start now. Even `parse` runs on, until the pages can be read.

        A rebuild calls no model: it has what was accepted before.
        """
        found = {"title": book.title, "pages": len(book.pages), "warnings": book.warnings}
        started: dict[Stage, StageState] = dict.fromkeys(STAGES, "running")
        started[EXTRA] = "pending" if with_model and not self.rebuilt else "skipped"
        return self._moved(started, book=blob, **found)

    def imported(self, log: Log, blob: str) -> Self:
        found = {"title": log.title, "records": len(log.records), "warnings": log.warnings}
        started: dict[Stage, StageState] = dict.fromkeys(STAGES_OF_A_LOG, "running")
        return self._moved(started | {"parse": "done"}, book=blob, **found)

    @property
    def awaits_enrichment(self) -> bool:
        # A model's calls wait for the scanned pages.
        if self.kind == "log" or ("ocr" in self.stages and self.stages["ocr"].state in UNDER_WAY):
            return False
        stages = self._every_stage()
        return stages["concepts"].state == "done" and stages[EXTRA].state == "pending"

    def enriching(self, parts: int) -> Self:
        record = StageRecord(state="running", parts=parts)
        return self.model_copy(
            update={
                "stages": self.stages | {EXTRA: record},
                "failures": [each for each in self.failures if each.stage != EXTRA],
                "halted": {stage: was for stage, was in self.halted.items() if stage != EXTRA},
            }
        )

    def needs_vectors(self, model: str) -> bool:
        was_skipped = self._every_stage()["embed"].skipped is not None
        return bool(self.book and not self.error and (was_skipped or self.embedded_by != model))

    def embedding(self, model: str) -> Self:
        stages = self.stages | {"embed": StageRecord(state="running")}
        return self.model_copy(update={"stages": stages, "embedded_by": model})

    def advanced(self, event: StageFinished) -> Self:
        record = self.stages.get(event.stage, StageRecord(state="running")).with_part(event)
        stages = self.stages | {event.stage: record}
        is_busy = any(each.state == "running" for each in stages.values())
        return self.model_copy(update={"stages": stages, "resent": self.resent if is_busy else 0})

    def failed(self, stage: Stage, reason: str, dead_letter: int | None = None) -> Self:
        failure = Failure(stage=stage, reason=reason, dead_letter=dead_letter)
        now = {each: record.state for each, record in self._every_stage().items()}
        was = now | self.halted
        if was[stage] not in UNDER_WAY or failure in self.failures or dead_letter in self.replayed:
            return self
        states: dict[Stage, StageState] = {stage: "failed"}
        for each, state in now.items():
            follows = stage == "facts" and each in ("index", "embed") and state != "failed"
            if stage not in (each, EXTRA) and (state == "pending" or follows):
                states[each] = "skipped"
        return self._moved(
            states,
            error=self.error or (None if stage == EXTRA else reason),
            failures=[*self.failures, failure],
            halted=self.halted | {each: was[each] for each in states},
        )

    def reopened(self, dead_letter: int) -> Self:
        """Take back one failure, even if word of it is yet to come. Any other still holds."""
        left = [each for each in self.failures if each.dead_letter != dead_letter]
        noted = self.model_copy(update={"replayed": self.replayed | {dead_letter}})
        if left == self.failures:
            return noted
        error = next((each.reason for each in left if each.stage != EXTRA), None)
        resumed = {
            stage: self.stages[stage].model_copy(update={"state": was}).settled(stage)
            for stage, was in self.halted.items()
            if all(each.stage != stage for each in left)
            and (not error or self.stages[stage].state == "failed")
        }
        halted = {stage: was for stage, was in self.halted.items() if stage not in resumed}
        changes = {"stages": self.stages | resumed, "failures": left, "halted": halted}
        return noted.model_copy(update={**changes, "error": error})

    def view(self) -> Document:
        stages = self._every_stage()
        remarks = [remark for record in stages.values() for remark in record.remarks]
        setbacks: list[str | None] = [each.reason for each in self.failures if each.stage == EXTRA]
        return Document(
            **self.model_dump(exclude={"stages", "warnings"}),
            status=self.status,
            stages={stage: record.state for stage, record in stages.items()},
            progress={
                stage: 1
                if record.state == "done"
                else round(len(record.finished) / record.parts, 3)
                for stage, record in stages.items()
            },
            warnings=[*self.warnings, *remarks, *_distinct(setbacks)],
        )

    def _every_stage(self) -> dict[Stage, StageRecord]:
        stages = STAGES_OF_A_LOG if self.kind == "log" else STAGES
        if "ocr" in self.stages:  # Only a PDF with scanned pages has it.
            stages = (stages[0], "ocr", *stages[1:])
        return {stage: self.stages.get(stage) or self._never_run(stage) for stage in stages}

    def _never_run(self, stage: Stage) -> StageRecord:
        if self.error:
            return StageRecord(state="skipped")
        if not self.book:
            return StageRecord()
        reason = f"This was added before Buddy had the {stage} stage. `buddy rebuild` runs it."
        return StageRecord(state="skipped", skipped=reason)

    def _moved(self, states: dict[Stage, StageState], **changes: object) -> Self:
        stages = self.stages | {
            stage: self.stages.get(stage, StageRecord()).model_copy(update={"state": state})
            for stage, state in states.items()
        }
        return self.model_copy(update={"stages": stages, **changes})
