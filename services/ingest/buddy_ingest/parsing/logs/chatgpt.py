"""Read a conversation from ChatGPT's export, where it is a tree of edits and retries."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, AwareDatetime, JsonValue, ValidationError

from buddy_ingest.parsing.characters import one_line
from buddy_ingest.parsing.decoding import tidy
from buddy_ingest.parsing.logs.collecting import Collector, UnreadableError, quoted
from buddy_shared.contracts.base import Model
from buddy_shared.contracts.records import LogRecord, digest

# What the web page draws as a link to a source.
_CITATION = re.compile("\ue200[^\ue200\ue201]*\ue201|【\\d+(?::\\d+)?†[^【】]*】|[\ue200-\ue206]")


_Keyword = Annotated[str, AfterValidator(lambda word: word.strip().lower())]
_ROLES = ("user", "assistant", "system", "tool")


class _Author(Model):
    role: _Keyword


class _Content(Model):
    content_type: _Keyword = "text"
    parts: list[JsonValue] | None = None


class _Flags(Model):
    is_visually_hidden_from_conversation: bool | None = None


class _Message(Model):
    """An assistant's call to a tool has that tool as its `recipient`."""

    author: _Author
    content: _Content | None = None
    create_time: AwareDatetime | None = None
    recipient: str | None = None
    metadata: _Flags | None = None


class _Node(Model):
    parent: str | None = None
    # Checked one by one, so that a bad message does not take its conversation with it.
    message: JsonValue = None


class _Conversation(Model):
    id: str | int | None = None
    conversation_id: str | None = None
    title: str | None = None
    create_time: AwareDatetime | None = None
    current_node: str | None = None
    mapping: dict[str, _Node]


def is_conversation(item: JsonValue) -> bool:
    return isinstance(item, dict) and "mapping" in item and "text" not in item


def read_conversation(item: JsonValue, place: str, found: Collector) -> None:
    """Raises `UnreadableError`."""
    try:
        chat = _Conversation.model_validate(item)
    except ValidationError as error:
        raise UnreadableError(_fault(error)) from None
    title = one_line(chat.title or "")
    session = one_line(str(chat.conversation_id or chat.id or digest(title, chat.create_time)))
    moment = chat.create_time
    for number, (said_at, text) in enumerate(_rounds(_messages(chat, place, found)), 1):
        if not (moment := said_at or moment):
            found.skip(f"{place}, round {number}", "it has no time")
            continue
        record = LogRecord(
            # Exports differ in how many decimals they give a second.
            ts=moment.replace(microsecond=0),
            source="ai_chat",
            type="chat_turn",
            text=text,
            session=session,
            extra={"title": title} if title else {},
        )
        found.add(f"{place}, round {number}", record)


def _messages(chat: _Conversation, place: str, found: Collector) -> Iterator[_Message]:
    for number, node in enumerate(_branch(chat), 1):
        try:
            message = _Message.model_validate(node.message)
        except ValidationError as error:
            found.skip(f"{place}, message {number}", _fault(error))
            continue
        if message.author.role not in _ROLES:
            role = quoted(message.author.role)
            found.skip(f"{place}, message {number}", f"its role, {role}, is not known")
        is_hidden = message.metadata and message.metadata.is_visually_hidden_from_conversation
        if not is_hidden and message.recipient in (None, "all"):
            yield message


def _branch(chat: _Conversation) -> list[_Node]:
    """Give the messages on show. If the export does not say, those that lead to the newest."""
    nodes, name = dict(chat.mapping), chat.current_node
    if name not in nodes:
        parents = {node.parent for node in nodes.values()}
        leaves = [each for each in reversed(nodes) if each not in parents]
        name = max(leaves, key=lambda leaf: _seconds(chat.mapping[leaf]), default=None)
    branch = []
    while name is not None and (node := nodes.pop(name, None)):
        branch.append(node)
        name = node.parent
    return [node for node in reversed(branch) if node.message is not None]


def _seconds(node: _Node) -> float:
    seconds = node.message.get("create_time") if isinstance(node.message, dict) else None
    return seconds if isinstance(seconds, int | float) else 0


def _rounds(messages: Iterator[_Message]) -> Iterator[tuple[datetime | None, str]]:
    rounds: list[tuple[datetime | None, str, list[str]]] = []
    for message in messages:
        if message.author.role == "user":
            rounds.append((message.create_time, _text(message), []))
        elif message.author.role == "assistant" and (reply := _text(message)):
            rounds = rounds or [(message.create_time, "", [])]
            rounds[-1][2].append(reply)
    for moment, asked, replies in rounds:
        halves = {"USER": asked, "ASSISTANT": "\n\n".join(replies)}
        if text := " ".join(f"{role}: {words}" for role, words in halves.items() if words):
            yield moment, text


def _text(message: _Message) -> str:
    if not message.content or message.content.content_type not in ("text", "multimodal_text"):
        return ""
    # A spoken turn has its transcript in a part's "text". Pictures and sound have none.
    parts = [
        part.get("text") if isinstance(part, dict) else part for part in message.content.parts or []
    ]
    text = "\n".join(part for part in parts if isinstance(part, str))
    return tidy(_CITATION.sub("", text)).strip()


def _fault(error: ValidationError) -> str:
    field = ".".join(map(str, error.errors()[0]["loc"]))
    return f'its "{field[:80]}" is missing or wrong' if field else "it is not a JSON object"
