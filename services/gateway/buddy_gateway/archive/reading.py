"""Opens an archive, and checks all of it before anything is imported."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import ValidationError

from buddy_shared.contracts import spaces as api
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.ingest import HEAD_BYTES
from buddy_shared.disk import MEGABYTE
from buddy_shared.errors import InvalidError, TooLargeError, UnsupportedError

M = TypeVar("M", bound=Model)

# Room for 50,000 documents.
MAX_MANIFEST_MB = 20
UNCHANGED = "Nothing was changed."
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


class Archive:
    """Making one reads every byte of it, so do that on a thread."""

    def __init__(self, file: IO[bytes], *, member_mb: int, total_mb: int) -> None:
        try:
            self._zip = ZipFile(file)
        except _DAMAGE as error:
            raise UnsupportedError(
                "That is not an archive from `buddy export`, or it was cut short."
            ) from error
        self.manifest = self._manifest()
        documents = self.manifest.documents
        names = [self.manifest.journal, *_members(documents)]
        remedy = "Raise BUDDY_MAX_UPLOAD_MB."
        if sum(self._size(name, member_mb, remedy) for name in names) > total_mb * MEGABYTE:
            raise TooLargeError(
                f"Unpacked, the archive is over {total_mb} MB. Raise BUDDY_MAX_ARCHIVE_MB."
            )
        digests = {name: self._digest(name) for name in names}
        for document in documents:
            if not digests[document.file].startswith(document.id):
                raise damaged(f"{document.file} is not the file that was exported")
            self.writings(document)

    def open(self, name: str) -> IO[bytes]:
        return self._zip.open(name)

    def head(self, name: str) -> bytes:
        with self.open(name) as member:
            return member.read(HEAD_BYTES)

    def size_of(self, documents: Iterable[api.Archived]) -> int:
        return sum(self._zip.getinfo(name).file_size for name in _members(documents))

    def writings(self, document: api.Archived) -> api.Writings:
        if not (name := document.written):
            return api.Writings()
        lines = self._zip.read(name).splitlines()
        if any(len(line) > api.MAX_LINE_BYTES for line in lines):
            raise damaged(f"a line of {name} is over {api.MAX_LINE_BYTES:,} bytes long")
        return api.Writings(written=[_parsed(api.Written, line, name) for line in lines if line])

    def _manifest(self) -> api.Manifest:
        if api.MANIFEST not in (names := self._zip.namelist()):
            if inner := next((each for each in names if each.endswith(f"/{api.MANIFEST}")), None):
                raise damaged(f"{inner} is in a folder. Zip the folder's contents, not the folder")
            raise UnsupportedError(
                f"That is not an archive from `buddy export`: it has no {api.MANIFEST}. "
                "`buddy add` takes other files."
            )
        self._size(api.MANIFEST, MAX_MANIFEST_MB, UNCHANGED)
        with _reading(api.MANIFEST), self.open(api.MANIFEST) as member:
            text = member.read(MAX_MANIFEST_MB * MEGABYTE)
        if (found := _parsed(api.Stamp, text, api.MANIFEST).version) > api.ARCHIVE_VERSION:
            raise InvalidError(
                f"The archive is in format {found}, from a newer Buddy; this one reads formats up "
                f"to {api.ARCHIVE_VERSION}. Upgrade Buddy. {UNCHANGED}"
            )
        return _parsed(api.Manifest, text, api.MANIFEST)

    def _size(self, name: str, most_mb: int, remedy: str) -> int:
        """`zipfile` unpacks no more than this, but only by these two methods does it go slowly."""
        try:
            info = self._zip.getinfo(name)
        except KeyError:
            raise damaged(f"it lacks {name}") from None
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise damaged(f"{name} is packed by another method than Deflate")
        if info.file_size > most_mb * MEGABYTE:
            raise TooLargeError(f"In the archive, {name} is over {most_mb} MB. {remedy}")
        return info.file_size

    def _digest(self, name: str) -> str:
        """Reading a member to its end also checks its CRC."""
        digest = hashlib.sha256()
        with _reading(name), self.open(name) as member:
            while piece := member.read(MEGABYTE):
                digest.update(piece)
        return digest.hexdigest()


def _members(documents: Iterable[api.Archived]) -> Iterator[str]:
    return filter(
        None, (n for each in documents for n in (each.file, each.written, each.recording))
    )


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise damaged(f"{name} cannot be unpacked") from error


def _parsed(model: type[M], text: bytes, name: str) -> M:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise damaged(": ".join(filter(None, (name, place, first["msg"])))) from error


def damaged(cause: str) -> InvalidError:
    return InvalidError(f"The archive is damaged: {cause}. {UNCHANGED}")
