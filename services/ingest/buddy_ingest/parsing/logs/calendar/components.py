"""Cut a calendar into its components, so that a damaged one spoils no other."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from buddy_ingest.parsing.decoding import decode

_FOLD = r"(?:\r{0,2}\n|\r)[ \t]"
_PROPERTY = re.compile(r"[A-Za-z-]+(?=[:;])")
_WANTED = ("VEVENT", "VTIMEZONE")
_UNREAD = ("VTODO", "VJOURNAL")


@dataclass
class Components:
    """`blocks` has the lines of each component, by its kind. `header` is the calendar's own."""

    warnings: list[str]
    header: dict[str, str] = field(default_factory=dict)
    blocks: dict[str, list[list[str]]] = field(default_factory=lambda: defaultdict(list))


def property_name(line: str) -> str:
    found = _PROPERTY.match(line)
    return found[0].upper() if found else ""


def split_components(data: bytes) -> Components:
    # Lines are folded by bytes, often inside a character. UTF-16, with its zeros, was folded first.
    if b"\0" not in data[:100]:
        data = re.sub(_FOLD.encode(), b"", data)
    text, warnings = decode(data)
    found = Components(warnings)
    block: list[str] | None = None
    is_alarm = False
    for line in re.sub(_FOLD, "", text).split("\n"):
        name, value = property_name(line), line.partition(":")[2].strip()
        kind = value.upper() if name in ("BEGIN", "END") else ""
        if kind in (*_WANTED, *_UNREAD) and name == "BEGIN":
            block, is_alarm = [line.strip()], False
            found.blocks[kind].append(block)
        elif kind == "VALARM":
            is_alarm = name == "BEGIN"
        elif block is None:
            found.header.setdefault(name, value)
        elif kind in (*_WANTED, *_UNREAD):
            block.append(line.strip())
            block = None
        elif not is_alarm:
            block.append(line.rstrip())
    if unread := sum(len(found.blocks[kind]) for kind in _UNREAD):
        warnings.append(f"To-dos and journal entries were left out ({unread:,} in all).")
    return found
