"""Finds a `nats-server` that is new enough, and gets one if the machine has none."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from buddy_cli.launcher.broker_sources import PROGRAM, Source, sources_for_this_machine
from buddy_shared.errors import SetupError
from buddy_shared.settings import Settings

Version = tuple[int, ...]

# Debian 12's build, and the oldest that Buddy is tested against.
OLDEST: Version = (2, 9, 10)
# The answer is immediate, except that macOS scans a new program before its first run.
VERSION_SECONDS = 30


def find_nats_server(
    settings: Settings,
    say: Callable[[str], None] = lambda _: None,
    *,
    sources: Sequence[Source] | None = None,
) -> Path:
    """Take the broker from the setting, PATH or the cache, or else download it into the cache."""
    if found := installed_nats_server(settings):
        return found
    cached = settings.cache / PROGRAM
    try:
        settings.cache.mkdir(parents=True, exist_ok=True)
        with FileLock(settings.cache / f"{PROGRAM}.lock"):
            if not _is_usable(cached):  # Another start may have got it while this one waited.
                _download(cached, sources_for_this_machine() if sources is None else sources, say)
    except OSError as error:
        raise SetupError(
            f"Cannot keep {PROGRAM} in {settings.cache}: {error.strerror}. "
            "Set BUDDY_CACHE to a folder that you can write to."
        ) from error
    return cached


def installed_nats_server(settings: Settings) -> Path | None:
    """The broker that `buddy up` would use, if it is here already. Downloads nothing."""
    if settings.nats_server:
        try:
            check_version(settings.nats_server)
        except SetupError as error:
            raise SetupError(f"{error} Correct BUDDY_NATS_SERVER, or unset it.") from error
        return settings.nats_server
    folders = [*(Path(entry).absolute() for entry in os.get_exec_path() if entry), settings.cache]
    return next(filter(_is_usable, (folder / PROGRAM for folder in folders)), None)


def check_version(program: Path) -> Version:
    """Ask a program for its version, and refuse it unless it is a broker that Buddy can use."""
    try:
        answer = subprocess.run(
            [program, "--version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=VERSION_SECONDS,
        )
    except OSError as error:
        raise SetupError(f"Cannot run {program}: {error.strerror}.") from error
    except subprocess.TimeoutExpired as error:
        raise SetupError(f"{program} did not answer --version.") from error
    stated = re.search(rb"nats-server: v(\d+)\.(\d+)\.(\d+)", answer.stdout)
    if not stated:
        raise SetupError(f"{program} is not a working {PROGRAM}: --version gave no version.")
    version = tuple(map(int, stated.groups()))
    if version < OLDEST:
        raise SetupError(
            f"{program} is version {_dotted(version)}, and Buddy needs {_dotted(OLDEST)} or newer."
        )
    return version


def _is_usable(program: Path) -> bool:
    try:
        check_version(program)
    except SetupError:
        return False
    return True


def _download(target: Path, sources: Sequence[Source], say: Callable[[str], None]) -> None:
    # Beside the target, so that the move is atomic. The name is fixed, so that what a killed
    # download left is cleared by the next; the caller holds the lock.
    workshop = target.with_suffix(".partial")
    failures = []
    for source in sources:
        say(f"Getting {PROGRAM} from {source.name}. This happens once.")
        shutil.rmtree(workshop, ignore_errors=True)
        workshop.mkdir()
        try:
            program = source.fetch(workshop)
            check_version(program)
            program.replace(target)
        except SetupError as error:
            failures.append(f"From {source.name}: {error}")
        else:
            return
        finally:
            shutil.rmtree(workshop, ignore_errors=True)
    remedy = (
        f"Install {PROGRAM} {_dotted(OLDEST)} or newer (https://nats.io/download), "
        "and put it on PATH or name it in BUDDY_NATS_SERVER."
    )
    raise SetupError("\n".join([f"Could not get {PROGRAM}.", *failures, remedy]))


def _dotted(version: Version) -> str:
    return ".".join(map(str, version))
