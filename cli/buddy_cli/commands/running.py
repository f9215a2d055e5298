"""`buddy up` and `buddy serve`."""

import os
import re
import shlex
import shutil
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from buddy_cli import ownership, terminal
from buddy_cli.client import Client
from buddy_cli.commands.adding import add_file
from buddy_cli.launcher import up as launcher
from buddy_cli.launcher.browser import open_browser
from buddy_cli.sample import SAMPLE, SAMPLE_QUESTION, SYNTHETIC_SEED, SYNTHETIC_SPACE
from buddy_shared import service
from buddy_shared.errors import BuddyError, SetupError, UnavailableError
from buddy_shared.settings import Settings, load_settings


def up(
    files: Annotated[list[Path] | None, typer.Argument(help="Files to add once it runs.")] = None,
    data: Annotated[Path | None, typer.Option(help="The folder for Buddy's data.")] = None,
    port: Annotated[int | None, typer.Option(help="The port to listen on.")] = None,
    sample: Annotated[
        bool, typer.Option("--sample", help="Add the sample book and a synthetic person.")
    ] = False,
    scale: Annotated[
        list[str] | None, typer.Option(metavar="extract=N", help="Run N extract workers.")
    ] = None,
    llm: Annotated[
        str | None, typer.Option(metavar="URL", help="An OpenAI-compatible model server.")
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="Its model to use.")] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Never open a browser, as scripts would want.")
    ] = False,
) -> None:
    """Run the broker and every service, until Ctrl-C."""
    settings = load_settings(data=data, port=port, llm_url=llm, llm_model=model)
    settings = settings.model_copy(update={"url": None})
    if missing := [str(path) for path in files or () if not path.is_file()]:
        raise SetupError(f"There is no such file: {', '.join(missing)}.")

    def on_ready() -> None:
        terminal.say(f"Buddy is running at {settings.gateway_url} (Ctrl-C stops it).", "bold")
        inside = ownership.beside_buddy_up(settings) if settings.demands_token else settings
        if settings.demands_token:
            ownership.welcome(inside)
        if not no_browser:
            # Never with a token: other users can read a process's arguments.
            open_browser(f"{settings.gateway_url}/?space={settings.space}")
        if files or sample:
            with ownership.admitted(inside) as admitted:
                _add(admitted, files or [], sample=sample)
        terminal.say(f"Buddy's data is in {settings.data}. In another terminal, try:")
        terminal.say(
            _example(settings, f'ask "{SAMPLE_QUESTION}"' if sample else "add FILE"), indent=2
        )

    launcher.run(settings, scale=_replicas(scale or []), on_ready=on_ready, say=terminal.say)


def serve(name: Annotated[str, typer.Argument(metavar="SERVICE")]) -> None:
    """Run one service, against the broker at BUDDY_NATS_URL."""
    os.umask(0o077)
    if name == "gateway" and (settings := _settings_if_sound()) and settings.demands_token:
        threading.Thread(target=ownership.welcome_when_ready, args=[settings], daemon=True).start()
    service.serve(name)


def _settings_if_sound() -> Settings | None:
    """The service reports bad settings itself, with a status that tells a supervisor so."""
    with suppress(SetupError):
        return load_settings()
    return None


def _add(settings: Settings, files: list[Path], *, sample: bool) -> None:
    client = Client(settings)
    for path in [*([SAMPLE] if sample else ()), *files]:
        try:
            add_file(client, path)
        except UnavailableError as error:
            terminal.complain(f"{path}: {error}")
    if sample:
        _offer_a_person(settings)


def _offer_a_person(settings: Settings) -> None:
    """The same files each time, so a later start adds nothing."""
    # Imported late: no other command has a use for it.
    from buddy_cli.synthetic import person

    client = Client(settings.model_copy(update={"space": SYNTHETIC_SPACE}))
    try:
        for name, content in person(SYNTHETIC_SEED).files().items():
            client.upload_bytes(f"synthetic-{name}", content)
    except BuddyError as error:
        terminal.complain(f"The synthetic person was not added: {error}")
        return
    address = f"{client.url}/?space={SYNTHETIC_SPACE}#/profile"
    terminal.say(f"A synthetic person's year, in a space of its own: {address}")


def _replicas(scale: list[str]) -> dict[str, int]:
    counts = {}
    for entry in scale:
        if not (match := re.fullmatch(r"(\w+)=([0-9]{1,4})", entry)):
            raise SetupError(f"--scale cannot be {entry!r}. Write it as --scale extract=2.")
        counts[match[1]] = int(match[2])
    return counts


def _example(settings: Settings, arguments: str) -> str:
    """Spell out a command that reaches this Buddy, as the user would have to type it."""
    needs_path = Path(sys.argv[0]).name == "buddy" and shutil.which("buddy") != sys.argv[0]
    program = shlex.quote(sys.argv[0]) if needs_path else "buddy"
    moved = settings.port != Settings.model_fields["port"].default
    program = f"BUDDY_TOKEN=... {program}" if settings.demands_token else program
    return f"{program} {arguments}" + (f" --url {settings.gateway_url}" if moved else "")
