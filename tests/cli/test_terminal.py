import io

from rich.console import Console

from buddy_cli import terminal


def test_an_empty_line_is_printed_in_a_terminal_too(monkeypatch):
    monkeypatch.setattr(
        terminal, "out", Console(file=(shown := io.StringIO()), force_terminal=True)
    )
    for line in ("one", "", "two"):
        terminal.say(line)
    assert shown.getvalue() == "one\n\ntwo\n"
