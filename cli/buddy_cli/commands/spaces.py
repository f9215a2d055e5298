"""`buddy export`, `import` and `forget`."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated
from zipfile import BadZipFile, ZipFile

import typer
from rich import filesize

from buddy_cli import terminal
from buddy_cli.commands.adding import follow
from buddy_cli.commands.options import Force, Json, Space, Url, Yes, connect
from buddy_cli.saving import free_target
from buddy_shared.contracts.access import Grant
from buddy_shared.contracts.ingest import Documents
from buddy_shared.contracts.spaces import MANIFEST, Forgotten, Imported, Manifest
from buddy_shared.errors import ForbiddenError, InvalidError


def export(
    file: Annotated[
        Path | None,
        typer.Argument(help="Where to write it.", show_default="buddy-SPACE-DATE.zip"),
    ] = None,
    force: Force = False,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Write a space's files, notes, chats and history to one archive."""
    client = connect(url, space)
    name = f"buddy-{client.space}-{datetime.now(UTC).astimezone().date()}.zip"
    target = free_target(file, name, force=force)
    client.download("/api/export", target)
    manifest = _manifest(target)
    if as_json:
        terminal.show_json(manifest)
    else:
        held = terminal.counted(len(manifest.documents), "document")
        size = filesize.decimal(target.stat().st_size)
        terminal.say(f"Wrote {target} ({size}): {held}, with your notes, chats and history.")


def import_archive(
    file: Annotated[Path, typer.Argument(help="An archive from `buddy export`.")],
    wait: Annotated[bool, typer.Option(help="Follow each document until it is ready.")] = True,
    url: Url = None,
    space: Annotated[
        str | None,
        typer.Option(help="Where to put it.", show_default="the space that it came from"),
    ] = None,
    as_json: Json = False,
) -> None:
    """Restore an archive. What the space has already stays as it is."""
    own = None
    # Buddy itself says what is wrong with an archive that cannot be read here.
    with suppress(OSError, BadZipFile, KeyError, ValueError, RuntimeError):
        own = _manifest(file).space
    client = connect(url, space or own)
    if own and not space and not (grant := client.get(Grant, "/api/access")).covers(own):
        raise ForbiddenError(
            f"The archive is of the space {own!r}, which the token {grant.name!r} is not for. "
            f"Name another, as with --space {grant.home}."
        )
    imported = client.send_archive(file)
    if wait:
        ended = [follow(client, each, quietly=as_json) for each in imported.documents]
        imported = imported.model_copy(update={"documents": ended})
    if as_json:
        terminal.show_json(imported)
    else:
        terminal.say(_told(imported))
    if failed := [each for each in imported.documents if each.error]:
        for each in failed:
            terminal.complain(f"{each.filename} is kept, but failed: {each.error}")
        raise typer.Exit(1)


def forget(
    space: Annotated[str, typer.Argument(help="The space to empty, such as `me`.")],
    yes: Yes = False,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Delete all that a space holds, for good. `buddy export` keeps a copy."""
    if not space.strip():
        raise InvalidError("Name the space to forget.")
    client = connect(url, space)
    if not yes:
        held = terminal.counted(len(client.get(Documents, "/api/documents").documents), "document")
        question = f"Delete {held} and every note, chat and memory of {client.space!r}, for good?"
        typer.confirm(question, abort=True, err=True)
    gone = client.delete(Forgotten, "/api/space")
    if as_json:
        terminal.show_json(gone)
    elif gone.was_empty:
        terminal.say(f"The space {gone.space!r} held nothing.")
    else:
        terminal.say(f"Forgot the space {gone.space!r}.")


def _manifest(file: Path) -> Manifest:
    with ZipFile(file) as archive:
        return Manifest.model_validate_json(archive.read(MANIFEST))


def _told(imported: Imported) -> str:
    if not (imported.documents_added or imported.records_added):
        return f"The space {imported.space!r} has all that archive's documents and records already."
    documents = terminal.counted(imported.documents_added, "document")
    records = terminal.counted(imported.records_added, "record")
    return f"Added {documents} and {records} of notes, chats and history to {imported.space!r}."
