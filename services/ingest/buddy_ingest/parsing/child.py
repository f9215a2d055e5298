"""The process that `sandbox` starts: it reads one job, and writes its result or a reason."""

import contextlib
import ctypes
import json
import os
import resource
import select
import signal
import sys
import threading
from pathlib import Path
from typing import NamedTuple

from buddy_ingest.parsing.pdf.scanned import Scans
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.ingest import DocumentKind
from buddy_shared.contracts.records import DateOrder
from buddy_shared.errors import InvalidError

REFUSED, OUT_OF_MEMORY, ORPHANED = 65, 66, 67

_MEGABYTE = 1 << 20
_WATCH_SECONDS = 0.02
_PR_SET_PDEATHSIG = 1
_STANDARD_INPUT = 0


class Job(NamedTuple):
    path: str
    filename: str
    kind: DocumentKind
    memory_mb: int
    dates: DateOrder | None = None
    room: int | None = None
    scans: str | None = None
    # The number of a page to draw, and its quarter turns. With none, the file is read.
    picture: tuple[int, int] | None = None


def main() -> None:
    status = _work()
    sys.stdout.flush()
    os._exit(status)  # Freeing a book's objects one by one would only keep its reader waiting.


def _work() -> int:
    # Ctrl-C then ends this process by its signal, which the parent tells from a crash.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    job = Job(*json.loads(sys.stdin.buffer.readline()))
    _confine(job.memory_mb)
    # A fork that reads half of a PDF has half the memory. If that is too little, it leaves its
    # pages to this process.
    os.register_at_fork(after_in_child=lambda: _confine(job.memory_mb // 2))
    try:
        status, output = 0, _result(job)
    except InvalidError as error:
        status, output = REFUSED, str(error).encode(errors="replace")
    except MemoryError:
        return OUT_OF_MEMORY
    if _peak_megabytes() > job.memory_mb:
        return OUT_OF_MEMORY
    sys.stdout.buffer.write(output)
    return status


# The parsers are imported late, to keep them out of the parent, which imports this module.


def _result(job: Job) -> bytes:
    if job.picture:
        from buddy_ingest.parsing.pdf.pictures import draw

        return draw(Path(job.path), *job.picture)
    return _read(job).model_dump_json().encode()


def _read(job: Job) -> Model:
    if job.kind == "log":
        from buddy_ingest.parsing.logs.reader import read_log

        return read_log(Path(job.path), job.filename, job.dates, job.room)
    from buddy_ingest.parsing.readers import read

    scans = Scans.model_validate_json(Path(job.scans).read_bytes()).pages if job.scans else {}
    return read(Path(job.path), job.filename, job.kind, scans)


def _confine(memory_mb: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        # The kernel's two guards hold even when native code keeps the watcher from running.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
        # Address space runs well ahead of memory in use. The slack lets the watcher act first,
        # since PDFium meets a refused allocation with what looks like any other crash.
        ceiling = (3 * memory_mb + 512) * _MEGABYTE
        with contextlib.suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_AS, (ceiling, ceiling))
    threading.Thread(target=_watch, args=[memory_mb], daemon=True).start()


def _watch(memory_mb: int) -> None:
    """Exit once memory passes its cap, or the parent's end of standard input closes."""
    while _peak_megabytes() <= memory_mb:
        if select.select([_STANDARD_INPUT], [], [], _WATCH_SECONDS)[0]:
            os._exit(ORPHANED)
    os._exit(OUT_OF_MEMORY)


def _peak_megabytes() -> float:
    if sys.platform == "linux":
        # Here getrusage would count the parent's memory too, from before the exec.
        status = Path("/proc/self/status").read_bytes()
        return int(status.partition(b"VmHWM:")[2].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _MEGABYTE


if __name__ == "__main__":
    main()
