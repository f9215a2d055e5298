"""`buddy token`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from buddy_cli import ownership, terminal
from buddy_cli.client import Client
from buddy_cli.commands.options import Json, Url, connect
from buddy_shared.contracts.access import NAME_PATTERN, Grant, NewToken, Token, Tokens
from buddy_shared.errors import InvalidError
from buddy_shared.settings import load_settings

app = typer.Typer(help="Make, list and revoke tokens.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="What to know it by, such as `ada-phone`.")]


@app.command()
def create(
    name: Name,
    spaces: Annotated[
        list[str] | None,
        typer.Option("--space", help="A space that it covers. Repeat for more.", show_default="me"),
    ] = None,
    all_spaces: Annotated[bool, typer.Option("--all-spaces", help="Cover every space.")] = False,
    write: Annotated[bool, typer.Option("--write", help="Let it write as well as read.")] = False,
    owner: Annotated[
        bool, typer.Option("--owner", help="Let it do everything, making tokens included.")
    ] = False,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Make a token, and show it once. Unless told otherwise, it only reads one space."""
    if spaces and (all_spaces or owner):
        raise InvalidError("--owner and --all-spaces cover every space. Leave them or --space out.")
    settings = load_settings(url=url)
    named = [
        each.strip().lower() for given in spaces or [settings.space] for each in given.split(",")
    ]
    made = Client(settings).post(
        NewToken,
        "/api/tokens",
        name=_checked(name),
        access="owner" if owner else "write" if write else "read",
        spaces=None if all_spaces or owner else [*dict.fromkeys(named)],
    )
    if as_json:
        terminal.show_json(made)
    else:
        terminal.say(f"Made the token {made.name!r}: {made.access}, in {_reach(made)}.")
        ownership.show(made.token, ownership.sign_in_link(settings, made.token))


@app.command("list")
def list_tokens(url: Url = None, as_json: Json = False) -> None:
    """Show what each token allows. The tokens themselves are not stored."""
    found = connect(url, None).get(Tokens, "/api/tokens")
    if as_json:
        terminal.show_json(found)
    elif found.tokens:
        rows = [
            (each.name, each.access, each.created_at.astimezone().date(), _reach(each))
            for each in found.tokens
        ]
        terminal.show_table(("Name", "Access", "Made", "Spaces"), rows)
    else:
        terminal.say("There are no tokens. `buddy token create NAME` makes one.")


@app.command()
def revoke(name: Name, url: Url = None, as_json: Json = False) -> None:
    """End a token at once, with any stream or download that it has open."""
    gone = connect(url, None).delete(Token, f"/api/tokens/{_checked(name)}")
    if as_json:
        terminal.show_json(gone)
    else:
        terminal.say(f"Revoked the token {gone.name!r}.")


@app.command()
def recover(
    data: Annotated[Path | None, typer.Option(help="The folder of Buddy's data.")] = None,
    url: Url = None,
) -> None:
    """Replace a lost owner's token. Run it where Buddy is running, as its user."""
    settings = load_settings(data=data, url=url)
    if data or "nats_url" not in settings.model_fields_set:
        settings = ownership.beside_buddy_up(settings)
    secret = ownership.recover(settings)
    terminal.say("Made a new token named 'owner'. Any earlier one of that name is revoked.")
    ownership.show(secret, ownership.sign_in_link(settings, secret))


def _checked(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name.lower()):
        raise InvalidError(f"A token's name is 1 to 64 letters, digits, - or _, not {name!r}.")
    return name.lower()


def _reach(grant: Grant) -> str:
    return ", ".join(grant.spaces) if grant.spaces else "every space"
