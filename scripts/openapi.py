"""Writes docs/openapi.json, unless a program written against the one there would break."""

import json
import sys
from pathlib import Path

from api_breaks import Json, breaks
from buddy_gateway.api import build_api
from buddy_shared.bus.client import Bus
from buddy_shared.settings import Settings

COMMAND = ".venv/bin/python scripts/openapi.py"
DOCUMENT = Path(__file__).resolve().parent.parent / "docs" / "openapi.json"


def offered() -> Json:
    settings = Settings(_env_file=None)
    return build_api(Bus("gateway", settings), settings).openapi()


def promised() -> Json:
    document: Json = json.loads(DOCUMENT.read_text(encoding="utf-8"))
    return document


def text(value: object, depth: int = 3) -> str:
    """One line for each operation and each schema."""
    if not (depth and isinstance(value, dict)):
        return json.dumps(value, ensure_ascii=False)
    entries = (f"{json.dumps(key)}: {text(each, depth - 1)}" for key, each in value.items())
    return "{\n" + ",\n".join(entries) + "\n}"


if __name__ == "__main__":
    if found := breaks(promised(), now := offered()):
        sys.exit("\n".join(["These changes would break programs:", *found]))
    DOCUMENT.write_text(text(now) + "\n", encoding="utf-8")
