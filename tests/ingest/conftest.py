import hashlib
from contextlib import closing
from uuid import uuid4

import pytest

from buddy_ingest.library import Library
from buddy_ingest.ocr import worker
from buddy_ingest.parser import Parser
from buddy_ingest.parsing import sandbox
from buddy_ingest.store.catalogue import Catalogue
from buddy_ingest.workbench import Workbench
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.events import DocumentAdded, ScansFound
from buddy_shared.contracts.ingest import AddDocument


@pytest.fixture(scope="session")
def parsers():
    with closing(sandbox.warm_parsers()) as parsers:
        yield parsers


class Ingest:
    """Ingest's parts, with each event handed over by the test."""

    def __init__(self, catalogue, blobs, settings, programs):
        self.catalogue, self.blobs, self.settings = catalogue, blobs, settings
        self.library = Library(catalogue, blobs)
        self.programs = programs
        self.configure()

    def configure(self, **changes):
        settings = self.settings.model_copy(update=changes)
        self.parser = Parser(self.library, self.blobs, settings)
        bench = Workbench("ocr", self.blobs, self.settings)
        self.worker = worker.Worker(self.library, self.catalogue, bench, settings)

    def install(self, script, languages="eng osd"):
        (program := self.programs / "tesseract").write_text(
            f'#!/bin/sh\n[ $1 = --list-langs ] && {{ printf "%s\\n" {languages}; exit; }}\n'
            f"echo >> {self.programs}/runs\n{script}\n"
        )
        program.chmod(0o755)

    @property
    def runs(self):
        return len(log.read_text()) if (log := self.programs / "runs").exists() else 0

    @property
    def entry(self):
        return self.catalogue.get("me", self.id)

    async def add(self, content, filename="book.pdf"):
        await self.blobs.put(upload := f"upload/{uuid4().hex}", content)
        digest = hashlib.sha256(content).hexdigest()
        request = AddDocument(filename=filename, sha256=digest, head=content[:4096], upload=upload)
        self.id = (await self.library.add(request)).id
        await self.parse()

    async def parse(self):
        await self.parser.parse(self.entry.event(DocumentAdded))

    async def settle(self):
        await self.parse()
        while self.entry.stages["ocr"].state == "running":
            await self.worker.take_turn(self.entry.event(ScansFound))
            await self.parse()
        return self.entry.view()

    async def texts(self):
        return [page.text for page in (await self.blobs.load(self.entry.book, Book)).pages]


@pytest.fixture
async def ingest(parsers, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "warm_parsers", lambda: parsers)
    (programs := tmp_path / "programs").mkdir()
    with closing(Catalogue(tmp_path / "catalogue.sqlite")) as catalogue:
        async with Bus("test", settings) as bus:
            monkeypatch.setenv("PATH", str(programs))
            yield Ingest(catalogue, bus.blobs, settings, programs)
