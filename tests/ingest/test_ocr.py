"""The stage, with a script in Tesseract's place. The end-to-end tests run the real one."""

import asyncio

import pytest

from buddy_ingest.ocr import worker
from buddy_shared.contracts.events import ScansFound
from buddy_shared.contracts.ingest import Rebuild, RetryDocument
from buddy_shared.errors import InvalidError
from tests.support.pdfs import make_pdf
from tests.support.scans import scanned

HOCR = """<html><div class='ocr_page' title='bbox 0 0 2480 3508'><p class='ocr_par'>
<span class='ocr_line' title='bbox 300 300 600 345; baseline 0 -9; x_size 41'>
<span class='ocrx_word' title='bbox 300 300 600 345; x_wconf 95'>Recognised.</span>
</span></p></div></html>"""
ANSWERS = f'echo "{HOCR}"'
PAGES = [["The water rises and falls twice a day."]] * 5


def book_with_scans(*pages, length=3):
    return scanned(make_pdf(PAGES[:length]), pages, dpi=10)


async def test_the_rest_is_there_meanwhile_and_no_page_is_ever_read_twice(ingest, monkeypatch):
    monkeypatch.setattr(worker, "TURN_SECONDS", 0)
    ingest.install(ANSWERS)
    await ingest.add(book_with_scans(1, 3))
    assert await ingest.texts() == ["", *PAGES[0], ""]

    await ingest.worker.take_turn(event := ingest.entry.event(ScansFound))
    assert ingest.entry.view().progress["ocr"] == 0.5
    for _ in range(3):
        await ingest.worker.take_turn(event)
    document = await ingest.settle()
    assert (document.generation, document.stages["ocr"], document.warnings) == (2, "done", [])

    await ingest.library.rebuild(Rebuild())
    await ingest.settle()
    assert (await ingest.texts(), ingest.runs) == (["Recognised.", *PAGES[0], "Recognised."], 2)


async def test_a_delete_in_mid_run_stops_it_and_nothing_is_kept(ingest):
    ingest.install(f"while [ ! -e {ingest.programs}/go ]; do /bin/sleep 0.02; done; {ANSWERS}")
    await ingest.add(book_with_scans(1, 2))
    entry = ingest.entry
    turn = asyncio.create_task(ingest.worker.take_turn(entry.event(ScansFound)))
    while not ingest.runs:  # noqa: ASYNC110 - another process is being waited for
        await asyncio.sleep(0.02)
    await ingest.library.delete("me", entry.id)
    (ingest.programs / "go").touch()
    await turn
    assert (ingest.entry, ingest.catalogue.accepted(entry), ingest.runs) == (None, [], 1)
    assert list((ingest.settings.data / "ingest" / "ocr").iterdir()) == []


async def test_a_tesseract_that_hangs_is_given_up_on_and_a_retry_reads_the_pages(ingest):
    ingest.install("exec /bin/sleep 600")
    await ingest.add(book_with_scans(1, 2, 3, 4, length=5))
    patient = ingest.parser
    ingest.configure(parse_seconds=0.2)
    ingest.parser = patient
    document = await ingest.settle()
    assert (document.error, document.stages["ocr"]) == (None, "skipped")
    assert "PDF pages 1-4. Tesseract took more than 0.2 seconds" in document.warnings[0]
    assert ingest.runs <= worker.MOST_FAULTS

    ingest.configure()
    ingest.install(ANSWERS)
    await ingest.library.retry(RetryDocument(document_id=ingest.id))
    assert (await ingest.settle()).warnings == []


@pytest.mark.parametrize(
    ("script", "cause"),
    [("kill -SEGV $$", "failed with status -11"), ("echo Nonsense", "cannot be read")],
)
async def test_a_tesseract_that_fails_costs_only_the_scanned_page(ingest, script, cause):
    ingest.install(script)
    await ingest.add(book_with_scans(2))
    assert cause in (await ingest.settle()).warnings[0]
    assert await ingest.texts() == [*PAGES[0], "", *PAGES[0]]


async def test_without_tesseract_the_pages_are_named_and_are_read_once_it_is_there(ingest):
    await ingest.add(book_with_scans(2, 3))
    [warning] = ingest.entry.view().warnings
    assert "OCR is needed to read the images on PDF pages 2-3. Install Tesseract" in warning
    await ingest.worker.resume()
    assert ingest.entry.generation == 1

    ingest.install(ANSWERS)
    await ingest.worker.resume()
    assert (await ingest.settle()).stages["ocr"] == "done"


async def test_a_tesseract_that_was_away_for_a_while_is_found_again(ingest):
    ingest.install(ANSWERS)
    await ingest.worker.resume()
    (ingest.programs / "tesseract").unlink()
    await ingest.add(book_with_scans(2))
    assert ingest.entry.view().stages["ocr"] == "skipped"

    ingest.install(ANSWERS)
    await ingest.worker.resume()
    assert (await ingest.settle()).stages["ocr"] == "done"


@pytest.mark.parametrize(
    ("changes", "remedy"),
    [({"ocr": False}, "BUDDY_OCR=true"), ({"ocr_languages": "eng+chi_sim"}, "ocr-chi-sim")],
)
async def test_a_book_of_scans_that_cannot_be_read_fails_with_the_remedy(ingest, changes, remedy):
    ingest.install(ANSWERS)
    ingest.configure(**changes)
    with pytest.raises(InvalidError, match=f"no text. OCR is needed.*{remedy}"):
        await ingest.add(book_with_scans(1, 2, 3))


async def test_a_book_of_pictures_with_no_words_fails_after_one_try(ingest):
    ingest.install(ANSWERS.replace("x_wconf 95", "x_wconf 10"))
    await ingest.add(book_with_scans(1, length=1))
    with pytest.raises(InvalidError, match="OCR found none"):
        await ingest.settle()
    assert ingest.runs == 1


async def test_a_rebuild_reads_the_pages_again_in_another_language(ingest):
    ingest.install(ANSWERS, languages="eng deu fra spa")
    await ingest.add(book_with_scans(1))
    await ingest.settle()
    ingest.configure(ocr_languages="deu")
    await ingest.library.rebuild(Rebuild())
    await ingest.settle()
    assert [each.model for each in ingest.catalogue.accepted(ingest.entry)] == ["tesseract deu"]
    assert ingest.runs == 2
