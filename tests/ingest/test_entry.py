from datetime import UTC, datetime
from itertools import permutations

import pytest

from buddy_ingest.entry import Entry
from buddy_shared.contracts.events import StageFinished
from buddy_shared.contracts.records import Log
from tests.support.books import book_of, origin

NEW = Entry(
    space="me",
    id="doc",
    generation=1,
    filename="a.pdf",
    kind="pdf",
    title="a",
    added_at=datetime.now(UTC),
    source="upload/1",
)
PARSED = NEW.parsed(book_of("Text."), "blob")


def finished(stage, **more):
    return StageFinished.following(origin(), stage=stage, **more)


def after(entry, events):
    for event in events:
        entry = entry.advanced(event)
    return entry.view()


WHOLE = [finished(stage) for stage in ("parse", "index", "concepts", "mindmap")]
HALVES = [finished("embed", part=part, parts=2) for part in (0, 1)]


def test_a_document_is_ready_only_after_every_part_in_whatever_order():
    for order in permutations(WHOLE + HALVES):
        assert after(PARSED, order[:-1] * 2).status == "processing"
        assert after(PARSED, order).status == "ready"


def test_a_repeated_part_counts_once():
    assert after(PARSED, [HALVES[0]] * 3).progress["embed"] == 0.5


def test_a_skipped_stage_leaves_the_document_ready_with_a_warning():
    skipped = finished("embed", part=1, parts=2, skipped="No model.")
    document = after(PARSED, [*WHOLE, skipped, HALVES[0]])
    assert (document.status, document.stages["embed"]) == ("ready", "skipped")
    assert document.warnings == ["No model."]


NO_MAP, STOPPED = "The mind map was left as it was.", "Enrichment stopped."


def enrichment(*outcomes):
    return [finished("enrich", part=n, parts=len(outcomes), **o) for n, o in enumerate(outcomes)]


def test_enrichment_that_added_something_is_done_and_gives_each_reason_once():
    parts = enrichment({"skipped": NO_MAP}, {}, {"skipped": STOPPED}, {"skipped": STOPPED})
    for order in permutations(parts):
        document = after(PARSED.enriching(4), order)
        assert document.stages["enrich"] == "done"
        assert sorted(document.warnings) == [STOPPED, NO_MAP]


def test_enrichment_that_added_nothing_is_skipped():
    parts = enrichment({"skipped": NO_MAP}, {"warning": "Nonsense."}, {"skipped": STOPPED})
    document = after(PARSED.enriching(3), parts)
    assert document.stages["enrich"] == "skipped"
    assert document.warnings == [NO_MAP, "Nonsense.", STOPPED]


def test_a_failure_of_enrichment_keeps_the_earlier_reasons():
    entry = PARSED.enriching(2).advanced(finished("enrich", parts=2, skipped=NO_MAP))
    assert entry.failed("enrich", "It broke.").view().warnings == [NO_MAP, "It broke."]


def test_a_failed_parse_ends_every_stage():
    document = NEW.parsing().failed("parse", "It is encrypted.").view()
    assert (document.status, document.error) == ("failed", "It is encrypted.")
    assert document.stages == dict.fromkeys(document.stages, "skipped") | {"parse": "failed"}


@pytest.mark.parametrize("stage", ["parse", "index"])
def test_a_late_failure_does_not_undo_a_finished_stage(stage):
    assert PARSED.advanced(finished(stage)).failed(stage, "Too late.").error is None


def stored_without(stage, entry):
    stored = entry.model_dump(mode="json")
    del stored["stages"][stage]
    return Entry.model_validate(stored)


def test_a_stage_newer_than_a_ready_document_is_skipped_with_the_remedy():
    older = stored_without("embed", PARSED)
    document = after(older, WHOLE)
    assert (document.status, document.stages["embed"]) == ("ready", "skipped")
    assert "before Buddy had the embed stage" in document.warnings[0]
    assert older.worth_retrying()
    assert older.anew().view().stages["embed"] == "pending"


def test_a_newer_stage_may_still_report_on_an_older_document():
    older = stored_without("embed", PARSED)
    document = after(older, WHOLE + HALVES)
    assert (document.stages["embed"], document.warnings) == ("done", [])
    assert older.failed("embed", "It broke.").error is None


def test_a_document_that_waited_through_an_upgrade_runs_the_new_stage():
    older = stored_without("embed", NEW)
    assert after(older.parsed(book_of("Text."), "blob"), WHOLE).status == "processing"
    assert older.failed("parse", "It is encrypted.").view().stages["embed"] == "skipped"


def test_a_stage_recovers_only_once_each_of_its_dead_letters_is_replayed():
    broken = PARSED.failed("embed", "First.", 1).failed("embed", "Second.", 2)
    half = broken.reopened(1).advanced(HALVES[0])
    assert (after(half, WHOLE).stages["embed"], half.error) == ("failed", "Second.")
    assert after(half.reopened(2), WHOLE).status == "processing"
    assert after(half.reopened(2), WHOLE + HALVES) == after(PARSED, WHOLE + HALVES)


def test_a_replay_undoes_all_that_its_failure_did():
    log = NEW.model_copy(update={"kind": "log"}).imported(Log(title="a", records=[]), "blob")
    awaiting = NEW.parsed(book_of("Text."), "blob", with_model=True)
    for entry, stage in (
        (NEW.parsing(), "parse"),
        (awaiting, "concepts"),
        (awaiting.enriching(3), "enrich"),
        (log.advanced(finished("index")), "facts"),
    ):
        broken = entry.failed(stage, "Broken.", 1)
        assert broken.view().stages[stage] == "failed"
        assert broken.reopened(1).view() == entry.view()
    meanwhile = log.failed("facts", "Broken.", 1).advanced(finished("index"))
    assert meanwhile.reopened(1).view().stages["index"] == "done"


def test_a_replay_outranks_late_word_of_its_failure_but_not_bad_input():
    assert PARSED.reopened(1).failed("index", "Late.", 1).view() == PARSED.view()
    both = PARSED.failed("index", "Broken.", 1).failed("concepts", "Bad input.").reopened(1)
    assert (both.error, both.view().stages["index"]) == ("Bad input.", "running")
