"""`buddy where`, `stuck`, `understood` and `timeline`."""

from buddy_cli import terminal
from buddy_cli.client import Client
from buddy_cli.commands import options
from buddy_cli.commands.options import Json, Label, Page, Space, Url, Which, Within, connect
from buddy_cli.terminal import counted, source
from buddy_shared.contracts.chat import ReaderState, Session, SignalKind
from buddy_shared.contracts.graph import Place
from buddy_shared.contracts.ingest import Document
from buddy_shared.contracts.refs import cited
from buddy_shared.contracts.timeline import Recovery, Round, Sitting, Standing, Timeline


def where(
    document: Which = "",
    page: Page = None,
    label: Label = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Show the section that a page is in, with its summary and its concepts."""
    client = connect(url, space)
    book = client.document(document)
    number = options.needed_page(client, book, page, label)
    place = client.get(Place, f"/api/documents/{book.id}/where", page=number)
    if as_json:
        terminal.show_json(place)
        return
    terminal.say(": ".join(filter(None, (source(place.ref), place.section))), "bold")
    if place.summary:
        terminal.say(place.summary, indent=2)
    if place.concepts:
        terminal.say(f"Concepts: {', '.join(each.name for each in place.concepts)}", "dim")


def stuck(
    document: Which = "",
    page: Page = None,
    label: Label = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Say that you are stuck on a page, and get the earlier idea to look at."""
    client = connect(url, space)
    book = client.document(document)
    state = _tell(client, book, options.needed_page(client, book, page, label), "stuck")
    if as_json:
        terminal.show_json(state)
        return
    if state.assist:
        terminal.say(state.assist.message)
        for paragraph in state.assist.refresher.split("\n\n"):
            terminal.say()
            terminal.say(paragraph, indent=2)
        terminal.say()
        terminal.say(f"Go to: {source(state.assist.ref)}", "dim")
    else:
        terminal.say("Noted. I know of no earlier idea that would help with this page.")
    terminal.warn(state.warnings)


def understood(
    document: Which = "",
    page: Page = None,
    label: Label = None,
    url: Url = None,
    space: Space = None,
    as_json: Json = False,
) -> None:
    """Say that you now understand a page, so that its concepts draw no more offers."""
    client = connect(url, space)
    book = client.document(document)
    state = _tell(client, book, options.needed_page(client, book, page, label), "understood")
    if as_json:
        terminal.show_json(state)
        return
    terminal.say("Noted.")
    terminal.warn(state.warnings)


def timeline(
    document: Within = None, url: Url = None, space: Space = None, as_json: Json = False
) -> None:
    """Show what you have read, what was hard and what you have resolved."""
    client = connect(url, space)
    within = options.kept_to(client, document)
    found = client.get(Timeline, "/api/timeline", document_id=within)
    if as_json:
        terminal.show_json(found)
        return
    sittings: list[Sitting | Round] = [*found.sessions, *found.rounds]
    if not sittings:
        terminal.say("There is no reading on record yet.")
    for each in sorted(sittings, key=lambda each: each.started_at):
        terminal.say(f"{terminal.local(each.started_at)}  {each.title}", "bold")
        terminal.say(each.summary, indent=2)
    _standings("Still hard", found.open, "missed")
    _standings("Resolved", found.resolved, "passed")
    if found.with_assist.episodes or found.without_assist.episodes:
        terminal.say()
        terminal.say(
            f"Stuck turned to focused in {_share(found.with_assist)} with an assist, "
            f"and in {_share(found.without_assist)} without."
        )


def _tell(client: Client, book: Document, page: int, event: SignalKind) -> ReaderState:
    session = client.post(Session, "/api/sessions", document_id=book.id)
    try:
        return client.post(ReaderState, "/api/state", session_id=session.id, page=page, event=event)
    finally:
        client.post(Session, f"/api/sessions/{session.id}/end")


def _standings(heading: str, standings: list[Standing], on_a_card: str) -> None:
    if standings:
        terminal.say()
        terminal.say(heading, "bold")
    for each in standings:
        place = f"{each.last.title}, {cited(each.last.page, each.last.label)}"
        times = counted(each.times, "time")
        told = (
            f"{on_a_card} its card, hard {times} in all" if each.last.checked else f"stuck {times}"
        )
        terminal.say(f"{each.name}: {told} ({place})", indent=2)


def _share(recovery: Recovery) -> str:
    return f"{recovery.recovered} of {counted(recovery.episodes, 'episode')}"
