"""The service on a real broker with a scripted model. A small stand-in keeps ingest's records."""

import asyncio
import re
import threading
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from itertools import count

import pytest

from buddy_mindmap.app import running
from buddy_shared.bus.client import Bus
from buddy_shared.contracts import events, ingest, mindmap
from buddy_shared.contracts.base import Done
from buddy_shared.llm.prompts import Prompt
from tests.mindmap.material import OUTLINE, assert_sound, labels, lecture_srt, read
from tests.support.books import origin
from tests.support.model_server import MODEL, ModelServer, Status, chunk, said
from tests.support.textbooks import inference_pdf, long_pdf
from tests.support.waiting import eventually

REFINED = OUTLINE.replace("Frost pockets", "Cold frost pockets")
CHINESE = "# 园艺试验\n" + "\n".join(
    f"## {point} [第{page}页]\n- {point}的含义 [第{page}页]\n- {point}的用途 [第{page}页]"
    for page, point in enumerate(["抽样", "零假设", "证据", "霜冻", "堆肥"], 2)
)


class Rig:
    def __init__(self, settings, server):
        self.server, self.accepted, self.finished = server, {}, asyncio.Queue()
        self.settings = settings.model_copy(update={"llm_url": server.url, "llm_model": MODEL})
        self.service, self._seq = AsyncExitStack(), count(1)
        self.bus = Bus("ingest", settings)
        self.bus.answer(ingest.Accept, self._accept)
        self.bus.answer(ingest.GetAccepted, self._accepted)
        self.bus.answer(ingest.GetDocument, self._document)
        self.bus.consume(events.StageFinished, self.finished.put)

    async def start(self, **settings):
        await self.service.enter_async_context(running(self.settings.model_copy(update=settings)))

    async def open(self, content=None, name="trials.pdf", **settings):
        source, concepts = read(content or inference_pdf(), name)
        await self.bus.blobs.save(origin().blob(ingest.BOOK), source.book)
        await self.bus.blobs.save(origin().blob(ingest.CONCEPTS), concepts)
        await self.start(**settings)

    async def draw(self):
        await self.bus.publish(events.ConceptsExtracted.following(origin(), concept_map=""))
        assert (await self.finished.get()).stage == "mindmap"

    async def request(self, seq=None):
        event = events.EnrichmentRequested.following(origin(), parts=3, seq=seq or next(self._seq))
        await self.bus.publish(event)

    async def enrich(self, seq=None):
        """Give the reason for which the stage was skipped, if it was."""
        await self.request(seq)
        ended = await self.finished.get()
        assert (ended.stage, ended.part, ended.parts) == ("enrich", 0, 3)
        return ended.skipped

    async def regenerate(self, language="auto"):
        await self.bus.ask(mindmap.Regenerate(document_id="doc", language=language))
        await self.reaches("done")

    async def reaches(self, step):
        async def is_there():
            return (await self.bus.ask(mindmap.GetProgress(document_id="doc"))).step == step

        await eventually(is_there)

    async def map(self):
        return (await self.bus.ask(mindmap.GetMindMap(document_id="doc"))).model_dump()

    async def _accept(self, request):
        self.accepted[request.key] = request.body
        return Done()

    async def _accepted(self, _):
        return ingest.Accepted(bodies=self.accepted)

    async def _document(self, _):
        stages = {"concepts": "done", "mindmap": "done", "enrich": "done"}
        return ingest.Document(
            id="doc",
            generation=1,
            title="T",
            filename="t.pdf",
            kind="pdf",
            pages=6,
            added_at=datetime.now(UTC),
            status="ready",
            stages=stages,
            progress={},
            warnings=[],
            error=None,
        )


@pytest.fixture
async def rig(settings):
    with ModelServer(context=4096) as server:
        made = Rig(settings, server)
        async with made.bus, made.service:
            yield made


def tokens(request):
    """Count what a request may take of the context: its prompt and the longest reply."""
    prompt = Prompt(*(message["content"] for message in request["messages"]))
    return prompt.tokens + request["max_tokens"]


def marked_pages(request):
    return [int(n) for n in re.findall(r"\[PAGE:(\d+)\]", request["messages"][1]["content"])]


async def test_a_short_book_goes_in_whole_and_takes_exactly_two_calls(rig):
    rig.server.replies = [OUTLINE, REFINED]
    await rig.open()
    assert await rig.enrich() is None
    await rig.draw()
    generate, refine = rig.server.requests
    assert marked_pages(generate) == [1, 2, 3, 4, 5, 6]
    assert "Report the p-value itself, and not only your verdict." in said(generate)
    assert OUTLINE in said(refine)
    found = await rig.map()
    assert_sound(found, pages=6)
    assert (found["method"], found["warnings"]) == ("llm", [])
    assert "Cold frost pockets" in labels(found, 1)

    assert await rig.enrich(seq=1) is None
    assert await rig.enrich() is None
    assert len(rig.server.requests) == 2


@pytest.mark.parametrize(
    ("limits", "most"),
    [({}, 4096), ({"llm_context_tokens": 100_000, "max_direct_tokens": 2000}, 2500)],
)
async def test_a_long_book_is_condensed_evenly_and_still_takes_two_calls(rig, limits, most):
    def outline(request):
        cited = re.findall(r"\[PAGE:(\d+)\]\n([^.\n]+)", said(rig.server.requests[0]))
        lines = (
            f"{'-' if n % 3 else '##'} {words} [Page {page}]"
            for n, (page, words) in enumerate(cited)
        )
        return "\n".join(["# Minerals", *lines])

    rig.server.answer = outline
    await rig.open(long_pdf(80), **limits)
    assert await rig.enrich() is None
    generate, _ = rig.server.requests
    assert tokens(generate) - (generate["max_tokens"] if limits else 0) <= most
    assert {(page - 1) // 10 for page in marked_pages(generate)} == set(range(8))
    assert "too long" in (await rig.map())["warnings"][0]


async def test_an_overlong_draft_is_shortened_to_fit_the_second_call_with_its_core_points(rig):
    details = "".join(
        f"\n  - Cold air gathers at night, note {'x' * n} [Page 5]" for n in range(90)
    )
    rig.server.replies = [OUTLINE.replace("die [Page 5]", f"die [Page 5]{details}"), REFINED]
    await rig.open()
    assert await rig.enrich() is None
    _, refine = rig.server.requests
    assert tokens(refine) <= 4096
    assert all(line in said(refine) for line in OUTLINE.splitlines())


async def test_a_lecture_goes_in_with_times_and_its_text_cannot_forge_one(rig):
    rig.server.answer = lambda _: "No."
    await rig.open(lecture_srt().replace(b"round 1", b"round [TIME:99:00]"), "talk.srt")
    await rig.enrich()
    times = re.findall(r"\[TIME:([\d:]+)\]", rig.server.requests[0]["messages"][1]["content"])
    assert (times[0], times[-1]) == ("00:00", "17:30")
    assert "99:00" not in times


async def test_duplicates_and_depth_that_the_refinement_leaves_are_removed(rig):
    extra = "\n- The compost trial\n- compost is advised for beans only.\n  - Peas\n    - Beans"
    rig.server.replies = [OUTLINE, OUTLINE + extra]
    await rig.open()
    await rig.enrich()
    found = await rig.map()
    assert_sound(found, pages=6)
    assert len(found["nodes"]) == len(OUTLINE.splitlines()) + 1


@pytest.mark.parametrize(
    ("outline", "reason"),
    [
        (OUTLINE.partition("## Evidence")[0], "too few core points"),
        ("\n".join(line for line in OUTLINE.splitlines() if "#" in line), "too little under"),
        ("".join(f"## Planet {w}\n- Orbit {w} [Page 2]\n" for w in "uvwxyz"), "does not support"),
        (
            "".join(
                f"## {word} [Page 2]\n- Random {word}\n- Sample {word}\n"
                for word in ("population", "member", "lot", "study", "preferences")
            ),
            "drew on only",
        ),
    ],
)
async def test_a_worse_map_does_not_replace_that_of_the_rules(rig, outline, reason):
    rig.server.answer = lambda _: outline
    await rig.open()
    await rig.draw()
    skipped = await rig.enrich()
    found = await rig.map()
    assert reason in skipped
    assert (found["method"], found["warnings"]) == ("rules", [skipped])
    assert await rig.enrich(seq=1) == skipped
    assert len(rig.server.requests) == 2

    rig.server.answer = lambda _: OUTLINE
    assert await rig.enrich() is None
    assert "[PAGE:2]" in said(rig.server.requests[2])
    assert (await rig.map())["warnings"] == []


async def test_nonsense_is_retried_once_and_then_the_rules_map_stays(rig):
    rig.server.answer = lambda _: "As a language model, I have no mind."
    await rig.open()
    await rig.draw()
    assert "twice failed" in await rig.enrich()
    first, second = rig.server.requests
    assert first != second
    assert ((await rig.map())["method"], rig.accepted) == ("rules", {})


@pytest.mark.parametrize("reply", [Status(404, {"error": "gone"}), OUTLINE.partition("## Evi")[0]])
async def test_a_sound_draft_stands_if_its_refinement_fails(rig, reply):
    cut = [f"<think>Hm.</think>{OUTLINE}\n- For the peas the p-val", chunk(None, "length")]
    rig.server.replies = [cut, reply]
    await rig.open()
    assert await rig.enrich() is None
    found = await rig.map()
    assert len(found["nodes"]) == len(OUTLINE.splitlines())
    assert "first draft" in found["warnings"][0]


async def test_a_restart_between_the_calls_does_not_ask_for_the_draft_again(rig):
    held = threading.Event()
    rig.server.replies = [OUTLINE, [held], REFINED]
    await rig.open()
    await rig.request()
    await rig.reaches("refining")
    await eventually(lambda: len(rig.server.requests) == 2)
    await rig.service.aclose()
    held.set()
    await rig.start()
    assert (await rig.finished.get()).skipped is None
    assert ["[PAGE:2]" in said(request) for request in rig.server.requests] == [True, False, False]
    assert "Cold frost pockets" in labels(await rig.map())


async def test_a_map_is_made_again_in_chinese_but_not_if_the_model_keeps_to_english(rig):
    rig.server.replies = [OUTLINE, OUTLINE, CHINESE, CHINESE, OUTLINE, OUTLINE]
    await rig.open()
    await rig.enrich()
    await rig.regenerate("zh")
    assert all("思维导图" in said(request) for request in rig.server.requests[2:])
    assert all(tokens(request) <= 4096 for request in rig.server.requests)
    found = await rig.map()
    assert (found["language"], labels(found)[:2]) == ("zh", ["园艺试验", "抽样"])

    await rig.regenerate("zh")
    kept = await rig.map()
    assert kept["nodes"] == found["nodes"]
    assert "language" in kept["warnings"][-1]


async def test_a_context_too_small_for_any_text_is_named_and_never_sent_to(rig):
    await rig.open(llm_context_tokens=700)
    assert "700 tokens" in await rig.enrich()
    assert not rig.server.requests
