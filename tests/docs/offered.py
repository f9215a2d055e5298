"""What Buddy offers, read from its code."""

import re
from functools import cache

import typer

import openapi
from buddy_cli.main import app
from buddy_shared.settings import Settings

SETTINGS = {f"BUDDY_{name.upper()}": name for name in Settings.model_fields}


@cache
def commands():
    """For each command, such as "buddy token list", the spellings of each of its flags."""

    def walk(name, command):
        for word, each in getattr(command, "commands", {}).items():
            yield from walk(f"{name} {word}", each)
        options = [each for each in command.params if each.param_type_name == "option"]
        yield name, [{*each.opts, *each.secondary_opts} for each in options]

    return dict(walk("buddy", typer.main.get_command(app)))


@cache
def routes():
    """For each route, as `route` writes it, the names in its query and its body."""
    document = openapi.offered()

    def fields(schema):
        if name := schema.get("$ref"):
            return fields(document["components"]["schemas"][name.rpartition("/")[2]])
        return set(schema.get("properties", ())).union(*map(fields, schema.get("anyOf", ())))

    def takes(operation):
        query = {each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"}
        bodies = operation.get("requestBody", {}).get("content", {}).values()
        return query.union(*(fields(each["schema"]) for each in bodies))

    return {
        route(f"{method.upper()} {path}"): takes(operation)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    }


def route(text):
    """The docs may have their own word for an id."""
    return re.sub(r"\{\w+\}|\bID\b", "{}", text)


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))
