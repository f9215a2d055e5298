from contextlib import closing
from uuid import uuid4

import pytest

from buddy_ingest.library import Library
from buddy_ingest.store.catalogue import Catalogue
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.events import DocumentEvent, StageFinished
from buddy_shared.contracts.ingest import AddDocument
from tests.support.books import book_of

TEXT = b"Bees hum all day."


@pytest.fixture
def catalogue(tmp_path):
    with closing(Catalogue(tmp_path / "ingest" / "catalogue.sqlite")) as opened:
        yield opened


@pytest.fixture
async def blobs(settings):
    async with Bus("test", settings) as bus:
        yield bus.blobs


async def add(library, blobs, filename):
    await blobs.put(upload := f"upload/{uuid4().hex}", TEXT)
    return await library.add(AddDocument(filename=filename, sha256="doc", head=TEXT, upload=upload))


async def change(library, how):
    assert await library.update(DocumentEvent(space="me", document_id="doc", generation=1), how)


async def add_without_vectors(library, blobs, filename):
    await add(library, blobs, filename)
    skipped = StageFinished(
        space="me", document_id="doc", generation=1, stage="embed", skipped="No model."
    )
    await change(library, lambda entry: entry.parsed(book_of("Bees."), "book").advanced(skipped))


async def test_a_file_once_parsed_is_retried_under_its_known_name_and_kind(catalogue, blobs):
    library = Library(catalogue, blobs)
    await add_without_vectors(library, blobs, "bees.txt")
    again = await add(library, blobs, "bees.pdf")
    assert (again.generation, again.filename, again.kind) == (2, "bees.txt", "text")
    assert [blob.name for blob in await blobs.all()] == [catalogue.get("me", "doc").source]


async def test_a_file_that_could_not_be_parsed_is_retried_under_its_new_name(catalogue, blobs):
    library = Library(catalogue, blobs)
    await add(library, blobs, "bees.pdf")
    await change(library, lambda entry: entry.failed("parse", "It is not a PDF."))
    again = await add(library, blobs, "bees.txt")
    assert (again.generation, again.filename, again.kind) == (2, "bees.txt", "text")


async def test_a_stage_is_not_retried_while_it_is_switched_off(catalogue, blobs):
    library = Library(catalogue, blobs, switched_off=["embed"])
    await add_without_vectors(library, blobs, "bees.txt")
    assert (await add(library, blobs, "bees.txt")).generation == 1
    assert [blob.name for blob in await blobs.all()] == [catalogue.get("me", "doc").source]
    assert (await add(Library(catalogue, blobs), blobs, "bees.txt")).generation == 2


async def test_a_deleted_documents_name_is_in_no_file(catalogue, blobs, tmp_path):
    library = Library(catalogue, blobs)
    await add(library, blobs, "my diagnosis.txt")
    await library.delete("me", "doc")
    assert not any(b"diagnosis" in path.read_bytes() for path in (tmp_path / "ingest").iterdir())
