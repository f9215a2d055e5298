"""What a newer OpenAPI document takes away from an older one.

All that could be sent must still be taken, and all that came back must still come.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

Json = dict[str, Any]

FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def breaks(old: Json, new: Json) -> list[str]:
    old_schemas, new_schemas = (
        each.get("components", {}).get("schemas", {}) for each in (old, new)
    )
    sent = _Comparison(old_schemas, new_schemas, sent=True)
    return [
        f"{method.upper()} {path}: {fault}"
        for path, operations in old["paths"].items()
        for method, before in operations.items()
        for fault in _of_operation(before, new["paths"].get(path, {}).get(method), sent)
    ]


def _of_operation(old: Json, new: Json | None, sent: "_Comparison") -> Iterator[str]:
    if new is None:
        yield "is gone"
        return
    if old.get("operationId") != new.get("operationId"):
        yield "has another operationId"
    yield from sent.of(_inputs(old), _inputs(new), "request")
    yield from replace(sent, sent=False).of(_outputs(old), _outputs(new), "reply")


def _inputs(operation: Json) -> Json:
    """Give the parameters and the body as the properties of one object."""
    parts = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", [])}
    if body := operation.get("requestBody"):
        parts["body"] = body | {"schema": _by_media_type(body)}
    return {
        "properties": {name: each["schema"] for name, each in parts.items()},
        "required": [name for name, each in parts.items() if each.get("required")],
    }


def _outputs(operation: Json) -> Json:
    responses = operation["responses"].items()
    return {"properties": {status: _by_media_type(each) for status, each in responses}}


def _by_media_type(message: Json) -> Json:
    content = message.get("content", {}).items()
    return {"properties": {name: each.get("schema", {}) for name, each in content}}


@dataclass(frozen=True)
class _Comparison:
    """`sent` tells a request from a reply. `within` has the references that are being followed."""

    old_schemas: Json
    new_schemas: Json
    sent: bool
    within: frozenset[tuple[object, object]] = frozenset()

    def of(self, old: Json, new: Json, at: str) -> Iterator[str]:
        if self.sent and "default" in old and old["default"] != new.get("default"):
            yield f"{at} has another default"
        olds, news = _choices(old, self.old_schemas), _choices(new, self.new_schemas)
        if not self.sent:
            for kind in sorted({_type(each) for each in news} - {_type(each) for each in olds}):
                yield f"{at} may now be {kind}"
        for before in olds:
            alike = [each for each in news if _type(each) in (_type(before), "anything")]
            if alike:
                yield from min((self._of_one(before, each, at) for each in alike), key=len)
            elif self.sent:
                yield f"{at} may no longer be {_type(before)}"

    def _of_one(self, old: Json, new: Json, at: str) -> list[str]:
        names = old.get("$ref"), new.get("$ref")
        if names in self.within:
            return []
        inner = replace(self, within=self.within | {names}) if any(names) else self
        faults = list(_narrowings(old, new, at) if self.sent else _omissions(old, new, at))
        for name, before in old.get("properties", {}).items():
            after = new.get("properties", {}).get(name)
            where = f"{at}.{name}"
            faults += [f"{where} is gone"] if after is None else inner.of(before, after, where)
        for part in ("items", "additionalProperties"):
            if isinstance(old.get(part), dict) and isinstance(new.get(part), dict):
                faults += inner.of(old[part], new[part], f"{at}[]")
        return faults


def _narrowings(old: Json, new: Json, at: str) -> Iterator[str]:
    for name in sorted({*new.get("required", [])} - {*old.get("required", [])}):
        yield f"{at}.{name} is now required"
    if _values(new) and not (_values(old) and _values(old) <= _values(new)):
        yield f"{at} takes fewer values"
    tighter = [
        *(name for name in FLOORS if name in new and (name not in old or new[name] > old[name])),
        *(name for name in CEILINGS if name in new and (name not in old or new[name] < old[name])),
        *(name for name in ("pattern", "format") if name in new and new[name] != old.get(name)),
    ]
    yield from (f"{at} has a stricter {name}" for name in tighter)


def _omissions(old: Json, new: Json, at: str) -> Iterator[str]:
    for name in sorted({*old.get("required", [])} - {*new.get("required", [])}):
        if name in new.get("properties", {}):
            yield f"{at}.{name} may now be missing"
    if _values(new) and _values(old) - _values(new):
        yield f"{at} has lost a value"


def _choices(schema: Json, named: Json) -> list[Json]:
    """Give the alternatives of a schema. Each keeps the `$ref` that led to it."""
    if "$ref" in schema:
        schema = named[schema["$ref"].rpartition("/")[2]] | schema
    if alternatives := schema.get("anyOf") or schema.get("oneOf"):
        return [choice for each in alternatives for choice in _choices(each, named)]
    return [schema]


def _type(schema: Json) -> str:
    return str(schema.get("type", "anything"))


def _values(schema: Json) -> set[object]:
    return {schema["const"]} if "const" in schema else {*schema.get("enum", [])}
