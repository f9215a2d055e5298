"""The reference pages list exactly what exists."""

import re

import pytest

import asyncapi
from buddy_chat.records import KINDS, Record
from buddy_shared.bus.topology import CONSUMERS
from buddy_shared.service import SERVICES
from buddy_shared.settings import Settings
from buddy_shared.tools import tools
from tests.docs.offered import SETTINGS, commands, flags_in, route, routes
from tests.docs.pages import page, spans, words


def test_every_setting_is_listed_once():
    listed = [words(name) for name, *_ in page("docs/settings.md").rows("Variable")]
    assert sorted(listed) == sorted(SETTINGS)


def test_every_default_is_the_real_one(monkeypatch):
    for variable in SETTINGS:
        monkeypatch.delenv(variable, raising=False)
    usual = Settings(_env_file=None)
    for variable, default, _ in page("docs/settings.md").rows("Variable"):
        name, shown = SETTINGS[words(variable)], words(default)
        field = Settings.model_fields[name]
        if spans(default) == [shown]:
            with monkeypatch.context() as patch:
                patch.setenv(words(variable), shown)
                assert getattr(Settings(_env_file=None), name) == getattr(usual, name), name
        elif shown:
            assert field.default is None or field.default_factory, f"{name} has a plain default"
        else:
            assert getattr(usual, name) in (None, "", []), name


def listed_commands():
    """Give each command's flags: those of its rows, and the shared ones that it does not lack."""
    cli, listed = page("docs/cli.md"), {}
    for usage, _ in cli.rows("Command"):
        name = re.match(r"buddy( [a-z]+)+", words(usage))[0]
        spelt_out = re.sub(r"\bPAGE\b", "--page --label", words(usage))
        listed.setdefault(name, set()).update(flags_in(spelt_out))
    for flag, _, lacking in cli.rows("Shared flag"):
        for name in listed.keys() - {f"buddy {each}" for each in ("up", "serve", *spans(lacking))}:
            listed[name] |= flags_in(words(flag))
    return listed


def test_every_command_is_listed_with_its_flags():
    listed = listed_commands()
    groups = {name.rpartition(" ")[0] for name in commands()}
    assert listed.keys() == commands().keys() - groups
    for name, flags in listed.items():
        assert flags - set().union(*commands()[name]) == set(), name
        assert [each for each in commands()[name] if not each & flags] == [], name


def test_every_spelling_of_a_flag_is_given():
    spellings = {flag for options in commands().values() for each in options for flag in each}
    assert spellings - flags_in(page("docs/cli.md").text) == set()


def test_every_route_is_listed_once_with_what_it_takes():
    listed = [
        (route(name), {word for cell in cells for word in spans(cell)})
        for names, *cells in page("docs/api.md").rows("Route")
        for name in spans(names)
    ]
    assert sorted(name for name, _ in listed) == sorted(routes())
    for name, described in listed:
        # NLWeb and MCP have a page of their own.
        if " /api/" in name:
            assert routes()[name] - {"space"} - described == set(), name


def test_every_mcp_tool_is_listed_with_its_arguments():
    rows = page("docs/agents.md").rows("Tool")
    listed = {words(name): set(spans(takes)) for name, takes, _ in rows}
    assert listed == {name: tool.arguments.keys() - {"site"} for name, tool in tools().items()}


@pytest.fixture(scope="module")
def publishers():
    return asyncapi.publishers()


@pytest.mark.parametrize("service", SERVICES)
def test_a_services_readme_lists_its_events(service, publishers):
    items = page(f"services/{service}/README.md").items
    listed = {words(each).partition(":")[0]: set(spans(each)) for each in items}
    consumed = {each.event.topic for each in CONSUMERS if each.service == service}
    published = {event.topic for event, services in publishers.items() if service in services}
    assert listed.get("Consumes", set()) == consumed
    # The bus sends `stage.failed`, for whoever works on a stage.
    assert listed.get("Publishes", set()) == published - {"stage.failed"}


def test_every_field_of_an_archives_records_is_listed():
    listed = {words(kind): spans(fields) for kind, _, fields in page("docs/data.md").rows("kind")}
    assert listed == {
        each.kind: [name for name in each.model_fields if name not in Record.model_fields]
        for each in KINDS
    }
