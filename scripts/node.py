"""Finds Node, or gets it once, without root: from conda-forge, or else the makers' release."""

import hashlib
import io
import os
import platform
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from urllib.request import urlopen

OWN = Path(__file__).resolve().parent.parent / "web/.node"
RELEASES = "https://nodejs.org/dist/latest-v22.x"
SYSTEMS = {"Linux": "linux", "Darwin": "darwin"}
MACHINES = {"x86_64": "x64", "aarch64": "arm64", "arm64": "arm64"}
TIMEOUT_SECONDS = 60


class NoNodeError(Exception):
    pass


def with_node(own: Path = OWN, releases: str = RELEASES) -> dict[str, str]:
    """Give an environment whose PATH has npm and a Node that Vite runs on."""
    usual = os.environ.get("PATH", os.defpath)
    extended = f"{own / 'bin'}{os.pathsep}{usual}"
    if _serves(usual):
        return dict(os.environ)
    if not _serves(extended):
        print("Getting Node, which builds the web app. This is done once.", flush=True)
        shutil.rmtree(own, ignore_errors=True)
        try:
            if not _from_conda_forge(own):
                _from_its_makers(own, releases)
            if not _serves(extended):
                raise ValueError("it does not run on this system")
        except (OSError, ValueError, tarfile.TarError) as error:
            raise NoNodeError(
                f"Could not get Node: {error}. Install Node 22 or newer, with npm, and try again."
            ) from error
    return os.environ | {"PATH": extended}


def _serves(path: str) -> bool:
    if not ((node := shutil.which("node", path=path)) and shutil.which("npm", path=path)):
        return False
    said = subprocess.run([node, "--version"], capture_output=True, text=True, check=False).stdout
    version = tuple(map(int, re.findall(r"\d+", said)[:2]))
    return (20, 19) <= version < (21,) or version >= (22, 12)


def _from_conda_forge(own: Path) -> bool:
    create = ["micromamba", "create", "-qy", "-p", str(own), "-c", "conda-forge", "nodejs=22"]
    return bool(shutil.which("micromamba")) and subprocess.run(create, check=False).returncode == 0


def _from_its_makers(own: Path, releases: str) -> None:
    kind = f"{SYSTEMS.get(platform.system())}-{MACHINES.get(platform.machine())}"
    listed = _fetch(f"{releases}/SHASUMS256.txt").decode()
    if not (found := re.search(rf"^(\w+) +(node-v[\d.]+-{kind})\.tar\.gz$", listed, re.MULTILINE)):
        raise ValueError(f"there is no release for {platform.system()} on {platform.machine()}")
    checksum, name = found.groups()
    archive = _fetch(f"{releases}/{name}.tar.gz")
    if hashlib.sha256(archive).hexdigest() != checksum:
        raise ValueError("the download does not match its checksum")
    shutil.rmtree(own, ignore_errors=True)
    with (
        tempfile.TemporaryDirectory(dir=own.parent) as scratch,
        tarfile.open(fileobj=io.BytesIO(archive)) as tar,
    ):
        # Before 3.11.4 there is no filter.
        tar.extraction_filter = getattr(tarfile, "data_filter", None)
        tar.extractall(scratch)
        (Path(scratch) / name).rename(own)


def _fetch(url: str) -> bytes:
    with urlopen(url, timeout=TIMEOUT_SECONDS) as reply:
        content: bytes = reply.read()
    return content
