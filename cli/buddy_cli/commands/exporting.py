"""`buddy anki` and `notes`."""

from pathlib import Path
from typing import Annotated

import typer

from buddy_cli import terminal, vault
from buddy_cli.commands.options import Force, Json, Space, Url, Which, Within, connect, kept_to
from buddy_cli.saving import free_target, write_whole
from buddy_cli.terminal import counted
from buddy_shared.contracts.base import Model
from buddy_shared.errors import NotFoundError


class _Written(Model):
    file: Path
    cards: int


def anki(
    file: Annotated[
        Path | None, typer.Argument(help="Where to write it.", show_default="buddy-SPACE-anki.txt")
    ] = None,
    document: Within = None,
    force: Force = False,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Write your cards to a file that Anki imports."""
    client = connect(url, space)
    target = free_target(file, f"buddy-{client.space}-anki.txt", force=force)
    text = client.text("/api/cards/anki", document_id=kept_to(client, document))
    if not (cards := sum(not line.startswith("#") for line in text.splitlines())):
        raise NotFoundError(terminal.NO_CARDS)
    write_whole([text.encode()], target)
    if as_json:
        terminal.show_json(_Written(file=target, cards=cards))
    else:
        terminal.say(f"Wrote {counted(cards, 'card')} to {target}. In Anki, choose File > Import.")


def notes(
    document: Which = "",
    to: Annotated[
        Path, typer.Option(help="Where its folder goes, such as an Obsidian vault.")
    ] = Path(),
    force: Annotated[bool, typer.Option("--force", help="Replace notes that you edited.")] = False,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Write a document's highlights, notes, concepts and mind map as linked Markdown."""
    client = connect(url, space)
    packed = client.content(f"/api/documents/{client.document(document).id}/notes.zip")
    done = vault.update(to, vault.Export.unpacked(packed), force=force)
    if as_json:
        terminal.show_json(done)
        return
    counts = {"written": len(done.written), "removed": len(done.removed)}
    told = [f"{counted(number, 'note')} {what}" for what, number in counts.items() if number]
    terminal.say(f"{done.folder}: {', '.join(told) or 'nothing to write'}.")
    terminal.warn(f"Kept your version of {each}." for each in done.kept)
    if done.kept and not force:
        terminal.warn(["--force replaces those that Buddy has a newer version of."])
