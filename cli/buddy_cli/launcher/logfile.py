"""A log that cannot fill the disk: NAME.log, and the stretch before it in NAME.log.1."""

from contextlib import suppress
from pathlib import Path

# Days of ordinary use, and still quick to open in an editor.
MAX_LOG_BYTES = 5_000_000


def append(log: Path, line: bytes, *, max_bytes: int = MAX_LOG_BYTES) -> None:
    """Add a line. The file is opened anew each time, so the user may delete it at any moment."""
    # A lost line is better than a service that blocks on its output because the disk is full.
    with suppress(OSError):
        if not log.exists():
            log.parent.mkdir(parents=True, exist_ok=True)
        elif log.stat().st_size + len(line) > max_bytes:
            log.replace(log.with_name(f"{log.name}.1"))
        with log.open("ab") as file:
            file.write(line)
