"""Parse a file in a child process, so that a hang or a crash fails that file alone."""

import asyncio
import json
import os
import re
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import FileIO
from pathlib import Path
from typing import TypeVar

import structlog

from buddy_ingest.parsing import child
from buddy_shared.contracts.books import Book
from buddy_shared.contracts.ingest import DocumentKind
from buddy_shared.contracts.records import DateOrder, Log
from buddy_shared.errors import InvalidError
from buddy_shared.nursery.client import Child, Nursery

log = structlog.get_logger()

T = TypeVar("T")

_LOGGED_LINES = 40
# Of a traceback, the places and the error's type. Its message may quote the file.
_TRACEBACK = re.compile(r'^  File ".+", line \d+, in \S+$|^[\w.]+(?:Error|Exception)\b', re.M)
# These come from a service that is being stopped, or a system that is short of memory. They say
# nothing of the file.
STOP_SIGNALS = (-signal.SIGINT, -signal.SIGTERM, -signal.SIGHUP, -signal.SIGKILL)
# Files come in runs. Between them, the parsers' memory is given back.
_WARM_SECONDS = 120


def warm_parsers() -> Nursery:
    readers = ["buddy_ingest.parsing.readers", "buddy_ingest.parsing.logs.reader"]
    return Nursery([child.__name__, *readers], idle_seconds=_WARM_SECONDS)


async def parse_file(
    parsers: Nursery,
    path: Path,
    filename: str,
    kind: DocumentKind,
    *,
    seconds: float,
    memory_mb: int,
    dates: DateOrder | None = None,
    room: int | None = None,
    scans: Path | None = None,
) -> Book | Log:
    """Give what the file holds, or raise `InvalidError` with a reason for the user.

    Any other error is no fault of the file, and the parse may be tried again.
    """
    job = child.Job(
        str(path), filename, kind, memory_mb, dates, room, str(scans) if scans else None
    )
    output = await _result(parsers, job, seconds)
    if kind == "log":
        return await asyncio.to_thread(Log.model_validate_json, output)
    return await asyncio.to_thread(Book.model_validate_json, output)


async def draw_page(
    parsers: Nursery, path: Path, page: int, turns: int, *, seconds: float, memory_mb: int
) -> bytes:
    """Give a picture of a PDF's page, or fail as `parse_file` does."""
    job = child.Job(str(path), "", "pdf", memory_mb, picture=(page, turns))
    return await _result(parsers, job, seconds)


async def _result(parsers: Nursery, job: child.Job, seconds: float) -> bytes:
    Path(job.path).stat()  # noqa: ASYNC240 - a missing file must not be blamed on the parser
    try:
        async with asyncio.timeout(seconds):
            status, output, errors = await _run(parsers, job)
    except TimeoutError:
        raise InvalidError(
            f"Reading this file took more than {seconds:g} seconds. "
            "Split it, or raise BUDDY_PARSE_SECONDS and add it again."
        ) from None
    if status == 0:
        return output
    if status == child.REFUSED:
        raise InvalidError(output.decode())
    if status == child.OUT_OF_MEMORY:
        raise InvalidError(
            f"Reading this file took more than {job.memory_mb} MB of memory. "
            "Split it, or raise BUDDY_PARSE_MEMORY_MB and add it again."
        )
    if status in STOP_SIGNALS:
        raise InterruptedError("The parser was stopped before it had finished.")
    places = _TRACEBACK.findall(errors.decode(errors="replace"))[-_LOGGED_LINES:]
    log.error("parser crashed", status=status, exception="\n".join(places))
    raise InvalidError(
        "The parser crashed on this file, which may be damaged. Export it again, and add the copy."
    )


async def _run(parsers: Nursery, job: child.Job) -> tuple[int, bytes, bytes]:
    with ExitStack() as ours, ExitStack() as theirs:
        their_input, orders = _pipe(theirs, ours)
        (output, their_output), (errors, their_errors) = _pipe(ours, theirs), _pipe(ours, theirs)
        # The pipe stays open: its closing tells the child that this process is gone.
        orders.write(json.dumps(job).encode() + b"\n")
        streams = (their_input.fileno(), their_output.fileno(), their_errors.fileno())

        def start() -> Child:
            with theirs:
                return parsers.start(child.__name__, [], streams)

        starting = _on_own_thread(start)
        hearing = asyncio.gather(*(_on_own_thread(each.readall) for each in (output, errors)))
        try:
            status = await _on_own_thread((await asyncio.shield(starting)).wait)
        finally:
            (process := await starting).send_signal(signal.SIGKILL)
            await _on_own_thread(process.wait)
            written, complaints = await hearing
        return status, written, complaints


def _pipe(reader: ExitStack, writer: ExitStack) -> tuple[FileIO, FileIO]:
    reading, writing = os.pipe()
    return reader.enter_context(FileIO(reading, "r")), writer.enter_context(FileIO(writing, "w"))


def _on_own_thread(wait: Callable[[], T]) -> asyncio.Future[T]:
    """The loop's own threads are few, and the catalogue's writes need them."""
    pool = ThreadPoolExecutor(1)
    waited = asyncio.wrap_future(pool.submit(wait))
    pool.shutdown(wait=False)
    return waited
