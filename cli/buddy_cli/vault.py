"""Brings a folder of exported notes up to date, and leaves alone what the user wrote there."""

import io
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Self
from zipfile import BadZipFile, ZipFile

from buddy_cli.saving import write_whole
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.notes import FORMAT, RECEIPT, Receipt, digest
from buddy_shared.errors import BuddyError, ConflictError, InvalidError


class Update(Model):
    """`kept` are the user's own versions of notes that Buddy would have changed or removed."""

    folder: Path
    written: list[str]
    removed: list[str]
    kept: list[str]
    unchanged: int


@dataclass(frozen=True)
class Export:
    name: str
    receipt: Receipt
    files: dict[str, bytes]

    @classmethod
    def unpacked(cls, content: bytes) -> Self:
        try:
            with ZipFile(io.BytesIO(content)) as archive:
                (name,) = {each.partition("/")[0] for each in archive.namelist()}
                receipt = _checked(archive.read(f"{_inside(name)}/{RECEIPT}"))
                return cls(name, receipt, {p: archive.read(f"{name}/{p}") for p in receipt.files})
        except (BadZipFile, KeyError, ValueError) as error:
            raise BuddyError("The reply is not a folder of Buddy's notes. Check --url.") from error


def update(vault: Path, export: Export, *, force: bool = False) -> Update:
    """With `force`, edited notes are replaced. No edited note is ever removed."""
    folder = vault / export.name
    try:
        return _update(folder, export, force=force)
    except OSError as error:
        raise InvalidError(f"Cannot write {error.filename or folder}: {error.strerror}.") from error


def _update(folder: Path, export: Export, *, force: bool) -> Update:
    before, now = _earlier(folder, export.receipt), dict(export.receipt.files)
    written, removed, kept = [], [], []
    # Removals first: where case does not count, a renamed note may be the same file.
    for path in sorted(before.keys() - now.keys()):
        if (found := _digest_of(folder / path)) == before[path]:
            (folder / path).unlink()
            removed.append(path)
        elif found:
            kept.append(path)
    for path, content in export.files.items():
        found = _digest_of(folder / path)
        if found == now[path]:
            continue
        if force or found in (None, before.get(path)):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            write_whole([content], folder / path)
            written.append(path)
        elif before.get(path) != now[path]:
            kept.append(path)
            # So the next export, too, says that this note is behind.
            now[path] = before.get(path, "")
    receipt = export.receipt.model_copy(update={"files": now})
    write_whole([receipt.model_dump_json().encode()], folder / RECEIPT)
    unchanged = len(now.keys() - {*written, *kept})
    return Update(folder=folder, written=written, removed=removed, kept=kept, unchanged=unchanged)


def _earlier(folder: Path, new: Receipt) -> dict[str, str]:
    """With no receipt, every file that is there counts as the user's."""
    if not (file := folder / RECEIPT).exists():
        return {}
    try:
        old = _checked(file.read_bytes())
    except ValueError as error:
        raise InvalidError(f"{file} is damaged. Delete it, and no note will be lost.") from error
    if (old.space, old.document_id) != (new.space, new.document_id):
        raise ConflictError(
            f"{folder} has the notes of another document or space. Rename it, or change --to."
        )
    return old.files


def _checked(content: bytes) -> Receipt:
    receipt = Receipt.model_validate_json(content)
    if receipt.format > FORMAT:
        raise ConflictError("Those notes are from a newer Buddy. Upgrade this one.")
    for path in receipt.files:
        _inside(path)
    return receipt


def _inside(path: str) -> str:
    """Windows reads a path in the most ways."""
    read = PureWindowsPath(path)
    if read.anchor or ".." in read.parts or not read.parts or "\0" in path:
        raise ValueError(f"{path!r} is outside the folder")
    return path


def _digest_of(file: Path) -> str | None:
    return digest(file.read_bytes()) if file.exists() else None
