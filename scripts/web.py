"""Builds and checks the web app. It needs only the standard library, as the wheel's build runs it.

python scripts/web.py          build it, if its sources have changed
python scripts/web.py lint     make the API's types from docs/openapi.json, then lint
"""

import hashlib
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from node import NoNodeError, with_node

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "web"
BUILT = ROOT / "services/gateway/buddy_gateway/web"
TYPES = WEB / "src/api/schema.d.ts"


def npm(*arguments: str, folder: Path = WEB, given: str = "") -> None:
    command = ["npm", "--loglevel=error", "--no-update-notifier", *arguments]
    subprocess.run(command, cwd=folder, env=with_node(), input=given.encode(), check=True)


def install(folder: Path = WEB) -> None:
    stamp, wanted = folder / "node_modules/.from", _digest([folder / "package-lock.json"])
    if not _holds(stamp, wanted):
        npm("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)
        stamp.write_text(wanted)


def build() -> None:
    sources = [*WEB.glob("*"), *WEB.glob("public/**/*"), *WEB.glob("src/**/*")]
    stamp, wanted = BUILT / ".from", _digest(each for each in sources if each != TYPES)
    if not _holds(stamp, wanted):
        print("Building the web app.", flush=True)
        install()
        npm("run", "--silent", "build")
        stamp.write_text(wanted)


def lint() -> None:
    install()
    npm("run", "types", given=(ROOT / "docs/openapi.json").read_text(encoding="utf-8"))
    npm("run", "lint")


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, paths)):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def _holds(stamp: Path, wanted: str) -> bool:
    return stamp.is_file() and stamp.read_text() == wanted


if __name__ == "__main__":
    try:
        lint() if sys.argv[1:] == ["lint"] else build()
    except NoNodeError as error:
        sys.exit(str(error))
    except subprocess.CalledProcessError:
        sys.exit("npm failed on the web app, for the reason above.")
