"""Decode a message's headers and its body, however they were encoded."""

import contextlib
import re
from email import message_from_bytes, policy
from email.message import Message
from email.utils import getaddresses

from buddy_ingest.parsing.characters import one_line
from buddy_ingest.parsing.decoding import decode, tidy
from buddy_ingest.parsing.limits import MAX_MAIL_CONTAINERS
from buddy_ingest.parsing.logs.collecting import UnreadableError
from buddy_ingest.parsing.logs.mail.own_words import html_text, own_words
from buddy_shared.errors import InvalidError

# The standard library's header parser is quadratic in a header's length.
_LONGEST_HEADER = 4000
# Mail that claims the first is very often in the second, which extends it.
_SUPERSETS = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "ks_c_5601-1987": "cp949"}
_CONTAINER = re.compile(rb"(?i)content-type:\s{0,20}(?:multipart|message)/")


class _ShortHeaders(policy.Compat32):
    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:_LONGEST_HEADER]


def parse_message(data: bytes) -> Message:
    """Raises `UnreadableError`."""
    # The parser compares each line with the boundary of every part around it.
    if len(_CONTAINER.findall(data)) > MAX_MAIL_CONTAINERS:
        raise UnreadableError(f"it has more than {MAX_MAIL_CONTAINERS} parts that hold others")
    return message_from_bytes(data, policy=_ShortHeaders())


class Headers:
    """Decodes a header only when it is asked for, which is several times faster."""

    def __init__(self, message: Message) -> None:
        self._values = {name.lower(): value for name, value in reversed([*message.raw_items()])}

    def raw(self, name: str) -> str:
        value = str(self._values.get(name, ""))
        if not value.isascii():
            value = _characters(value.encode("utf-8", "surrogateescape"), "utf-8")
        return one_line(value)

    def text(self, name: str) -> str:
        return _decoded(self.raw(name))

    def people(self, name: str) -> str:
        people = []
        for encoded, address in getaddresses([self.raw(name)]):
            # A name that looks like an address would be taken for the sender's.
            shown = "" if "@" in (person := _decoded(encoded)) else person
            people.append(f"{shown} <{address}>" if shown and address else address or shown)
        return ", ".join(filter(None, people)) or self.text(name)


def body_of(message: Message) -> str:
    """Give the sender's own words, with no attachment or attached message."""
    return tidy(own_words(_text_of(message)))


def _text_of(part: Message) -> str:
    kind = part.get_content_type()
    if part.get_content_disposition() == "attachment" or kind.startswith("message/"):
        return ""
    if isinstance(inner := part.get_payload(), list):
        parts = [each for each in inner if isinstance(each, Message)]
        if kind != "multipart/alternative":
            return "\n".join(filter(None, map(_text_of, parts)))
        parts.sort(key=lambda each: each.get_content_type() != "text/plain")
        return next((text for text in map(_text_of, parts) if text.strip()), "")
    if kind not in ("text/plain", "text/html") or part.get_filename():
        return ""
    data = part.get_payload(decode=True)
    text = _characters(data, part.get_content_charset("utf-8")) if isinstance(data, bytes) else ""
    return html_text(text) if kind == "text/html" else text


def _decoded(value: str) -> str:
    return (
        one_line(str(policy.default.header_factory("subject", value))) if "=?" in value else value
    )


def _characters(data: bytes, charset: str) -> str:
    with contextlib.suppress(LookupError, ValueError):
        return data.decode(_SUPERSETS.get(charset, charset))
    try:
        return decode(data).text
    except InvalidError:
        return data.decode("utf-8", "replace")
