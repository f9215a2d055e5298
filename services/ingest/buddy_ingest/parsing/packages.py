"""Read the parts of a ZIP file within bounds. Nothing is unpacked to disk."""

import posixpath
import re
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from buddy_ingest.parsing.limits import MAX_TEXT_BYTES, MEGABYTE
from buddy_shared.errors import InvalidError, TooLargeError

MAX_PARTS = 200_000
# Python unpacks any other method without regard to the size that was asked for.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED = 0x1
# A large archive counts its parts in a record this near to its end.
_END_REACH = 66_000
_COUNT = re.compile(rb"PK\x06\x06.{28}(.{8})", re.DOTALL)
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
)


class Package:
    """`called` names the format in messages. All reads together may unpack `budget` bytes."""

    def __init__(self, path: Path, called: str, budget: int = MAX_TEXT_BYTES) -> None:
        self._called, self._budget, self._left = called, budget, budget
        if _stated_parts(path) > MAX_PARTS:
            raise TooLargeError(f"This {called} holds more than {MAX_PARTS:,} files.")
        with self._reading():
            self._archive = zipfile.ZipFile(path)
        self._parts = {_key(part.filename): part for part in self._archive.infolist()}

    @property
    def names(self) -> list[str]:
        return list(self._parts)

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._parts

    def check_size(self, *names: str) -> None:
        """Refuse at once if these parts would be too much."""
        if sum(self._parts[_key(name)].file_size for name in names if name in self) > self._left:
            raise TooLargeError(
                f"The text of this {self._called} unpacks to more than "
                f"{self._budget // MEGABYTE:,} MB. Add it in parts."
            )

    def read(self, name: str) -> bytes:
        if name not in self:
            raise self.damaged()
        part = self._parts[_key(name)]
        if part.flag_bits & _ENCRYPTED:
            raise InvalidError(f"This {self._called} has a password. Save a copy without it.")
        if part.compress_type not in _METHODS:
            raise InvalidError(
                f"This {self._called} is compressed in an unusual way. Save it again."
            )
        self.check_size(name)
        self._left -= part.file_size
        # A part that is longer than it says is cut there, and fails its checksum.
        with self._reading(), self._archive.open(part) as file:
            return file.read(part.file_size + 1)

    def damaged(self) -> InvalidError:
        return InvalidError(
            f"This {self._called} is damaged or cut short. Download or export it again."
        )

    def close(self) -> None:
        self._archive.close()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE:
            raise self.damaged() from None


def resolve(base: str, link: str) -> str:
    """Give the name of the part that a link in the part `base` leads to."""
    path = unquote(link.partition("#")[0].strip())
    return _key(posixpath.join(posixpath.dirname(base), path) if path else base)


def _key(name: str) -> str:
    """Packages are made on systems that overlook case, and their links rely on that."""
    plain = posixpath.normpath(name.replace("\\", "/")).lstrip("/")
    return unicodedata.normalize("NFC", plain).lower()


def _stated_parts(path: Path) -> int:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _END_REACH, 0))
        counts = _COUNT.findall(file.read())
    return int.from_bytes(counts[-1], "little") if counts else 0
