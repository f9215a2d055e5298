"""Saves an archive and a data folder of today's format, which every later version must open.

Run it once, when the format's number has been raised: `python -m scripts.format_fixture`.
"""

import json
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from buddy_cli.launcher.data_format import FILE, FORMAT
from tests.support.buddy import Buddy
from tests.support.spaces import furnish, given

TARGET = Path(__file__).resolve().parent.parent / "tests" / "formats" / str(FORMAT)
# The rest is logs, locks and the broker's password.
STORES = (FILE, "broker/jetstream", "chat", "graph", "ingest", "mindmap", "profile", "retrieve")


def main() -> None:
    if TARGET.exists():
        sys.exit(f"{TARGET} exists, and a released format's fixture is never replaced.")
    with TemporaryDirectory() as scratch:
        with Buddy(Path(scratch)) as buddy:
            furnish(buddy)
            expected, archive = given(buddy), buddy.request("GET", "/api/export").content
        TARGET.mkdir(parents=True)
        (TARGET / "given.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")
        (TARGET / "archive.zip").write_bytes(archive)
        with tarfile.open(TARGET / "data.tar.xz", "w:xz") as packed:
            for name in STORES:
                packed.add(buddy.data / name, name, filter=_packed)


def _packed(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    """Without its owner, and without the room that ingest sets aside for a full disk."""
    ownerless = member.replace(uid=0, gid=0, uname="", gname="", deep=False)
    return None if member.name == "ingest/reserve" else ownerless


if __name__ == "__main__":
    main()
