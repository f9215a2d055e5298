"""Finds Tesseract, and runs it within bounds."""

import asyncio
import math
import os
import re
import resource
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from subprocess import DEVNULL, PIPE
from xml.etree.ElementTree import ParseError

from buddy_ingest.ocr.hocr import read_hocr
from buddy_ingest.parsing.pdf.scanned import Scan
from buddy_ingest.parsing.sandbox import STOP_SIGNALS
from buddy_shared.settings import Settings

PROGRAM = "tesseract"
_ORIENTATION = "osd"
_NO_LANGUAGES = frozenset({_ORIENTATION, "equ", "snum"})
# Each language slows every page, so a full set is not taken as a wish to use them all.
_MOST_UNASKED = 3
_ANSWER_SECONDS = 30
_NICENESS = 10
_POINTS_PER_INCH = 72


class TesseractError(Exception):
    """Its message is a sentence for the user."""


@dataclass(frozen=True)
class Tesseract:
    program: str
    languages: str
    seconds: float
    memory_mb: int

    @classmethod
    async def find(cls, settings: Settings) -> "Tesseract":
        """Raise `TesseractError`, with the remedy, if OCR cannot be done as the settings ask."""
        if not settings.ocr:
            raise TesseractError("OCR is off. Set BUDDY_OCR=true, and restart Buddy.")
        if not (program := shutil.which(PROGRAM)):
            raise TesseractError(
                "Install Tesseract (`apt install tesseract-ocr` or `brew install tesseract`), "
                "and Buddy will read them."
            )
        memory_mb = settings.parse_memory_mb
        listing = await _run([program, "--list-langs"], b"", _ANSWER_SECONDS, memory_mb)
        installed = set(re.findall(r"(?m)^\w+$", listing.decode(errors="replace"))) - _NO_LANGUAGES
        usual = sorted(installed, key=lambda name: (name == "eng", name))
        unasked = usual if 0 < len(usual) <= _MOST_UNASKED else ["eng"]
        wanted = settings.ocr_languages.split("+") if settings.ocr_languages else unasked
        if missing := [name for name in wanted if name not in installed]:
            package = f"tesseract-ocr-{missing[0].replace('_', '-').lower()}"
            raise TesseractError(
                f"Tesseract lacks the language {missing[0]}. Install it (`apt install {package}` "
                "or `brew install tesseract-lang`), or change BUDDY_OCR_LANGUAGES."
            )
        return cls(program, "+".join(wanted), settings.parse_seconds, memory_mb)

    async def read(self, picture: bytes, turns: int) -> Scan:
        hocr = await self._look(picture, "-l", self.languages, "-c", "tessedit_create_hocr=1")
        try:
            return await asyncio.to_thread(read_hocr, hocr, _scale_of(picture), turns)
        except (ParseError, LookupError, ValueError):
            raise TesseractError("Tesseract gave an answer that cannot be read.") from None

    async def turns_needed(self, picture: bytes) -> int:
        """Give the quarter turns clockwise that set a page upright, or 0 if that is not known."""
        try:
            report = await self._look(picture, "-l", _ORIENTATION, "--psm", "0")
        except TesseractError:
            return 0
        found = re.search(rb"Rotate: (\d+)", report)
        return int(found[1]) // 90 % 4 if found else 0

    async def _look(self, picture: bytes, *options: str) -> bytes:
        dots = str(round(_scale_of(picture) * _POINTS_PER_INCH))
        command = [self.program, "stdin", "stdout", "--dpi", dots, *options]
        return await _run(command, picture, self.seconds, self.memory_mb)


def is_at_hand(settings: Settings) -> bool:
    return settings.ocr and bool(shutil.which(PROGRAM))


def _scale_of(picture: bytes) -> float:
    return float(picture[:100].split(b"\n")[1].removeprefix(b"#"))


async def _run(command: list[str], given: bytes, seconds: float, memory_mb: int) -> bytes:
    # Its threads spend more time waiting for each other than they save.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment
        )
    except (FileNotFoundError, PermissionError) as error:
        raise TesseractError(f"Tesseract cannot be run: {error.strerror}.") from None
    try:
        _confine(process.pid, seconds, memory_mb)
        async with asyncio.timeout(seconds):
            output, _ = await process.communicate(given)
    except TimeoutError:
        raise TesseractError(f"Tesseract took more than {seconds:g} seconds.") from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode in STOP_SIGNALS:
        raise InterruptedError("Tesseract was stopped before it had finished.")
    if process.returncode:
        raise TesseractError(f"Tesseract failed with status {process.returncode}.")
    return output


def _confine(pid: int, seconds: float, memory_mb: int) -> None:
    """The kernel's limits hold even if this service is killed."""
    with suppress(OSError, ValueError):  # It has ended, or lower limits are in force.
        os.setpriority(os.PRIO_PROCESS, pid, _NICENESS)
    if sys.platform == "linux":
        limits = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: math.ceil(seconds) + 1,
            resource.RLIMIT_AS: (memory_mb + 512) << 20,
        }
        for kind, limit in limits.items():
            with suppress(OSError, ValueError):
                resource.prlimit(pid, kind, (limit, limit))
