"""Take the conversations out of the ZIP archive that ChatGPT sends."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from buddy_ingest.parsing.limits import MAX_UNPACKED_BYTES
from buddy_ingest.parsing.packages import Package
from buddy_shared.errors import UnsupportedError

# A large export comes in numbered parts.
_CONVERSATIONS = re.compile(r"(?:.*/)?conversations(?:-\d+)?\.json")


def conversation_files(path: Path) -> Iterator[bytes]:
    with closing(Package(path, "ZIP archive", MAX_UNPACKED_BYTES)) as archive:
        parts = sorted(filter(_CONVERSATIONS.fullmatch, archive.names))
        if not parts:
            raise UnsupportedError(
                "This ZIP archive has no conversations.json, so it is not ChatGPT's export. "
                "Unpack it, and add the files that it holds."
            )
        archive.check_size(*parts)
        yield from map(archive.read, parts)
