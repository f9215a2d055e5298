"""What the reader's highlights, questions and corrections make of the graph."""

from datetime import UTC, datetime
from itertools import count

import pytest

from buddy_graph.queries import Queries
from buddy_shared.contracts import events
from buddy_shared.contracts.corrections import Correcting
from buddy_shared.contracts.graph import CheckCorrection, GetConcept, GetGraph, GetPath
from buddy_shared.errors import ConflictError, InvalidError, NotFoundError
from tests.support.books import book_of, map_of, origin

MAP = map_of(
    {"atom": 1, "bond": 2, "link": 3, "molecule": 4, "polymer": 5},
    [("bond", "atom"), ("molecule", "bond"), ("polymer", "molecule"), ("link", "molecule")],
)


class Marks:
    def __init__(self, store):
        self.store, self.queries, self._seq = store, Queries(store), count(1)

    async def tell(self, kind, **fields):
        seq = next(self._seq)
        known = {"id": str(seq), "seq": seq, "at": datetime(2025, 1, 1, tzinfo=UTC)}
        await self.store.put_reader_event(event := kind.following(origin(), **known | fields))
        return event

    async def correct(self, action, key, other=None, **more):
        correction = Correcting(
            action=action, concept_id=f"doc:{key}", other_id=other and f"doc:{other}", **more
        )
        await self.queries.check(CheckCorrection(correction=correction))
        return await self.tell(events.ConceptCorrected, correction=correction)

    async def concept(self, name):
        return await self.queries.concept(GetConcept(concept_id=f"doc:{name}"))

    async def needs(self):
        graph = await self.queries.graph(GetGraph(document_id="doc"))
        return {(edge.source[4:], edge.target[4:]) for edge in graph.edges}

    async def path(self, **goal):
        found = await self.queries.path(GetPath(document_id="doc", **goal))
        return [step.page for step in found.steps]


@pytest.fixture
async def marks(store):
    await store.put_book(origin(), book_of(*["Text."] * 5))
    await store.put_concepts(origin(), MAP)
    return Marks(store)


async def test_a_highlight_confirms_a_concept_and_adds_a_tenth_until_it_is_deleted(marks):
    before = await marks.concept("bond")
    saved = await marks.tell(events.AnnotationSaved, page=2, quote="Bonds hold.", note="")
    await marks.store.put_reader_event(saved)
    after = await marks.concept("bond")
    assert (before.confidence, after.confidence) == (0.5, 1.0)
    assert after.weight == pytest.approx(before.weight + 0.1)
    assert after.depends_on[0].link.confidence == 0.75
    await marks.tell(events.AnnotationDeleted, id=saved.id)
    assert await marks.concept("bond") == before


async def test_a_coined_concept_is_doubtful_until_it_is_asked_about_again(marks):
    coined = events.Coinage(name="Ions", page=2, pages=[2, 3], definition=None)
    await marks.tell(events.ConceptAsked, concept_ids=["doc:ion"], coined=coined)
    assert (await marks.concept("ion")).confidence == 0.6
    await marks.tell(events.ConceptAsked, concept_ids=["doc:ion"], coined=None)
    assert (await marks.concept("ion")).confidence == 1.0


async def test_reading_a_page_again_raises_its_edges_and_no_others(marks):
    for _ in range(2):
        await marks.tell(events.PageRead, page=2, seconds=60)
    bond = await marks.concept("bond")
    assert (bond.depends_on[0].link.weight, bond.needed_by[0].link.weight) == (0.55, 0.5)


async def test_a_renamed_concept_keeps_its_id_and_answers_to_both_names(marks):
    await marks.correct("rename", "bond", name="chemical bond")
    renamed = await marks.concept("chemical-bond")
    assert (renamed.id, renamed.name) == ("doc:bond", "chemical bond")


async def test_a_merge_brings_history_along_and_leaves_no_cycle(marks):
    await marks.tell(events.ReaderStuck, session_id="s", page=3, concept_ids=["doc:link"])
    await marks.correct("merge", "link", "bond")
    merged = await marks.concept("link")
    assert (merged.id, merged.confusions, merged.pages) == ("doc:bond", 1, [2, 3])
    assert len(await marks.needs() & {("bond", "molecule"), ("molecule", "bond")}) == 1


async def test_a_hidden_concept_takes_its_links_and_an_undo_brings_them_back(marks):
    before = await marks.needs()
    hidden = await marks.correct("hide", "molecule")
    assert await marks.needs() == {("bond", "atom")}
    await marks.tell(events.CorrectionUndone, id=hidden.id)
    assert await marks.needs() == before


async def test_a_correction_waits_for_a_concept_that_a_new_extraction_lacks(marks):
    await marks.correct("add_prerequisite", "polymer", "link")
    await marks.store.put_concepts(origin(2), map_of({"polymer": 5}))
    assert await marks.needs() == set()
    await marks.store.put_concepts(origin(3), MAP)
    assert ("polymer", "link") in await marks.needs()


@pytest.mark.parametrize(
    ("correction", "more", "error", "cause"),
    [
        (("add_prerequisite", "atom", "polymer"), {}, ConflictError, "cycle"),
        (("remove_prerequisite", "polymer", "atom"), {}, ConflictError, "not a direct"),
        (("rename", "link"), {"name": "Bonds"}, ConflictError, "Merge the two"),
        (("rename", "link"), {"name": "two\nlines"}, InvalidError, "one line"),
        (("merge", "atom", "atom"), {}, InvalidError, "two different"),
        (("hide", "quark"), {}, NotFoundError, "no concept"),
    ],
)
async def test_a_correction_that_cannot_be_made_is_told_why(marks, correction, more, error, cause):
    with pytest.raises(error, match=cause):
        await marks.correct(*correction, **more)


async def test_a_path_is_in_reading_order_and_stops_at_what_is_understood(marks):
    assert await marks.path(concept_id="doc:polymer") == [1, 2, 4]
    assert await marks.path(page=5, understood=["doc:bond"]) == [4]
    assert await marks.path(page=1) == []
