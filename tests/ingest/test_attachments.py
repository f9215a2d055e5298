"""No recording stays in the store once nothing points at it, and none goes before."""

from contextlib import closing
from datetime import timedelta

import pytest

from buddy_ingest.attachments import Attachments
from buddy_ingest.library import Library
from buddy_ingest.recordings import recording_type
from buddy_ingest.store.catalogue import Catalogue
from buddy_ingest.upkeep.sweeping import sweep
from buddy_shared.bus.client import Bus
from buddy_shared.contracts.ingest import AddDocument
from buddy_shared.contracts.media import AttachFile
from buddy_shared.errors import UnsupportedError


async def test_only_the_recording_in_use_is_stored(settings, tmp_path, monkeypatch):
    monkeypatch.setattr("buddy_ingest.upkeep.sweeping.UNCLAIMED_FOR", timedelta(0))
    with closing(Catalogue(tmp_path / "catalogue.sqlite")) as catalogue:
        async with Bus("ingest", settings) as bus:
            library = Library(catalogue, bus.blobs)
            attachments = Attachments(library, catalogue, bus.blobs)
            added = AddDocument(filename="a.vtt", sha256="a" * 64, head=b"WEBVTT", upload="none")
            document = await library.add(added)

            async def attach(name, head):
                await bus.blobs.put(name, head)
                await attachments.attach_file(
                    AttachFile(
                        document_id=document.id, filename="a", size=4, head=head, upload=name
                    )
                )

            async def stored():
                return [blob.name for blob in await bus.blobs.all()]

            await attach("upload/old", b"fLaC")
            await attach("upload/new", b"fLaC")
            with pytest.raises(UnsupportedError):
                await attach("upload/refused", b"<svg")
            assert await stored() == ["upload/new"]
            await sweep(catalogue, bus.blobs)
            assert await stored() == ["upload/new"]
            await library.delete("me", document.id)
            assert await stored() == []


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (b"\0\0\0\x20ftypM4A ", "audio/mp4"),
        (b"\x1a\x45\xdf\xa3\x9f\x42\x82\x84webm", "video/webm"),
        (b"ID3\x04\0", "audio/mpeg"),
        (b"RIFF\n\0\0\0WAVEfmt ", "audio/wav"),
    ],
)
def test_a_recording_is_known_by_its_bytes(head, expected):
    assert recording_type(head) == expected


@pytest.mark.parametrize("head", [b"\0\0\0\x1cftypavif", "WEBVTT".encode("utf-16"), b"#EXTM3U\n"])
def test_images_text_and_playlists_are_no_recordings(head):
    with pytest.raises(UnsupportedError):
        recording_type(head)
