"""The two places that a broker is downloaded from: the system's packages, and its makers."""

import hashlib
import io
import platform
import shutil
import subprocess
import tarfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import httpx

from buddy_shared.errors import SetupError

PROGRAM = "nats-server"
RELEASE = "v2.11.17"
RELEASES_URL = "https://github.com/nats-io/nats-server/releases/download"
RELEASE_SYSTEMS = {"Linux": "linux", "Darwin": "darwin"}
RELEASE_CPUS = {"x86_64": "amd64", "amd64": "amd64", "aarch64": "arm64", "arm64": "arm64"}

# The package lists are tens of megabytes, and the line may be slow.
APT_SECONDS = 600
# The longest silence in a download, not its whole length.
SILENCE_SECONDS = 30

# The hooks maintain the system's own caches: they need root, and these lists are not for them.
APT_WITHOUT_HOOKS = """\
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
"""


class Source(Protocol):
    @property
    def name(self) -> str: ...

    def fetch(self, folder: Path) -> Path:
        """Put the program somewhere in an empty folder, or raise SetupError."""


def sources_for_this_machine() -> list[Source]:
    has_apt = shutil.which("apt-get") and shutil.which("dpkg")
    return [AptPackage(), MakersRelease()] if has_apt else [MakersRelease()]


class AptPackage:
    """Unpacks the package without installing it. apt checks it against the signed lists."""

    name = "the system's package archive"

    def fetch(self, folder: Path) -> Path:
        try:
            _run(folder, "apt-get", "download", PROGRAM)
        except SetupError:
            self._download_with_fresh_lists(folder)
        for package in folder.glob("*.deb"):
            _run(folder, "dpkg", "-x", package.name, "unpacked")
        for program in folder.glob(f"unpacked/**/*bin/{PROGRAM}"):
            if not program.is_symlink():
                return program
        raise SetupError(f"The package holds no {PROGRAM} program.")

    def _download_with_fresh_lists(self, folder: Path) -> None:
        """The system's lists may be empty or stale, and only root can renew those."""
        (folder / "lists/partial").mkdir(parents=True)
        (folder / "cache").mkdir()
        (folder / "apt.conf").write_text(APT_WITHOUT_HOOKS)
        apt = ["apt-get", "-c", "apt.conf"]
        apt += ["-o", f"Dir::State::Lists={folder}/lists", "-o", f"Dir::Cache={folder}/cache"]
        try:
            _run(folder, *apt, "update", "-o", "APT::Update::Error-Mode=any")
        except SetupError as update_failure:
            # One broken archive fails the update, though another may have the package.
            try:
                _run(folder, *apt, "download", PROGRAM)
            except SetupError as error:
                raise update_failure from error
        else:
            _run(folder, *apt, "download", PROGRAM)


@dataclass(frozen=True)
class MakersRelease:
    """The archive that the NATS project publishes, checked against its published checksum."""

    url: str = RELEASES_URL
    system: str = field(default_factory=platform.system)
    cpu: str = field(default_factory=platform.machine)

    name = "its makers' release on GitHub"

    def fetch(self, folder: Path) -> Path:
        if self.system not in RELEASE_SYSTEMS or self.cpu not in RELEASE_CPUS:
            raise SetupError(f"Buddy knows of no release for {self.system} on {self.cpu}.")
        build = f"{PROGRAM}-{RELEASE}-{RELEASE_SYSTEMS[self.system]}-{RELEASE_CPUS[self.cpu]}"
        archive = self._checked(f"{build}.tar.gz")
        program = folder / PROGRAM
        try:
            with tarfile.open(fileobj=io.BytesIO(archive)) as members:
                member = members.extractfile(f"{build}/{PROGRAM}")
                program.write_bytes(member.read() if member else b"")
        except (tarfile.TarError, KeyError) as error:
            raise SetupError(f"{build}.tar.gz holds no {PROGRAM} program.") from error
        program.chmod(0o755)
        return program

    def _checked(self, file: str) -> bytes:
        listed = [line.split() for line in self._get("SHA256SUMS").splitlines()]
        content = self._get(file)
        if [hashlib.sha256(content).hexdigest().encode(), file.encode()] not in listed:
            raise SetupError(f"{file} does not match its published checksum, so it was not used.")
        return content

    def _get(self, file: str) -> bytes:
        url = f"{self.url}/{RELEASE}/{file}"
        try:
            reply = httpx.get(url, follow_redirects=True, timeout=SILENCE_SECONDS)
        except (httpx.HTTPError, ImportError) as error:  # ImportError: a SOCKS proxy is set.
            raise SetupError(f"Cannot download {url}: {error}.") from error
        if not reply.is_success:
            raise SetupError(f"Cannot download {url}: HTTP {reply.status_code}.")
        return reply.content


def _run(folder: Path, *command: str) -> None:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=APT_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise SetupError(f"{command[0]} did not finish in {APT_SECONDS} seconds.") from error
    if done.returncode:
        complaints = done.stderr.strip().splitlines() or [f"status {done.returncode}"]
        cause = next((line for line in complaints if line.startswith("E: ")), complaints[-1])
        raise SetupError(f"{command[0]} failed: {cause.removeprefix('E: ').rstrip('.')}.")
