"""Take the conversations out of the ZIP archive that ChatGPT sends."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from buddy_ingest.parsing.limits import MAX_UNPACKED_BYTES
from buddy_shared.errors import InvalidError, TooLargeError, UnsupportedError

# A large export comes in numbered parts.
_CONVERSATIONS = re.compile(r"(?:.*/)?conversations(?:-\d+)?\.json")


def conversation_files(path: Path) -> Iterator[bytes]:
    """Nothing is unpacked to disk, so the names in the archive cannot lead anywhere."""
    try:
        with zipfile.ZipFile(path) as archive:
            parts = [each for each in archive.infolist() if _CONVERSATIONS.fullmatch(each.filename)]
            if not parts:
                raise UnsupportedError(
                    "This ZIP archive has no conversations.json, so it is not ChatGPT's export. "
                    "Unpack it, and add the files that it holds."
                )
            if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
                raise TooLargeError(
                    "This archive's conversations unpack to more than "
                    f"{MAX_UNPACKED_BYTES / 1e6:,.0f} MB. Unpack it, and add them in parts."
                )
            for part in sorted(parts, key=lambda each: each.filename):
                # Other methods are unpacked whole, whatever size the archive states.
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise UnsupportedError(
                        "This ZIP archive is packed by an unusual method. "
                        "Unpack it, and add conversations.json."
                    )
                with archive.open(part) as file:
                    yield file.read(part.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InvalidError(
            "This ZIP archive is damaged or has a password. Download the export again."
        ) from None
