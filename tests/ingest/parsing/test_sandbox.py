import asyncio
import contextlib
import os
import signal
import sys
from functools import partial

import psutil
import pytest

from buddy_ingest.parsing import sandbox
from buddy_ingest.parsing.readers import read
from buddy_shared.errors import InvalidError
from tests.support.pdfs import make_pdf
from tests.support.processes import words_of

ROOMY = {"seconds": 120, "memory_mb": 1024}


@pytest.fixture(scope="module")
def parse_file():
    with contextlib.closing(sandbox.warm_parsers()) as parsers:
        yield partial(sandbox.parse_file, parsers)


@pytest.fixture
def endless(tmp_path):
    """A file whose reader waits for ever."""
    os.mkfifo(tmp_path / "pipe")
    return tmp_path / "pipe"


async def parser_of(pid):
    while True:
        for process in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                # The second thread is the watcher, so the child has taken its job.
                if "buddy_ingest.parsing.child" in words_of(process) and process.num_threads() > 1:
                    return process
        await asyncio.sleep(0.02)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_the_child_gives_the_same_book_as_reading_in_process(parse_file, tmp_path):
    path = tmp_path / "upload"
    path.write_bytes(make_pdf([["A <b>tide</b> turns."]]))
    name = "-marée\n潮.pdf"
    assert await parse_file(path, name, "pdf", **ROOMY) == read(path, name, "pdf")


async def test_a_pdf_that_is_read_in_halves_keeps_its_pages_in_order(parse_file, tmp_path):
    told = [f"The tide of day {'x' * day}y turns." for day in range(41)]
    (tmp_path / "upload").write_bytes(make_pdf([[sentence] for sentence in told]))
    book = await parse_file(tmp_path / "upload", "a.pdf", "pdf", **ROOMY)
    assert [page.text for page in book.pages] == told


async def test_a_refusal_reaches_the_caller_with_its_reason(parse_file, tmp_path):
    (tmp_path / "upload").write_text("Words.")
    with pytest.raises(InvalidError, match="not a PDF"):
        await parse_file(tmp_path / "upload", "a.pdf", "pdf", **ROOMY)


async def test_a_missing_file_is_not_blamed_on_the_user(parse_file, tmp_path):
    with pytest.raises(FileNotFoundError):
        await parse_file(tmp_path / "gone", "a.pdf", "pdf", **ROOMY)


async def test_a_slow_parse_names_the_time_setting(parse_file, endless):
    with pytest.raises(InvalidError, match=r"0\.5 seconds.*BUDDY_PARSE_SECONDS"):
        await parse_file(endless, "a.txt", "text", seconds=0.5, memory_mb=1024)


@pytest.mark.parametrize("megabytes", [150, 4000], ids=["watched", "refused by the kernel"])
async def test_a_greedy_parse_names_the_memory_setting(parse_file, tmp_path, megabytes):
    with (tmp_path / "upload").open("wb") as file:
        file.write(b"BEGIN:VCALENDAR")
        file.truncate(megabytes << 20)
    with pytest.raises(InvalidError, match=r"100 MB.*BUDDY_PARSE_MEMORY_MB"):
        await parse_file(tmp_path / "upload", "a.ics", "log", seconds=120, memory_mb=100)


@pytest.mark.parametrize(
    ("cause", "error", "reason"),
    [
        (signal.SIGSEGV, InvalidError, "crashed"),
        (signal.SIGTERM, InterruptedError, "stopped"),
        (signal.SIGKILL, InterruptedError, "stopped"),
    ],
)
async def test_a_crash_fails_the_file_and_a_shutdown_does_not(
    parse_file, endless, cause, error, reason
):
    parse = asyncio.create_task(parse_file(endless, "a.txt", "text", **ROOMY))
    (await parser_of(os.getpid())).send_signal(cause)
    with pytest.raises(error, match=reason):
        await parse


async def test_cancelling_ends_the_child(parse_file, endless):
    parse = asyncio.create_task(parse_file(endless, "a.txt", "text", **ROOMY))
    parser = await parser_of(os.getpid())
    parse.cancel()
    with pytest.raises(asyncio.CancelledError):
        await parse
    assert not is_alive(parser)


async def test_the_child_ends_when_its_parent_is_killed(endless):
    script = (
        "import asyncio, pathlib, sys; from buddy_ingest.parsing.sandbox import *; "
        "job = warm_parsers(), pathlib.Path(sys.argv[1]), 'a', 'text'; "
        "asyncio.run(parse_file(*job, seconds=99, memory_mb=999))"
    )
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", script, endless)
    parser = await parser_of(parent.pid)
    parent.kill()
    await parent.wait()
    _, alive = await asyncio.to_thread(psutil.wait_procs, [parser], 5)
    assert not any(map(is_alive, alive))
