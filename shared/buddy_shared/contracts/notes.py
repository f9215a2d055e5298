"""What a folder of exported notes records of itself, so that a later export can tell edits."""

import hashlib

from buddy_shared.contracts.base import Model

# Obsidian does not show a file whose name begins with a dot.
RECEIPT = ".buddy.json"
FORMAT = 1


class Receipt(Model):
    """`files` has the digest of each as Buddy wrote it, by its path within the folder."""

    format: int = FORMAT
    space: str
    document_id: str
    files: dict[str, str]


def digest(content: bytes) -> str:
    """Git or a sync may change the line ends, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()
