"""`buddy facts`, `fact` and `owner`."""

from typing import Annotated
from urllib.parse import quote

import typer

from buddy_cli import terminal
from buddy_cli.commands.options import AsOf, Json, Space, Url, connect
from buddy_shared.contracts.memory import Facts, KnownFact, Owner
from buddy_shared.errors import InvalidError


def facts(
    words: Annotated[
        list[str] | None, typer.Argument(help="Keep to facts with these words.")
    ] = None,
    history: Annotated[bool, typer.Option("--history", help="Also what no longer holds.")] = False,
    everyone: Annotated[bool, typer.Option("--everyone", help="Also other people's.")] = False,
    as_of: AsOf = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """List what Buddy knows about you, the latest first."""
    found = connect(url, space).get(
        Facts,
        "/api/facts",
        q=" ".join(words or ()),
        history=history,
        everyone=everyone,
        as_of=as_of,
    )
    if as_json:
        terminal.show_json(found)
    elif not found.facts:
        terminal.say("No facts found. Tell Buddy something with `buddy ask`, or add a life log.")
    else:
        terminal.show_table(("Id", "Said", "Until", "Fact"), map(_row, found.facts))
        if hidden := found.total - len(found.facts):
            terminal.say(f"There are {hidden} more. Give some words to narrow them down.", "dim")


def _row(fact: KnownFact) -> tuple[str, str, str, str]:
    until = str(fact.valid_to.date()) if fact.valid_to else ""
    text = f"{fact.speaker}: {fact.text}" if fact.speaker else fact.text
    return fact.id, str(fact.valid_from.date()), until, text


def fact(
    identifier: Annotated[str, typer.Argument(metavar="ID", help="From `buddy facts`.")],
    correct: Annotated[str | None, typer.Option(metavar="TEXT", help="What it should say.")] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Forget it for good.")] = False,
    record: Annotated[bool, typer.Option("--record", help="With the record it came from.")] = False,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Correct or forget a fact."""
    if (correct is not None) == forget or (record and not forget):
        raise InvalidError("Give either --correct TEXT, or --forget with or without --record.")
    client, route = connect(url, space), f"/api/facts/{quote(identifier, safe='')}"
    if forget:
        changed = client.delete(KnownFact, route, record=record)
    else:
        changed = client.change(KnownFact, "PATCH", route, text=correct)
    if as_json:
        terminal.show_json(changed)
    else:
        terminal.say(f"{'Forgotten' if forget else 'It now reads'}: {changed.text}")


def owner(
    names: Annotated[
        list[str] | None, typer.Argument(help="Your names and mail addresses.")
    ] = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Show or set the names under which you speak in imported chats and mail."""
    client = connect(url, space)
    found = (
        client.change(Owner, "PUT", "/api/owner", names=names)
        if names
        else client.get(Owner, "/api/owner")
    )
    if as_json:
        terminal.show_json(found)
    else:
        terminal.say(", ".join(found.names) or "Buddy knows no name of yours.")
